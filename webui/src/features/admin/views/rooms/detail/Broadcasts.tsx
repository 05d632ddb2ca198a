import { ClipboardList } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Attendance, BroadcastRow } from '@/api/types';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { RowActions } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { useT } from '@/features/admin/views/rooms/strings';
import { BROADCASTING } from '@/features/rooms/room';
import { StatusBadge } from '@/features/rooms/StatusBadge';
import { formatDuration, formatLength, formatMinute, toMillis } from '@/time/format';
import { Modal } from '@/ui/Modal';
import type { TabProps } from './tab';
import { useRoomRows } from './useRoomRows';
import { Who } from './Who';

function Attendees({ roomNo, broadcast }: { roomNo: string; broadcast: number }): ReactElement {
  const t = useT();
  const list = useRoomRows<Attendance>('attendance', roomNo, { broadcast_id: broadcast });
  const columns: Column<Attendance>[] = [
    { title: t('user'), wrap: true, cell: (row) => <Who {...row} /> },
    { title: t('joined'), wide: true, cell: (row) => formatMinute(row.first_at) },
    { title: t('length'), end: true, cell: (row) => formatLength(row.seconds) },
    { title: t('visits'), end: true, wide: true, cell: (row) => row.visits },
  ];
  return (
    <DataTable
      label={t('attendance')}
      list={list}
      columns={columns}
      rowKey={(row) => row.user_no}
    />
  );
}

export function Broadcasts({ roomNo }: TabProps): ReactElement {
  const [t, kit] = [useT(), useKitT()];
  const [shown, show] = useState<number>();
  const list = useRoomRows<BroadcastRow>('broadcasts', roomNo);
  const columns: Column<BroadcastRow>[] = [
    {
      title: t('broadcast'),
      wide: true,
      cell: (row) => t('numbered', { number: row.broadcast_id }),
    },
    { title: t('started'), cell: (row) => formatMinute(row.started_at) },
    {
      title: t('length'),
      wide: true,
      cell: ({ started_at, ended_at }) =>
        ended_at ? (
          formatDuration(toMillis(ended_at) - toMillis(started_at))
        ) : (
          <StatusBadge status={BROADCASTING} />
        ),
    },
    { title: t('attendees'), end: true, cell: (row) => row.attendees },
    {
      title: kit('actions'),
      end: true,
      cell: (row) => (
        <RowActions
          actions={[
            { label: t('attendance'), icon: ClipboardList, run: () => show(row.broadcast_id) },
          ]}
        />
      ),
    },
  ];
  return (
    <>
      <DataTable
        label={t('broadcasts')}
        list={list}
        columns={columns}
        rowKey={(row) => row.broadcast_id}
      />
      {shown !== undefined && (
        <Modal wide title={t('attendanceOf', { number: shown })} onClose={() => show(undefined)}>
          <Attendees roomNo={roomNo} broadcast={shown} />
        </Modal>
      )}
    </>
  );
}
