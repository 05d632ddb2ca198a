import { Box, Flex, Icon, Input, Text } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { useId, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { MenuIcon } from '@/features/admin/kit/icons';
import { isComposing } from '@/ui/composing';
import { isExternal, type Entry } from './routes';
import { searchOver, type Found } from './search';
import { useT } from './strings';

export function MenuSearch({ entries }: { entries: Entry[] }): ReactElement {
  const t = useT();
  const id = useId();
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [marked, setMarked] = useState(0);
  const search = useMemo(() => searchOver(entries), [entries]);
  const found = search(text);

  function type(next: string): void {
    setText(next);
    setMarked(0);
  }

  function open({ path }: Found): void {
    input.current?.blur();
    if (isExternal(path)) window.open(path, '_blank', 'noopener,noreferrer');
    else void navigate(path);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step !== undefined && found.length) {
      event.preventDefault();
      setMarked((marked + step) % found.length);
    }
    if (event.key === 'Enter' && found[marked]) open(found[marked]);
    if (event.key === 'Escape') type('');
  }

  return (
    <Box
      position="relative"
      flex="none"
      w={{ base: '9', md: '52' }}
      // On a phone it is an icon until it is used, and then takes the whole bar.
      mdDown={{ _focusWithin: { position: 'absolute', insetInline: '2', w: 'auto', zIndex: 1 } }}
    >
      <Icon
        as={Search}
        position="absolute"
        top="2.5"
        left="2.5"
        boxSize="4"
        zIndex="1"
        pointerEvents="none"
      />
      <Input
        ref={input}
        role="combobox"
        aria-label={t('search')}
        aria-autocomplete="list"
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found.length ? `${id}${marked}` : undefined}
        placeholder={t('search')}
        autoComplete="off"
        maxLength={32}
        size="sm"
        variant="subtle"
        ps="8"
        pe="0"
        mdDown={{ '&:not(:focus)': { bg: 'transparent', _placeholder: { opacity: 0 } } }}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => type('')}
      />
      <Box
        hidden={!text.trim()}
        position="absolute"
        top="10"
        right="0"
        w={{ base: 'full', md: '80' }}
        zIndex="dropdown"
        p="1.5"
        bg="bg.panel"
        rounded="l2"
        shadow="lg"
        textStyle="sm"
        // The field must keep the focus, or the list would be gone before the click.
        onMouseDown={(event) => event.preventDefault()}
      >
        <Box id={id} role="listbox" aria-label={t('search')} hidden={!found.length}>
          {found.map((item, at) => (
            <Flex
              key={at}
              id={`${id}${at}`}
              role="option"
              aria-selected={at === marked}
              align="center"
              gap="2"
              p="2"
              rounded="l1"
              cursor="pointer"
              _icon={{ boxSize: '4', flex: 'none' }}
              _selected={{ bg: 'brand.subtle', color: 'brand.fg' }}
              onMouseMove={() => setMarked(at)}
              onClick={() => open(item)}
            >
              <MenuIcon name={item.icon} />
              <Text truncate>{item.title.join(' › ')}</Text>
            </Flex>
          ))}
        </Box>
        {!found.length && (
          <Text role="status" p="2" color="fg.muted">
            {t('nothingFound')}
          </Text>
        )}
      </Box>
    </Box>
  );
}
