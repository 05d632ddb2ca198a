import { Box, Button, Flex, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { DraftField } from '@/features/live/chat/DraftField';
import type { RoomClient } from '@/features/live/client/RoomClient';
import type { RoomState } from '@/features/live/client/roomState';
import { explain } from '@/features/live/refusals';
import { useLiveRoom, useRoomState } from '@/features/live/RoomContext';
import { BROADCASTING } from '@/features/rooms/room';
import { characters } from '@/ui/characters';
import { notify } from '@/ui/notify';
import { useT } from './strings';

const MAX_CHARACTERS = 200;
const COUNT_FROM = 150;

/** What was typed outlives a look at another panel. */
const drafts = new WeakMap<RoomClient, string>();

function obstacle({
  room,
  mutedUntil,
  moderation: { rules },
}: RoomState): 'offAir' | 'muted' | 'paused' | undefined {
  if (room.status !== BROADCASTING) return 'offAir';
  if (mutedUntil || rules.mute_all) return 'muted';
  return rules.hold_all ? 'paused' : undefined;
}

export function AskForm(): ReactElement {
  const t = useT();
  const { client } = useLiveRoom();
  const closed = useRoomState(obstacle);
  const [draft, setDraft] = useState(() => drafts.get(client) ?? '');
  function write(text: string): void {
    drafts.set(client, text);
    setDraft(text);
  }
  const asking = useMutation({
    mutationFn: (text: string) => client.send({ type: 'question_ask', text }),
    onSuccess() {
      write('');
      notify(t('asked'));
    },
    meta: { quiet: true },
  });

  const text = draft.trim();
  const { length } = characters(text);
  const tooLong = length > MAX_CHARACTERS;
  const sendable = length > 0 && !tooLong && !closed && !asking.isPending;

  function send(): void {
    if (sendable) asking.mutate(text);
  }

  const problem = tooLong
    ? t('tooLong', { count: MAX_CHARACTERS })
    : asking.error && explain(asking.error);
  return (
    <Box p="3" borderTopWidth="1px" textStyle="xs">
      {problem && (
        <Text role="alert" mb="2" color="fg.error">
          {problem}
        </Text>
      )}
      <Flex align="end" gap="2">
        <DraftField
          aria-label={t('question')}
          aria-invalid={tooLong}
          placeholder={t(closed ?? 'write')}
          disabled={closed !== undefined}
          readOnly={asking.isPending}
          value={draft}
          onSend={send}
          onChange={(event) => {
            write(event.target.value);
            asking.reset();
          }}
        />
        <Button
          rounded="xl"
          h="42px"
          disabled={!sendable}
          loading={asking.isPending}
          onClick={send}
        >
          {t('ask')}
        </Button>
      </Flex>
      {length >= COUNT_FROM && (
        <Text mt="1" color={tooLong ? 'fg.error' : 'fg.muted'}>
          {length} / {MAX_CHARACTERS}
        </Text>
      )}
    </Box>
  );
}
