import { Box, Button, HStack, Text } from '@chakra-ui/react';
import { CopyPlus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Job } from '@/api/types';
import { ask, askList } from '@/features/live/jobs/api';
import { Summary } from '@/features/live/jobs/RoundHeader';
import { KindIcon, Rows } from '@/features/live/jobs/RoundRow';
import { RoomDialog } from '@/features/live/RoomDialog';
import { notify } from '@/ui/notify';
import { PagedList } from '@/ui/PagedList';
import { Placeholder } from '@/ui/Placeholder';
import { useT } from './strings';
import { useChange, useDesk } from './useDesk';

export function ReuseDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useT();
  const { roomNo } = useDesk();
  const copy = useChange((job_id: string) => ask('room_job/copy', { room_no: roomNo, job_id }), {
    quiet: true,
  });
  function onSuccess(): void {
    notify(t('copied'));
    onClose();
  }
  return (
    <RoomDialog title={t('reuseTitle')} error={copy.error?.message} onClose={onClose}>
      <PagedList
        queryKey={['jobs of other rooms', roomNo]}
        load={(paging) => askList<Job>('room_job/others', { room_no: roomNo, ...paging })}
        size={8}
        empty={<Placeholder icon={CopyPlus} title={t('noOthers')} hint={t('noOthersHint')} />}
      >
        {(jobs) => (
          <Rows gap="3">
            {jobs.map((job) => (
              <HStack as="li" key={job.job_id} gap="3">
                <KindIcon kind={job.kind} />
                <Box flex="1" minW="0">
                  <Text fontWeight="semibold" truncate>
                    {job.title}
                  </Text>
                  <Text textStyle="xs" color="fg.muted" overflowWrap="anywhere">
                    {job.room_name} · <Summary job={job} />
                  </Text>
                </Box>
                <Button
                  size="xs"
                  variant="surface"
                  disabled={copy.isPending}
                  loading={copy.isPending && copy.variables === job.job_id}
                  onClick={() => copy.mutate(job.job_id, { onSuccess })}
                >
                  {t('add')}
                </Button>
              </HStack>
            ))}
          </Rows>
        )}
      </PagedList>
    </RoomDialog>
  );
}
