import { Box, Grid, Input, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useController } from 'react-hook-form';
import { useT as useRoomT } from '@/features/rooms/strings';
import { useSession } from '@/features/session/session';
import { usePlayable } from '@/features/uploads/api';
import { VideoPicker } from '@/features/uploads/VideoPicker';
import { formatDateTime, formatLength } from '@/time/format';
import { useNow } from '@/time/useNow';
import { FormField } from '@/ui/FormField';
import type { Fields } from './fields';
import { useT } from './strings';
import { instantOf } from './wallClock';

/** What a pseudo room plays, and when. A room plays only its host's videos, hence `own`. */
export function PseudoFields({ own }: { own: boolean }): ReactElement {
  const [t, word] = [useT(), useRoomT()];
  const now = useNow(10_000);
  const zone = useSession((session) => session.site?.timeZone ?? '');
  const video = useController<Fields, 'videoId'>({ name: 'videoId' });
  const start = useController<Fields, 'start'>({ name: 'start' });
  const { data: chosen } = usePlayable(video.field.value);
  const begins = instantOf(start.field.value);
  const ends = chosen ? begins + chosen.seconds * 1000 : NaN;
  const gone = own && chosen === null && video.field.value !== '';
  const fault = video.fieldState.error?.message ?? (gone && t('videoGone'));
  return (
    <>
      <Box as="fieldset" minW="0">
        <Text as="legend" textStyle="sm" fontWeight="medium" mb="1.5">
          {word('video')}
        </Text>
        {own ? (
          <VideoPicker value={video.field.value} onChange={video.field.onChange} />
        ) : (
          <Text textStyle="sm" color="fg.muted">
            {t('videoOfHost')}
          </Text>
        )}
        {chosen && (
          <Text textStyle="sm" color="brand.fg" mt="2" overflowWrap="anywhere">
            {t('videoChosen', { name: chosen.name, length: formatLength(chosen.seconds) })}
          </Text>
        )}
        {fault && (
          <Text role="alert" textStyle="xs" fontWeight="medium" color="fg.error" mt="1.5">
            {fault}
          </Text>
        )}
      </Box>
      <Grid templateColumns={{ md: '1fr 1fr' }} gap="5">
        <FormField
          label={word('playsAt')}
          hint={begins < now && now < ends ? t('alreadyBegun') : t('playsAtHint', { zone })}
          error={start.fieldState.error?.message}
        >
          <Input type="datetime-local" {...start.field} />
        </FormField>
        <FormField label={word('endsAt')}>
          <Input
            readOnly
            variant="subtle"
            placeholder={t('endsAtUnknown')}
            value={Number.isNaN(ends) ? '' : formatDateTime(new Date(ends))}
          />
        </FormField>
      </Grid>
    </>
  );
}
