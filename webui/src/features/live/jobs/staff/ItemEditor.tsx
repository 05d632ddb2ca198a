import { Badge, Box, chakra, HStack, Text } from '@chakra-ui/react';
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { memo } from 'react';
import type { JobKind } from '@/api/types';
import { useT as useJobsT } from '@/features/live/jobs/strings';
import { IconAction } from '@/ui/IconAction';
import { faultsOf, pointsOf, type ItemDraft } from './form';
import { ItemFields } from './ItemFields';
import { useT } from './strings';

export interface ItemActions {
  change: (item: ItemDraft) => void;
  toggle: (key: number) => void;
  move: (key: number, by: -1 | 1) => void;
  remove: (key: number) => void;
}

interface Props {
  item: ItemDraft;
  number: number;
  last: boolean;
  kind: JobKind;
  expanded: boolean;
  /** Faults are shown only once saving has been tried. */
  checked: boolean;
  actions: ItemActions;
}

export const ItemEditor = memo(function ItemEditor(props: Props) {
  const { item, number, last, kind, expanded, checked, actions } = props;
  const t = useT();
  const label = useJobsT();
  const faults = checked ? faultsOf(item, kind) : null;
  const points = pointsOf(item, kind);
  return (
    <Box
      role="group"
      aria-label={t('numbered', { number })}
      borderWidth="1px"
      rounded="l2"
      borderColor={faults ? 'fg.error' : expanded ? 'brand.500' : 'border.emphasized'}
    >
      <HStack gap="0" pe="1">
        <chakra.button
          type="button"
          flex="1"
          minW="0"
          px="3"
          py="2"
          textAlign="start"
          cursor="pointer"
          rounded="l2"
          focusVisibleRing="inside"
          aria-expanded={expanded}
          onClick={() => actions.toggle(item.key)}
        >
          <Text as="span" display="block" fontWeight="semibold" truncate>
            {number}. {item.question || t('untitled')}
          </Text>
          <Text as="span" textStyle="xs" color="fg.muted">
            {label(item.kind)}
            {kind !== 'poll' && ` · ${points ? label('points', { count: points }) : t('unscored')}`}
          </Text>
          {faults && (
            <Badge ms="2" colorPalette="red">
              {t('faulty')}
            </Badge>
          )}
        </chakra.button>
        {number > 1 && (
          <IconAction
            label={t('moveUp')}
            icon={ArrowUp}
            onClick={() => actions.move(item.key, -1)}
          />
        )}
        {!last && (
          <IconAction
            label={t('moveDown')}
            icon={ArrowDown}
            onClick={() => actions.move(item.key, 1)}
          />
        )}
        {(number > 1 || !last) && (
          <IconAction
            danger
            label={t('removeItem')}
            icon={Trash2}
            onClick={() => actions.remove(item.key)}
          />
        )}
      </HStack>
      {expanded && (
        <ItemFields
          item={item}
          scored={kind !== 'poll'}
          faults={faults}
          onChange={actions.change}
        />
      )}
    </Box>
  );
});
