//! Makes reels of the uploads that are whole.

use std::collections::HashMap;

use lectern_broker::{now, unavailable};
use lectern_media::reel::{Extent, Upload};
use lectern_rooms::VideoId;
use lectern_storage::{StoreError, StoredVideo, VideoState};
use parking_lot::Mutex;
use tokio::task::JoinHandle;
use tokio::time::sleep;

use super::crew::RETRY_AFTER;
use super::{Trouble, receiving};
use crate::app::App;

/// Two queues, each served in order, so that a plain MP4 does not wait for a long conversion.
#[derive(Default)]
pub struct Preparations {
    jobs: Mutex<HashMap<VideoId, Job>>,
    copying: tokio::sync::Mutex<()>,
    converting: tokio::sync::Mutex<()>,
}

struct Job {
    task: JoinHandle<()>,
    progress: f32,
}

impl Preparations {
    pub fn progress(&self, id: VideoId) -> f32 {
        self.jobs.lock().get(&id).map_or(0.0, |job| job.progress)
    }

    pub async fn cancel(&self, id: VideoId) {
        let job = self.jobs.lock().remove(&id);
        if let Some(Job { task, .. }) = job {
            task.abort();
            _ = task.await;
        }
    }
}

/// Takes up what a restart interrupted.
pub async fn resume(app: &App) -> Result<(), StoreError> {
    let states = [VideoState::Uploading, VideoState::Preparing];
    for StoredVideo { id, size, .. } in app.store.videos_in(&states, None).await? {
        let path = app.library.upload_of(id);
        // In a cluster, one that is not here is another node's.
        if tokio::fs::metadata(path).await.map_or(app.library.clustered, |file| file.len() < size) {
            continue;
        }
        let seat = app.library.desks.take_over(id).await;
        let Some(video) = app.store.video(id).await? else { continue };
        match video.state {
            VideoState::Preparing => queue(app, video, None),
            VideoState::Uploading if app.library.received(&video).await == size => {
                _ = receiving::accept(app, video, &seat).await;
            }
            _ => {}
        }
    }
    let prepared = app.store.videos_in(&[VideoState::Ready], None).await?;
    for video in prepared.iter().filter(|video| video.recorded.is_none()) {
        _ = tokio::fs::remove_file(app.library.upload_of(video.id)).await;
    }
    Ok(())
}

pub fn queue(app: &App, video: StoredVideo, upload: Option<Upload>) {
    let mut jobs = app.library.preparations.jobs.lock();
    jobs.entry(video.id).or_insert_with(|| Job {
        task: tokio::spawn(prepare(app.clone(), video, upload)),
        progress: 0.0,
    });
}

async fn prepare(app: App, video: StoredVideo, upload: Option<Upload>) {
    let (id, library) = (video.id, &app.library);
    let video = match import(&app, &video, upload).await {
        Ok(Extent { bytes, duration, .. }) => {
            StoredVideo { state: VideoState::Ready, bytes, duration, changed_at: now(), ..video }
        }
        // Without its digest, so that the same file may be tried again.
        Err(trouble) => StoredVideo {
            state: VideoState::Failed,
            error: Some(trouble.word().to_owned()),
            sha256: None,
            bytes: 0,
            changed_at: now(),
            ..video
        },
    };
    library.space.resize(id, video.bytes);
    if video.state == VideoState::Failed {
        library.remove_files(id).await;
    }
    while video.state == VideoState::Ready && library.send(id).await.is_err() {
        sleep(RETRY_AFTER).await;
    }
    while app.store.update_video(&video).await.map_err(unavailable).is_err() {
        sleep(RETRY_AFTER).await;
    }
    _ = tokio::fs::remove_file(library.upload_of(id)).await;
    library.drop_own_copy(id).await;
    let waiting = app.store.rooms_playing(id, now()).await.map_err(unavailable);
    waiting.into_iter().flatten().for_each(|room| app.broker.room_changed(room));
    library.preparations.jobs.lock().remove(&id);
}

async fn import(app: &App, video: &StoredVideo, upload: Option<Upload>) -> Result<Extent, Trouble> {
    let (id, library) = (video.id, &app.library);
    let upload = match upload {
        Some(upload) => upload,
        None => Upload::inspect(library.upload_of(id), app.video.ffmpeg.clone()).await?,
    };
    let Preparations { jobs, copying, converting } = &library.preparations;
    let _turn = if upload.needs_ffmpeg() { converting } else { copying }.lock().await;
    let mut import = upload.import(library.folder_of(id)).await?;
    while import.step().await? {
        let bytes = import.extent().bytes;
        if bytes > video.size {
            library.space.resize(id, bytes);
            library.space.check()?;
        } else {
            library.space.check_disk(0)?;
        }
        jobs.lock().entry(id).and_modify(|job| job.progress = import.progress());
    }
    Ok(import.extent())
}
