import { useQuery, useQueryClient } from '@tanstack/react-query';
import { call } from '@/api/http';
import type { Source, StreamStats, VideoStats } from '@/api/types';
import { useLiveRoom, useRoomState } from '@/features/live/RoomContext';
import { useStudio } from './useStudio';

const EVERY_MS = 2_000;
const KEPT_READINGS = 60;
const LONG_KEY_FRAME_SECONDS = 4;
const HEAVY_LOSS = 0.03;

export interface Reading extends StreamStats {
  at: number;
}

export interface Health {
  source: Source;
  /** Oldest first. */
  readings: Reading[];
  latest: Reading;
  warnings: Warning[];
}

export type Warning = 'bFrames' | 'keyFrames' | 'loss';

function warningsFor(stats: StreamStats, fromThisTab: boolean): Warning[] {
  const warnings: Warning[] = [];
  if (stats.b_frames) warnings.push('bFrames');
  // A browser makes a key frame whenever it is asked, so a long gap delays nobody.
  if (!fromThisTab && (stats.key_frame_seconds ?? 0) > LONG_KEY_FRAME_SECONDS)
    warnings.push('keyFrames');
  if (stats.loss > HEAVY_LOSS) warnings.push('loss');
  return warnings;
}

export const fetchStats = (room_no: string): Promise<VideoStats> =>
  call('/live/api/room/videoStats', { room_no }, { stay: true });

/** How the user's own streams have reached the server in the last two minutes. */
export function useHealth(): Health[] {
  const { roomNo } = useLiveRoom();
  const userNo = useRoomState((state) => state.userNo);
  const sending = useRoomState(({ stage }) => stage.some(({ user_no }) => user_no === userNo));
  const { publications } = useStudio();
  const cache = useQueryClient();
  const queryKey = ['video-health', roomNo, userNo];
  const { data = [] } = useQuery({
    queryKey,
    async queryFn(): Promise<Health[]> {
      const { streams } = await fetchStats(roomNo);
      const before = cache.getQueryData<Health[]>(queryKey) ?? [];
      return streams
        .filter(({ user_no }) => user_no === userNo)
        .map((stats) => {
          const latest = { ...stats, at: Date.now() };
          const earlier = before.find(({ source }) => source === stats.source)?.readings ?? [];
          const recent = earlier.filter(({ at }) => latest.at - at < KEPT_READINGS * EVERY_MS);
          const fromThisTab = publications.some(({ source }) => source === stats.source);
          const warnings = warningsFor(stats, fromThisTab);
          return { source: stats.source, latest, readings: [...recent, latest], warnings };
        });
    },
    enabled: sending,
    refetchInterval: EVERY_MS,
    gcTime: 0,
    meta: { quiet: true },
  });
  return sending ? data : [];
}
