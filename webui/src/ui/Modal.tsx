import { Dialog, IconButton, Portal } from '@chakra-ui/react';
import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useT } from './strings';

const WHOLE_SCREEN = { h: '100dvh', maxH: 'none', my: '0', rounded: 'none' };

export interface ModalProps {
  title: string;
  wide?: boolean;
  /** Takes the whole of a phone's screen. */
  filling?: boolean;
  onClose: () => void;
  footer?: ReactNode;
  children: ReactNode;
}

/** Open for as long as it is rendered. A click beside it does not close it, so nothing typed is lost. */
export function Modal(props: ModalProps): ReactElement {
  const { title, wide, filling, onClose, footer, children } = props;
  const t = useT();
  return (
    <Dialog.Root
      open
      placement="center"
      scrollBehavior="inside"
      size={wide ? 'lg' : 'md'}
      closeOnInteractOutside={false}
      onOpenChange={onClose}
    >
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px={filling ? { md: '3' } : '3'}>
          <Dialog.Content borderWidth="1px" mdDown={filling ? WHOLE_SCREEN : undefined}>
            <Dialog.Header pe="14">
              <Dialog.Title overflowWrap="anywhere">{title}</Dialog.Title>
            </Dialog.Header>
            <Dialog.Body>{children}</Dialog.Body>
            {footer && <Dialog.Footer flexWrap="wrap">{footer}</Dialog.Footer>}
            <Dialog.CloseTrigger asChild top="4" insetEnd="4">
              <IconButton aria-label={t('close')} size="sm" variant="ghost" colorPalette="gray">
                <X />
              </IconButton>
            </Dialog.CloseTrigger>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
