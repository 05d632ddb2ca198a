import { Box, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useControlSize } from '@/features/admin/kit/size';
import { CopyButton } from '@/ui/CopyButton';
import { Modal } from '@/ui/Modal';
import { useT } from './strings';

export interface Secret {
  title: string;
  text: string;
  lines: { label: string; value: string | null }[];
}

/** Shows what the server says only once. */
export function HandOut(props: Secret & { onClose: () => void }): ReactElement {
  const { title, text, lines, onClose } = props;
  const t = useT();
  const done = (
    <Button size={useControlSize()} onClick={onClose}>
      {t('done')}
    </Button>
  );
  return (
    <Modal title={title} onClose={onClose} footer={done}>
      <Stack gap="3">
        <Text color="fg.muted">{text}</Text>
        {lines.map(
          ({ label, value }) =>
            value && (
              <Flex key={label} align="center" gap="2" bg="bg.page" rounded="l2" px="4" py="2.5">
                <Box flex="1" minW="0">
                  <Text color="fg.muted" textStyle="xs">
                    {label}
                  </Text>
                  <Text
                    as="output"
                    aria-label={label}
                    fontFamily="mono"
                    textStyle="md"
                    overflowWrap="anywhere"
                    userSelect="all"
                  >
                    {value}
                  </Text>
                </Box>
                <CopyButton label={t('copy', { what: label })} text={value} icon={Copy} />
              </Flex>
            ),
        )}
      </Stack>
    </Modal>
  );
}
