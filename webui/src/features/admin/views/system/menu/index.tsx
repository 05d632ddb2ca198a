import { Badge, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { ArrowDown, ArrowUp, Pencil, Plus, SearchX, Trash2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Menu } from '@/api/types';
import { AddButton } from '@/features/admin/kit/AddButton';
import { AdminPage } from '@/features/admin/kit/AdminPage';
import { get, put, remove, useChange, type Content } from '@/features/admin/kit/api';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions, type RowAction } from '@/features/admin/kit/RowActions';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { Table, type Column } from '@/features/admin/kit/Table';
import { Surface } from '@/ui/Page';
import { Failed, Loading, Placeholder } from '@/ui/Placeholder';
import { SearchBox } from '@/ui/SearchBox';
import { isLeaf, kindOf, MENUS, ROOT, titleOf, type Line } from './menu';
import { MenuForm, type Editing } from './MenuForm';
import { useT } from './strings';
import { TitleCell } from './TitleCell';
import { useMenuTree } from './useMenuTree';

const PALETTES = {
  folder: 'brand',
  page: 'green',
  button: 'gray',
  link: 'purple',
  frame: 'purple',
};

const code = (text?: string | null): ReactNode =>
  text ? (
    <Text fontFamily="mono" textStyle="xs" color="fg.muted" maxW="64" truncate title={text}>
      {text}
    </Text>
  ) : null;

export default function MenusView(): ReactElement {
  const [t, kit] = [useT(), useKitT()];
  const may = { add: useMay(['menu:add']), edit: useMay(['menu:edit']), del: useMay(['menu:del']) };
  const [blurry, setBlurry] = useState('');
  const [editing, setEditing] = useState<Editing>();
  const tree = useMenuTree(blurry);
  const removal = useChange(MENUS, (id: number) => remove(MENUS, [id]), kit('deleted'));
  const ordering = useChange(MENUS, (ids: number[]) => put(`${MENUS}/order`, ids));
  // The form offers every menu as a parent, and the table holds only those that were opened.
  const { mutate: edit } = useMutation({
    mutationFn: async (which: Omit<Editing, 'all'>) =>
      setEditing({ ...which, all: (await get<Content<Menu>>(MENUS)).content }),
  });

  function shift({ menu, siblings }: Line, way: 'up' | 'down'): RowAction {
    const other = siblings[siblings.indexOf(menu.id) + (way === 'up' ? -1 : 1)];
    const swapped = (id: number): number =>
      id === other ? menu.id : id === menu.id ? (other ?? id) : id;
    return {
      label: t(way),
      icon: way === 'up' ? ArrowUp : ArrowDown,
      disabled: other === undefined,
      run: () => ordering.mutate(siblings.map(swapped)),
    };
  }

  function actions(line: Line): (RowAction | false)[] {
    const { menu } = line;
    return [
      may.add &&
        !isLeaf(menu) && { label: t('addChild'), icon: Plus, run: () => edit({ pid: menu.id }) },
      may.edit && !blurry && shift(line, 'up'),
      may.edit && !blurry && shift(line, 'down'),
      may.edit && {
        label: t('editOrMove'),
        icon: Pencil,
        run: () => edit({ menu, pid: menu.pid }),
      },
      may.del && {
        label: kit('delete'),
        icon: Trash2,
        danger: true,
        confirm: {
          title: t('deleteQuestion', { title: titleOf(menu) }),
          text: t(menu.hasChildren ? 'deleteBranchHint' : 'deleteHint'),
        },
        run: () => removal.mutate(menu.id),
      },
    ];
  }

  const columns: Column<Line>[] = [
    {
      title: t('menuTitle'),
      wrap: true,
      cell: (line) => <TitleCell line={line} tree={blurry ? undefined : tree} />,
    },
    {
      title: t('type'),
      wide: true,
      cell: ({ menu }) => <Badge colorPalette={PALETTES[kindOf(menu)]}>{t(kindOf(menu))}</Badge>,
    },
    { title: t('address'), wide: true, cell: ({ menu }) => code(menu.address ?? menu.path) },
    { title: t('component'), wide: true, cell: ({ menu }) => code(menu.component) },
    { title: t('permission'), wide: true, cell: ({ menu }) => code(menu.permission) },
    { title: t('order'), wide: true, end: true, cell: ({ menu }) => menu.menuSort },
    { title: kit('actions'), end: true, cell: (line) => <RowActions actions={actions(line)} /> },
  ];

  function content(): ReactElement {
    const { lines, error, retry } = tree;
    if (error) return <Failed error={error} onRetry={retry} />;
    if (!lines) return <Loading />;
    if (lines.length === 0)
      return <Placeholder icon={SearchX} title={kit('noMatch')} hint={kit('noMatchHint')} />;
    return (
      <Table label={t('title')} columns={columns} rows={lines} rowKey={({ menu }) => menu.id} />
    );
  }

  return (
    <AdminPage
      title={t('title')}
      lead={t('lead')}
      filters={<SearchBox label={t('search')} onSearch={setBlurry} />}
      actions={
        <AddButton needs="menu:add" onClick={() => edit({ pid: ROOT })}>
          {t('add')}
        </AddButton>
      }
    >
      <Surface overflow="hidden">{content()}</Surface>
      {editing && (
        <MenuForm
          editing={editing}
          onSaved={(above) => tree.setOpen(above, true)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </AdminPage>
  );
}
