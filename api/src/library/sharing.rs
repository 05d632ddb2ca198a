//! Brings the reels that a node makes on its own disk to where all nodes can read them.

use std::io;
use std::time::Duration;

use lectern_broker::unavailable;
use lectern_media::reel::Extent;
use lectern_rooms::VideoId;
use lectern_storage::{StoreError, StoredVideo, VideoState};
use tokio::time::sleep;

use super::{Library, Trouble};
use crate::app::App;

/// About this much of a recording is only on its node's disk.
const SEND_EVERY: Duration = Duration::from_secs(4);
const FIRST_AFTER: Duration = Duration::from_millis(500);

impl Library {
    /// Nothing, unless this is a node with a bucket.
    pub(super) async fn send(&self, id: VideoId) -> Result<(), Trouble> {
        let Some(reels) = self.reels.as_ref().filter(|_| self.clustered) else { return Ok(()) };
        Ok(reels.send(id, self.folder_of(id)).await?)
    }

    /// For a finished reel, once [`Self::send`] has succeeded.
    pub(super) async fn drop_own_copy(&self, id: VideoId) {
        if let Some(reels) = self.reels.as_ref().filter(|_| self.clustered) {
            _ = tokio::fs::remove_dir_all(self.folder_of(id)).await;
            reels.forget_sent(id);
        }
    }

    pub(super) async fn has_folder(&self, id: VideoId) -> bool {
        tokio::fs::metadata(self.folder_of(id)).await.is_ok()
    }
}

/// For as long as a recording runs.
pub async fn keep_sending(app: App, id: VideoId) {
    sleep(FIRST_AFTER).await;
    loop {
        _ = app.library.send(id).await;
        sleep(SEND_EVERY).await;
    }
}

/// Finished reels that are still here: the bucket was away, this node died and another closed its
/// recording, or this was a single server.
pub async fn hand_in(app: &App) -> io::Result<()> {
    let mut folders = tokio::fs::read_dir(&app.library.folder).await?;
    while let Some(folder) = folders.next_entry().await? {
        if let Some(id) = folder.file_name().to_str().and_then(|name| name.parse().ok()) {
            _ = hand_in_one(app, id).await.map_err(unavailable);
        }
    }
    Ok(())
}

async fn hand_in_one(app: &App, id: VideoId) -> Result<(), StoreError> {
    let library = &app.library;
    let video = app.store.video(id).await?.filter(|video| video.state == VideoState::Ready);
    let in_hand =
        |(room, _)| library.recording.borrow().contains_key(&room) && !app.broker.owns(room);
    let Some(video) = video.filter(|video| !video.recorded.is_some_and(in_hand)) else {
        return Ok(());
    };
    let Ok(Extent { bytes, duration, .. }) = library.read_reel(id, |reel| Ok(reel.extent())).await
    else {
        return Ok(());
    };
    if library.send(id).await.is_ok() {
        if bytes > video.bytes {
            app.store.update_video(&StoredVideo { bytes, duration, ..video }).await?;
        }
        library.drop_own_copy(id).await;
    }
    Ok(())
}
