//! Takes an upload's bytes onto the disk. The file's length is how much has been received.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::body::BodyDataStream;
use futures_util::StreamExt;
use lectern_broker::now;
use lectern_media::reel::{Upload, on_disk};
use lectern_rooms::{Refusal, UserNo, VideoId};
use lectern_storage::{StoreError, StoredVideo, VideoState};
use ring::digest;
use tokio::io::AsyncWriteExt;
use tokio::sync::{Mutex, OwnedMutexGuard, watch};
use tokio::time::timeout;

use super::{Library, Trouble, preparing};
use crate::app::App;
use crate::error::ApiError;

const LARGEST: u64 = 1 << 30;
const UNFINISHED_PER_USER: usize = 5;
const SILENCE: Duration = Duration::from_secs(60);
const READ_BYTES: usize = 256 * 1024;

/// Lets one request at a time write to each upload.
#[derive(Default)]
pub struct Desks {
    desks: parking_lot::Mutex<HashMap<VideoId, Weak<Desk>>>,
    beginning: Mutex<()>,
}

#[derive(Default)]
struct Desk {
    chair: Arc<Mutex<()>>,
    arrivals: watch::Sender<()>,
}

pub struct Seat {
    _desk: Arc<Desk>,
    _chair: OwnedMutexGuard<()>,
    successor: watch::Receiver<()>,
}

impl Desks {
    /// A client whose connection broke comes back long before the server notices the break.
    pub async fn take_over(&self, id: VideoId) -> Seat {
        let (desk, successor) = {
            let mut desks = self.desks.lock();
            desks.retain(|_, desk| desk.strong_count() > 0);
            let desk = desks.get(&id).and_then(Weak::upgrade).unwrap_or_default();
            desks.insert(id, Arc::downgrade(&desk));
            desk.arrivals.send_replace(());
            let successor = desk.arrivals.subscribe();
            (desk, successor)
        };
        Seat { _chair: desk.chair.clone().lock_owned().await, _desk: desk, successor }
    }
}

impl Library {
    pub(super) fn upload_of(&self, id: VideoId) -> PathBuf {
        self.folder_of(id).join("upload")
    }

    pub(super) async fn received(&self, video: &StoredVideo) -> u64 {
        if video.state != VideoState::Uploading {
            return video.size;
        }
        tokio::fs::metadata(self.upload_of(video.id)).await.map_or(0, |file| file.len())
    }
}

pub async fn begin(
    app: &App,
    owner: UserNo,
    (name, size, fingerprint): (String, u64, String),
) -> Result<StoredVideo, ApiError> {
    match size {
        0 => Err(Trouble::NotVideo)?,
        1..=LARGEST => {}
        _ => Err(Trouble::TooLarge)?,
    }
    let _alone = app.library.desks.beginning.lock().await;
    let states = [VideoState::Uploading, VideoState::Preparing];
    let unfinished = app.store.videos_in(&states, Some(owner)).await?;
    let same = |video: &&StoredVideo| {
        (video.state, video.size, &video.fingerprint) == (VideoState::Uploading, size, &fingerprint)
    };
    if let Some(video) = unfinished.iter().filter(|_| !fingerprint.is_empty()).find(same) {
        return Ok(video.clone());
    }
    if unfinished.len() >= UNFINISHED_PER_USER {
        return Err(Trouble::TooManyUploads.into());
    }
    app.recount_videos().await?;
    let video = app.library.new_video(owner, VideoState::Uploading, size).await?;
    let video = StoredVideo { name, fingerprint, ..video };
    if let Err(error) = app.store.add_video(&video).await {
        app.library.remove_files(video.id).await;
        return Err(error.into());
    }
    Ok(video)
}

/// Bytes for an upload that is already whole change nothing, so the last request may be repeated.
pub async fn receive(
    app: &App,
    id: VideoId,
    offset: u64,
    body: &mut BodyDataStream,
) -> Result<StoredVideo, ApiError> {
    let mut seat = app.library.desks.take_over(id).await;
    let mut video = app.store.video(id).await?.ok_or(Trouble::NotFound)?;
    if video.state != VideoState::Uploading {
        return Ok(video);
    }
    let received = app.library.received(&video).await;
    if offset != received {
        return Err(Trouble::WrongOffset(received).into());
    }
    if video.changed_at + Duration::from_hours(1) < now() {
        video.changed_at = now();
        app.store.update_video(&video).await?;
    }

    let mut options = tokio::fs::OpenOptions::new();
    let file = options.append(true).create(true).open(app.library.upload_of(id)).await;
    let mut file = file.map_err(Trouble::from)?;
    let copied = copy(app, body, &mut file, video.size - received, &mut seat).await;
    file.flush().await.map_err(Trouble::from)?;
    if copied == Err(Trouble::Overrun) {
        file.set_len(offset).await.map_err(Trouble::from)?;
    }
    file.sync_data().await.map_err(Trouble::from)?;
    let whole_body = copied?;
    if app.library.received(&video).await == video.size {
        return accept(app, video, &seat).await;
    }
    let broken =
        || Refusal::bad_request("上传已中断，请继续上传", "The upload broke off. Resume it.");
    Ok(whole_body.then_some(video).ok_or_else(broken)?)
}

/// Says whether the body came to its end.
async fn copy(
    app: &App,
    body: &mut BodyDataStream,
    file: &mut tokio::fs::File,
    mut room: u64,
    seat: &mut Seat,
) -> Result<bool, Trouble> {
    loop {
        let piece = tokio::select! {
            _ = seat.successor.changed() => return Ok(false),
            piece = timeout(SILENCE, body.next()) => match piece {
                Ok(Some(Ok(piece))) => piece,
                Ok(None) => return Ok(true),
                Ok(Some(Err(_))) | Err(_) => return Ok(false),
            },
        };
        room = room.checked_sub(piece.len() as u64).ok_or(Trouble::Overrun)?;
        app.library.space.check_disk(piece.len() as u64)?;
        file.write_all(&piece).await?;
    }
}

/// Looks at a file that is whole, and has it prepared or removes it.
pub async fn accept(app: &App, video: StoredVideo, _: &Seat) -> Result<StoredVideo, ApiError> {
    let (id, path) = (video.id, app.library.upload_of(video.id));
    let trouble = match Upload::inspect(path.clone(), app.video.ffmpeg.clone()).await {
        Ok(upload) => {
            let sha256 =
                Some(on_disk(move || sha256(File::open(path)?)).await.map_err(Trouble::from)?);
            let video = StoredVideo { state: VideoState::Preparing, sha256, ..video };
            match app.store.update_video(&video).await {
                Err(StoreError::Conflict) => Trouble::Exists,
                stored => {
                    stored?;
                    preparing::queue(app, video.clone(), Some(upload));
                    return Ok(video);
                }
            }
        }
        Err(error) => error.into(),
    };
    if !matches!(trouble, Trouble::Disk | Trouble::DiskFull) {
        app.store.remove_video(id).await?;
        app.library.remove_files(id).await;
    }
    Err(trouble.into())
}

fn sha256(mut file: File) -> io::Result<Vec<u8>> {
    let (mut digest, mut buffer) = (digest::Context::new(&digest::SHA256), vec![0; READ_BYTES]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(digest.finish().as_ref().to_vec()),
            read => digest.update(&buffer[..read]),
        }
    }
}
