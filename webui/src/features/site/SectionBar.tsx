import { Box, chakra } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router';
import { useUser } from '@/features/session/session';
import { Column } from '@/ui/Page';
import { holds, reveal, SECTIONS } from './sections';
import { useT } from './strings';

const Pill = chakra(Link, {
  base: {
    px: '3',
    py: '1.5',
    rounded: 'full',
    textStyle: 'sm',
    fontWeight: 'medium',
    whiteSpace: 'nowrap',
    color: 'fg.muted',
    focusVisibleRing: 'inside',
    _hover: { color: 'fg' },
    _currentPage: { bg: 'brand.subtle', color: 'brand.fg' },
  },
});

/** The pages that belong with the open one. */
export function SectionBar(): ReactElement | null {
  const t = useT();
  const user = useUser();
  const { pathname } = useLocation();
  const places = SECTIONS.find((section) => holds(section, pathname));
  if (!places) return null;
  return (
    <Box bg="bg" borderBottomWidth="1px">
      <Column
        as="nav"
        aria-label={t('section')}
        display="flex"
        gap={{ md: '1' }}
        py="2"
        overflowX="auto"
      >
        {places
          .filter(({ shownTo }) => shownTo?.(user) ?? true)
          .map(({ label, paths }) => (
            <Pill
              key={label}
              to={paths[0]}
              {...(paths.includes(pathname) && { 'aria-current': 'page', ref: reveal })}
            >
              {t(label)}
            </Pill>
          ))}
      </Column>
    </Box>
  );
}
