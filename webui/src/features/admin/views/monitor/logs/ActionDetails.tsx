import { Box, Grid, Text } from '@chakra-ui/react';
import { Fragment, type ReactElement } from 'react';
import type { LoggedAction } from '@/api/types';
import { formatDateTime } from '@/time/format';
import { Modal } from '@/ui/Modal';
import { useT } from './strings';

export function ActionDetails({
  action,
  onClose,
}: {
  action: LoggedAction;
  onClose: () => void;
}): ReactElement {
  const t = useT();
  const facts = [
    [t('time'), formatDateTime(action.at)],
    [t('user'), `${action.userName} (${action.userNo})`],
    ...(action.keyName ? [[t('key'), action.keyName]] : []),
    [t('subject'), action.subject],
    [t('result'), action.error ? `${action.cause} (${action.error})` : t('done')],
    [t('address'), action.address],
    [t('duration'), `${action.millis} ms`],
    [t('call'), action.deed],
  ];
  return (
    <Modal wide title={action.title} onClose={onClose}>
      <Grid as="dl" templateColumns="auto minmax(0, 1fr)" columnGap="5" rowGap="2" pb="4">
        {facts.map(([name, value]) => (
          <Fragment key={name}>
            <Text as="dt" color="fg.muted">
              {name}
            </Text>
            <Text as="dd" overflowWrap="anywhere">
              {value || '—'}
            </Text>
          </Fragment>
        ))}
        <Text as="dt" color="fg.muted">
          {t('fields')}
        </Text>
        <Box
          as="dd"
          p="3"
          rounded="l2"
          bg="bg.muted"
          fontFamily="mono"
          textStyle="xs"
          whiteSpace="pre-wrap"
          overflowWrap="anywhere"
        >
          {JSON.stringify(action.fields, null, 2)}
        </Box>
      </Grid>
    </Modal>
  );
}
