import { Box, Button, Flex, Grid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useController } from 'react-hook-form';
import { call } from '@/api/http';
import type { RosterClass } from '@/api/types';
import { useT as useRoomT } from '@/features/rooms/strings';
import { CheckField } from '@/ui/CheckField';
import { Failed, Loading } from '@/ui/Placeholder';
import { SearchBox } from '@/ui/SearchBox';
import type { Fields } from './fields';
import { useT } from './strings';

const SHOWN = 60;
const SEARCH_FROM = 12;

/** Class 2 comes before class 10. */
const COLLATOR = new Intl.Collator('zh', { numeric: true });

const inOrder = (classes: RosterClass[]): RosterClass[] =>
  [...classes].sort((a, b) => COLLATOR.compare(a.name, b.name));

interface Props {
  classes: RosterClass[];
  chosen: string[];
  onToggle: (name: string) => void;
}

function Offer({ classes, chosen, onToggle }: Props): ReactElement {
  const t = useT();
  const [keyword, setKeyword] = useState('');
  const found = classes.filter(({ name }) => name.toLowerCase().includes(keyword.toLowerCase()));
  const note = { textStyle: 'sm', color: 'fg.muted' };
  return (
    <Stack p="3" borderWidth="1px" rounded="l2">
      {classes.length >= SEARCH_FROM && (
        // Enter in a search box must not save the room.
        <Box onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}>
          <SearchBox label={t('searchClasses')} onSearch={setKeyword} />
        </Box>
      )}
      {found.length === 0 ? (
        <Text {...note}>{t('noClassFound')}</Text>
      ) : (
        <Grid
          templateColumns="repeat(auto-fill, minmax(11rem, 1fr))"
          gap="2.5"
          p="0.5"
          maxH="44"
          overflowY="auto"
        >
          {found.slice(0, SHOWN).map(({ name, users }) => (
            <CheckField
              key={name}
              label={t('classOf', { name, count: users })}
              checked={chosen.includes(name)}
              onChange={() => onToggle(name)}
            />
          ))}
        </Grid>
      )}
      {found.length > SHOWN && (
        <Text {...note}>{t('moreClasses', { count: found.length - SHOWN })}</Text>
      )}
    </Stack>
  );
}

export function ClassesField(): ReactElement {
  const [t, word] = [useT(), useRoomT()];
  const { field, fieldState } = useController<Fields, 'classes'>({ name: 'classes' });
  const chosen = field.value;
  const { data, error, refetch } = useQuery({
    queryKey: ['roster classes'],
    queryFn: () => call<RosterClass[]>('/live/api/room/classes', {}, { stay: true }),
    select: inOrder,
    meta: { quiet: true },
  });
  const toggle = (name: string): void =>
    field.onChange(chosen.includes(name) ? chosen.filter((it) => it !== name) : [...chosen, name]);
  const hint = chosen.length > 0 ? 'limitedHint' : data?.length === 0 ? 'noClasses' : 'classesHint';
  return (
    <Box as="fieldset" minW="0" spaceY="1.5">
      <Text as="legend" textStyle="sm" fontWeight="medium">
        {word('classes')}
      </Text>
      {chosen.length > 0 && (
        <Flex gap="1.5" wrap="wrap">
          {chosen.map((name) => (
            <Button
              key={name}
              size="xs"
              variant="subtle"
              aria-label={t('dropClass', { name })}
              onClick={() => toggle(name)}
            >
              {name}
              <X />
            </Button>
          ))}
        </Flex>
      )}
      {!data && (error ? <Failed error={error} onRetry={() => void refetch()} /> : <Loading />)}
      {data && data.length > 0 && <Offer classes={data} chosen={chosen} onToggle={toggle} />}
      {fieldState.error ? (
        <Text role="alert" textStyle="xs" color="fg.error">
          {fieldState.error.message}
        </Text>
      ) : (
        <Text textStyle="xs" color="fg.muted">
          {t(hint)}
        </Text>
      )}
    </Box>
  );
}
