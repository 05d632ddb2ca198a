//! Removes the videos and folders that nobody will come back for.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use lectern_broker::{Happening, sure_now, unavailable};
use lectern_media::reel::on_disk;
use lectern_rooms::Time;
use lectern_storage::StoreError;
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::{sleep, timeout};

use super::crew::RETRY_AFTER;
use super::{preparing, sharing};
use crate::app::App;
use crate::school::courses::sources::release_video;

const EVERY: Duration = Duration::from_mins(10);
/// What waits on a node for the bucket can be read on no other.
const EVERY_IN_A_CLUSTER: Duration = Duration::from_secs(30);
const DAY: Duration = Duration::from_hours(24);
const UNFINISHED_KEPT: Duration = DAY.saturating_mul(7);
/// A start on the wrong database, or on an old backup, must not cost the recordings at once.
const ORPHANS_KEPT: Duration = DAY.saturating_mul(7);
const ORPHAN_MARK: &str = "orphan";

pub async fn run(app: App) {
    let mut happenings = app.broker.happenings();
    while preparing::resume(&app).await.map_err(unavailable).is_err() {
        sleep(RETRY_AFTER).await;
    }
    loop {
        let now = sure_now();
        if app.broker.is_on_duty() {
            _ = remove_stale(&app, now).await.map_err(unavailable);
        }
        if app.library.clustered {
            _ = app.recount_videos().await.map_err(unavailable);
            _ = sharing::hand_in(&app).await.map_err(super::Trouble::from);
        }
        if let Some(reels) = &app.library.reels {
            reels.tidy().await;
        }
        let (sweeper, now) = (app.clone(), SystemTime::UNIX_EPOCH + now.since(Time(0)));
        if let Err(error) = on_disk(move || remove_orphans(&sweeper, now)).await {
            tracing::error!(%error, "cannot tidy the videos folder");
        }
        let every = if app.library.clustered { EVERY_IN_A_CLUSTER } else { EVERY };
        _ = timeout(every, room_deleted(&mut happenings)).await;
    }
}

pub async fn room_deleted(happenings: &mut Receiver<Happening>) {
    while !matches!(
        happenings.recv().await,
        Ok(Happening::RoomDeleted { .. }) | Err(RecvError::Lagged(_))
    ) {}
}

async fn remove_stale(app: &App, now: Time) -> Result<(), StoreError> {
    let days = app.settings.recording_days.filter(|days| *days > 0);
    let recorded_before = days.map(|days| now.before(DAY * days));
    for video in app.store.stale_videos(recorded_before, now.before(UNFINISHED_KEPT)).await? {
        let played = video.recorded.is_some() && app.is_in_use(&video).await?;
        if !played && release_video(app, video.id).await.is_ok() {
            app.remove_video(video.id).await?;
        }
    }
    Ok(())
}

fn remove_orphans(app: &App, now: SystemTime) -> io::Result<()> {
    for entry in fs::read_dir(&app.library.folder)? {
        let entry = entry?;
        let Some(id) = entry.file_name().to_str().and_then(|name| name.parse().ok()) else {
            continue;
        };
        if app.library.space.knows(id) {
            _ = fs::remove_file(entry.path().join(ORPHAN_MARK));
        } else if let Err(error) = age_orphan(&entry.path(), now) {
            tracing::warn!(%id, %error, "cannot remove a folder that belongs to no video");
        }
    }
    Ok(())
}

fn age_orphan(folder: &Path, now: SystemTime) -> io::Result<()> {
    let mark = folder.join(ORPHAN_MARK);
    match fs::metadata(&mark) {
        Ok(marked) if marked.modified()? + ORPHANS_KEPT <= now => fs::remove_dir_all(folder),
        Ok(_) => Ok(()),
        Err(_) => {
            tracing::warn!(folder = %folder.display(), "no video has this folder; it goes in 7 days");
            fs::write(mark, "")
        }
    }
}
