import { Box, Button, Grid, HStack, Input, Stack, Text, Textarea } from '@chakra-ui/react';
import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactElement } from 'react';
import { FormProvider, useForm, useFormContext } from 'react-hook-form';
import { useNavigate } from 'react-router';
import type { Room } from '@/api/types';
import { useRoomWrite } from '@/features/rooms/api';
import { BROADCASTING, overviewPath, UNDER_REVIEW } from '@/features/rooms/room';
import { useT as useRoomT } from '@/features/rooms/strings';
import { useSession, useUser } from '@/features/session/session';
import { usePlayable } from '@/features/uploads/api';
import { ButtonLink } from '@/ui/ButtonLink';
import { CheckField } from '@/ui/CheckField';
import { FormField } from '@/ui/FormField';
import { notify } from '@/ui/notify';
import { ClassesField } from './ClassesField';
import { draftOf, fieldsOf, schema, type Fields } from './fields';
import { KindField } from './KindField';
import { PseudoFields } from './PseudoFields';
import { useT } from './strings';
import { instantOf } from './wallClock';

function Hours(): ReactElement {
  const [t, word] = [useT(), useRoomT()];
  const zone = useSession((session) => session.site?.timeZone ?? '');
  const { register, formState } = useFormContext<Fields>();
  return (
    <Grid templateColumns={{ md: '1fr 1fr' }} gap="5">
      <FormField label={word('start')} hint={t('startHint', { zone })}>
        <Input type="datetime-local" {...register('start')} />
      </FormField>
      <FormField label={word('end')} hint={t('endHint')} error={formState.errors.end?.message}>
        <Input type="datetime-local" {...register('end')} />
      </FormField>
    </Grid>
  );
}

function VideoOptions({ room }: { room?: Room }): ReactElement {
  const [t, word] = [useT(), useRoomT()];
  const ffmpeg = useSession((session) => session.site?.ffmpeg);
  const { register } = useFormContext<Fields>();
  const hint = { textStyle: 'xs', color: 'fg.muted', ps: '6', mt: '1' };
  return (
    <Grid templateColumns={{ md: '1fr 1fr' }} gap="5" pt="5" borderTopWidth="1px">
      <Box>
        <CheckField label={word('recordAlways')} {...register('recordAlways')} />
        <Text {...hint}>{t('recordAlwaysHint')}</Text>
      </Box>
      <Box>
        <CheckField
          label={word('lowerQualities')}
          {...(ffmpeg || room?.lower_qualities ? register('lowerQualities') : { disabled: true })}
        />
        <Text {...hint}>{t(ffmpeg ? 'lowerQualitiesHint' : 'needsFfmpeg')}</Text>
      </Box>
    </Grid>
  );
}

interface Props {
  /** The room to change. Without one, the form creates a room. */
  room?: Room;
  /** Given if the kind is not the user's to choose. */
  kind?: Room['kind'];
  videoId?: string;
}

export function RoomForm({ room, kind, videoId }: Props): ReactElement {
  const [t, word] = [useT(), useRoomT()];
  const navigate = useNavigate();
  const write = useRoomWrite();
  const user = useUser();
  const form = useForm<Fields>({
    resolver: zodResolver(schema()),
    defaultValues: { ...fieldsOf(room), ...(kind && { kind }), ...(videoId && { videoId }) },
  });
  const { register, handleSubmit, setError, watch } = form;
  const { errors } = form.formState;
  const pseudo = watch('kind') === 'pseudo';
  const { data: video } = usePlayable(watch('videoId'));
  const othersRoom = room && user && user.userNo !== room.lecturer_user_no;
  const back = othersRoom ? overviewPath(room.room_no) : '/myLiveRoomList';

  const submit = handleSubmit((fields) => {
    const draft = draftOf(fields, room);
    const over = video && instantOf(fields.start) + video.seconds * 1000 < Date.now();
    if (pseudo && over && (draft.play_start || draft.video_id))
      return setError('start', { message: t('alreadyOver') }, { shouldFocus: true });
    write.mutate(
      room
        ? { verb: 'update', body: { ...draft, room_no: room.room_no } }
        : { verb: 'create', body: draft },
      {
        onSuccess({ status }) {
          const done = room ? 'saved' : 'created';
          notify(t(status === UNDER_REVIEW ? `${done}ForReview` : done));
          void navigate(back);
        },
      },
    );
  });

  return (
    <FormProvider {...form}>
      <Stack as="form" gap="5" onSubmit={(event) => void submit(event)}>
        {!kind && <KindField locked={room?.status === BROADCASTING} />}
        <FormField label={t('name')} error={errors.name?.message}>
          <Input {...register('name')} />
        </FormField>
        <FormField label={t('description')} error={errors.description?.message}>
          <Textarea rows={3} {...register('description')} />
        </FormField>
        {pseudo ? <PseudoFields own={!othersRoom} /> : <Hours />}
        <FormField
          label={word('password')}
          hint={t(room?.has_password ? 'passwordKeepHint' : 'passwordHint')}
          error={errors.password?.message}
        >
          <Input autoComplete="off" readOnly={watch('clearPassword')} {...register('password')} />
        </FormField>
        {room?.has_password && (
          <CheckField label={t('clearPassword')} {...register('clearPassword')} />
        )}
        <ClassesField />
        <VideoOptions room={room} />
        <HStack justify="end" pt="2">
          <ButtonLink to={back} variant="outline" colorPalette="gray">
            {t('cancel')}
          </ButtonLink>
          <Button type="submit" px="6" loading={write.isPending}>
            {room ? t('save') : word('create')}
          </Button>
        </HStack>
      </Stack>
    </FormProvider>
  );
}
