import * as z from 'zod/mini';
import type { Room, RoomDraft } from '@/api/types';
import { KINDS } from '@/features/rooms/kinds';
import { characters } from '@/ui/characters';
import { t } from './strings';
import { fromInput, toInput } from './wallClock';

export interface Fields {
  kind: Room['kind'];
  name: string;
  description: string;
  start: string;
  end: string;
  videoId: string;
  password: string;
  clearPassword: boolean;
  classes: string[];
  recordAlways: boolean;
  lowerQualities: boolean;
}

const upTo = (count: number): z.core.$ZodCheck<string> =>
  z.refine<string>((text) => characters(text).length <= count, t('tooLong', { count }));

const rule = (
  field: keyof Fields,
  message: string,
  holds: (fields: Fields) => boolean,
): z.core.$ZodCheck<Fields> => z.refine<Fields>(holds, { message, path: [field] });

export const schema = (): z.ZodMiniType<Fields, Fields> =>
  z
    .object({
      kind: z.enum(KINDS),
      name: z.string().check(z.trim(), z.minLength(1, t('nameMissing')), upTo(60)),
      description: z.string().check(upTo(2000)),
      start: z.string(),
      end: z.string(),
      videoId: z.string(),
      password: z.string().check(upTo(64)),
      clearPassword: z.boolean(),
      classes: z.array(z.string()).check(z.maxLength(200, t('tooManyClasses', { count: 200 }))),
      recordAlways: z.boolean(),
      lowerQualities: z.boolean(),
    })
    .check(
      rule(
        'end',
        t('endBeforeStart'),
        ({ kind, start, end }) => kind === 'pseudo' || !start || !end || start < end,
      ),
      rule('start', t('playsAtMissing'), ({ kind, start }) => kind !== 'pseudo' || start !== ''),
      rule(
        'videoId',
        t('videoMissing'),
        ({ kind, videoId }) => kind !== 'pseudo' || videoId !== '',
      ),
    );

export const fieldsOf = (room?: Room): Fields => ({
  kind: room?.kind ?? 'ordinary',
  name: room?.name ?? '',
  description: room?.description ?? '',
  start: toInput(room?.play_start),
  end: toInput(room?.play_end),
  videoId: room?.video_id ?? '',
  password: '',
  clearPassword: false,
  classes: room?.classes ?? [],
  recordAlways: room?.record_always ?? false,
  lowerQualities: room?.lower_qualities ?? false,
});

/**
 * Times, kind and video are sent only if they changed: a field has no seconds, and saving a new
 * name must not move a pseudo room that is playing.
 */
export function draftOf(fields: Fields, room?: Room): RoomDraft {
  const before = fieldsOf(room);
  const pseudo = fields.kind === 'pseudo';
  const end = pseudo ? '' : fields.end;
  const videoId = pseudo ? fields.videoId : '';
  const rescheduled = fields.start !== before.start || fields.kind !== before.kind;
  return {
    name: fields.name,
    description: fields.description,
    password: fields.clearPassword ? null : fields.password || undefined,
    classes: fields.classes,
    record_always: fields.recordAlways,
    lower_qualities: fields.lowerQualities,
    ...(fields.kind !== room?.kind && { kind: fields.kind }),
    ...(fields.start !== before.start && { play_start: fromInput(fields.start) }),
    ...(end !== before.end && (!pseudo || rescheduled) && { play_end: fromInput(end) }),
    ...(videoId !== before.videoId && { video_id: videoId || null }),
  };
}
