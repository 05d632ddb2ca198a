import { Box, Button, Flex, Stack } from '@chakra-ui/react';
import { FileSearch, RotateCw, Send } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { post, useChange, useRows } from '@/features/admin/kit/api';
import { DataTable, type Column } from '@/features/admin/kit/DataTable';
import { useMay } from '@/features/admin/kit/Permitted';
import { RowActions } from '@/features/admin/kit/RowActions';
import { Select } from '@/features/admin/kit/Select';
import { useControlSize } from '@/features/admin/kit/size';
import { useT as useKitT } from '@/features/admin/kit/strings';
import { Noted } from '@/features/admin/views/integrations/Noted';
import { formatDateTime, formatMinute } from '@/time/format';
import { Modal } from '@/ui/Modal';
import { StatusBadge } from '@/ui/RecordList';
import { useT } from './strings';
import { eventTitle, outcome, PATH, type Delivery, type Webhook } from './webhook';

const STATES = ['waiting', 'delivered', 'failed'] as const;
const TONES = { waiting: 'orange', delivered: 'green', failed: 'red' } as const;

export function Deliveries(props: { webhook: Webhook; onClose: () => void }): ReactElement {
  const { webhook, onClose } = props;
  const [t, kit, size, mayEdit] = [useT(), useKitT(), useControlSize(), useMay(['webhook:edit'])];
  const [state, setState] = useState('');
  const [shown, show] = useState<Delivery>();
  const own = `${PATH}/${webhook.id}`;
  const list = useRows<Delivery>(`${own}/deliveries`, { state }, { size: 10, refreshMs: 2000 });
  const test = useChange(PATH, () => post(`${own}/test`));
  const resend = useChange(PATH, (deliveryId: number) => post(`${own}/resend`, { deliveryId }));
  const columns: Column<Delivery>[] = [
    {
      title: t('event'),
      cell: (row) => <Noted note={formatMinute(row.createdAt)}>{eventTitle(row.event)}</Noted>,
    },
    {
      title: t('state'),
      cell: (row) => (
        <Noted note={outcome(row)}>
          <StatusBadge label={t(row.state)} tone={TONES[row.state]} />
        </Noted>
      ),
    },
    {
      title: t('lastAttempt'),
      wide: true,
      cell: ({ attempts, triedAt, dueAt }) =>
        triedAt && (
          <Noted
            note={[
              t('attempts', { count: attempts }),
              dueAt && t('nextAt', { time: formatMinute(dueAt) }),
            ]
              .filter(Boolean)
              .join(' · ')}
          >
            {formatDateTime(triedAt)}
          </Noted>
        ),
    },
    {
      title: kit('actions'),
      end: true,
      cell: (row) => (
        <RowActions
          actions={[
            { label: t('content'), icon: FileSearch, run: () => show(row) },
            mayEdit && {
              label: t('resend'),
              icon: RotateCw,
              disabled: webhook.paused,
              run: () => resend.mutate(row.id),
            },
          ]}
        />
      ),
    },
  ];
  return (
    <Modal title={t('deliveriesOf', { name: webhook.name })} wide onClose={onClose}>
      <Stack gap="3" pb="3">
        <Flex justify="space-between" gap="2">
          <Select
            label={t('state')}
            any={t('anyState')}
            value={state}
            options={STATES.map((value) => ({ value, label: t(value) }))}
            onChange={setState}
          />
          {mayEdit && (
            <Button
              size={size}
              variant="surface"
              disabled={webhook.paused}
              loading={test.isPending}
              onClick={() => test.mutate()}
            >
              <Send /> {t('test')}
            </Button>
          )}
        </Flex>
        <DataTable label={t('deliveries')} list={list} columns={columns} rowKey={({ id }) => id} />
      </Stack>
      {shown && (
        <Modal title={eventTitle(shown.event)} onClose={() => show(undefined)}>
          <Box
            as="pre"
            mb="4"
            p="3"
            rounded="l2"
            bg="bg.muted"
            textStyle="xs"
            whiteSpace="pre-wrap"
            overflowWrap="anywhere"
          >
            {`webhook-id: ${shown.messageId}\n\n${JSON.stringify(shown.body, null, 2)}`}
          </Box>
        </Modal>
      )}
    </Modal>
  );
}
