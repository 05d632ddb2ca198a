import {
  Box,
  Button,
  chakra,
  Field,
  Grid,
  HStack,
  Input,
  Stack,
  Text,
  Textarea,
} from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import type { JobItemKind } from '@/api/types';
import { choose, letterOf } from '@/features/live/jobs/sheet';
import { useT as useJobsT } from '@/features/live/jobs/strings';
import { FormField } from '@/ui/FormField';
import { IconAction } from '@/ui/IconAction';
import { SelectField } from '@/ui/SelectField';
import { listsOptions, MOST, withKind, withoutOption, type Faults, type ItemDraft } from './form';
import { useT } from './strings';

const KINDS: JobItemKind[] = ['single', 'multiple', 'boolean', 'text'];

interface Props {
  item: ItemDraft;
  scored: boolean;
  faults: Faults | null;
  onChange: (item: ItemDraft) => void;
}

function Options({ item, scored, faults, onChange }: Props): ReactElement {
  const t = useT();
  const group = useId();
  const { options, answer } = item;
  const listed = listsOptions(item.kind);
  const retype = (at: number, text: string): void =>
    onChange({ ...item, options: options.map((old, index) => (index === at ? text : old)) });
  return (
    <Stack gap="2">
      {options.map((option, index) => {
        const letter = letterOf(index);
        return (
          <HStack key={index} align="start">
            <HStack as="label" h="10" flexShrink="0" fontWeight="semibold" cursor="pointer">
              {scored && (
                <chakra.input
                  type={item.kind === 'multiple' ? 'checkbox' : 'radio'}
                  name={group}
                  boxSize="5"
                  accentColor="green.600"
                  aria-label={t('optionIsRight', { letter })}
                  checked={answer.includes(index)}
                  onChange={() => onChange({ ...item, answer: choose(item, answer, index) })}
                />
              )}
              <Box as="span" w="4">
                {letter}
              </Box>
            </HStack>
            <Field.Root invalid={Boolean(faults?.options[index])}>
              <Input
                aria-label={t('option', { letter })}
                value={option}
                onChange={(event) => retype(index, event.target.value)}
              />
              <Field.ErrorText role="alert">{faults?.options[index]}</Field.ErrorText>
            </Field.Root>
            {listed && options.length > 2 && (
              <IconAction
                label={t('removeOption', { letter })}
                icon={X}
                onClick={() => onChange(withoutOption(item, index))}
              />
            )}
          </HStack>
        );
      })}
      <HStack wrap="wrap" justify="space-between">
        {listed && options.length < MOST.options && (
          <Button
            size="xs"
            variant="ghost"
            onClick={() => onChange({ ...item, options: [...options, ''] })}
          >
            <Plus />
            {t('addOption')}
          </Button>
        )}
        {scored && answer.length === 0 && (
          <Text textStyle="xs" color="orange.fg">
            {t('tickRight')}
          </Text>
        )}
      </HStack>
    </Stack>
  );
}

/** One question's kind, points, words and options. */
export function ItemFields(props: Props): ReactElement {
  const { item, scored, faults, onChange } = props;
  const t = useT();
  const label = useJobsT();
  return (
    <Stack gap="3" px="3" pb="3">
      <Grid templateColumns={scored ? '2fr 1fr' : '1fr'} gap="3">
        <SelectField
          label={t('itemKind')}
          options={KINDS}
          value={item.kind}
          name={label}
          onChange={(kind) => onChange(withKind(item, kind))}
        />
        {scored && (
          <FormField label={t('points')} error={faults?.points}>
            <Input
              inputMode="numeric"
              value={item.points}
              onChange={(event) => onChange({ ...item, points: event.target.value })}
            />
          </FormField>
        )}
      </Grid>
      <FormField label={t('question')} error={faults?.question}>
        <Textarea
          rows={2}
          value={item.question}
          onChange={(event) => onChange({ ...item, question: event.target.value })}
        />
      </FormField>
      {item.kind !== 'text' && <Options {...props} />}
      <FormField label={t('explanation')} error={faults?.explanation}>
        <Textarea
          rows={1}
          value={item.explanation}
          onChange={(event) => onChange({ ...item, explanation: event.target.value })}
        />
      </FormField>
    </Stack>
  );
}
