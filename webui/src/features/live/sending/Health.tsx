import { Badge, Box, Button, HStack, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { Activity, Cast, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Note } from '@/features/live/Note';
import { Tool } from '@/features/live/Tool';
import { usePanel } from '@/features/live/usePanel';
import { LinePlot } from '@/ui/LinePlot';
import { useT } from './strings';
import { useHealth, type Health, type Reading } from './useHealth';

const FIGURES = [
  { name: 'bitRate', unit: 'kbit/s', digits: 0, of: ({ kilobits }: Reading) => kilobits },
  { name: 'frameRate', unit: 'fps', digits: 0, of: ({ fps }: Reading) => fps },
  { name: 'lossRate', unit: '%', digits: 1, of: ({ loss }: Reading) => loss * 100 },
] as const;

export function HealthCard({ source, readings, latest, warnings }: Health): ReactElement {
  const t = useT();
  const { protocol, width, height, video_codec, audio_codec, key_frame_seconds } = latest;
  const format = [width > 0 && `${width}×${height}`, video_codec, audio_codec].filter(Boolean);
  return (
    <Stack role="group" aria-label={t(source)} p="3" gap="3" bg="bg.panel" rounded="l2">
      <HStack textStyle="sm">
        <Text fontWeight="semibold">{t(source)}</Text>
        <Badge colorPalette="green">{protocol.toUpperCase()}</Badge>
        <Text ms="auto" textStyle="xs" color="fg.muted" truncate>
          {format.join(' · ').toUpperCase().replace('H264', 'H.264')}
        </Text>
      </HStack>
      <SimpleGrid columns={3} gap="3" fontVariantNumeric="tabular-nums">
        {FIGURES.map(({ name, unit, digits, of }) => (
          <Box key={name}>
            <Text textStyle="xs" color="fg.muted">
              {t(name)}
            </Text>
            <Text mb="1" fontWeight="semibold" whiteSpace="nowrap">
              {of(latest).toFixed(digits)}{' '}
              <Text as="span" textStyle="xs" fontWeight="normal" color="fg.muted">
                {unit}
              </Text>
            </Text>
            <LinePlot
              label={t('plot', { name: t(name) })}
              points={readings.map((reading) => ({ at: reading.at, value: of(reading) }))}
              height="8"
              fromZero
            />
          </Box>
        ))}
      </SimpleGrid>
      {warnings.map((warning) => (
        <Note key={warning}>{t(warning, { seconds: Math.round(key_frame_seconds ?? 0) })}</Note>
      ))}
    </Stack>
  );
}

/** The way to the stream panel, which shows at a glance whether there is a reason to go. */
export function HealthTool(): ReactElement {
  const t = useT();
  const streams = useHealth();
  const [, open] = usePanel();
  if (streams.length === 0)
    return <Tool icon={Cast} label={t('useObs')} onClick={() => open('obs')} />;
  const amiss = streams.some(({ warnings }) => warnings.length > 0);
  const kilobits = streams.reduce((sum, { latest }) => sum + latest.kilobits, 0);
  return (
    <Button
      variant="ghost"
      colorPalette={amiss ? 'orange' : 'green'}
      rounded="full"
      size="sm"
      px="2"
      fontVariantNumeric="tabular-nums"
      aria-label={t(amiss ? 'unhealthy' : 'healthy')}
      title={t(amiss ? 'unhealthy' : 'healthy')}
      onClick={() => open('obs')}
    >
      {amiss ? <TriangleAlert /> : <Activity />}
      <Box as="span" hideBelow="md">
        {kilobits} kbit/s
      </Box>
    </Button>
  );
}
