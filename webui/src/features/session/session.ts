import { create } from 'zustand';
import { ApiError, call, request } from '@/api/http';
import type { AdminInfo, Login, Site, User } from '@/api/types';
import { setTimeZone } from '@/time/format';
import { readCookie, removeCookie, writeCookie } from './cookies';

const ORDINARY = 1;
const LECTURER = 3;
const NO_ROLE = 'ROLE_SYSTEM_DEFAULT';

interface Session {
  site: Site | null;
  user: User | null;
  /** Fetched only on the way into the back office. */
  admin: AdminInfo | null;
  /** Whether the "login expired" dialog is up. */
  expired: boolean;
}

export const useSession = create<Session>(() => ({
  site: null,
  user: null,
  admin: null,
  expired: false,
}));

export const useUser = (): User | null => useSession((session) => session.user);

export const useAdmin = (): AdminInfo | null => useSession((session) => session.admin);

export const useSiteName = (): string => useSession((session) => session.site?.name ?? 'Lectern');

export const isAdmin = (user: User | null): boolean => user?.roles.includes('admin') ?? false;

export const hasRole = (user: User): boolean => user.roles.some((role) => role !== NO_ROLE);

export const isOrdinary = (user: User | null): boolean => user?.userType === ORDINARY;

export const mayHost = (user: User | null): boolean => user?.userType === LECTURER || isAdmin(user);

/** Read from the cookie each time, so that signing out in one tab holds in the others. */
export function currentToken(): string | null {
  const { site } = useSession.getState();
  return site && readCookie(site.tokenName);
}

function forget(): void {
  const { site } = useSession.getState();
  if (site) removeCookie(site.tokenName);
  useSession.setState({ user: null, admin: null });
}

const fetchUser = (): Promise<User> => call('/user/auth/user/ext/view');

const fetchAdmin = (): Promise<AdminInfo> => request('/auth/info', undefined, { method: 'GET' });

/** A server that is restarting says nothing about the token, and must not cost the login. */
const isFinal = (error: unknown): boolean => error instanceof ApiError && !error.transient;

/** The token that `user` was fetched with. Another tab may have replaced it. */
let userToken: string | null = null;

export async function refreshSite(): Promise<void> {
  const site = await call<Site>('/user/api/site/view');
  setTimeZone(site.timeZone);
  useSession.setState({ site });
}

/** Fetches what is missing of the site's settings and the user. Runs before each navigation. */
export async function restoreSession(): Promise<User | null> {
  if (!useSession.getState().site) await refreshSite();
  const token = currentToken();
  if (!token) {
    forget();
  } else if (token !== userToken || !useSession.getState().user) {
    try {
      useSession.setState({ user: await fetchUser(), admin: null });
      userToken = token;
    } catch (error) {
      if (!isFinal(error)) throw error;
      forget();
    }
  }
  return useSession.getState().user;
}

/** The same for the back office. Null if nobody is signed in. */
export async function restoreAdmin(): Promise<AdminInfo | null> {
  if (!(await restoreSession())) return null;
  if (!useSession.getState().admin) {
    try {
      useSession.setState({ admin: await fetchAdmin() });
    } catch (error) {
      if (!isFinal(error)) throw error;
      await signOut();
    }
  }
  return useSession.getState().admin;
}

/** After a change to the user's own account. */
export async function refreshUser(): Promise<void> {
  const { admin } = useSession.getState();
  try {
    useSession.setState({ user: await fetchUser(), admin: admin && (await fetchAdmin()) });
  } catch (error) {
    if (!isFinal(error)) throw error;
    expireSession();
  }
}

/** `st` says where the user signed in: 1 in the back office, 0 on the site. */
export async function acceptLogin(
  { token, expiresAt }: Pick<Login, 'token' | 'expiresAt'>,
  { remember = false, st = 0 }: { remember?: boolean; st?: 0 | 1 } = {},
): Promise<void> {
  const { site } = useSession.getState();
  if (site) writeCookie(site.tokenName, token, remember ? new Date(expiresAt) : undefined);
  localStorage.setItem('st', `${st}`);
  removeCookie('point');
  useSession.setState({ expired: false });
  await restoreSession();
}

export async function signIn(form: {
  mobile: string;
  password: string;
  remember: boolean;
}): Promise<void> {
  const login = await call<Login>('/user/api/user/login/password', form);
  await acceptLogin(login, { remember: form.remember });
}

export async function signOut(): Promise<void> {
  const [path, method] =
    localStorage.getItem('st') === '1'
      ? (['/auth/logout', 'DELETE'] as const)
      : (['/user/auth/user/logout', 'POST'] as const);
  // This browser forgets the token even if the server cannot be told.
  await request(path, undefined, { method, timeoutMs: 5000 }).catch(() => undefined);
  forget();
  removeCookie('point');
  useSession.setState({ expired: false });
  location.reload();
}

/** The answer to a 401. However many calls fail, the user is asked once. */
export function expireSession(): void {
  if (!useSession.getState().user) return;
  forget();
  writeCookie('point', '401');
  useSession.setState({ expired: true });
}
