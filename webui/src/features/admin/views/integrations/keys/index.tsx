import { KeyRound, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Schema } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { Noted } from '@/features/admin/views/integrations/Noted';
import { HandOut } from '@/features/admin/views/system/user/HandOut';
import { formatMinute } from '@/time/format';
import { Placeholder } from '@/ui/Placeholder';
import { StatusBadge } from '@/ui/RecordList';
import { KeyDialog, PATH } from './KeyDialog';
import { useT } from './strings';

type ApiKey = Schema<'ApiKeyRow'>;

const TONES = { active: 'green', expired: 'gray', ended: 'red', suspended: 'orange' } as const;

export default function KeysPage(): ReactElement {
  const [t, kit, mayEdit] = [useT(), useKitT(), useMay(['key:edit'])];
  const [making, setMaking] = useState(false);
  const [issued, setIssued] = useState<string>();
  const list = useRows<ApiKey>(PATH);
  const revocation = useChange(PATH, (id: number) => remove(`${PATH}/${id}`), t('revoked'));
  const columns: Column<ApiKey>[] = [
    {
      title: t('name'),
      wrap: true,
      cell: ({ name, hint }) => <Noted note={`${hint}…`}>{name}</Noted>,
    },
    {
      title: t('account'),
      wide: true,
      cell: ({ user, maker }) => (
        <Noted note={t('madeBy', { name: maker.nickname })}>{user.nickname}</Noted>
      ),
    },
    {
      title: t('state'),
      cell: ({ state }) => (
        <Noted note={(state === 'ended' || state === 'suspended') && t(`${state}Why`)}>
          <StatusBadge label={t(state)} tone={TONES[state]} />
        </Noted>
      ),
    },
    {
      title: t('expires'),
      wide: true,
      cell: ({ expiresAt }) => (expiresAt ? formatMinute(expiresAt) : t('never')),
    },
    {
      title: t('used'),
      wide: true,
      cell: ({ usedAt }) => (usedAt ? formatMinute(usedAt) : t('unused')),
    },
    {
      title: kit('actions'),
      end: true,
      cell: ({ id, name }) => (
        <RowActions
          actions={[
            mayEdit && {
              label: t('revoke'),
              icon: Trash2,
              danger: true,
              confirm: { title: t('revokeTitle', { name }), text: t('revokeText') },
              run: () => revocation.mutate(id),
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
        <AddButton needs="key:edit" onClick={() => setMaking(true)}>
          {t('add')}
        </AddButton>
      }
    >
      <DataTable
        label={t('title')}
        list={list}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<Placeholder icon={KeyRound} title={t('none')} />}
      />
      {making && <KeyDialog onKey={setIssued} onClose={() => setMaking(false)} />}
      {issued && !making && (
        <HandOut
          title={t('key')}
          text={t('keyText')}
          lines={[{ label: t('key'), value: issued }]}
          onClose={() => setIssued(undefined)}
        />
      )}
    </AdminPage>
  );
}
