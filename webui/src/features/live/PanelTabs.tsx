import { Box, Button, HStack, Menu, Portal, Tabs } from '@chakra-ui/react';
import { LayoutGrid } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Panel } from './panelTable';
import { useT } from './strings';

const TABS = 4;

function More({ panels, onOpen }: Omit<Props, 'current'>): ReactElement {
  const t = useT();
  return (
    <Menu.Root
      lazyMount
      unmountOnExit
      positioning={{ placement: 'bottom-end', fitViewport: true }}
      onSelect={({ value }) => onOpen(value)}
    >
      <Menu.Trigger asChild>
        <Button
          data-more-panels
          variant="ghost"
          colorPalette="gray"
          size="sm"
          px="2"
          gap="1.5"
          color="fg.muted"
          css={{ '&:not(:has([hidden] > *)) [data-dot]': { display: 'none' } }}
        >
          <LayoutGrid />
          {t('more')}
          <span hidden>{panels.map(({ sub, Mark }) => Mark && <Mark key={sub} />)}</span>
          <Box data-dot pos="absolute" top="1" right="0.5" p="1" rounded="full" bg="yellow.400" />
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content
            display="grid"
            gridTemplateColumns="repeat(4, minmax(0, 1fr))"
            w="min(22.5rem, 100vw - 1rem)"
            borderWidth="1px"
            _closed={{ animation: 'none' }}
          >
            {panels.map(({ sub, icon: Icon, label, Mark }) => (
              <Menu.Item
                key={sub}
                value={sub}
                data-panel={sub}
                flexDirection="column"
                gap="1.5"
                px="0.5"
                py="3"
                textStyle="xs"
                textAlign="center"
                cursor="pointer"
              >
                <Icon size={22} strokeWidth={1.6} />
                {label()}
                <Box pos="absolute" top="1" left="55%">
                  {Mark && <Mark />}
                </Box>
              </Menu.Item>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

interface Props {
  panels: Panel[];
  current: Panel;
  onOpen: (sub: string) => void;
}

/** The first panels have tabs. The last tab goes to whichever of the others was opened last. */
export function PanelTabs({ panels, current, onOpen }: Props): ReactElement {
  const t = useT();
  const [recent, setRecent] = useState(current);
  const fixed = panels.slice(0, TABS - 1);
  const others = panels.slice(TABS - 1);
  if (current !== recent && others.includes(current)) setRecent(current);
  const tabs = [...fixed, ...(others.includes(recent) ? [recent] : others.slice(0, 1))];
  const rest = panels.filter((panel) => !tabs.includes(panel));
  return (
    <HStack px="1" gap="0" flexShrink="0" borderBottomWidth="1px">
      <Tabs.List aria-label={t('panels')} flex="1" minW="0" borderBottomWidth="0">
        {tabs.map(({ sub, label, Mark }) => (
          <Tabs.Trigger
            key={sub}
            value={sub}
            data-panel={sub}
            flex={sub === tabs[TABS - 1]?.sub ? '1 1 auto' : '1 0 auto'}
            minW="0"
            justifyContent="center"
            px="1.5"
            gap="1"
            h={{ base: '10', lg: '12' }}
            _selected={{ _before: { bg: 'brand.500' } }}
          >
            <Box as="span" truncate>
              {label()}
            </Box>
            {Mark && <Mark />}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {rest.length > 0 && <More panels={rest} onOpen={onOpen} />}
    </HStack>
  );
}
