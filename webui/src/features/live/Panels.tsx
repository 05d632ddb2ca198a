import { Box, HStack, Spinner, Tabs } from '@chakra-ui/react';
import { Suspense, type ComponentType, type ReactElement } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Loading } from '@/ui/Placeholder';
import { JobPrompt } from './jobs/JobPrompt';
import { PANELS } from './panelTable';
import { PanelTabs } from './PanelTabs';
import { PrivatePrompt } from './private/PrivatePrompt';
import { AnsweringPrompt } from './questions/AnsweringPrompt';
import { RollCallPrompt } from './rollCall/RollCallPrompt';
import { useRoomState } from './RoomContext';
import { ShelfFollower } from './shelf/following';
import { useT } from './strings';
import { usePanel } from './usePanel';

/** What must be seen whichever panel is open. Each renders nothing until it has something to say. */
const PROMPTS: ComponentType[] = [JobPrompt, AnsweringPrompt, PrivatePrompt, RollCallPrompt];

function ConnectionNotice(): ReactElement | null {
  const t = useT();
  const state = useRoomState(({ connection }) => connection.state);
  const everJoined = useRoomState(({ joins }) => joins > 0);
  if (state !== 'reconnecting') return null;
  return (
    <HStack role="status" px="4" py="2" textStyle="sm" bg="orange.subtle" color="orange.200">
      <Spinner size="xs" />
      {t(everJoined ? 'reconnecting' : 'neverConnected')}
    </HStack>
  );
}

export function Panels(): ReactElement {
  const [asked, open] = usePanel();
  const panels = useRoomState(
    useShallow((state) => PANELS.filter(({ shownTo }) => shownTo?.(state) ?? true)),
  );
  const current = panels.find(({ sub }) => sub === asked) ?? PANELS[0];
  const mounted = panels.filter((panel) => panel.lasting || panel === current);

  return (
    <Tabs.Root
      value={current.sub}
      onValueChange={({ value }) => open(value)}
      display="flex"
      flexDirection="column"
      minH="0"
      bg="bg"
      overflow="hidden"
      rounded={{ lg: 'l3' }}
      borderWidth={{ lg: '1px' }}
    >
      <PanelTabs panels={panels} current={current} onOpen={open} />
      <ConnectionNotice />
      <ShelfFollower />
      <Box flexShrink="0" maxH="60%" overflowY="auto">
        {PROMPTS.map((Prompt, place) => (
          <Prompt key={place} />
        ))}
      </Box>
      {mounted.map(({ sub, Content }) => (
        <Tabs.Content
          key={sub}
          value={sub}
          p="0"
          flex="1"
          minH="0"
          flexDirection="column"
          display={sub === current.sub ? 'flex' : 'none'}
        >
          <Suspense fallback={<Loading />}>
            <Content />
          </Suspense>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
