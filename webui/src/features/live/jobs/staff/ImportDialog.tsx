import { Box, Button, HStack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { download, upload } from '@/api/transfer';
import type { JobImport, JobKind } from '@/api/types';
import { RoomDialog } from '@/features/live/RoomDialog';
import { FileButton } from '@/ui/FileButton';
import { notify } from '@/ui/notify';
import { KindField } from './JobFields';
import { useT } from './strings';
import { useChange, useDesk } from './useDesk';

function Problems({
  name,
  problems,
}: { name: string } & Pick<JobImport, 'problems'>): ReactElement {
  const t = useT();
  return (
    <Box role="alert">
      <Text color="fg.error" fontWeight="medium" overflowWrap="anywhere">
        {t('problems', { name, count: problems.length })}
      </Text>
      <Box as="ul" mt="2">
        {problems.map(({ row, message }, index) => (
          <HStack as="li" key={index} py="1.5" gap="3" align="start" borderTopWidth="1px">
            <Text minW="14" flexShrink="0" fontWeight="semibold">
              {t('row', { row })}
            </Text>
            <Text overflowWrap="anywhere">{message}</Text>
          </HStack>
        ))}
      </Box>
    </Box>
  );
}

export function ImportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useT();
  const { roomNo } = useDesk();
  const [kind, setKind] = useState<JobKind>('quiz');
  const template = useMutation({
    mutationFn: () => download('/live/api/room_job/template', { body: {}, stay: true }),
  });
  const sheet = useChange(
    async (file: File) => {
      const form = new FormData();
      form.set('room_no', roomNo);
      form.set('kind', kind);
      form.set('file', file);
      return (await upload<{ data: JobImport }>('/live/api/room_job/import', form, { stay: true }))
        .data;
    },
    { quiet: true },
  );
  function onSuccess({ job }: JobImport): void {
    if (!job) return;
    notify(t('imported', { count: job.item_count }));
    onClose();
  }
  return (
    <RoomDialog
      title={t('importTitle')}
      error={sheet.error?.message}
      onClose={onClose}
      action={
        <FileButton
          accept=".xlsx,.csv"
          loading={sheet.isPending}
          onFile={(file) => sheet.mutate(file, { onSuccess })}
        >
          <Upload />
          {t('chooseFile')}
        </FileButton>
      }
    >
      <Text color="fg.muted">{t('importHint')}</Text>
      <Button
        variant="surface"
        size="sm"
        alignSelf="start"
        loading={template.isPending}
        onClick={() => template.mutate()}
      >
        <Download />
        {t('template')}
      </Button>
      <KindField value={kind} onChange={setKind} />
      {sheet.data && !sheet.data.job && (
        <Problems name={sheet.variables.name} problems={sheet.data.problems} />
      )}
    </RoomDialog>
  );
}
