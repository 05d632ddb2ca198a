//! An uploaded backup. It is unpacked and checked at once, but takes the place of the data only at
//! a start, and only if an admin has confirmed it by then.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use axum::http::StatusCode;
use chrono::{DateTime, Utc};
use lectern_rooms::Phrase;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::archive::{Flaw, MARK};
use super::loading::{self, Target};
use super::restore;
use crate::app::App;
use crate::data_folder::{DataFolder, STAGED, sync_folder};
use crate::error::ApiError;
use crate::files::{Received, failed};
use crate::settings::Settings;

const ABOUT: &str = "about.json";
const DATA: &str = "data";

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StagedRestore {
    /// A confirmation names it, so that it cannot fall on a later upload.
    pub id: String,
    name: String,
    size: u64,
    /// When the backup was made, if it says.
    made_at: Option<DateTime<Utc>>,
    uploaded_at: DateTime<Utc>,
    users: u64,
    rooms: u64,
    /// Whether the next start restores it.
    confirmed: bool,
}

pub fn current(data: &DataFolder) -> Option<StagedRestore> {
    let folder = data.path(STAGED);
    let about = fs::read(folder.join(ABOUT)).ok().filter(|_| folder.join(DATA).is_dir())?;
    serde_json::from_slice(&about).ok()
}

fn note(data: &DataFolder, staged: &StagedRestore) -> anyhow::Result<()> {
    data.write(&format!("{STAGED}/{ABOUT}"), &serde_json::to_string(staged)?)?;
    Ok(sync_folder(&data.path(STAGED))?)
}

fn refusal(chinese: &str, english: &str) -> ApiError {
    let phrase = Phrase::new(
        format!("无法恢复此文件：{chinese}。现有数据未受影响"),
        format!("This file cannot be restored: {english}. Nothing has changed."),
    );
    ApiError::new(StatusCode::BAD_REQUEST, "bad_backup", phrase).field("file")
}

fn explain(error: anyhow::Error) -> ApiError {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    match (kind, error.downcast_ref::<Flaw>()) {
        (Some(kind @ io::ErrorKind::StorageFull), _) => failed(kind.into()),
        (_, Some(Flaw(chinese, english))) => refusal(chinese, english),
        _ => failed(io::Error::other(format!("{error:#}"))),
    }
}

/// Asked before the upload, which may be long.
pub fn check_possible(settings: &Settings) -> Result<(), ApiError> {
    if settings.cluster.is_some() {
        return Err(ApiError::conflict(
            "clustered",
            "集群须先停止所有节点，再用 lectern restore 恢复",
            "To restore a cluster, stop all its nodes and use `lectern restore`.",
        ));
    }
    let url = settings.database_url.as_deref();
    if url.is_some() && loading::postgres(url).is_none() {
        return Err(ApiError::conflict(
            "database_elsewhere",
            "SQLite 数据库不在数据目录中（--database-url），请用 lectern restore 恢复",
            "The SQLite database is outside the data folder (--database-url). Use `lectern restore`.",
        ));
    }
    if current(&settings.data).is_some() {
        return Err(ApiError::conflict(
            "restore_staged",
            "已有一份待恢复的备份，请先撤回",
            "A backup is staged already. Withdraw it first.",
        ));
    }
    Ok(())
}

pub async fn stage(app: &App, received: Received) -> Result<StagedRestore, ApiError> {
    let mut start = [0; MARK.len()];
    _ = File::open(&received.path).and_then(|mut file| file.read(&mut start));
    if received.suffix == "sql" && start != MARK.as_bytes() {
        return Err(refusal(
            "服务器从不执行上传的 SQL，请上传 Lectern 生成的备份",
            "uploaded SQL is never run; send a backup that Lectern made",
        ));
    }
    let app = app.clone();
    // On a task of its own, so that no folder is dropped while it is being filled.
    let staged = tokio::spawn(async move {
        let _alone = app.backups.staging.lock().await;
        check_possible(&app.settings)?;
        app.files.disk.check(received.bytes).map_err(failed)?;
        verify(&app, received).await.map_err(explain)
    });
    staged.await.map_err(|error| failed(error.into()))?
}

async fn verify(app: &App, received: Received) -> anyhow::Result<StagedRestore> {
    let (data, scratch) = (&app.settings.data, app.files.disk.folder()?);
    let (backup, unpacked) = (File::open(&received.path)?, scratch.path().join(DATA));
    let restore::Verified { made_at, users, rooms } = restore::verify(backup, &unpacked).await?;
    let staged = StagedRestore {
        id: format!("{:016x}", rand::random::<u64>()),
        name: received.name,
        size: received.bytes,
        made_at,
        uploaded_at: Utc::now(),
        users,
        rooms,
        confirmed: false,
    };
    _ = tokio::fs::remove_dir_all(data.path(STAGED)).await;
    note(data, &staged)?;
    fs::rename(unpacked, data.path(STAGED).join(DATA))?;
    sync_folder(&data.path(STAGED))?;
    sync_folder(&data.0)?;
    Ok(staged)
}

fn nothing_staged() -> ApiError {
    ApiError::missing(
        "没有这份待恢复的备份，请刷新页面",
        "No such backup is staged. Reload the page.",
    )
}

pub async fn confirm(app: &App, id: &str) -> Result<(), ApiError> {
    let (_alone, data) = (app.backups.staging.lock().await, &app.settings.data);
    let staged = current(data).filter(|staged| staged.id == id).ok_or_else(nothing_staged)?;
    note(data, &StagedRestore { confirmed: true, ..staged }).map_err(explain)
}

pub async fn withdraw(app: &App) -> Result<(), ApiError> {
    let (_alone, data) = (app.backups.staging.lock().await, &app.settings.data);
    current(data).ok_or_else(nothing_staged)?;
    // In one step, so that a crash leaves no confirmed half of it.
    let scratch = app.files.disk.folder().map_err(failed)?;
    let moved = fs::rename(data.path(STAGED), scratch.path().join(STAGED));
    moved.and_then(|()| sync_folder(&data.0)).map_err(failed)?;
    _ = tokio::task::spawn_blocking(|| drop(scratch)).await;
    Ok(())
}

/// As [`apply`], on PostgreSQL. A backup that the database refuses must not keep the school closed.
pub(super) async fn load(data: &DataFolder, url: Option<&str>) -> anyhow::Result<()> {
    let confirmed = current(data).filter(|staged| staged.confirmed);
    let Some((staged, url)) = confirmed.zip(loading::postgres(url)) else { return Ok(()) };
    let (target, name) = (Target::open(data, url).await?, staged.name.clone());
    match target.load(data, &format!("{STAGED}/{DATA}")).await {
        Ok(replaced) => announce(&name, replaced),
        Err(error) if loading::is_under_way(data) => {
            return Err(error.context(format!("restoring {name} was interrupted; start again")));
        }
        Err(error) => {
            tracing::error!("{name} was not restored, and nothing has changed: {error:#}");
            note(data, &StagedRestore { confirmed: false, ..staged })?;
        }
    }
    target.close().await
}

fn announce(name: &str, replaced: Option<PathBuf>) {
    let replaced = replaced.unwrap_or_default();
    tracing::warn!("restored {name}; the earlier data is in {}", replaced.display());
}

/// At the start, under the folder's lock and before anything is opened.
pub fn apply(Settings { data, database_url, .. }: &Settings) -> anyhow::Result<()> {
    match current(data) {
        Some(StagedRestore { confirmed: false, .. }) => {}
        Some(_) if database_url.is_some() => {
            tracing::warn!("the staged backup is not restored while --database-url is given");
        }
        Some(StagedRestore { name, .. }) => {
            announce(&name, restore::put_in_place(data, &data.path(STAGED).join(DATA))?);
        }
        None => _ = fs::remove_dir_all(data.path(STAGED)),
    }
    Ok(())
}
