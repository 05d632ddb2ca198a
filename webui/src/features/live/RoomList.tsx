import { Box, HStack, Text } from '@chakra-ui/react';
import { useQueryClient } from '@tanstack/react-query';
import { useDeferredValue, useEffect, type ReactElement, type ReactNode } from 'react';
import { Avatar } from '@/ui/Avatar';
import { PanelList, type PanelListProps } from './PanelList';
import { nameOf, PersonName, type Named } from './people/PersonName';
import { useLiveRoom } from './RoomContext';

const REFRESH_MS = 5_000;

/** The root of the query keys of one room's lists. */
export const listKey = (roomNo: string): string[] => ['room-lists', roomNo];

/** Fetches the room's open lists again whenever the room says that they have changed. */
export function useFreshLists(): void {
  const { roomNo, store } = useLiveRoom();
  const cache = useQueryClient();
  useEffect(
    () =>
      store.subscribe((state, before) => {
        if (state.revision !== before.revision)
          void cache.invalidateQueries({ queryKey: listKey(roomNo) });
      }),
    [cache, roomNo, store],
  );
}

interface Person extends Named {
  user_no: string;
}

interface Props<Row> extends Omit<PanelListProps<Row>, 'children'> {
  caption: (total: number) => string;
  detail?: (row: Row) => ReactNode;
  trailing?: (row: Row) => ReactNode;
}

/** Drawn in slices, so that a page of rows does not hold up a click. */
function Unhurried({ children }: { children: ReactNode }): ReactNode {
  return useDeferredValue(children, null);
}

/** A paged list of people, from one of the room's list calls. */
export function RoomList<Row extends Person>({
  caption,
  detail,
  trailing,
  ...list
}: Props<Row>): ReactElement {
  const { roomNo } = useLiveRoom();
  return (
    <PanelList<Row>
      {...list}
      name={[...listKey(roomNo), list.path]}
      size={50}
      refreshMs={REFRESH_MS}
    >
      {(rows, total) => (
        <Unhurried>
          <Text px="4" py="2" textStyle="xs" color="fg.muted">
            {caption(total)}
          </Text>
          <ul>
            {rows.map((row) => (
              <HStack
                as="li"
                key={row.user_no}
                px="4"
                py="2"
                gap="3"
                minH="12"
                css={{ contentVisibility: 'auto', containIntrinsicHeight: 'auto 2rem' }}
                _hover={{ bg: 'bg.panel' }}
              >
                <Avatar name={nameOf(row)} seed={row.user_no} />
                <Box flex="1" minW="0">
                  <PersonName person={row} />
                  <Text textStyle="xs" color="fg.muted">
                    {detail?.(row)}
                  </Text>
                </Box>
                {trailing?.(row)}
              </HStack>
            ))}
          </ul>
        </Unhurried>
      )}
    </PanelList>
  );
}
