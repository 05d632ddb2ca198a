import { Badge, Box, Grid, Stack, Text, chakra } from '@chakra-ui/react';
import { Pencil, Trash2 } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import type { Dictionary } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { useLanguage } from '@/i18n/language';
import { SearchBox } from '@/ui/SearchBox';
import { Entries } from './Entries';
import { DICTIONARIES, DictionaryForm } from './forms';
import { useT } from './strings';

export default function DictionariesView(): ReactElement {
  const [t, kit, english] = [useT(), useKitT(), useLanguage() === 'en'];
  const [mayEdit, mayDelete] = [useMay(['dict:edit']), useMay(['dict:del'])];
  const [blurry, setBlurry] = useState('');
  const [chosen, choose] = useState<number>();
  const [editing, edit] = useState<Partial<Dictionary>>();
  const detail = useRef<HTMLDivElement>(null);
  const list = useRows<Dictionary>(DICTIONARIES, { blurry });
  const current = list.rows?.find(({ id }) => id === chosen) ?? list.rows?.[0];
  const removal = useChange(
    DICTIONARIES,
    (id: number) => remove(DICTIONARIES, [id]),
    kit('deleted'),
  );
  const titleOf = (row: Dictionary): string =>
    (english && row.descriptionEn) || row.description || row.name;

  const columns: Column<Dictionary>[] = [
    {
      title: t('dictionary'),
      sort: 'name',
      wrap: true,
      cell: (row) => (
        <chakra.button
          type="button"
          w="full"
          textAlign="start"
          cursor="pointer"
          focusVisibleRing="outside"
          onClick={() => {
            choose(row.id);
            // On a narrow screen the entries are below the list.
            detail.current?.scrollIntoView({ block: 'nearest' });
          }}
        >
          <Text as="span" fontWeight="medium" me="2">
            {titleOf(row)}
          </Text>
          {row.builtIn && <Badge colorPalette="gray">{t('builtIn')}</Badge>}
          <Text as="span" display="block" color="fg.muted" textStyle="xs" fontFamily="mono">
            {row.name}
          </Text>
        </chakra.button>
      ),
    },
    {
      title: kit('actions'),
      end: true,
      cell: (row) => (
        <RowActions
          actions={[
            mayEdit && { label: kit('edit'), icon: Pencil, run: () => edit(row) },
            mayDelete && {
              label: kit('delete'),
              icon: Trash2,
              danger: true,
              disabled: row.builtIn,
              confirm: { title: t('deleteQuestion', { name: row.name }), text: t('deleteHint') },
              run: () => removal.mutate(row.id),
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
        <AddButton needs="dict:add" onClick={() => edit({})}>
          {t('add')}
        </AddButton>
      }
    >
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 2fr) minmax(0, 3fr)' }}
        alignItems="start"
        gap="6"
      >
        <Stack gap="3">
          <SearchBox label={t('search')} onSearch={setBlurry} />
          <DataTable
            label={t('title')}
            list={list}
            columns={columns}
            rowKey={(row) => row.id}
            current={current?.id}
          />
        </Stack>
        <Box ref={detail} scrollMarginTop="28">
          {current && <Entries key={current.id} of={current} title={titleOf(current)} />}
        </Box>
      </Grid>
      {editing && (
        <DictionaryForm
          row={editing}
          onAdded={({ id }) => {
            choose(id);
            // Newest first, or it might be on a page that is not showing.
            list.setView({ sort: { field: 'id', descending: true } });
          }}
          onClose={() => edit(undefined)}
        />
      )}
    </AdminPage>
  );
}
