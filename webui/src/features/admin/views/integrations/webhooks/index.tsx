import { History, KeyRound, Pause, Pencil, Play, Trash2, WebhookIcon } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Schema } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { post, put, remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions, type RowAction } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { Noted } from '@/features/admin/views/integrations/Noted';
import { HandOut } from '@/features/admin/views/system/user/HandOut';
import { formatMinute } from '@/time/format';
import { Placeholder } from '@/ui/Placeholder';
import { StatusBadge, type Status } from '@/ui/RecordList';
import { Deliveries } from './Deliveries';
import { t, useT } from './strings';
import { eventTitle, outcome, PATH, type Webhook } from './webhook';
import { WebhookDialog } from './WebhookDialog';

function stateOf({ paused, fault }: Webhook): Status {
  if (paused) return { label: t('paused'), tone: 'gray' };
  return fault ? { label: t('failing'), tone: 'red' } : { label: t('active'), tone: 'green' };
}

export default function WebhooksPage(): ReactElement {
  const [t, kit, mayEdit] = [useT(), useKitT(), useMay(['webhook:edit'])];
  const [editing, edit] = useState<{ webhook?: Webhook }>();
  const [shown, show] = useState<Webhook>();
  const [secret, setSecret] = useState<string>();
  const list = useRows<Webhook>(PATH, {}, { refreshMs: 10_000 });
  const pausing = useChange(PATH, (row: Webhook) => put(PATH, { ...row, paused: !row.paused }));
  const deletion = useChange(PATH, (id: number) => remove(`${PATH}/${id}`), kit('deleted'));
  const rotation = useChange(PATH, async (id: number) =>
    setSecret((await post<Schema<'WebhookSecret'>>(`${PATH}/${id}/secret`)).secret),
  );

  const changes = (webhook: Webhook): RowAction[] => [
    { label: kit('edit'), icon: Pencil, run: () => edit({ webhook }) },
    {
      label: t(webhook.paused ? 'resume' : 'pause'),
      icon: webhook.paused ? Play : Pause,
      run: () => pausing.mutate(webhook),
    },
    {
      label: t('rotate'),
      icon: KeyRound,
      confirm: { title: t('rotateTitle', { name: webhook.name }), text: t('rotateText') },
      run: () => rotation.mutate(webhook.id),
    },
    {
      label: kit('delete'),
      icon: Trash2,
      danger: true,
      confirm: { title: t('deleteTitle', { name: webhook.name }), text: t('deleteText') },
      run: () => deletion.mutate(webhook.id),
    },
  ];
  const columns: Column<Webhook>[] = [
    {
      title: t('name'),
      wrap: true,
      cell: (row) => (
        <Noted note={row.waiting > 0 && t('queued', { count: row.waiting })}>
          {row.name} <StatusBadge {...stateOf(row)} />
        </Noted>
      ),
    },
    { title: t('url'), wrap: true, wide: true, cell: ({ url }) => url },
    {
      title: t('events'),
      wrap: true,
      wide: true,
      cell: ({ events }) => events.map(eventTitle).join(' · '),
    },
    {
      title: t('lastAttempt'),
      wide: true,
      cell: (row) => row.triedAt && <Noted note={outcome(row)}>{formatMinute(row.triedAt)}</Noted>,
    },
    {
      title: kit('actions'),
      end: true,
      cell: (row) => (
        <RowActions
          actions={[
            { label: t('deliveries'), icon: History, run: () => show(row) },
            ...(mayEdit ? changes(row) : []),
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
        <AddButton needs="webhook:edit" onClick={() => edit({})}>
          {t('add')}
        </AddButton>
      }
    >
      <DataTable
        label={t('title')}
        list={list}
        columns={columns}
        rowKey={({ id }) => id}
        empty={<Placeholder icon={WebhookIcon} title={t('none')} />}
      />
      {editing && (
        <WebhookDialog {...editing} onSecret={setSecret} onClose={() => edit(undefined)} />
      )}
      {shown && <Deliveries webhook={shown} onClose={() => show(undefined)} />}
      {secret && !editing && (
        <HandOut
          title={t('secret')}
          text={t('secretText')}
          lines={[{ label: t('secret'), value: secret }]}
          onClose={() => setSecret(undefined)}
        />
      )}
    </AdminPage>
  );
}
