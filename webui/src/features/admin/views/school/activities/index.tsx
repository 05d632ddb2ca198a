import { Box, Text, chakra } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Ban, Eye, EyeOff, Pencil, Trash2, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import ActivityDialog from '@/features/activities/ActivityDialog';
import {
  activityPath,
  isDeletable,
  isOver,
  viewActivity,
  type Activity,
  type ActivityView,
} from '@/features/activities/api';
import { PhaseBadge } from '@/features/activities/PhaseBadge';
import { useT as useActivityT } from '@/features/activities/strings';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { post, put, remove, useChange, useRefresh, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions, type RowAction } from '@/features/admin/kit/RowActions';
import { Select } from '@/features/admin/kit/Select';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { formatMinute } from '@/time/format';
import { SearchBox } from '@/ui/SearchBox';
import { ParticipantsDialog, PATH, TakeDownDialog } from './Dialogs';
import { useT } from './strings';

type Open =
  | { dialog: 'form'; activity?: ActivityView }
  | { dialog: 'participants' | 'takeDown'; activity: Activity };

const phaseOf = ({ phase, hiddenFor }: Activity): ReactElement => (
  <PhaseBadge phase={phase} size="sm" title={hiddenFor ?? undefined} />
);

export default function ActivitiesView(): ReactElement {
  const [t, kit, word] = [useT(), useKitT(), useActivityT()];
  const [blurry, setBlurry] = useState('');
  const [when, setWhen] = useState('');
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  const [list, refresh] = [useRows<Activity>(PATH, { blurry, when }), useRefresh(PATH)];
  const mayEdit = useMay(['activity:edit']);
  const edit = useMutation({
    mutationFn: (id: number) => viewActivity({ id }),
    onSuccess: (activity) => setOpen({ dialog: 'form', activity }),
  });
  const putBack = useChange(PATH, (id: number) => put(`${PATH}/shelf`, { id }), t('isBack'));
  const cancel = useChange(PATH, (id: number) => put(`${PATH}/cancel`, { id }), word('cancelled'));
  const erase = useChange(PATH, (id: number) => remove(PATH, [id]), kit('deleted'));

  const changes = (activity: Activity): (RowAction | false)[] => [
    { label: kit('edit'), icon: Pencil, run: () => edit.mutate(activity.id) },
    activity.phase === 'hidden'
      ? { label: t('putBack'), icon: Eye, run: () => putBack.mutate(activity.id) }
      : {
          label: t('takeDown'),
          icon: EyeOff,
          run: () => setOpen({ dialog: 'takeDown', activity }),
        },
    {
      label: word('cancel'),
      icon: Ban,
      danger: true,
      disabled: isOver(activity),
      confirm: { title: word('cancelQuestion'), text: word('cancelText') },
      run: () => cancel.mutate(activity.id),
    },
    {
      label: kit('delete'),
      icon: Trash2,
      danger: true,
      disabled: !isDeletable(activity),
      confirm: { title: word('deleteQuestion'), text: word('deleteText') },
      run: () => erase.mutate(activity.id),
    },
  ];
  const columns: Column<Activity>[] = [
    {
      title: word('title'),
      wrap: true,
      cell: (activity) => (
        <>
          <chakra.a href={activityPath(activity)} target="_blank" color="brand.fg">
            {activity.title}
          </chakra.a>
          <Text color="fg.muted" textStyle="xs">
            {activity.venue}
          </Text>
          <Box hideFrom="md" mt="1">
            {phaseOf(activity)}
          </Box>
        </>
      ),
    },
    { title: word('organiser'), wide: true, cell: ({ organiser }) => organiser.nickname },
    { title: word('startsAt'), wide: true, cell: ({ startsAt }) => formatMinute(startsAt) },
    {
      title: t('taken'),
      end: true,
      wide: true,
      cell: ({ taken, places }) => `${taken} / ${places}`,
    },
    { title: t('state'), wide: true, cell: phaseOf },
    {
      title: kit('actions'),
      end: true,
      cell: (activity) => (
        <RowActions
          actions={[
            {
              label: word('participants'),
              icon: Users,
              run: () => setOpen({ dialog: 'participants', activity }),
            },
            ...(mayEdit ? changes(activity) : []),
          ]}
        />
      ),
    },
  ];
  return (
    <AdminPage
      title={t('title')}
      lead={t('lead')}
      actions={
        <AddButton needs="activity:edit" onClick={() => setOpen({ dialog: 'form' })}>
          {word('publish')}
        </AddButton>
      }
      filters={
        <>
          <SearchBox label={word('search')} onSearch={setBlurry} />
          <Select
            label={word('which')}
            any={t('all')}
            value={when}
            options={(['coming', 'past'] as const).map((value) => ({ value, label: word(value) }))}
            onChange={setWhen}
          />
        </>
      }
    >
      <DataTable label={t('title')} list={list} columns={columns} rowKey={({ id }) => id} />
      {open?.dialog === 'form' && (
        <ActivityDialog
          activity={open.activity}
          send={(form) => (open.activity ? put : post)(PATH, form).then(refresh)}
          onClose={close}
        />
      )}
      {open?.dialog === 'takeDown' && <TakeDownDialog activity={open.activity} onClose={close} />}
      {open?.dialog === 'participants' && (
        <ParticipantsDialog activity={open.activity} onClose={close} />
      )}
    </AdminPage>
  );
}
