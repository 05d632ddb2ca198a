import { chakra, Grid, Text } from '@chakra-ui/react';
import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { RoleRow } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { SearchBox } from '@/ui/SearchBox';
import { Grants } from './Grants';
import { RoleDialog, ROLES } from './RoleDialog';
import { useT } from './strings';

export default function RolesPage(): ReactElement {
  const [t, kit] = [useT(), useKitT()];
  const [mayEdit, mayDelete] = [useMay(['roles:edit']), useMay(['roles:del'])];
  const [blurry, setBlurry] = useState('');
  const list = useRows<RoleRow>(ROLES, { blurry });
  const [editing, setEditing] = useState<{ role?: RoleRow }>();
  const [chosenId, choose] = useState<number>();
  // By role, so that a look at another loses no tick.
  const [drafts, setDrafts] = useState<Record<number, ReadonlySet<number> | undefined>>({});
  const deletion = useChange(ROLES, (id: number) => remove(ROLES, [id]), kit('deleted'));
  const shown = list.rows?.find(({ id }) => id === chosenId) ?? list.rows?.[0];

  const columns: Column<RoleRow>[] = [
    {
      title: t('role'),
      wrap: true,
      cell: ({ id, title, name, description }) => (
        <chakra.button
          type="button"
          w="full"
          textAlign="start"
          cursor="pointer"
          focusVisibleRing="outside"
          aria-pressed={id === shown?.id}
          onClick={() => choose(id)}
        >
          <Text as="span" display="block" fontWeight="medium" color="brand.fg">
            {title}
          </Text>
          <Text as="span" display="block" color="fg.muted" textStyle="xs">
            {description ? `${name} · ${description}` : name}
          </Text>
        </chakra.button>
      ),
    },
    { title: t('level'), sort: 'level', end: true, cell: (role) => role.level },
    { title: t('holders'), end: true, wide: true, cell: (role) => role.holders },
  ];
  const buttons: Column<RoleRow> = {
    title: kit('actions'),
    end: true,
    cell: (role) => (
      <RowActions
        actions={[
          mayEdit && {
            label: kit('edit'),
            icon: Pencil,
            disabled: !role.changeable,
            run: () => setEditing({ role }),
          },
          mayDelete && {
            label: kit('delete'),
            icon: Trash2,
            danger: true,
            disabled: !role.changeable,
            confirm: { title: t('deleteAsk', { title: role.title }) },
            run: () => deletion.mutate(role.id),
          },
        ]}
      />
    ),
  };

  return (
    <AdminPage
      title={t('title')}
      lead={t('lead')}
      filters={<SearchBox label={t('search')} onSearch={setBlurry} />}
      actions={
        <AddButton needs="roles:add" onClick={() => setEditing({})}>
          {t('add')}
        </AddButton>
      }
    >
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'repeat(2, minmax(0, 1fr))' }}
        gap="4"
        alignItems="start"
      >
        <DataTable
          label={t('title')}
          list={list}
          rowKey={(role) => role.id}
          current={shown?.id}
          columns={mayEdit || mayDelete ? [...columns, buttons] : columns}
        />
        {shown && (
          <Grants
            key={shown.id}
            role={shown}
            draft={drafts[shown.id]}
            onDraft={(draft) => setDrafts((old) => ({ ...old, [shown.id]: draft }))}
          />
        )}
      </Grid>
      {editing && (
        <RoleDialog
          role={editing.role}
          onAdded={({ id }) => choose(id)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </AdminPage>
  );
}
