import { Text } from '@chakra-ui/react';
import { Headset, MessagesSquare } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Schema } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { RowActions } from '@/features/admin/kit/RowActions';
import { Select } from '@/features/admin/kit/Select';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { statusOf } from '@/features/aftersale/status';
import { useT as useWords } from '@/features/aftersale/strings';
import { formatMinute } from '@/time/format';
import { yuan } from '@/ui/money';
import { Placeholder } from '@/ui/Placeholder';
import { StatusBadge } from '@/ui/RecordList';
import { SearchBox } from '@/ui/SearchBox';
import { OpenDialog, PATH } from './Dialogs';
import { useSearchChoice } from '@/ui/useSearchChoice';
import { useT } from './strings';
import { TicketDialog } from './TicketDialog';

type Ticket = Schema<'TicketRow'>;

const STATUSES = ['open', 'answered', 'refunding', 'refunded', 'closed'] as const;

export default function RefundsPage(): ReactElement {
  const [t, word, kit] = [useT(), useWords(), useKitT()];
  const [blurry, setBlurry] = useState('');
  const [status, setStatus] = useSearchChoice<string>('status', ['', ...STATUSES]);
  const [shown, show] = useState<number>();
  const [opening, setOpening] = useState(false);
  const list = useRows<Ticket>(PATH, { blurry, status });
  const columns: Column<Ticket>[] = [
    {
      title: word('order'),
      wrap: true,
      cell: ({ courseName, orderNo }) => (
        <>
          {courseName}
          <Text color="fg.muted" textStyle="xs">
            {orderNo}
          </Text>
        </>
      ),
    },
    { title: t('status'), cell: (row) => <StatusBadge {...statusOf(row)} /> },
    { title: word('kind'), wide: true, cell: ({ kind }) => word(kind) },
    { title: t('buyer'), wide: true, cell: ({ buyer }) => buyer.nickname },
    { title: word('amount'), wide: true, end: true, cell: ({ amount }) => yuan(amount) },
    { title: word('updatedAt'), wide: true, cell: ({ updatedAt }) => formatMinute(updatedAt) },
    {
      title: kit('actions'),
      end: true,
      cell: ({ id }) => (
        <RowActions actions={[{ label: word('see'), icon: MessagesSquare, run: () => show(id) }]} />
      ),
    },
  ];
  return (
    <AdminPage
      title={t('title')}
      lead={t('lead')}
      actions={
        <AddButton needs="refund:edit" variant="outline" onClick={() => setOpening(true)}>
          {t('add')}
        </AddButton>
      }
      filters={
        <>
          <SearchBox label={t('search')} onSearch={setBlurry} />
          <Select
            label={t('status')}
            any={t('anyStatus')}
            value={status}
            options={STATUSES.map((value) => ({ value, label: word(value) }))}
            onChange={setStatus}
          />
        </>
      }
    >
      <DataTable
        label={t('title')}
        list={list}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<Placeholder icon={Headset} title={word('ticketsNone')} />}
      />
      {shown !== undefined && <TicketDialog id={shown} onClose={() => show(undefined)} />}
      {opening && <OpenDialog onClose={() => setOpening(false)} />}
    </AdminPage>
  );
}
