//! Stored files. An upload is `receive`d onto the disk and then `keep`t for a `Purpose`, under a
//! key of our own. The name that it came with is only a label.

mod avatars;
mod bucket;
mod disk;
mod form;
pub mod label;
mod links;
pub mod pictures;
mod serving;

use std::io;
use std::time::Duration;

use anyhow::Context;
use axum::http::StatusCode;
pub use bucket::bucket;
pub use disk::Disk;
pub use form::{Fields, FileForm, Form, Received, hear_out};
pub use label::with_suffix;
use lectern_broker::{Broker, Seldom, SharedLimiter, keep_running, now, sure_now};
use lectern_rooms::{Phrase, Rate, Time, UserNo};
use lectern_storage::{FILES, Objects, Place, Purpose, Store, StoredFile, Vault};
pub use links::{is_signed, sign};
pub use serving::{address, as_download, send};
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::error::ApiError;
use crate::library::room_deleted;
use crate::settings::Settings;

pub const MB: u64 = 1 << 20;
const SWEEP_EVERY: Duration = Duration::from_hours(1);
pub const SHARE_AGAIN_AFTER: Duration = Duration::from_secs(30);
/// No upload to the bucket is still under way after this long.
const ABANDONED_AFTER: Duration = Duration::from_hours(6);
/// A form may stay open overnight, and over a restart, with its files uploaded.
const UNCLAIMED_FOR: Duration = Duration::from_hours(24);
/// To rooms, by one user. A camera's whole card passes, one photo after another.
const ROOM_UPLOADS: Rate = Rate { burst: 200.0, per_second: 2.0 };

pub fn routes() -> OpenApiRouter<App> {
    serving::routes().merge(avatars::routes())
}

pub struct Files {
    pub disk: Disk,
    /// If there is a bucket.
    pub vault: Option<Vault>,
    pub room_uploads: SharedLimiter<UserNo>,
    store: Store,
    objects: Objects,
    data: crate::data_folder::DataFolder,
    avatar_changes: SharedLimiter<UserNo>,
}

impl Files {
    pub fn open(settings: &Settings, store: &Store, broker: &Broker) -> anyhow::Result<Self> {
        crate::vendor::choose_crypto();
        let bucket = settings.bucket.as_ref();
        let objects = Objects::open(&settings.data.0, bucket, broker.is_clustered());
        Ok(Self {
            disk: Disk::clear(settings),
            vault: bucket.map(Vault::open).transpose().context("cannot open the bucket")?,
            room_uploads: SharedLimiter::new("room-uploads", ROOM_UPLOADS, Some(broker)),
            store: store.clone(),
            objects: objects.context("cannot open the file store")?,
            data: settings.data.clone(),
            avatar_changes: SharedLimiter::new("avatars", avatars::CHANGES, Some(broker)),
        })
    }

    /// Deletes what crashes, outages of the bucket, deleted users and deleted rooms leave behind.
    pub fn start(app: &App) {
        // What another node began before this one started may still be under way.
        let started = if app.broker.is_clustered() { Time(0) } else { now() };
        if app.shared_vault().is_some() {
            keep_running("file-sharing", app, |app| async move {
                while app.files.share_local().await.map_err(failed).is_err() {
                    tokio::time::sleep(SHARE_AGAIN_AFTER).await;
                }
            });
        }
        keep_running("file-upkeep", app, move |app| async move {
            let mut happenings = app.broker.happenings();
            loop {
                app.broker.duty().await;
                let before: Time = started.max(now().before(ABANDONED_AFTER));
                let found = async {
                    app.store.release_homework_files().await?;
                    app.store.retire_unheld_files(sure_now().before(UNCLAIMED_FOR)).await?;
                    app.store.abandoned_files(before).await
                };
                match found.await {
                    Ok(files) => app.files.erase(files).await,
                    Err(error) => tracing::warn!(%error, "cannot look for abandoned files"),
                }
                _ = tokio::time::timeout(SWEEP_EVERY, room_deleted(&mut happenings)).await;
            }
        });
    }

    /// Brings the files of a server that has become a node to where the others can read them.
    async fn share_local(&self) -> io::Result<()> {
        let Ok(mut folder) = tokio::fs::read_dir(self.data.path(FILES)).await else {
            return Ok(());
        };
        while let Some(file) = folder.next_entry().await? {
            self.objects.share(&file.file_name().to_string_lossy()).await?;
        }
        Ok(())
    }

    /// The bucket if one is set, and else the data folder.
    pub fn preferred(&self) -> Place {
        self.objects.preferred()
    }

    /// A picture or an avatar is decoded and written anew. The file is durable when this returns.
    pub async fn keep(
        &self,
        mut received: Received,
        (purpose, place): (Purpose, Place),
        owner: UserNo,
    ) -> Result<StoredFile, ApiError> {
        let mut key = format!("{:032x}", rand::random::<u128>());
        if purpose.is_redrawn() {
            received = self.redraw(received, purpose).await?;
            key = format!("{key}.{}", received.suffix);
        }
        let (Received { path, name, suffix, bytes, .. }, owner) = (received, Some(owner));
        let file = StoredFile {
            id: 0,
            key,
            purpose,
            place,
            name,
            suffix,
            bytes,
            owner,
            created_at: now(),
        };
        let file = self.store.begin_file(file).await?;
        let spooled = Disk::within_data(&path);
        if let Err(error) = self.objects.put(place, &file.key, &spooled).await {
            self.erase(vec![file]).await;
            return Err(failed(error));
        }
        self.erase(self.store.finish_file(&file).await?).await;
        Ok(file)
    }

    pub async fn delete(&self, files: Vec<StoredFile>) -> Result<(), ApiError> {
        self.store.retire_files(&files).await?;
        self.erase(files).await;
        Ok(())
    }

    /// What cannot be erased now keeps its row, for the sweep.
    async fn erase(&self, files: Vec<StoredFile>) {
        let (mut erased, mut failing) = (Vec::new(), Vec::new());
        for StoredFile { id, place, key, .. } in files {
            if failing.contains(&place) {
                continue;
            }
            crate::backup::spare(&self.data, &key);
            match self.objects.delete(place, &key).await {
                Ok(()) => erased.push(id),
                Err(error) => {
                    tracing::warn!(%error, "cannot delete a stored file yet");
                    failing.push(place);
                }
            }
        }
        if let Err(error) = self.store.forget_files(erased).await {
            tracing::warn!(%error, "cannot forget deleted files yet");
        }
    }
}

/// A failure of the disk or the bucket, whose cause goes to the log.
pub fn failed(error: io::Error) -> ApiError {
    if error.kind() == io::ErrorKind::StorageFull {
        static LINE: Seldom = Seldom::new();
        if let Some(times) = LINE.due() {
            tracing::warn!(
                times,
                "a file was refused: the disk is full, or down to --disk-reserve"
            );
        }
        return ApiError::conflict(
            "disk_full",
            "服务器磁盘空间不足",
            "The server's disk has too little room.",
        );
    }
    tracing::error!(%error, "the file store failed");
    let phrase = Phrase::new(
        "文件存储暂时不可用，原因见服务器日志",
        "The file store cannot be used just now. The server's log has the cause.",
    );
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", phrase)
}
