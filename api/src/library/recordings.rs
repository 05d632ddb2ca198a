//! The calls that start, stop, find and delete recordings.

use axum::extract::State;
use lectern_rooms::{Access, Command, Refusal, RoomNo, RoomView, Status, Time, UserNo, VideoId};
use lectern_storage::{Login, Page, Paged, Replay, ReplayFilter, StoredVideo, VideoState};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Trouble;
use super::replay::ReplayAddresses;
use super::uploads::OfVideo;
use crate::admin::may::{self, Permission};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing, keyword};
use crate::school::courses::sources::check_replay;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(set_recording))
        .routes(routes!(list_recordings))
        .routes(routes!(list_replays))
        .routes(routes!(view_replay))
        .routes(routes!(delete_recording))
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RecordCommand {
    Start,
    Stop,
}

#[derive(Deserialize, ToSchema)]
struct RecordForm {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    cmd: RecordCommand,
}

/// Starts or stops recording the broadcast. A stop is answered once the replay is whole.
#[utoipa::path(post, path = "/live/api/room/app/setRecordCmd", tag = "library", request_body = RecordForm, responses((status = 200, body = Front<RoomView>)))]
async fn set_recording(
    State(app): State<App>,
    Caller(login): Caller,
    Body(RecordForm { room_no: no, cmd }): Body<RecordForm>,
) -> Answer<RoomView> {
    let start = cmd == RecordCommand::Start;
    let (room, _) = app.broker.authorize(no, &login.actor, Access::Produce).await?;
    if room.status != Status::Broadcasting {
        return Err(Refusal::NotBroadcasting.into());
    }
    if start && !room.recording {
        app.recount_videos().await?;
        app.library.space.check()?;
    }
    let done = app.broker.command(no, &login.actor, Command::SetRecording(start)).await?;
    super::catch_up(&app, &done.room).await;
    Front::ok(done.room)
}

#[derive(Serialize, ToSchema)]
pub struct ReplayRow {
    video_id: VideoId,
    room_no: RoomNo,
    room_name: String,
    lecturer_user_no: UserNo,
    lecturer_name: String,
    has_password: bool,
    broadcast_id: u32,
    started_at: Time,
    seconds: f64,
    bytes: u64,
    /// It is still being recorded, and is served as far as it goes.
    running: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Recording {
    #[serde(flatten)]
    row: ReplayRow,
    #[serde(flatten)]
    addresses: ReplayAddresses,
}

impl Recording {
    fn new(app: &App, base: &BaseUrl, login: &Login, row: ReplayRow) -> Self {
        Self { addresses: ReplayAddresses::new(app, base, login, row.room_no, row.video_id), row }
    }
}

pub async fn find(
    app: &App,
    filter: ReplayFilter,
    page: Page,
) -> Result<Paged<ReplayRow>, ApiError> {
    let found = app.store.replays(filter, page).await?;
    let mut rows = Vec::new();
    for Replay { video, room_name, lecturer_name, has_password } in found.rows {
        let Some((room_no, broadcast_id)) = video.recorded else { continue };
        let running = video.state == VideoState::Recording;
        let (mut duration, mut bytes) = (video.duration, video.bytes);
        if running
            && let Ok(extent) = app.library.read_reel(video.id, |reel| Ok(reel.extent())).await
        {
            (duration, bytes) = (extent.duration, extent.bytes);
        }
        rows.push(ReplayRow {
            video_id: video.id,
            room_no,
            room_name,
            lecturer_user_no: video.owner,
            lecturer_name,
            has_password,
            broadcast_id,
            started_at: video.created_at,
            seconds: duration.as_millis() as f64 / 1000.0,
            bytes,
            running,
        });
    }
    Ok(Paged { rows, total: found.total })
}

/// A recording and its room, if the room gives the caller `access`.
pub async fn admitted(
    app: &App,
    login: &Login,
    id: VideoId,
    access: Access,
) -> Result<(StoredVideo, RoomView), ApiError> {
    let video = app.store.video(id).await?.ok_or(Trouble::NotFound)?;
    let (no, _) = video.recorded.ok_or(Trouble::NotFound)?;
    let room = match app.authorize_watching(no, login, access).await {
        Err(Refusal::RoomNotFound) => Err(Trouble::NotFound)?,
        allowed => allowed?,
    };
    if let Err(refusal) = check_replay(app, &login.actor, id).await
        && app.broker.authorize(no, &login.actor, Access::Moderate).await.is_err()
        && !may::ListRooms::is_in(&app.store.rights(login.actor.user_no).await?)
    {
        return Err(refusal);
    }
    Ok((video, room))
}

#[derive(Deserialize, ToSchema)]
struct RecordingQuery {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    /// The latest, unless given.
    broadcast_id: Option<u32>,
    /// Those of every broadcast.
    all: Option<bool>,
    #[serde(flatten)]
    paging: Paging,
}

/// A broadcast's recordings, newest first, for those admitted to the room.
#[utoipa::path(post, path = "/live/api/room_record/list", tag = "library", request_body = RecordingQuery, responses((status = 200, body = FrontList<Recording>)))]
async fn list_recordings(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(query): Body<RecordingQuery>,
) -> ListAnswer<Recording> {
    let (room, _) = app.broker.authorize(query.room_no, &login.actor, Access::Read).await?;
    let latest = room.broadcast_id.filter(|_| query.all != Some(true));
    let broadcast_id = query.broadcast_id.or(latest);
    let filter = ReplayFilter { room_no: Some(room.room_no), broadcast_id, ..Default::default() };
    let rows = find(&app, filter, query.paging.into()).await?;
    FrontList::ok(rows, |row| Recording::new(&app, &base, &login, row))
}

#[derive(Deserialize, ToSchema)]
struct ReplayQuery {
    /// Part of the room's or the lecturer's name, or a whole room number.
    keyword: Option<String>,
    /// Only those of the caller's own rooms.
    mine: Option<bool>,
    #[serde(alias = "roomNo")]
    room_no: Option<RoomNo>,
    video_id: Option<VideoId>,
    #[serde(flatten)]
    paging: Paging,
}

/// The recordings of all rooms that have not put the caller out, newest first, without addresses.
#[utoipa::path(post, path = "/live/api/room_record/history", tag = "library", request_body = ReplayQuery, responses((status = 200, body = FrontList<ReplayRow>)))]
async fn list_replays(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<ReplayQuery>,
) -> ListAnswer<ReplayRow> {
    let caller = Some(login.actor.user_no);
    let filter = ReplayFilter {
        id: query.video_id,
        room_no: query.room_no,
        broadcast_id: None,
        owner: caller.filter(|_| query.mine == Some(true)),
        keyword: keyword(query.keyword)?,
        open_to: caller,
    };
    FrontList::ok(find(&app, filter, query.paging.into()).await?, |row| row)
}

/// One recording with its addresses, for those admitted to its room.
#[utoipa::path(post, path = "/live/api/room_record/view", tag = "library", request_body = OfVideo, responses((status = 200, body = Front<Recording>)))]
async fn view_replay(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(OfVideo { video_id }): Body<OfVideo>,
) -> Answer<Recording> {
    Front::ok(view(&app, &base, &login, video_id).await?)
}

pub async fn view(
    app: &App,
    base: &BaseUrl,
    login: &Login,
    id: VideoId,
) -> Result<Recording, ApiError> {
    admitted(app, login, id, Access::Read).await?;
    let filter = ReplayFilter { id: Some(id), ..Default::default() };
    let row = find(app, filter, Page { offset: 0, size: 1 }).await?.rows.pop();
    Ok(Recording::new(app, base, login, row.ok_or(Trouble::NotFound)?))
}

/// Deletes a recording. For its room's host, and admins.
#[utoipa::path(post, path = "/live/api/room_record/delete", tag = "library", request_body = OfVideo, responses((status = 200, body = Front<Nothing>)))]
async fn delete_recording(
    State(app): State<App>,
    Caller(login): Caller,
    Body(OfVideo { video_id }): Body<OfVideo>,
) -> Answer<Nothing> {
    delete(&app, &login, video_id).await?;
    Front::ok(Nothing {})
}

pub async fn delete(app: &App, login: &Login, id: VideoId) -> Result<(), ApiError> {
    let (video, _) = admitted(app, login, id, Access::Run).await?;
    app.remove_unused_video(&video).await
}
