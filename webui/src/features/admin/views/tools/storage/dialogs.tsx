import { chakra, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactElement } from 'react';
import { useForm } from 'react-hook-form';
import type { FileRow } from '@/api/types';
import { put, useRefresh } from '@/features/admin/kit/api';
import { TextField } from '@/features/admin/kit/Fields';
import { FormDialog } from '@/features/admin/kit/FormDialog';
import { FileButton } from '@/ui/FileButton';
import { Modal } from '@/ui/Modal';
import { notify } from '@/ui/notify';
import { UploadStatus } from '@/ui/UploadStatus';
import { useUpload } from '@/ui/useUpload';
import { useT } from './strings';

export const FILES = '/api/localStorage';

const WAYS = {
  public: { path: '/api/qiNiuContent', megabytes: 100 },
  private: { path: '/api/qiNiuContent?private=true', megabytes: 100 },
  picture: { path: `${FILES}/pictures`, megabytes: 10 },
};
type Way = keyof typeof WAYS;

export function UploadDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [t, refresh] = [useT(), useRefresh(FILES)];
  const [way, setWay] = useState<Way>('public');
  const upload = useUpload(WAYS[way].path, WAYS[way].megabytes, () => {
    void refresh();
    notify(t('uploaded'));
    onClose();
  });
  const choose = (
    <FileButton
      accept={way === 'picture' ? 'image/png,image/jpeg' : undefined}
      loading={upload.busy}
      onFile={(file) => upload.send({ file })}
    >
      {t('choose')}
    </FileButton>
  );
  function close(): void {
    upload.cancel();
    onClose();
  }
  return (
    <Modal title={t('upload')} onClose={close} footer={choose}>
      <Stack role="radiogroup" aria-label={t('kind')} gap="2" mb="3">
        {(Object.keys(WAYS) as Way[]).map((one) => (
          <chakra.label
            key={one}
            display="flex"
            alignItems="center"
            gap="3"
            p="3"
            rounded="lg"
            borderWidth="1px"
            borderColor={one === way ? 'brand.solid' : undefined}
            cursor="pointer"
            accentColor="brand.solid"
          >
            <input
              type="radio"
              name="way"
              checked={one === way}
              disabled={upload.busy}
              onChange={() => setWay(one)}
            />
            <div>
              <Text fontWeight="medium">{t(one)}</Text>
              <Text color="fg.muted">{t(`${one}Hint`)}</Text>
            </div>
          </chakra.label>
        ))}
      </Stack>
      <UploadStatus upload={upload} />
    </Modal>
  );
}

export function RenameDialog(props: { file: FileRow; onClose: () => void }): ReactElement {
  const t = useT();
  const form = useForm({ defaultValues: { id: props.file.id, name: props.file.name } });
  return (
    <FormDialog
      title={t('rename')}
      form={form}
      path={FILES}
      send={(values) => put(FILES, values)}
      onClose={props.onClose}
    >
      <TextField name="name" label={t('name')} required />
    </FormDialog>
  );
}
