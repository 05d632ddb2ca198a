import { Button, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useId, type FormEvent, type ReactElement, type ReactNode } from 'react';
import { explain } from '@/features/live/refusals';
import { RoomDialog } from '@/features/live/RoomDialog';

interface Props {
  title: string;
  submitLabel: string;
  ready?: boolean;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Closes once its form is accepted. A refusal shows under the fields, which keep their text. */
export function FormDialog({
  title,
  submitLabel,
  ready = true,
  onSubmit,
  onClose,
  children,
}: Props): ReactElement {
  const id = useId();
  const sending = useMutation({ mutationFn: onSubmit, onSuccess: onClose, meta: { quiet: true } });
  function submit(event: FormEvent): void {
    event.preventDefault();
    sending.mutate();
  }
  return (
    <RoomDialog
      title={title}
      error={sending.error ? explain(sending.error) : undefined}
      onClose={onClose}
      action={
        <Button type="submit" form={id} disabled={!ready} loading={sending.isPending}>
          {submitLabel}
        </Button>
      }
    >
      <Stack as="form" id={id} gap="4" onSubmit={submit}>
        {children}
      </Stack>
    </RoomDialog>
  );
}
