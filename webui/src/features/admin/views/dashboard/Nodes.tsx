import { Badge, Box, Button, HStack, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { ClusterNode } from '@/api/types';
import { get, post, useChange } from '@/features/admin/kit/api';
import { Permitted } from '@/features/admin/kit/Permitted';
import { RoomLink } from '@/features/admin/views/rooms/RoomLink';
import { useT as useRoomsT } from '@/features/rooms/strings';
import { formatBytes } from '@/ui/bytes';
import { ConfirmDialog } from '@/ui/ConfirmDialog';
import { Panel } from './Panel';
import { useT } from './strings';

const NODES = '/api/nodes';
const ROOMS_SHOWN = 5;
const COLOURS = { serving: 'green', drained: 'orange', no_database: 'red' };

function DrainButton({ node: { id, name, state } }: { node: ClusterNode }): ReactElement {
  const t = useT();
  const [asking, ask] = useState(false);
  const change = useChange(NODES, (drain: boolean) => post(`${NODES}/drain`, { id, drain }));
  const drained = state === 'drained';
  return (
    <>
      <Button
        size="xs"
        variant="surface"
        loading={change.isPending}
        onClick={() => (drained ? change.mutate(false) : ask(true))}
      >
        {t(drained ? 'undrain' : 'drain')}
      </Button>
      <ConfirmDialog
        open={asking}
        title={t('drainTitle', { name })}
        text={t('drainText')}
        confirmLabel={t('drain')}
        onCancel={() => ask(false)}
        onConfirm={() => {
          ask(false);
          change.mutate(true);
        }}
      />
    </>
  );
}

function NodeCard({ node }: { node: ClusterNode }): ReactElement {
  const t = useT();
  const label = useRoomsT();
  const rooms = node.rooms.slice(0, ROOMS_SHOWN);
  const figures = [
    [t('connections'), node.connections.toLocaleString()],
    ['CPU', `${Math.round(100 * node.coresUsed)}%`],
    [t('memory'), formatBytes(node.memoryBytes)],
    [t('rooms'), node.roomCount.toLocaleString()],
  ];
  return (
    <Stack as="article" aria-label={node.name} gap="3" p="4" borderWidth="1px" rounded="lg">
      <HStack minH="8">
        <Text as="h3" fontWeight="semibold" truncate>
          {node.name}
        </Text>
        <Text textStyle="xs" color="fg.muted" me="auto">
          {node.version}
        </Text>
        <Permitted any={['admin']}>
          <DrainButton node={node} />
        </Permitted>
      </HStack>
      <HStack wrap="wrap">
        <Badge colorPalette={COLOURS[node.state]}>{t(node.state)}</Badge>
        {node.onDuty && <Badge colorPalette="gray">{t('onDuty')}</Badge>}
        {node.edge && <Badge colorPalette="gray">{t('edge')}</Badge>}
      </HStack>
      <HStack as="dl" justify="space-between" fontVariantNumeric="tabular-nums">
        {figures.map(([name, figure]) => (
          <Box key={name}>
            <Text as="dt" textStyle="xs" color="fg.muted">
              {name}
            </Text>
            <Text as="dd" fontWeight="semibold">
              {figure}
            </Text>
          </Box>
        ))}
      </HStack>
      {rooms.map(({ roomNo, name, online }) => (
        <HStack key={roomNo} textStyle="sm">
          <Text truncate me="auto">
            <RoomLink roomNo={roomNo} name={name} />
          </Text>
          <Text flex="none" color="fg.muted">
            {label('online', { count: online })}
          </Text>
        </HStack>
      ))}
      {node.roomCount > rooms.length && (
        <Text textStyle="sm" color="fg.muted">
          {t('moreRooms', { count: node.roomCount - rooms.length })}
        </Text>
      )}
    </Stack>
  );
}

/** A single server has no nodes, and is asked only once. */
export function Nodes(): ReactNode {
  const t = useT();
  const { data: nodes } = useQuery({
    queryKey: [NODES],
    queryFn: () => get<ClusterNode[]>(NODES),
    refetchInterval: ({ state }) => state.data?.length !== 0 && 2000,
  });
  if (!nodes?.length) return null;
  return (
    <Panel title={t('nodes')}>
      <SimpleGrid columns={{ base: 1, lg: 2, xl: 3 }} gap="4" mt="3">
        {nodes.map((node) => (
          <NodeCard key={node.id} node={node} />
        ))}
      </SimpleGrid>
    </Panel>
  );
}
