import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { Modal, type ModalProps } from '@/ui/Modal';
import { useT } from '@/ui/strings';

interface Props extends Omit<ModalProps, 'footer'> {
  error?: string;
  /** The button that does the work. It gets "Cancel" beside it. */
  action?: ReactNode;
}

/** A `Modal` that ends in a refusal and buttons. It spares the room the script of `ui/form`. */
export function RoomDialog({ error, action, children, ...modal }: Props): ReactElement {
  const t = useT();
  const footer = (error || action) && (
    <>
      {error && (
        <Text role="alert" w="full" textStyle="sm" color="fg.error" overflowWrap="anywhere">
          {error}
        </Text>
      )}
      <Button variant="outline" colorPalette="gray" onClick={modal.onClose}>
        {t('cancel')}
      </Button>
      {action}
    </>
  );
  return (
    <Modal {...modal} footer={footer}>
      <Stack gap="4">{children}</Stack>
    </Modal>
  );
}
