//! Records a room for as long as its `recording` flag is set.

use std::io;
use std::pin::pin;
use std::time::{Duration, SystemTime};

use lectern_broker::{Seldom, now, unavailable};
use lectern_media::Cut;
use lectern_media::reel::{Extent, Recorder, Take};
use lectern_rooms::{Actor, BroadcastId, Command, RecordingFault, Refusal, RoomNo, RoomView, Time};
use lectern_storage::{StoreError, StoredVideo, VideoState};
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::crew::{Dismissed, Pokes, RETRY_AFTER};
use super::{Trouble, sharing};
use crate::app::App;

/// When no cut has come for this long, what came before it is synced.
const PAUSE: Duration = Duration::from_secs(1);
const CAUGHT_UP_WITHIN: Duration = Duration::from_secs(10);
const TAP_AGAIN_AFTER: Duration = Duration::from_millis(100);

pub async fn run(app: App, no: RoomNo, mut pokes: Pokes) -> Result<(), Dismissed> {
    while app.broker.owns(no) {
        let turn = take_turn(&app, no, &mut pokes).await;
        app.library.recording.send_if_modified(|rooms| rooms.remove(&no).is_some());
        match turn {
            Ok(Turn::Idle) => return Ok(()),
            Ok(Turn::Recorded) => {}
            Ok(Turn::Dismissed) => return Err(Dismissed),
            Err(_) => pokes.next_or_retry().await?,
        }
    }
    Ok(())
}

/// Returns once the studio and the recorder do as `room` says, so that a source that begins at
/// once loses nothing. The room's change stands whether or not they keep up.
pub async fn catch_up(app: &App, room: &RoomView) {
    let no = room.room_no;
    if !app.broker.owns(no) {
        return;
    }
    let wanted = room.broadcast_id.filter(|_| room.recording && app.library.space.check().is_ok());
    let mut recording = app.library.recording.subscribe();
    let caught_up = async {
        _ = app.video.director.settle(no).await;
        _ = recording.wait_for(|rooms| rooms.get(&no) == wanted.as_ref()).await;
    };
    _ = timeout(CAUGHT_UP_WITHIN, caught_up).await;
}

enum Turn {
    Idle,
    Recorded,
    Dismissed,
}

/// The broadcast that is to be recorded, and its host.
async fn wanted(app: &App, no: RoomNo) -> Result<Option<(BroadcastId, Actor)>, Refusal> {
    if !app.broker.owns(no) {
        return Ok(None);
    }
    match app.broker.room(no).await {
        Ok((room, host)) => Ok(room.broadcast_id.filter(|_| room.recording).map(|id| (id, host))),
        Err(Refusal::RoomNotFound) => Ok(None),
        Err(refusal) => Err(refusal),
    }
}

async fn take_turn(app: &App, no: RoomNo, pokes: &mut Pokes) -> Result<Turn, Refusal> {
    let wanted = wanted(app, no).await?;
    let mut left_open = app.store.running_recordings(no).await.map_err(unavailable)?;
    let goes_on = wanted.as_ref().map(|(broadcast, _)| (no, *broadcast));
    let mut resumed = left_open.pop_if(|video| video.recorded == goes_on);
    if let Some(video) = &resumed
        && !app.library.has_folder(video.id).await
    {
        left_open.extend(resumed.take());
    }
    for video in left_open {
        close(app, video).await?;
    }
    let Some((broadcast, host)) = wanted else { return Ok(Turn::Idle) };

    let row = if resumed.is_some() { Row::Stored } else { Row::Missing };
    let (recorder, sending) = Default::default();
    let mut session = Session { app, no, broadcast, host, video: resumed, row, recorder, sending };
    let outcome = session.record(pokes).await;
    if let Ok(Turn::Dismissed) = outcome {
        // The room goes on elsewhere, with a recording of its own.
        if app.library.clustered {
            _ = session.close().await;
        }
        if let Row::Coming(coming) = session.row {
            _ = timeout(PAUSE, coming).await;
        }
        return Ok(Turn::Dismissed);
    }
    let had_cuts = session.recorder.is_some();
    let closed = session.close().await;
    if let Err(trouble) = outcome {
        // While the database cannot store that it has stopped, each turn comes here again.
        static AGAIN: Seldom = Seldom::new();
        if had_cuts || AGAIN.due().is_some() {
            tracing::warn!(room = %no, ?trouble, "a recording was stopped");
        }
        let fault = match trouble {
            Trouble::Quota => RecordingFault::Quota,
            Trouble::DiskFull => RecordingFault::DiskFull,
            _ => RecordingFault::WriteFailed,
        };
        app.broker.set_recording_fault(no, Some(fault)).await?;
        app.broker.command(no, &session.host, Command::SetRecording(false)).await?;
    }
    closed.map(|()| Turn::Recorded)
}

async fn until_over(app: &App, no: RoomNo, broadcast: BroadcastId, pokes: &mut Pokes) -> Turn {
    let mut news = pokes.next().await;
    while news.is_ok() {
        news = match wanted(app, no).await {
            Ok(Some((still, _))) if still == broadcast => pokes.next().await,
            Ok(_) => return Turn::Recorded,
            Err(_) => pokes.next_or_retry().await,
        };
    }
    Turn::Dismissed
}

enum Row {
    Missing,
    Coming(JoinHandle<()>),
    Stored,
}

/// On a task of its own, so that cuts are still written while the database is away.
fn list(app: &App, no: RoomNo, video: &StoredVideo) -> JoinHandle<()> {
    let (app, video) = (app.clone(), video.clone());
    tokio::spawn(async move {
        let mut late = false;
        loop {
            match app.store.add_video(&video).await {
                // A try that had no answer was stored.
                Ok(()) | Err(StoreError::Conflict) => break,
                Err(error) => _ = unavailable(error),
            }
            late = true;
            sleep(RETRY_AFTER).await;
        }
        if late {
            app.broker.room_changed(no);
        }
    })
}

struct Session<'a> {
    app: &'a App,
    no: RoomNo,
    broadcast: BroadcastId,
    host: Actor,
    /// There is none until the first cut comes.
    video: Option<StoredVideo>,
    row: Row,
    recorder: Option<Recorder>,
    sending: JoinSet<()>,
}

impl Session<'_> {
    async fn record(&mut self, pokes: &mut Pokes) -> Result<Turn, Trouble> {
        let (studios, room) = (&self.app.video.studios, self.no.0.cast_unsigned());
        let mut tap = studios.tap(room, self.broadcast).await;
        self.app.library.recording.send_modify(|rooms| _ = rooms.insert(self.no, self.broadcast));
        if let Some(video) = &self.video {
            let recorder = Recorder::open(self.app.library.folder_of(video.id)).await?;
            self.app.library.space.resize(video.id, recorder.extent().bytes);
            self.recorder = Some(recorder);
        }
        self.app.library.space.check()?;
        // A fault whose stop could not be stored is over now.
        _ = timeout(PAUSE, self.app.broker.set_recording_fault(self.no, None)).await;
        let mut over = pin!(until_over(self.app, self.no, self.broadcast, pokes));
        let mut ending = None;
        loop {
            tokio::select! {
                turn = &mut over, if ending.is_none() => {
                    ending = Some(turn);
                    tap.finish();
                }
                next = timeout(PAUSE, tap.next()) => match next {
                    Ok(Some((cut, wall))) => self.write(cut, wall).await?,
                    Ok(None) if let Some(turn) = ending.take() => return self.sync().await.map(|()| turn),
                    Ok(None) => {
                        sleep(TAP_AGAIN_AFTER).await;
                        tap = studios.tap(room, self.broadcast).await;
                    }
                    Err(_) => self.sync().await?,
                },
            }
        }
    }

    async fn write(&mut self, cut: Cut, wall: SystemTime) -> Result<(), Trouble> {
        let library = &self.app.library;
        loop {
            let (Some(video), Some(recorder)) = (&self.video, &mut self.recorder) else {
                self.begin(wall).await?;
                continue;
            };
            if recorder.append(cut.clone(), wall).await? == Take::OtherSound {
                // If this fails, the next turn finds it open.
                _ = self.close().await;
                continue;
            }
            let Extent { cuts, bytes, .. } = recorder.extent();
            library.space.resize(video.id, bytes);
            if matches!(self.row, Row::Missing) && cuts > 0 {
                self.row = Row::Coming(list(self.app, self.no, video));
            }
            if library.clustered && self.sending.is_empty() {
                self.sending.spawn(sharing::keep_sending(self.app.clone(), video.id));
            }
            return library.space.check();
        }
    }

    async fn begin(&mut self, wall: SystemTime) -> Result<(), Trouble> {
        let library = &self.app.library;
        let video = library.new_video(self.host.user_no, VideoState::Recording, 0).await?;
        let video = self.video.insert(StoredVideo {
            recorded: Some((self.no, self.broadcast)),
            created_at: Time(0) + wall.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default(),
            ..video
        });
        self.recorder = Some(Recorder::open(library.folder_of(video.id)).await?);
        Ok(())
    }

    async fn sync(&mut self) -> Result<(), Trouble> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        Ok(recorder.sync().await?)
    }

    async fn close(&mut self) -> Result<(), Refusal> {
        // After a failed write, the cuts before it are still good.
        _ = self.sync().await;
        self.recorder = None;
        self.sending.shutdown().await;
        let Some(video) = self.video.take() else { return Ok(()) };
        let coming = match std::mem::replace(&mut self.row, Row::Missing) {
            Row::Missing => list(self.app, self.no, &video),
            Row::Coming(coming) => coming,
            Row::Stored => return close(self.app, video).await,
        };
        // A row that comes later is found open by a later turn.
        timeout(CAUGHT_UP_WITHIN, coming).await.map(drop).map_err(|_| Refusal::Unavailable)?;
        close(self.app, video).await
    }
}

async fn close(app: &App, video: StoredVideo) -> Result<(), Refusal> {
    let (id, library) = (video.id, &app.library);
    let elsewhere = library.clustered && !library.has_folder(id).await;
    // Opening it to write gives back the space of a torn tail.
    let extent = match Recorder::open(app.library.folder_of(id)).await {
        Ok(recorder) => Ok(recorder.extent()),
        Err(_) => app.library.read_reel(id, |reel| Ok(reel.extent())).await,
    };
    let Extent { bytes, duration, .. } = match extent {
        Ok(extent) if extent.cuts > 0 => extent,
        Err(error) if elsewhere && error.kind() != io::ErrorKind::NotFound => {
            tracing::error!(%id, %error, "cannot read a recording from the bucket");
            return Err(Refusal::Unavailable);
        }
        // The node that made it fills it in when it is back.
        _ if elsewhere => Extent::default(),
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            // It is listed all the same, so that what is left of it is not lost unseen.
            tracing::error!(%id, %error, "cannot read a recording");
            Extent::default()
        }
        _ => return app.remove_video(id).await.map_err(unavailable),
    };
    app.library.space.resize(id, bytes);
    let closed =
        StoredVideo { state: VideoState::Ready, bytes, duration, changed_at: now(), ..video };
    let sent = !elsewhere && timeout(CAUGHT_UP_WITHIN, library.send(id)).await == Ok(Ok(()));
    app.store.update_video(&closed).await.map_err(unavailable)?;
    if sent {
        library.drop_own_copy(id).await;
    }
    let app = app.clone();
    tokio::spawn(async move { _ = app.library.header(id, None).await });
    Ok(())
}
