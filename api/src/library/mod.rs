//! The videos that the server keeps: recordings and their replays, uploads, and the pseudo live
//! rooms that play either. Each is a row, and a folder that holds its reel.

mod board;
mod bucket;
mod chat;
mod crew;
mod preparing;
mod pseudo;
pub mod ranges;
mod receiving;
mod recorder;
pub mod recordings;
mod replay;
mod schedule;
mod sharing;
mod space;
mod trouble;
mod upkeep;
pub use upkeep::room_deleted;
pub mod uploads;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use anyhow::Context;
use lectern_broker::{keep_running, now};
use lectern_media::reel::{Reel, on_disk};
use lectern_rooms::{BroadcastId, RoomNo, UserNo, VideoId};
use lectern_storage::{Store, StoreError, StoredVideo, Vault, VideoState};
use tokio::sync::watch;
use utoipa_axum::router::OpenApiRouter;

pub use self::recorder::catch_up;
use self::space::Space;
use self::trouble::Trouble;
use crate::app::{App, Services};
use crate::data_folder::{SCRATCH, VIDEOS};
use crate::error::ApiError;
use crate::requests::to_the_end;
use crate::settings::Settings;

pub struct Library {
    folder: PathBuf,
    /// A single server reads those that a cluster left there.
    reels: Option<bucket::Reels>,
    clustered: bool,
    space: Space,
    /// The broadcasts whose cuts reach a recording, until that is closed.
    recording: watch::Sender<HashMap<RoomNo, BroadcastId>>,
    /// Its receivers are the tasks that must finish before the server stops.
    stopping: watch::Sender<bool>,
    desks: receiving::Desks,
    preparations: preparing::Preparations,
    headers: replay::Headers,
}

impl Library {
    pub async fn open(
        settings: &Settings,
        store: &Store,
        vault: Option<Vault>,
    ) -> anyhow::Result<Self> {
        let folder = settings.data.path(VIDEOS);
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self {
            space: Space::new(settings, folder.clone(), store.video_sizes().await?),
            folder,
            reels: vault
                .map(|vault| bucket::Reels::new(vault, settings.data.path(SCRATCH).join(VIDEOS))),
            clustered: settings.cluster.is_some(),
            recording: Default::default(),
            stopping: Default::default(),
            desks: Default::default(),
            preparations: Default::default(),
            headers: Default::default(),
        })
    }

    /// Goes on with the recordings, pseudo live rooms and uploads that the last run left.
    pub fn start(app: &App) {
        keep_running("recorders", app, |app| crew::follow(app, recorder::run));
        keep_running("pseudo-live", app, |app| crew::follow(app, pseudo::run));
        keep_running("video-upkeep", app, upkeep::run);
    }

    /// Running recordings are put on disk, and go on after the next start.
    pub async fn shut_down(&self) {
        self.stopping.send_replace(true);
        self.stopping.closed().await;
    }

    fn folder_of(&self, id: VideoId) -> PathBuf {
        self.folder.join(id.to_string())
    }

    async fn read_reel<T: Send + 'static>(
        &self,
        id: VideoId,
        read: impl FnOnce(Reel) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let reel = self.open_reel(id).await?;
        on_disk(move || read(reel)).await
    }

    async fn open_reel(&self, id: VideoId) -> io::Result<Reel> {
        let folder = self.folder_of(id);
        match (on_disk(move || Reel::open(&folder)).await, &self.reels) {
            (Err(error), Some(reels)) if error.kind() == io::ErrorKind::NotFound => {
                Box::pin(reels.open(id)).await
            }
            (opened, _) => opened,
        }
    }

    /// A video that has a folder and a place in the quota, but no row yet.
    async fn new_video(
        &self,
        owner: UserNo,
        state: VideoState,
        size: u64,
    ) -> Result<StoredVideo, Trouble> {
        let id = self.space.claim(size)?;
        tokio::fs::create_dir_all(self.folder_of(id)).await.inspect_err(|_| self.space.free(id))?;
        Ok(StoredVideo {
            id,
            owner,
            state,
            recorded: None,
            name: String::new(),
            fingerprint: String::new(),
            size,
            sha256: None,
            error: None,
            bytes: size,
            duration: Default::default(),
            created_at: now(),
            changed_at: now(),
        })
    }

    async fn remove_files(&self, id: VideoId) {
        match tokio::fs::remove_dir_all(self.folder_of(id)).await {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                tracing::error!(%id, %error, "cannot remove a video's files");
            }
            _ => {}
        }
        if let Some(reels) = &self.reels
            && let Err(error) = reels.remove(id).await
        {
            tracing::error!(%id, %error, "cannot remove a video from the bucket");
        }
        self.space.free(id);
    }
}

impl Services {
    /// In a cluster, other nodes add and remove videos too.
    async fn recount_videos(&self) -> Result<(), StoreError> {
        if self.library.clustered {
            self.library.space.recount(self.store.video_sizes().await?);
        }
        Ok(())
    }

    /// Whether a room of this host's may have this video. It need not be prepared yet.
    pub async fn check_playable(&self, id: VideoId, host: UserNo) -> Result<(), ApiError> {
        match self.store.video(id).await?.filter(|video| video.owner == host) {
            None => Err(Trouble::NotFound)?,
            Some(video) if matches!(video.state, VideoState::Recording | VideoState::Failed) => {
                Err(Trouble::NotPlayable)?
            }
            Some(_) => Ok(()),
        }
    }

    /// Also ends its upload or its preparation.
    async fn remove_video(&self, id: VideoId) -> Result<(), StoreError> {
        let _desk = self.library.desks.take_over(id).await;
        self.store.remove_video(id).await?;
        self.library.preparations.cancel(id).await;
        self.library.remove_files(id).await;
        Ok(())
    }

    async fn is_in_use(&self, video: &StoredVideo) -> Result<bool, StoreError> {
        Ok(match video.state {
            VideoState::Recording => true,
            VideoState::Failed => false,
            _ => !self.store.rooms_playing(video.id, now()).await?.is_empty(),
        })
    }

    async fn remove_unused_video(self: &App, video: &StoredVideo) -> Result<(), ApiError> {
        if self.is_in_use(video).await? {
            return Err(Trouble::InUse.into());
        }
        let (app, id) = (self.clone(), video.id);
        to_the_end(async move {
            crate::school::courses::sources::release_video(&app, id).await?;
            Ok(app.remove_video(id).await?)
        })
        .await
    }
}

pub fn routes() -> OpenApiRouter<App> {
    recordings::routes()
        .merge(board::routes())
        .merge(chat::routes())
        .merge(replay::routes())
        .merge(uploads::routes())
}
