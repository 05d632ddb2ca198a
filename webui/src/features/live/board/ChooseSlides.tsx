import { Badge, Button, Heading, Stack, Text } from '@chakra-ui/react';
import { FileText, Presentation, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { pageOf } from '@/features/board/steps';
import { explain } from '@/features/live/refusals';
import { useLiveRoom } from '@/features/live/RoomContext';
import { isPdf, useCourseware } from '@/features/shelf/api';
import { Uploader } from '@/features/shelf/Uploader';
import { Modal } from '@/ui/Modal';
import { notifyError } from '@/ui/notify';
import { Failed, Loading } from '@/ui/Placeholder';
import { useTurns } from './history';
import { useT } from './strings';

export default function ChooseSlides({ onClose }: { onClose: () => void }): ReactElement {
  const t = useT();
  const { roomNo, client } = useLiveRoom();
  const { data, error, refetch } = useCourseware(roomNo);
  const pdfs = data?.filter(isPdf);
  const pages = useTurns(true).map(pageOf);

  /** Slides open at the page where they were left. */
  function show(file_id: number | null): void {
    const number = pages.findLast((page) => page?.file_id === file_id)?.number ?? 1;
    client
      .send({ type: 'board_show', page: { file_id, number } })
      .then(onClose, (failure: unknown) => notifyError(explain(failure)));
  }
  const choice = (file_id: number | null, name: string, Icon: LucideIcon): ReactElement => (
    <Button
      key={file_id}
      variant="outline"
      colorPalette="gray"
      justifyContent="start"
      flexShrink="0"
      onClick={() => show(file_id)}
    >
      <Icon />
      <Text as="span" flex="1" textAlign="start" truncate>
        {name}
      </Text>
      {pages.at(-1)?.file_id === file_id && <Badge colorPalette="brand">{t('showing')}</Badge>}
    </Button>
  );
  return (
    <Modal title={t('choose')} onClose={onClose}>
      <Stack gap="3" pb="4">
        {choice(null, t('whiteboard'), Presentation)}
        <Heading as="h3" size="sm" mt="2">
          {t('slides')}
        </Heading>
        {!pdfs && (error ? <Failed error={error} onRetry={refetch} /> : <Loading />)}
        {pdfs?.length === 0 ? (
          <Text color="fg.muted">{t('noSlides')}</Text>
        ) : (
          <Stack maxH="40vh" overflowY="auto">
            {pdfs?.map(({ file_id, name }) => choice(file_id, name, FileText))}
          </Stack>
        )}
        <Uploader
          roomNo={roomNo}
          kind="files"
          accept=".pdf"
          label={t('upload')}
          onAdded={(file) => show(file.file_id)}
        />
      </Stack>
    </Modal>
  );
}
