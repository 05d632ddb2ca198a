import { Stack } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { callList } from '@/api/http';
import { PagedList } from '@/ui/PagedList';
import { useLiveRoom } from './RoomContext';

export interface PanelListProps<Row> {
  /** Under `/live/api/`. */
  path: string;
  filter?: object;
  empty: ReactNode;
  children: (rows: Row[], total: number) => ReactNode;
}

interface Props<Row> extends PanelListProps<Row> {
  /** The query key without the filter and the page. */
  name: string[];
  size: number;
  refreshMs: number;
}

/** One of the room's list calls, paged and scrolling inside a panel. */
export function PanelList<Row>({ path, filter, name, ...list }: Props<Row>): ReactElement {
  const { roomNo } = useLiveRoom();
  return (
    <Stack flex="1" minH="0" overflowY="auto" gap="0" scrollbarWidth="thin">
      <PagedList
        {...list}
        queryKey={[...name, filter]}
        load={(paging) =>
          callList<Row>(
            `/live/api/${path}`,
            { room_no: roomNo, ...filter, ...paging },
            { stay: true },
          )
        }
      />
    </Stack>
  );
}
