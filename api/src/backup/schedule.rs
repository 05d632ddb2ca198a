//! Backups on a schedule. The files in their folder say what has been done, so a start is no
//! special case.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::Context;
use chrono::{SubsecRound, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::timetable::{self, Moment, Timetable};
use super::writing;
use crate::app::App;
use crate::data_folder::DataFolder;
use crate::settings::Settings;
use crate::settings::backups::Schedule;

/// For `doctor`, which is another process.
const FAILURE: &str = "backup-failure.json";
/// A timer knows nothing of a clock that is set, or of a machine that sleeps.
const LOOK_EVERY: Duration = Duration::from_secs(30);
const FIRST_RETRY: Duration = Duration::from_secs(4);
const LONGEST_RETRY: Duration = Duration::from_hours(1);

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct BackupFailure {
    pub at: chrono::DateTime<Utc>,
    /// As the server's log has it.
    pub cause: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BackupSchedule {
    folder: String,
    /// How many are kept.
    keep: usize,
    /// How many the folder holds.
    pub count: usize,
    pub latest_at: Option<chrono::DateTime<Utc>>,
    pub next_at: chrono::DateTime<Utc>,
    /// Of the last attempt. It is tried again until it succeeds.
    pub failure: Option<BackupFailure>,
}

fn timetable_of(settings: &Settings, schedule: &Schedule) -> Timetable {
    Timetable { at: schedule.at, zone: settings.time_zone }
}

/// Oldest first. A folder that cannot be read has none, and writing there will say why.
fn made_in(folder: &Path) -> Vec<Moment> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut made: Vec<_> =
        entries.filter_map(|entry| timetable::time_of(entry.file_name().to_str()?)).collect();
    made.sort();
    made
}

/// As the disks have it. It waits for them.
pub fn noted(settings: &Settings, now: Moment) -> Option<BackupSchedule> {
    let schedule = settings.backups.schedule.as_ref()?;
    let (made, failure) = (made_in(&schedule.folder), fs::read(settings.data.path(FAILURE)));
    Some(BackupSchedule {
        folder: schedule.folder.display().to_string(),
        keep: schedule.keep,
        count: made.len(),
        latest_at: made.into_iter().rfind(|at| *at <= now),
        next_at: timetable_of(settings, schedule).next(now),
        failure: failure.ok().and_then(|failure| serde_json::from_slice(&failure).ok()),
    })
}

/// With the failure from memory, since a full disk may not have taken the note.
pub async fn state(app: &App, now: Moment) -> Option<BackupSchedule> {
    // First, so that a success is never told with the folder as it was before.
    let (failure, looker) = (app.backups.failure.lock().clone(), app.clone());
    let noted = tokio::task::spawn_blocking(move || noted(&looker.settings, now)).await.ok()??;
    Some(BackupSchedule { failure, ..noted })
}

pub fn start(app: &App) {
    lectern_broker::keep_running("backups", app, keep);
}

async fn keep(app: App) {
    let Some(schedule) = &app.settings.backups.schedule else { return };
    let (timetable, mut retry) = (timetable_of(&app.settings, schedule), FIRST_RETRY);
    loop {
        app.broker.duty().await;
        let now = Utc::now();
        let failure = attend(&app, schedule, now.trunc_subsecs(0)).await.err();
        let failure = failure.map(|error| BackupFailure { at: now, cause: format!("{error:#}") });
        note(&app.settings.data, failure.as_ref());
        app.backups.failure.lock().clone_from(&failure);
        let wait = match failure {
            Some(BackupFailure { cause, .. }) => {
                let seconds = retry.as_secs();
                tracing::error!(
                    "the scheduled backup failed, and is tried again in {seconds} s: {cause}"
                );
                let wait = retry;
                retry = LONGEST_RETRY.min(retry * 4);
                wait
            }
            None => {
                retry = FIRST_RETRY;
                (timetable.next(now) - Utc::now()).to_std().unwrap_or_default().min(LOOK_EVERY)
            }
        };
        tokio::time::sleep(wait).await;
    }
}

fn note(data: &DataFolder, failure: Option<&BackupFailure>) {
    match failure.and_then(|failure| serde_json::to_string(failure).ok()) {
        Some(failure) => _ = data.write(FAILURE, &failure),
        None => _ = fs::remove_file(data.path(FAILURE)),
    }
}

/// Makes a backup if one is due, and only then deletes old ones.
async fn attend(app: &App, schedule: &Schedule, now: Moment) -> anyhow::Result<()> {
    let (settings, folder, keep) = (&app.settings, schedule.folder.clone(), schedule.keep);
    let (timetable, looked_at) = (timetable_of(settings, schedule), folder.clone());
    let is_due = move || {
        // Not its parents: if they are missing, a disk is not mounted.
        match fs::create_dir(&looked_at) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                Err(error).with_context(|| format!("cannot make {}", looked_at.display()))
            }
            _ => Ok(timetable.is_due(&made_in(&looked_at), now)),
        }
    };
    if !writing::apart(is_due).await? {
        return Ok(());
    }
    let out = folder.join(timetable::name_of(now));
    let written = writing::to_file(&settings.data, &app.store, &out, settings.disk_reserve).await?;
    tracing::info!("wrote the backup {}: {written}", out.display());
    let prune = move || {
        for old in timetable::surplus(&made_in(&folder), now, keep) {
            let old = folder.join(timetable::name_of(*old));
            if let Err(error) = fs::remove_file(&old) {
                tracing::warn!(%error, "cannot delete the old backup {}", old.display());
            }
        }
        Ok(())
    };
    writing::apart(prune).await
}
