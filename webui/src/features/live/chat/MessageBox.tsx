import { Box, Flex, HStack, IconButton, Text } from '@chakra-ui/react';
import { MessageSquareOff, SendHorizontal } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { RoomClient } from '@/features/live/client/RoomClient';
import { explain } from '@/features/live/refusals';
import { useLiveRoom, useRoomState } from '@/features/live/RoomContext';
import { characters } from '@/ui/characters';
import { DraftField } from './DraftField';
import { useT } from './strings';

const MAX_CHARACTERS = 500;
const COUNT_FROM = 400;

/** What was typed outlives a look at another panel. */
const drafts = new WeakMap<RoomClient, Map<string, string>>();

interface Props {
  /** Tells this box's draft from the room's others. It must not change while the box is shown. */
  draftKey: string;
  label: string;
  placeholder: string;
  /** Why the user may not write. */
  silence?: string;
  closed?: boolean;
  /** The user may write, and send in so many seconds. */
  waitSeconds?: number;
  /** Stands before the field. */
  tool?: ReactNode;
  onSend: (text: string) => Promise<unknown>;
}

/** A field that sends on Enter, and takes its text back if that is refused. */
export function MessageBox({
  draftKey,
  label,
  placeholder,
  silence,
  closed = false,
  waitSeconds = 0,
  tool,
  onSend,
}: Props): ReactElement {
  const t = useT();
  const online = useRoomState((state) => state.connection.state === 'online');
  const { client } = useLiveRoom();
  const [draft, setDraft] = useState(() => drafts.get(client)?.get(draftKey) ?? '');
  useEffect(() => {
    drafts.set(client, (drafts.get(client) ?? new Map<string, string>()).set(draftKey, draft));
  }, [client, draftKey, draft]);
  const [refusal, setRefusal] = useState<unknown>();
  const [unanswered, setUnanswered] = useState(0);

  const disabled = silence !== undefined || closed;
  const text = draft.trim();
  const length = characters(text).length;
  const tooLong = length > MAX_CHARACTERS;
  const sendable = length > 0 && !tooLong && !disabled && waitSeconds === 0;

  function send(): void {
    if (!sendable) return;
    setDraft('');
    setRefusal(undefined);
    setUnanswered((count) => count + 1);
    onSend(text)
      .catch((error: unknown) => {
        setRefusal(error);
        setDraft((typedSince) => (typedSince ? `${text}\n${typedSince}` : text));
      })
      .finally(() => setUnanswered((count) => count - 1));
  }

  // The refusal would otherwise come back when the silence that it spoke of has ended.
  if (silence && refusal !== undefined) setRefusal(undefined);
  const problem = tooLong
    ? t('tooLong', { count: MAX_CHARACTERS })
    : refusal !== undefined && explain(refusal);
  return (
    <Box p="3" borderTopWidth="1px" textStyle="xs">
      {silence && (
        <HStack role="timer" mb="2" color="orange.200" textStyle="sm">
          <MessageSquareOff size={16} />
          {silence}
        </HStack>
      )}
      {!online && unanswered > 0 && (
        <Text role="status" mb="2" color="fg.muted">
          {t('waiting', { count: unanswered })}
        </Text>
      )}
      {problem && (
        <Text role="alert" mb="2" color="fg.error">
          {problem}
        </Text>
      )}
      <Flex align="end" gap="2">
        {tool}
        <DraftField
          aria-label={label}
          aria-invalid={tooLong}
          placeholder={placeholder}
          disabled={disabled}
          value={draft}
          onSend={send}
          onChange={(event) => {
            setDraft(event.target.value);
            setRefusal(undefined);
          }}
        />
        <IconButton
          aria-label={t('send')}
          rounded="xl"
          boxSize="42px"
          disabled={!sendable}
          onClick={send}
        >
          <SendHorizontal />
        </IconButton>
      </Flex>
      {waitSeconds > 0 && !disabled && (
        <Text role="timer" mt="1.5" color="fg.muted" fontVariantNumeric="tabular-nums">
          {t('slowWait', { count: waitSeconds })}
        </Text>
      )}
      {length >= COUNT_FROM && (
        <Text mt="1" color={tooLong ? 'fg.error' : 'fg.muted'}>
          {length} / {MAX_CHARACTERS}
        </Text>
      )}
    </Box>
  );
}
