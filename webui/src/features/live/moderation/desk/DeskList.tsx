import type { ReactElement } from 'react';
import { useFreshKey } from '@/features/live/moderation/useFreshKey';
import { PanelList, type PanelListProps } from '@/features/live/PanelList';

/** For what the room does not announce, such as another assistant's change to the word list. */
const REFRESH_MS = 10_000;

export function DeskList<Row>(list: PanelListProps<Row>): ReactElement {
  return <PanelList {...list} name={useFreshKey(list.path)} size={20} refreshMs={REFRESH_MS} />;
}
