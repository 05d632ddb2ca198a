import { Box, Grid, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Dashboard } from '@/api/types';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { get } from '@/features/admin/kit/api';
import { toMillis } from '@/time/format';
import { FilterChips } from '@/ui/FilterChips';
import { Failed, Loading } from '@/ui/Placeholder';
import { TimeChart } from '@/ui/TimeChart';
import { Busiest } from './Busiest';
import { Nodes } from './Nodes';
import { Panel } from './Panel';
import { useT } from './strings';
import { Waiting } from './Waiting';

const SPANS = ['10', '60', '1440'] as const;
const TOTALS = ['users', 'rooms', 'broadcasts', 'recordings'] as const;

function Figures({ board, minutes }: { board: Dashboard; minutes: number }): ReactElement {
  const t = useT();
  // The last stretch has only just begun, so the one before it tells the rate.
  const rate = (board.points.at(-2) ?? board.points.at(-1))?.messages ?? 0;
  const charts = [
    { title: t('liveRooms'), figure: 'rooms', now: board.liveRooms },
    { title: t('viewers'), figure: 'viewers', now: board.viewers },
    { title: t('messages'), figure: 'messages', now: Math.round(rate) },
  ] as const;
  return (
    <>
      <SimpleGrid columns={{ base: 1, xl: 3 }} gap="4">
        {charts.map(({ title, figure, now }) => (
          <Panel key={figure} title={title}>
            <Text textStyle="4xl" fontWeight="bold" fontVariantNumeric="tabular-nums" mb="7">
              {now.toLocaleString()}
            </Text>
            <TimeChart
              label={title}
              span={minutes * 60_000}
              points={board.points.map((it) => ({ at: toMillis(it.at), value: it[figure] }))}
            />
          </Panel>
        ))}
      </SimpleGrid>
      <Nodes />
      <Grid templateColumns={{ base: 'minmax(0, 1fr)', xl: 'repeat(3, minmax(0, 1fr))' }} gap="4">
        <Grid gridColumn={{ xl: 'span 2' }}>
          <Busiest rooms={board.busiest} />
        </Grid>
        <Stack gap="4">
          <Waiting waiting={board.waiting} />
          <Panel title={t('totals')}>
            <SimpleGrid as="dl" columns={2} gap="4" mt="3">
              {TOTALS.map((total) => (
                <Box key={total}>
                  <Text as="dt" textStyle="sm" color="fg.muted">
                    {t(total)}
                  </Text>
                  <Text as="dd" textStyle="2xl" fontWeight="semibold">
                    {board[total].toLocaleString()}
                  </Text>
                </Box>
              ))}
            </SimpleGrid>
          </Panel>
        </Stack>
      </Grid>
    </>
  );
}

export default function DashboardPage(): ReactElement {
  const t = useT();
  const [minutes, setMinutes] = useState<(typeof SPANS)[number]>('10');
  const { data, error, refetch } = useQuery({
    queryKey: ['/api/dashboard', minutes],
    queryFn: () => get<Dashboard>('/api/dashboard', { minutes }),
    placeholderData: keepPreviousData,
    refetchInterval: 2000,
  });
  return (
    <AdminPage
      title={t('title')}
      lead={t(data && error ? 'stale' : 'lead')}
      actions={
        <FilterChips
          label={t('span')}
          options={SPANS}
          value={minutes}
          name={t}
          onChange={setMinutes}
        />
      }
    >
      {data && <Figures board={data} minutes={Number(minutes)} />}
      {!data && (error ? <Failed error={error} onRetry={() => void refetch()} /> : <Loading />)}
    </AdminPage>
  );
}
