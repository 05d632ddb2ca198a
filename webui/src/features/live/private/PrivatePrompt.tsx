import { Button, Icon, Text } from '@chakra-ui/react';
import { Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import { isStaff } from '@/features/live/client/roles';
import { PromptCard } from '@/features/live/PromptCard';
import { useRoomState } from '@/features/live/RoomContext';
import { usePanel } from '@/features/live/usePanel';
import { useT } from './strings';

/** A word from the teacher must not go unseen behind "More". */
export function PrivatePrompt(): ReactElement | null {
  const t = useT();
  const [asked, open] = usePanel();
  const count = useRoomState(({ role, moderation }) => (isStaff(role) ? 0 : moderation.unread));
  if (count === 0 || asked === 'private') return null;
  return (
    <PromptCard display="flex" alignItems="center" mb="2" px="3" py="2" gap="3">
      <Icon as={Mail} boxSize="5" color="yellow.300" />
      <Text role="status" flex="1" textStyle="sm" fontWeight="semibold">
        {t('arrived', { count })}
      </Text>
      <Button size="xs" px="4" onClick={() => open('private')}>
        {t('read')}
      </Button>
    </PromptCard>
  );
}
