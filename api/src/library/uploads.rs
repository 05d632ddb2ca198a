//! The calls that bring a lecturer's videos onto the server.

use std::time::Duration;

use axum::extract::{Request, State};
use futures_util::StreamExt;
use lectern_rooms::{Refusal, Time, UserNo, VideoId};
use lectern_storage::school::courses::LessonUse;
use lectern_storage::{Login, Paged, StoredVideo, VideoState};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Trouble, receiving};
use crate::app::App;
use crate::error::{ApiError, lang};
use crate::extract::{Body, Lecturer, Paging, query_value};
use crate::requests::to_the_end;
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};

const NAME_CHARACTERS: usize = 255;
const FINGERPRINT_BYTES: usize = 128;
/// A client that is still sending when it is refused sees only a broken connection.
const HEAR_OUT: Duration = Duration::from_secs(5);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(begin_upload))
        .routes(routes!(upload_bytes))
        .routes(routes!(list_uploads))
        .routes(routes!(delete_upload))
        .routes(routes!(video_usage))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum UploadState {
    Uploading,
    Preparing,
    Ready,
    Failed,
}

#[derive(Serialize, ToSchema)]
struct Upload {
    video_id: VideoId,
    name: String,
    size: u64,
    /// The `offset` to go on from.
    received: u64,
    state: UploadState,
    /// From 0 to 1: of the upload, and then again of the preparation.
    progress: f32,
    /// Why it failed.
    #[schema(required)]
    error: Option<String>,
    /// 0 until it is ready.
    seconds: f64,
    created_at: Time,
    /// In a list: the lessons that have it, and so keep it from being deleted.
    lessons: Vec<LessonUse>,
}

async fn describe(app: &App, video: StoredVideo) -> Upload {
    let received = app.library.received(&video).await;
    let (state, progress) = match video.state {
        VideoState::Uploading => (UploadState::Uploading, received as f32 / video.size as f32),
        VideoState::Preparing => {
            (UploadState::Preparing, app.library.preparations.progress(video.id))
        }
        VideoState::Ready | VideoState::Recording => (UploadState::Ready, 1.0),
        VideoState::Failed => (UploadState::Failed, 0.0),
    };
    Upload {
        video_id: video.id,
        name: video.name,
        size: video.size,
        received,
        state,
        progress,
        error: video.error.map(|word| Trouble::named(&word).phrase().text(lang()).to_owned()),
        seconds: video.duration.as_secs_f64(),
        created_at: video.created_at,
        lessons: Vec::new(),
    }
}

async fn own_upload(app: &App, login: &Login, id: VideoId) -> Result<StoredVideo, ApiError> {
    let own = |video: &StoredVideo| video.owner == login.actor.user_no && video.recorded.is_none();
    Ok(app.store.video(id).await?.filter(own).ok_or(Trouble::NotFound)?)
}

#[derive(Deserialize, ToSchema)]
struct UploadForm {
    /// Only a label, of up to 255 characters.
    name: String,
    /// In bytes, up to 1 GiB.
    size: u64,
    /// Up to 128 bytes by which the client knows this file again.
    #[serde(default)]
    fingerprint: String,
}

/// Begins an upload, or finds the caller's unfinished one of the same size and fingerprint.
#[utoipa::path(post, path = "/live/api/room_video/begin", tag = "library", request_body = UploadForm, responses((status = 200, body = Front<Upload>)))]
async fn begin_upload(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(UploadForm { name, size, fingerprint }): Body<UploadForm>,
) -> Answer<Upload> {
    let name = name.trim().to_owned();
    if !(1..=NAME_CHARACTERS).contains(&name.chars().count()) || name.contains(char::is_control) {
        Err(Refusal::bad_request(
            "文件名应为 1 到 255 个字，且不含控制字符",
            "The name must have 1 to 255 characters, and no control characters.",
        ))?;
    }
    if fingerprint.len() > FINGERPRINT_BYTES || fingerprint.contains('\0') {
        Err(Refusal::bad_request(
            "fingerprint 最多 128 字节，且不含空字符",
            "The fingerprint may have at most 128 bytes, and no NUL.",
        ))?;
    }
    to_the_end(async move {
        let video = receiving::begin(&app, login.actor.user_no, (name, size, fingerprint)).await?;
        Front::ok(describe(&app, video).await)
    })
    .await
}

/// Adds any number of bytes to an upload. With the last one, the file is checked and prepared.
#[utoipa::path(put, path = "/live/api/room_video/upload", tag = "library",
    params(("video_id" = String, Query), ("offset" = u64, Query, description = "The upload's `received`")),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = Front<Upload>)))]
async fn upload_bytes(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    request: Request,
) -> Answer<Upload> {
    let id = query_value(request.uri(), "video_id").and_then(|id| id.parse().ok());
    let offset = query_value(request.uri(), "offset").map_or(Some(0), |text| text.parse().ok());
    let mut body = request.into_body().into_data_stream();
    let receiver = app.clone();
    let receiving = to_the_end(async move {
        let received = async {
            let offset = offset.ok_or_else(|| {
                Refusal::bad_request("offset 应为字节数", "The offset must be a number of bytes.")
            })?;
            let video = own_upload(&receiver, &login, id.ok_or(Trouble::NotFound)?).await?;
            receiving::receive(&receiver, video.id, offset, &mut body).await
        };
        Ok((received.await, body))
    });
    let (received, mut body) = receiving.await?;
    let rest = async { while let Some(Ok(_)) = body.next().await {} };
    _ = tokio::time::timeout(HEAR_OUT, rest).await;
    Front::ok(describe(&app, received?).await)
}

/// Uploads a small file from within the server, and waits until it is prepared.
pub async fn take_whole(
    app: &App,
    owner: UserNo,
    name: &str,
    bytes: Vec<u8>,
) -> Result<VideoId, ApiError> {
    let file = (name.to_owned(), bytes.len() as u64, String::new());
    let id = receiving::begin(app, owner, file).await?.id;
    receiving::receive(app, id, 0, &mut axum::body::Body::from(bytes).into_data_stream()).await?;
    loop {
        match app.store.video(id).await?.map(|video| video.state) {
            Some(VideoState::Preparing) => tokio::time::sleep(Duration::from_millis(10)).await,
            Some(VideoState::Ready) => return Ok(id),
            _ => return Err(Trouble::NotPlayable.into()),
        }
    }
}

#[derive(Deserialize, ToSchema)]
struct UploadQuery {
    video_id: Option<VideoId>,
    #[serde(flatten)]
    paging: Paging,
}

/// The caller's uploads, newest first.
#[utoipa::path(post, path = "/live/api/room_video/list", tag = "library", request_body = UploadQuery, responses((status = 200, body = FrontList<Upload>)))]
async fn list_uploads(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(query): Body<UploadQuery>,
) -> ListAnswer<Upload> {
    let found = app.store.uploads(login.actor.user_no, query.video_id, query.paging.into()).await?;
    let ids = Vec::from_iter(found.rows.iter().map(|video| video.id));
    let uses = app.store.records().lessons_with_videos(&ids).await?;
    let mut rows = Vec::new();
    for video in found.rows {
        let lessons = uses.iter().filter(|one| one.source == video.id.0).cloned().collect();
        rows.push(Upload { lessons, ..describe(&app, video).await });
    }
    FrontList::ok(Paged { rows, total: found.total }, |row| row)
}

#[derive(Deserialize, ToSchema)]
pub struct OfVideo {
    pub video_id: VideoId,
}

/// Deletes one of the caller's uploads, or cancels it.
#[utoipa::path(post, path = "/live/api/room_video/delete", tag = "library", request_body = OfVideo, responses((status = 200, body = Front<Nothing>)))]
async fn delete_upload(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(OfVideo { video_id }): Body<OfVideo>,
) -> Answer<Nothing> {
    app.remove_unused_video(&own_upload(&app, &login, video_id).await?).await?;
    Front::ok(Nothing {})
}

#[derive(Serialize, ToSchema)]
struct VideoUsage {
    /// Bytes, of everybody's recordings and uploads.
    used: u64,
    quota: u64,
    /// How long a recording is kept. Null: for ever.
    #[schema(required)]
    recording_days: Option<u32>,
}

/// How much of the server's quota is used.
#[utoipa::path(post, path = "/live/api/room_video/usage", tag = "library", responses((status = 200, body = Front<VideoUsage>)))]
async fn video_usage(State(app): State<App>, _: Lecturer) -> Answer<VideoUsage> {
    app.recount_videos().await?;
    Front::ok(VideoUsage {
        used: app.library.space.used(),
        quota: app.settings.recording_quota,
        recording_days: app.settings.recording_days.filter(|days| *days > 0),
    })
}
