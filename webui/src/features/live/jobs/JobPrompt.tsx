import { Box, Button, Flex, HStack, Icon, Text } from '@chakra-ui/react';
import { Trophy, X, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { JobView } from '@/api/types';
import { sameRound, type RoundId } from '@/features/live/client/jobs';
import { isStaff } from '@/features/live/client/roles';
import { CountMark } from '@/features/live/CountMark';
import { PromptCard } from '@/features/live/PromptCard';
import { useRoomState } from '@/features/live/RoomContext';
import { usePanel } from '@/features/live/usePanel';
import { IconAction } from '@/ui/IconAction';
import { TimeBar, TimeLeft } from './Countdown';
import { useSubmit, useTimeUp } from './deadline';
import { draftKey, draftOf, handIn, useDraft } from './drafts';
import { ICONS } from './kinds';
import { answersTo, cutToFit } from './sheet';
import { useT } from './strings';
import { useShownRound } from './useShownRound';

interface CardProps {
  round: RoundId;
  icon: LucideIcon;
  title: string;
  action: string;
  /** It cannot be dismissed. */
  pressing?: boolean;
  foot?: ReactNode;
  children: ReactNode;
}

function Card(props: CardProps): ReactElement | null {
  const { round, icon, title, action, pressing, foot, children } = props;
  const t = useT();
  const [panel] = usePanel();
  const [shown, show] = useShownRound('room');
  const [dismissed, setDismissed] = useState(false);
  const inSight = panel === 'jobs' && sameRound(shown, round);
  if (inSight && !pressing && !dismissed) setDismissed(true);
  if (inSight || dismissed) return null;
  return (
    <PromptCard as="section" aria-label={title}>
      <HStack ps="3" pe={pressing ? '3' : '1'} py="2.5" gap="0">
        <Icon as={icon} boxSize="5" color="yellow.300" />
        <Box flex="1" minW="0" mx="3">
          <Text role="alert" textStyle="sm" fontWeight="semibold" truncate>
            {title}
          </Text>
          <Flex textStyle="xs" color="brand.200" columnGap="3" wrap="wrap">
            {children}
          </Flex>
        </Box>
        <Button size="sm" onClick={() => show(round)}>
          {action}
        </Button>
        {!pressing && (
          <IconAction label={t('dismiss')} icon={X} onClick={() => setDismissed(true)} />
        )}
      </HStack>
      {foot}
    </PromptCard>
  );
}

function Opened({ job, staff }: { job: JobView; staff: boolean }): ReactElement {
  const t = useT();
  const draft = useDraft(useRoomState(({ userNo }) => draftKey(userNo, job)));
  const submitted = job.submitted || draft.state === 'sent';
  return (
    <Card
      round={job}
      icon={ICONS[job.kind]}
      title={job.title}
      action={t(staff || submitted ? 'view' : 'answer')}
      pressing={job.kind !== 'homework' && !submitted}
      foot={<TimeBar job={job} />}
    >
      <Text>{t(submitted ? 'handedIn' : job.kind)}</Text>
      <TimeLeft job={job} />
      {staff && <Text>{t('answers', { count: job.tally?.count ?? 0 })}</Text>}
    </Card>
  );
}

function Closed({ job }: { job: JobView }): ReactElement {
  const t = useT();
  return (
    <Card round={job} icon={ICONS[job.kind]} title={job.title} action={t('view')}>
      <Text>{t('closed')}</Text>
      {job.tally && <Text>{t('answers', { count: job.tally.count })}</Text>}
    </Card>
  );
}

function Revealed({ round }: { round: RoundId }): ReactElement {
  const t = useT();
  const results = useRoomState(({ jobs }) =>
    sameRound(jobs.results, round) ? jobs.results : null,
  );
  const own = useRoomState(({ jobs }) => (sameRound(jobs.score, round) ? jobs.score : null));
  return (
    <Card round={round} icon={Trophy} title={t('resultsOut')} action={t('view')}>
      {results && own ? (
        <>
          <Text>{t('outOf', { score: own.score, points: results.points })}</Text>
          <Text>{t('rank', { rank: own.rank })}</Text>
        </>
      ) : (
        <Text truncate>{results?.title}</Text>
      )}
    </Card>
  );
}

function HandInAtDeadline({ job }: { job: JobView }): null {
  const key = useRoomState(({ userNo }) => draftKey(userNo, job));
  const submit = useSubmit(job);
  const up = useTimeUp(job);
  useEffect(() => {
    if (!up) return;
    const answers = answersTo(job.items, draftOf(key).answers);
    if (answers.length > 0) void handIn(key, () => submit(cutToFit(answers)));
  }, [up, key, job.items, submit]);
  return null;
}

/** Stands above whichever panel is open, with the one job that matters most now. */
export function JobPrompt(): ReactElement | null {
  const { open, closed, revealed, results } = useRoomState(({ jobs }) => jobs);
  const staff = useRoomState(({ role }) => isStaff(role));
  const broadcast = useRoomState(({ room }) => room.broadcast_id);
  const nameOf = ({ job_id, broadcast_id }: RoundId): string => `${job_id}/${broadcast_id}`;

  const running = open.findLast(({ kind }) => kind !== 'homework');
  if (running)
    return (
      <>
        <Opened key={nameOf(running)} job={running} staff={staff} />
        {!staff && !running.submitted && running.deadline && (
          <HandInAtDeadline key={running.deadline} job={running} />
        )}
      </>
    );
  if (staff) {
    const waiting = closed && !sameRound(closed, results);
    return waiting ? <Closed key={nameOf(closed)} job={closed} /> : null;
  }
  if (revealed) return <Revealed key={revealed.seq} round={revealed} />;
  const homework = open.findLast((job) => !job.submitted && job.broadcast_id === broadcast);
  return homework ? <Opened key={nameOf(homework)} job={homework} staff={false} /> : null;
}

/** How many open jobs the viewer has yet to hand in. */
export function JobsMark(): ReactElement {
  const count = useRoomState(({ jobs, role }) =>
    isStaff(role) ? 0 : jobs.open.filter(({ submitted }) => !submitted).length,
  );
  return <CountMark count={count} />;
}
