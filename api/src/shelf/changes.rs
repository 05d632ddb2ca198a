//! Uploading to a room, and deleting from it.

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::middleware;
use lectern_broker::now;
use lectern_rooms::{Access, Command, FileId, FileKind, Photo, Phrase, Refusal, RoomFile, RoomNo};
use lectern_storage::{Login, Page, Purpose, RoomFilter, UserType};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{LinkedFile, missing, serving};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, Body, Caller, query_value};
use crate::files::{Fields, Form, MB, Received, hear_out};
use crate::routes::{Answer, Front, InRoom, Nothing};

const LARGEST: u64 = 100 * MB;
const LARGEST_PHOTO: u64 = 20 * MB;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(add_courseware))
        .routes(routes!(add_photo))
        .layer(middleware::map_request(hear_out))
        .routes(routes!(delete_room_file))
        .routes(routes!(clear_album))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "describes the form")]
struct RoomFileForm {
    /// Send it before the file, or in the query, and a refusal comes before the file is read.
    room_no: RoomNo,
    #[schema(format = Binary)]
    file: String,
}

fn room_in(uri: &Uri, fields: &Fields) -> Option<RoomNo> {
    let field = || fields.get("room_no").or(fields.get("roomNo")).cloned();
    query_value(uri, "room_no").or_else(field)?.trim().parse().ok()
}

/// The form may name its room only after the file, and not everybody may fill the disk till then.
async fn check_teaches(app: &App, login: &Login) -> Result<(), ApiError> {
    if login.user_type == UserType::Lecturer || login.actor.site_admin {
        return Ok(());
    }
    let staffed = RoomFilter { staff: Some(login.actor.user_no), ..RoomFilter::default() };
    let rooms = app.store.rooms(staffed, Page { offset: 0, size: 1 }).await?;
    Ok((rooms.total > 0).then_some(()).ok_or(Refusal::Forbidden)?)
}

async fn check_room(
    app: &App,
    login: &Login,
    no: Option<RoomNo>,
    (kind, size): (FileKind, u64),
) -> Result<(), ApiError> {
    let Some(no) = no else { return Ok(()) };
    let open = app.broker.shelf(no, &login.actor, Access::Produce).await?;
    Ok(open.shelf.check_space(kind, size)?)
}

async fn receive(
    app: &App,
    login: &Login,
    (uri, form): (Uri, Form),
    kind: FileKind,
) -> Result<(RoomNo, Received), ApiError> {
    check_teaches(app, login).await?;
    app.files.room_uploads.take(login.actor.user_no, now()).await?;
    let limit = if kind == FileKind::Photo { LARGEST_PHOTO } else { LARGEST };
    let early = |fields: &Fields| check_room(app, login, room_in(&uri, fields), (kind, 1));
    let received = app.files.receive_after(form, "file", limit, early).await.map_err(|error| {
        if kind == FileKind::Photo || !error.is_too_large() {
            return error;
        }
        let phrase = Phrase::new("课件大小不能超过100MB！", "Courseware may have at most 100 MB.");
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", phrase).field("file")
    })?;
    let no = room_in(&uri, &received.fields).ok_or_else(|| {
        ApiError::bad("请在 room_no 字段中填写直播间号", "Give the room's number in `room_no`.")
            .field("room_no")
    })?;
    check_room(app, login, Some(no), (kind, received.bytes)).await?;
    Ok((no, received))
}

async fn shelve(
    app: &App,
    (login, site): (Login, BaseUrl),
    no: RoomNo,
    file: RoomFile,
) -> Answer<LinkedFile> {
    let command = Command::Shelve(Box::new(file.clone()));
    if let Err(refusal) = app.broker.command(no, &login.actor, command).await {
        let stored = parts(&file).collect();
        clear_out(app, stored).await;
        return Err(refusal.into());
    }
    Front::ok(LinkedFile::new(&site.http(&serving::base(app, &login, no)), file))
}

/// Adds courseware of up to 100 MB to a room.
#[utoipa::path(post, path = "/live/api/room_file/insert", tag = "shelf",
    request_body(content = RoomFileForm, content_type = "multipart/form-data"), responses((status = 200, body = Front<LinkedFile>)))]
async fn add_courseware(
    State(app): State<App>,
    Caller(login): Caller,
    site: BaseUrl,
    uri: Uri,
    form: Form,
) -> Answer<LinkedFile> {
    let (no, received) = receive(&app, &login, (uri, form), FileKind::Courseware).await?;
    let how = (Purpose::Courseware, app.files.preferred());
    let kept = app.files.keep(received, how, login.actor.user_no).await?;
    let file = RoomFile::new(kept.id, kept.name, kept.bytes, kept.created_at);
    shelve(&app, (login, site), no, file).await
}

/// Adds a PNG or JPG of up to 20 MB to a room's album, upright and without its metadata.
#[utoipa::path(post, path = "/live/api/room_photo/insert", tag = "shelf",
    request_body(content = RoomFileForm, content_type = "multipart/form-data"), responses((status = 200, body = Front<LinkedFile>)))]
async fn add_photo(
    State(app): State<App>,
    Caller(login): Caller,
    site: BaseUrl,
    uri: Uri,
    form: Form,
) -> Answer<LinkedFile> {
    let (no, received) = receive(&app, &login, (uri, form), FileKind::Photo).await?;
    let (files, owner) = (&app.files, login.actor.user_no);
    let (large, small, (width, height)) = files.develop(received).await?;
    let thumbnail = files.keep(small, (Purpose::Thumbnail, files.preferred()), owner).await?.id;
    let kept = files.keep(large, (Purpose::Photo, files.preferred()), owner).await?;
    let file = RoomFile {
        photo: Some(Photo { width, height, thumbnail }),
        ..RoomFile::new(kept.id, kept.name, kept.bytes, kept.created_at)
    };
    shelve(&app, (login, site), no, file).await
}

/// Its stored files.
fn parts(file: &RoomFile) -> impl Iterator<Item = FileId> + use<> {
    [file.file_id].into_iter().chain(file.photo.map(|photo| photo.thumbnail))
}

/// Erases those of the stored files that no room holds. After a failure, the sweep does.
async fn clear_out(app: &App, ids: Vec<FileId>) {
    if let Ok(files) = app.store.files_let_go(ids).await {
        _ = app.files.delete(files).await;
    }
}

async fn unshelve(app: &App, login: &Login, no: RoomNo, files: Vec<RoomFile>) -> Answer<Nothing> {
    let ids = files.iter().map(|file| file.file_id).collect();
    app.broker.command(no, &login.actor, Command::Unshelve(ids)).await?;
    let stored = files.iter().flat_map(parts).collect();
    clear_out(app, stored).await;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
struct RoomFileDeletion {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    #[schema(value_type = i64)]
    file_id: FileId,
}

/// Deletes courseware or a photo.
#[utoipa::path(post, path = "/live/api/room_file/delete", tag = "shelf", request_body = RoomFileDeletion, responses((status = 200, body = Front<Nothing>)))]
async fn delete_room_file(
    State(app): State<App>,
    Caller(login): Caller,
    Body(RoomFileDeletion { room_no, file_id }): Body<RoomFileDeletion>,
) -> Answer<Nothing> {
    let shelf = app.broker.shelf(room_no, &login.actor, Access::Produce).await?.shelf;
    let file = shelf.get(file_id).cloned().ok_or_else(missing)?;
    unshelve(&app, &login, room_no, vec![file]).await
}

/// Deletes all of a room's photos.
#[utoipa::path(post, path = "/live/api/room_photo/clear", tag = "shelf", request_body = InRoom, responses((status = 200, body = Front<Nothing>)))]
async fn clear_album(
    State(app): State<App>,
    Caller(login): Caller,
    Body(InRoom { room_no }): Body<InRoom>,
) -> Answer<Nothing> {
    let shelf = app.broker.shelf(room_no, &login.actor, Access::Produce).await?.shelf;
    let photos = shelf.listed(FileKind::Photo).cloned().collect();
    unshelve(&app, &login, room_no, photos).await
}
