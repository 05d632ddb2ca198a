import { Button, Grid, Input, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Job, JobItem, JobKind } from '@/api/types';
import { ask, askList } from '@/features/live/jobs/api';
import { RoomDialog } from '@/features/live/RoomDialog';
import { ConfirmDialog } from '@/ui/ConfirmDialog';
import { FormField } from '@/ui/FormField';
import { notify } from '@/ui/notify';
import { Failed, Loading } from '@/ui/Placeholder';
import { blankItem, draftOf, faultsOf, formOf, MOST, textFault, type ItemDraft } from './form';
import { ItemEditor, type ItemActions } from './ItemEditor';
import { DAY, KindField, LimitField } from './JobFields';
import { useT } from './strings';
import { useChange, useDesk } from './useDesk';

const usualLimit = (kind: JobKind): number => (kind === 'homework' ? 7 * DAY : 60);

function moved(items: ItemDraft[], key: number, by: number): ItemDraft[] {
  const from = items.findIndex((item) => item.key === key);
  const reordered = [...items];
  reordered.splice(from + by, 0, ...reordered.splice(from, 1));
  return reordered;
}

interface Props {
  /** Without one, a new job is made. */
  job?: Job;
  onClose: () => void;
}

function Form({ job, stored, onClose }: Props & { stored: JobItem[] }): ReactElement {
  const t = useT();
  const { roomNo } = useDesk();
  const [first] = useState(() => ({
    head: {
      title: job?.title ?? '',
      kind: job?.kind ?? 'quiz',
      seconds: job ? (job.seconds ?? 0) : usualLimit('quiz'),
    },
    items: stored.length > 0 ? stored.map(draftOf) : [blankItem()],
  }));
  const [head, setHead] = useState(first.head);
  const [items, setItems] = useState(first.items);
  const [expanded, setExpanded] = useState(items.length === 1 ? items[0]?.key : undefined);
  const [attempts, setAttempts] = useState(0);
  const [leaving, setLeaving] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  const changed = head !== first.head || items !== first.items;
  const titleFault = textFault(head.title, MOST.title);

  const save = useChange(
    () => {
      const body = { ...head, items: items.map((item) => formOf(item, head.kind)) };
      return job
        ? ask('room_job/update', { job_id: job.job_id, ...body })
        : ask('room_job/insert', { room_no: roomNo, ...body });
    },
    { quiet: true },
  );

  const actions = useMemo<ItemActions>(
    () => ({
      change: (next) => setItems((all) => all.map((item) => (item.key === next.key ? next : item))),
      toggle: (key) => setExpanded((current) => (current === key ? undefined : key)),
      move: (key, by) => setItems((all) => moved(all, key, by)),
      remove: (key) => setItems((all) => all.filter((item) => item.key !== key)),
    }),
    [],
  );

  useEffect(() => {
    fields.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [attempts]);

  useEffect(() => {
    if (!changed) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [changed]);

  function changeKind(kind: JobKind): void {
    const sameScale = (kind === 'homework') === (head.kind === 'homework');
    setHead({ ...head, kind, seconds: sameScale ? head.seconds : usualLimit(kind) });
  }

  function addItem(): void {
    const item = blankItem();
    setItems([...items, item]);
    setExpanded(item.key);
    setAttempts(0);
  }

  function submit(): void {
    const faulty = items.find((item) => faultsOf(item, head.kind));
    setAttempts(attempts + 1);
    if (faulty) setExpanded(faulty.key);
    if (faulty || titleFault) return;
    save.mutate(undefined, {
      onSuccess() {
        notify(t('saved'));
        onClose();
      },
    });
  }

  return (
    <RoomDialog
      wide
      filling
      title={t(job ? 'editTitle' : 'createTitle')}
      error={save.error?.message}
      onClose={() => (changed ? setLeaving(true) : onClose())}
      action={
        <Button loading={save.isPending} onClick={submit}>
          {t('save')}
        </Button>
      }
    >
      <Stack ref={fields} gap="3">
        <FormField label={t('title')} error={attempts > 0 ? titleFault : undefined}>
          <Input
            value={head.title}
            onChange={({ target }) => setHead({ ...head, title: target.value })}
          />
        </FormField>
        <Grid templateColumns="1fr 1fr" gap="3">
          <KindField value={head.kind} onChange={changeKind} />
          <LimitField
            kind={head.kind}
            value={head.seconds}
            onChange={(seconds) => setHead({ ...head, seconds })}
          />
        </Grid>
        {items.map((item, index) => (
          <ItemEditor
            key={item.key}
            item={item}
            number={index + 1}
            last={index === items.length - 1}
            kind={head.kind}
            expanded={item.key === expanded}
            checked={attempts > 0}
            actions={actions}
          />
        ))}
        {items.length < MOST.items && (
          <Button variant="outline" borderStyle="dashed" onClick={addItem}>
            <Plus />
            {t('addItem')}
          </Button>
        )}
      </Stack>
      <ConfirmDialog
        open={leaving}
        danger
        title={t('discardQuestion')}
        confirmLabel={t('discard')}
        onConfirm={onClose}
        onCancel={() => setLeaving(false)}
      />
    </RoomDialog>
  );
}

export function Editor({ job, onClose }: Props): ReactElement {
  const t = useT();
  const { data, error, refetch } = useQuery({
    queryKey: ['job items', job?.job_id],
    queryFn: () =>
      askList<JobItem>('room_job_item/list', { job_id: job?.job_id, size: MOST.items }),
    enabled: job !== undefined,
    gcTime: 0,
    staleTime: Infinity,
    meta: { quiet: true },
  });
  if (!job || data) return <Form job={job} stored={data?.rows ?? []} onClose={onClose} />;
  return (
    <RoomDialog wide filling title={t('editTitle')} onClose={onClose}>
      {error ? <Failed error={error} onRetry={() => void refetch()} /> : <Loading />}
    </RoomDialog>
  );
}
