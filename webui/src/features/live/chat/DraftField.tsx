import { Textarea, type TextareaProps } from '@chakra-ui/react';
import type { KeyboardEvent, ReactElement } from 'react';
import { isComposing } from '@/ui/composing';

interface Props extends TextareaProps {
  onSend: () => void;
}

/** Grows with its text. Enter sends, and Shift+Enter begins a line. */
export function DraftField({ onSend, ...field }: Props): ReactElement {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    onSend();
  }
  return (
    <Textarea
      rows={1}
      resize="none"
      maxH="28"
      css={{ fieldSizing: 'content' }}
      fontSize={{ base: 'md', lg: 'sm' }}
      bg="bg.panel"
      rounded="xl"
      py="2.5"
      enterKeyHint="send"
      _placeholder={{ color: 'fg.muted' }}
      onKeyDown={onKeyDown}
      {...field}
    />
  );
}
