import { Button } from '@chakra-ui/react';
import { FileUp, KeyRound, Link2, Pencil, Trash2, UserCheck, UserX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { UserRow } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { post, put, remove, useChange, useRows } from '@/features/admin/kit/api';
import { ExportMenu } from '@/features/admin/kit/ExportMenu';
import { DataTable } from '@/features/admin/kit/DataTable';
import { Permitted, useMay } from '@/features/admin/kit/Permitted';
import { RowActions, type RowAction } from '@/features/admin/kit/RowActions';
import { useControlSize } from '@/features/admin/kit/size';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { useAdmin } from '@/features/session/session';
import { ButtonLink } from '@/ui/ButtonLink';
import { ConfirmDialog } from '@/ui/ConfirmDialog';
import { loginNameOf, nameOf, USERS } from './api';
import { useUserColumns } from './columns';
import { HandOut, type Secret } from './HandOut';
import { useT } from './strings';
import { UserDialog } from './UserDialog';
import { AT_FIRST, UserFilters } from './UserFilters';

export default function UsersPage(): ReactElement {
  const [t, kit, size, columns] = [useT(), useKitT(), useControlSize(), useUserColumns()];
  const [mayEdit, mayDelete] = [useMay(['user:edit']), useMay(['user:del'])];
  const ownNo = useAdmin()?.user.userNo;
  const [filters, setFilters] = useState(AT_FIRST);
  const list = useRows<UserRow>(USERS, filters);
  const [editing, setEditing] = useState<{ user?: UserRow }>();
  const [secret, setSecret] = useState<Secret>();
  const [ticked, setTicked] = useState<string[]>([]);
  const [asking, setAsking] = useState(false);
  // Nobody is deleted who is not in sight.
  const chosen = ticked.filter((no) => list.rows?.some(({ userNo }) => userNo === no));

  const showPassword = (user: UserRow, password: string): void =>
    setSecret({
      title: t('passwordTitle', { name: nameOf(user) }),
      text: t('passwordText'),
      lines: [
        { label: t('account'), value: loginNameOf(user) },
        { label: t('password'), value: password },
      ],
    });

  const toggle = useChange(
    USERS,
    ({ userNo, enabled }: UserRow) => put(USERS, { userNo, enabled: !enabled }),
    kit('saved'),
  );
  const deletion = useChange(USERS, (users: string[]) => remove(USERS, users), kit('deleted'));
  const reset = useChange(USERS, async (user: UserRow) => {
    const body = { userNo: user.userNo };
    showPassword(user, (await post<{ password: string }>(`${USERS}/resetPassword`, body)).password);
  });
  const link = useChange(USERS, async (user: UserRow) => {
    const { url } = await post<{ url: string }>(`${USERS}/voucher`, { userNo: user.userNo });
    const lines = [{ label: t('linkLabel'), value: url }];
    setSecret({ title: t('linkTitle', { name: nameOf(user) }), text: t('linkText'), lines });
  });

  function actionsOf(user: UserRow): (RowAction | false)[] {
    const [name, own] = [nameOf(user), user.userNo === ownNo];
    return [
      mayEdit && { label: kit('edit'), icon: Pencil, run: () => setEditing({ user }) },
      mayEdit && {
        label: t('reset'),
        icon: KeyRound,
        disabled: own || reset.isPending,
        confirm: { title: t('resetAsk', { name }), text: t('resetText') },
        run: () => reset.mutate(user),
      },
      mayEdit && {
        label: t('link'),
        icon: Link2,
        disabled: !user.enabled || link.isPending,
        run: () => link.mutate(user),
      },
      mayEdit && {
        label: t(user.enabled ? 'disable' : 'enable'),
        icon: user.enabled ? UserX : UserCheck,
        disabled: own,
        confirm: user.enabled
          ? { title: t('disableAsk', { name }), text: t('disableText') }
          : undefined,
        run: () => toggle.mutate(user),
      },
      mayDelete && {
        label: kit('delete'),
        icon: Trash2,
        danger: true,
        disabled: own,
        confirm: { title: t('deleteAsk', { name }), text: t('deleteText') },
        run: () => deletion.mutate([user.userNo]),
      },
    ];
  }
  const buttons = {
    title: kit('actions'),
    end: true,
    cell: (user: UserRow) => <RowActions actions={actionsOf(user)} />,
  };

  const actions = (
    <>
      {chosen.length > 0 && (
        <Button size={size} variant="subtle" colorPalette="red" onClick={() => setAsking(true)}>
          <Trash2 />
          {t('deleteChosen', { count: chosen.length })}
        </Button>
      )}
      <ExportMenu path={USERS} filters={filters} sort={list.view.sort} />
      <Permitted any={['user:import']}>
        <ButtonLink to="/system/roster" size={size} variant="outline" colorPalette="gray" bg="bg">
          <FileUp />
          {t('import')}
        </ButtonLink>
      </Permitted>
      <AddButton needs="user:add" onClick={() => setEditing({})}>
        {t('add')}
      </AddButton>
    </>
  );

  return (
    <AdminPage
      title={t('title')}
      actions={actions}
      filters={<UserFilters chosen={filters} onChange={setFilters} />}
    >
      <DataTable
        label={t('title')}
        list={list}
        rowKey={(user) => user.userNo}
        columns={mayEdit || mayDelete ? [...columns, buttons] : columns}
        selection={mayDelete ? { keys: chosen, onChange: setTicked } : undefined}
      />
      {editing && (
        <UserDialog
          user={editing.user}
          onAdded={(user) => user.password && showPassword(user, user.password)}
          onClose={() => setEditing(undefined)}
        />
      )}
      {secret && !editing && <HandOut {...secret} onClose={() => setSecret(undefined)} />}
      <ConfirmDialog
        open={asking}
        danger
        title={t('deleteChosenAsk', { count: chosen.length })}
        text={t('deleteText')}
        confirmLabel={kit('delete')}
        busy={deletion.isPending}
        onCancel={() => setAsking(false)}
        onConfirm={() => deletion.mutate(chosen, { onSettled: () => setAsking(false) })}
      />
    </AdminPage>
  );
}
