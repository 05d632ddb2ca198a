import { chakra } from '@chakra-ui/react';

/** The frame of what asks for attention above a panel. */
export const PromptCard = chakra('div', {
  base: {
    m: '3',
    mb: '0',
    rounded: 'l2',
    overflow: 'hidden',
    bg: 'brand.subtle',
    borderWidth: '1px',
    borderColor: 'brand.border',
  },
});
