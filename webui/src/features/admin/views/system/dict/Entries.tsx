import { Box, Flex, HStack, Heading, Stack, Text } from '@chakra-ui/react';
import { ListPlus, Lock, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Dictionary, DictionaryEntry } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { remove, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { Placeholder } from '@/ui/Placeholder';
import { SearchBox } from '@/ui/SearchBox';
import { ENTRIES, EntryForm } from './forms';
import { useT } from './strings';

export function Entries({ of, title }: { of: Dictionary; title: string }): ReactElement {
  const [t, kit] = [useT(), useKitT()];
  const [mayEdit, mayDelete] = [useMay(['dict:edit']), useMay(['dict:del'])];
  const [label, setLabel] = useState('');
  const [editing, edit] = useState<Partial<DictionaryEntry>>();
  const list = useRows<DictionaryEntry>(ENTRIES, { dictName: of.name, label });
  const removal = useChange(ENTRIES, (id: number) => remove(`${ENTRIES}/${id}`), kit('deleted'));

  const columns: Column<DictionaryEntry>[] = [
    { title: t('label'), cell: (row) => row.label, sort: 'label' },
    { title: t('labelEn'), cell: (row) => row.labelEn, wrap: true, wide: true },
    {
      title: t('value'),
      sort: 'value',
      cell: ({ value, locked }) => (
        <HStack gap="1.5" fontFamily="mono" title={locked ? t('locked') : undefined}>
          {value}
          {locked && <Lock size={12} role="img" aria-label={t('locked')} />}
        </HStack>
      ),
    },
    { title: t('order'), cell: (row) => row.dictSort, sort: 'dictSort', end: true, wide: true },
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
              disabled: row.locked,
              confirm: { title: t('deleteQuestion', { name: row.label }) },
              run: () => removal.mutate(row.id),
            },
          ]}
        />
      ),
    },
  ];

  return (
    <Stack gap="3" minW="0">
      <Flex gap="2" align="center" wrap="wrap">
        <Heading size="md" flex="1 1 8rem" overflowWrap="anywhere">
          {title}
        </Heading>
        <Box w={{ base: 'full', sm: '52' }} order={{ base: 1, sm: 0 }}>
          <SearchBox label={t('searchEntries')} onSearch={setLabel} />
        </Box>
        <AddButton needs="dict:add" variant="outline" onClick={() => edit({ dict: { id: of.id } })}>
          {t('addEntry')}
        </AddButton>
      </Flex>
      <DataTable
        label={t('entries')}
        list={{ ...list, filtered: label !== '' }}
        columns={columns}
        rowKey={(row) => row.id}
        empty={<Placeholder icon={ListPlus} title={t('noEntries')} />}
      />
      <Text color="fg.muted" textStyle="xs">
        {t('public')}
      </Text>
      {editing && <EntryForm row={editing} onClose={() => edit(undefined)} />}
    </Stack>
  );
}
