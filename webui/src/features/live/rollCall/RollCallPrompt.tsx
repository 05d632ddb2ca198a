import { Box, Button, HStack, Icon, Input, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Check, Hand } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { ApiError } from '@/api/http';
import { answersRollCall, isStaff, teaches } from '@/features/live/client/roles';
import type { RollCall } from '@/features/live/client/roomState';
import { PromptCard } from '@/features/live/PromptCard';
import { explain } from '@/features/live/refusals';
import { useLiveRoom, useRoomState, useServerNow } from '@/features/live/RoomContext';
import { formatDuration, toMillis } from '@/time/format';
import { useT } from './strings';

function CodeForm({ signId }: { signId: number }): ReactElement {
  const t = useT();
  const { client } = useLiveRoom();
  const faultId = useId();
  const [code, setCode] = useState('');
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => client.send({ type: 'sign', sign_id: signId, code }),
    meta: { quiet: true },
  });
  const locked = error instanceof ApiError && error.word === 'sign_locked';
  return (
    <Box
      as="form"
      px="3"
      pb="2.5"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate();
      }}
    >
      <HStack>
        <Input
          size="sm"
          bg="bg"
          inputMode="numeric"
          autoComplete="off"
          maxLength={8}
          aria-label={t('code')}
          aria-invalid={error !== null}
          aria-describedby={error ? faultId : undefined}
          placeholder={t('codeHint')}
          _placeholder={{ color: 'fg.muted' }}
          disabled={locked}
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <Button type="submit" size="sm" px="5" disabled={locked} loading={isPending}>
          {t('answer')}
        </Button>
      </HStack>
      {error && (
        <Text id={faultId} role="alert" mt="1.5" textStyle="xs" color="red.200">
          {explain(error)}
        </Text>
      )}
    </Box>
  );
}

function Prompt({ rollCall }: { rollCall: RollCall }): ReactElement | null {
  const t = useT();
  const { client } = useLiveRoom();
  const { sign_id, seconds, signed } = rollCall;
  const role = useRoomState((state) => state.role);
  const code = useRoomState(({ signs }) =>
    signs.code?.signId === sign_id ? signs.code.digits : undefined,
  );
  const left = Math.min(toMillis(rollCall.deadline) - useServerNow(), seconds * 1000);
  const answer = useMutation({ mutationFn: () => client.send({ type: 'sign', sign_id, code }) });
  const stop = useMutation({ mutationFn: () => client.send({ type: 'sign_stop', sign_id }) });
  if (left <= 0) return null;
  const answered = signed || answer.isSuccess;
  const mustType = rollCall.with_code && !isStaff(role);
  return (
    <PromptCard>
      <HStack px="3" py="2.5" gap="3">
        <Icon as={Hand} boxSize="5" color="yellow.300" />
        <Box flex="1">
          <Text role="alert" textStyle="sm" fontWeight="semibold">
            {t(isStaff(role) ? 'running' : 'called')}
          </Text>
          <HStack
            textStyle="xs"
            color="brand.200"
            fontVariantNumeric="tabular-nums"
            columnGap="3"
            rowGap="0"
            wrap="wrap"
          >
            <Text role="timer">{t('left', { time: formatDuration(left) })}</Text>
            {isStaff(role) && <Text>{t('tally', { count: rollCall.count })}</Text>}
          </HStack>
        </Box>
        {answersRollCall(role) && answered && (
          <HStack role="status" gap="1" textStyle="sm" color="green.300">
            <Check size={16} />
            {t('answered')}
          </HStack>
        )}
        {answersRollCall(role) && !answered && !mustType && (
          <Button size="sm" px="5" loading={answer.isPending} onClick={() => answer.mutate()}>
            {t('answer')}
          </Button>
        )}
        {teaches(role) && (
          <Button
            size="xs"
            variant="surface"
            colorPalette="gray"
            loading={stop.isPending}
            onClick={() => stop.mutate()}
          >
            {t('stop')}
          </Button>
        )}
      </HStack>
      {mustType && !answered && <CodeForm signId={sign_id} />}
      {code && (
        <HStack px="3" pb="2.5" justify="space-between">
          <Text textStyle="sm" color="brand.200">
            {t('sayCode')}
          </Text>
          <Text
            role="status"
            aria-label={t('code')}
            textStyle="3xl"
            fontWeight="bold"
            letterSpacing="0.2em"
            fontVariantNumeric="tabular-nums"
          >
            {code}
          </Text>
        </HStack>
      )}
      <Box
        h="1"
        bg="brand.500"
        transformOrigin="left"
        transition="scale 1s linear"
        style={{ scale: `${left / (seconds * 1000)} 1` }}
      />
    </PromptCard>
  );
}

/** Stands above whichever panel is open, so that nobody misses it. */
export function RollCallPrompt(): ReactElement | null {
  const rollCall = useRoomState((state) => state.rollCall);
  return rollCall && <Prompt key={rollCall.sign_id} rollCall={rollCall} />;
}
