import { HStack, Text } from '@chakra-ui/react';
import { Copy, Pencil, TicketPercent, Trash2, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Schema } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { Select } from '@/features/admin/kit/Select';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { scope, threshold, validity, worth } from '@/features/coupons/terms';
import { formatMinute, toMillis } from '@/time/format';
import { CopyButton } from '@/ui/CopyButton';
import { Modal } from '@/ui/Modal';
import { Placeholder } from '@/ui/Placeholder';
import { StatusBadge, type Status } from '@/ui/RecordList';
import { SearchBox } from '@/ui/SearchBox';
import { CouponDialog } from './CouponDialog';
import { KINDS, PATH } from './form';
import { t, useT } from './strings';

type Coupon = Schema<'CouponRow'>;

function stateOf({ enabled, endsAt, claimed, stock }: Coupon): Status {
  if (!enabled) return { label: t('withdrawn'), tone: 'gray' };
  if (endsAt && toMillis(endsAt) <= Date.now()) return { label: t('expired'), tone: 'gray' };
  return claimed < stock
    ? { label: t('active'), tone: 'green' }
    : { label: t('gone'), tone: 'orange' };
}

function Claims({ coupon, onClose }: { coupon: Coupon; onClose: () => void }): ReactElement {
  const t = useT();
  const list = useRows<Schema<'CouponClaimRow'>>(`${PATH}/${coupon.id}/claims`, {}, { size: 10 });
  return (
    <Modal title={t('claimsOf', { name: coupon.name })} wide onClose={onClose}>
      <DataTable
        label={t('claims')}
        list={list}
        rowKey={({ user }) => user.userNo}
        columns={[
          { title: t('user'), cell: ({ user }) => `${user.nickname} · ${user.userNo}` },
          { title: t('claimedAt'), cell: ({ claimedAt }) => formatMinute(claimedAt) },
          { title: t('usedIn'), cell: ({ orderNo }) => orderNo },
        ]}
      />
    </Modal>
  );
}

export default function CouponsPage(): ReactElement {
  const [t, kit, mayEdit] = [useT(), useKitT(), useMay(['coupon:edit'])];
  const [blurry, setBlurry] = useState('');
  const [kind, setKind] = useState('');
  const [editing, edit] = useState<{ coupon?: Coupon }>();
  const [shown, show] = useState<Coupon>();
  const list = useRows<Coupon>(PATH, { blurry, kind });
  const deletion = useChange(PATH, (id: number) => remove(`${PATH}/${id}`), kit('deleted'));
  const columns: Column<Coupon>[] = [
    { title: t('name'), wrap: true, cell: ({ name }) => name },
    {
      title: t('code'),
      cell: ({ code }) => (
        <HStack gap="0">
          <Text fontFamily="mono">{code}</Text>
          <CopyButton label={t('copy')} text={code} icon={Copy} />
        </HStack>
      ),
    },
    {
      title: t('offer'),
      wrap: true,
      cell: (coupon) => (
        <>
          {coupon.kind === 'course' ? worth(coupon) : `${worth(coupon)} · ${threshold(coupon)}`}
          <Text color="fg.muted" textStyle="xs">
            {scope(coupon)}
          </Text>
        </>
      ),
    },
    { title: t('validity'), wide: true, wrap: true, cell: validity },
    { title: t('claimed'), end: true, cell: ({ claimed, stock }) => `${claimed} / ${stock}` },
    { title: t('state'), cell: (coupon) => <StatusBadge {...stateOf(coupon)} /> },
    {
      title: kit('actions'),
      end: true,
      cell: (coupon) => (
        <RowActions
          actions={[
            { label: t('claims'), icon: Users, run: () => show(coupon) },
            mayEdit && { label: kit('edit'), icon: Pencil, run: () => edit({ coupon }) },
            mayEdit && {
              label: kit('delete'),
              icon: Trash2,
              danger: true,
              disabled: coupon.claimed > 0,
              confirm: { title: t('deleteTitle', { name: coupon.name }) },
              run: () => deletion.mutate(coupon.id),
            },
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
        <AddButton needs="coupon:edit" onClick={() => edit({})}>
          {t('add')}
        </AddButton>
      }
      filters={
        <>
          <SearchBox label={t('search')} onSearch={setBlurry} />
          <Select
            label={t('kind')}
            any={t('anyKind')}
            value={kind}
            options={KINDS.map((value) => ({ value, label: t(value) }))}
            onChange={setKind}
          />
        </>
      }
    >
      <DataTable
        label={t('title')}
        list={list}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<Placeholder icon={TicketPercent} title={t('none')} />}
      />
      {editing && <CouponDialog {...editing} onClose={() => edit(undefined)} />}
      {shown && <Claims coupon={shown} onClose={() => show(undefined)} />}
    </AdminPage>
  );
}
