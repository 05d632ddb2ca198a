import { replace, type LoaderFunctionArgs } from 'react-router';
import { tidy } from './routes';
import { refresh } from './tabs';

/** `/redirect/:path*`. As a loader it draws nothing, so the other tabs keep their views. */
export function loader({ url }: LoaderFunctionArgs): Response {
  const { pathname, search, hash } = url;
  const path = tidy(pathname.slice('/redirect'.length));
  refresh(path);
  return replace(path + search + hash);
}
