import { Button, Input, Text } from '@chakra-ui/react';
import { useState, type ReactElement } from 'react';
import type { Job, JobStanding } from '@/api/types';
import { ask } from '@/features/live/jobs/api';
import type { RoundId } from '@/features/live/client/jobs';
import { Summary } from '@/features/live/jobs/RoundHeader';
import { RoomDialog } from '@/features/live/RoomDialog';
import { instantOf, toInput } from '@/features/rooms/form/wallClock';
import { BROADCASTING } from '@/features/rooms/room';
import { FormField } from '@/ui/FormField';
import { DAY, LimitField } from './JobFields';
import { useT } from './strings';
import { useChange, useDesk } from './useDesk';

const LONGEST_HOMEWORK = 90 * DAY;

interface Props {
  job: Pick<Job, 'job_id' | 'title' | 'kind' | 'item_count' | 'points' | 'seconds'>;
  onOpened: (round: RoundId) => void;
  onClose: () => void;
}

export function OpenDialog({ job, onOpened, onClose }: Props): ReactElement {
  const t = useT();
  const { room, roomNo } = useDesk();
  const [seconds, setSeconds] = useState(job.seconds ?? 0);
  const [due, setDue] = useState(() =>
    job.seconds ? toInput(new Date(Date.now() + job.seconds * 1000).toISOString()) : '',
  );
  const [dueFault, setDueFault] = useState<string>();
  const homework = job.kind === 'homework';
  const offAir = homework ? !room.broadcast_id : room.status !== BROADCASTING;

  const open = useChange(
    async (seconds: number) => {
      const named = { room_no: roomNo, job_id: job.job_id };
      await ask('room_job/open', { ...named, seconds });
      return (await ask<JobStanding>('room_job/results', named)).round;
    },
    { quiet: true },
  );

  function submit(): void {
    const untilDue = due ? Math.ceil((instantOf(due) - Date.now()) / 1000) : 0;
    const inRange = !homework || !due || (untilDue > 0 && untilDue <= LONGEST_HOMEWORK);
    setDueFault(inRange ? undefined : t('dueOutOfRange'));
    if (inRange) open.mutate(homework ? untilDue : seconds, { onSuccess: onOpened });
  }

  return (
    <RoomDialog
      title={t('openTitle', { title: job.title })}
      error={offAir ? t(homework ? 'neverLive' : 'offAir') : open.error?.message}
      onClose={onClose}
      action={
        <Button disabled={offAir} loading={open.isPending} onClick={submit}>
          {t('open')}
        </Button>
      }
    >
      <Text color="fg.muted">
        <Summary job={job} />
      </Text>
      {homework ? (
        <FormField label={t('dueAt')} hint={t('dueHint')} error={dueFault}>
          <Input
            type="datetime-local"
            value={due}
            onChange={({ target }) => setDue(target.value)}
          />
        </FormField>
      ) : (
        <LimitField kind={job.kind} hint={t('closesOther')} value={seconds} onChange={setSeconds} />
      )}
    </RoomDialog>
  );
}
