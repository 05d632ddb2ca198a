//! Hands out a room's files. Every request asks the room, so a ban ends a link.

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use lectern_broker::{Ticket, now};
use lectern_rooms::{Access, FileId, RoomNo};
use lectern_storage::Login;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::missing;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::query_value;
use crate::files;

const PURPOSE: &str = "shelf";

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_room_file))
}

pub fn base(app: &App, login: &Login, room: RoomNo) -> String {
    format!("/shelf/{}", app.broker.signer().sign(PURPOSE, Ticket { login: login.id, room }))
}

/// A room's file, whole or by range. Courseware is saved; a photo is shown, unless `download`.
#[utoipa::path(get, path = "/shelf/{ticket}/{file_id}", tag = "shelf", security(()),
    params(("ticket" = String, Path), ("file_id" = i64, Path),
        ("thumbnail" = Option<String>, Query), ("download" = Option<String>, Query)),
    responses((status = 200, description = "The file"), (status = 206, description = "The range that was asked for")))]
async fn get_room_file(
    State(app): State<App>,
    path: Result<Path<(String, FileId)>, PathRejection>,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let Path((ticket, file_id)) = path.map_err(|_| missing())?;
    let (login, no) =
        app.broker.redeem(PURPOSE, &ticket).await?.ok_or_else(ApiError::unauthorized)?;
    let shelf =
        app.broker.part_of_shelf(no, &login.actor, Access::Read, Some(file_id)).await?.shelf;
    let file = shelf.get(file_id).ok_or_else(missing)?;
    let small = file.photo.filter(|_| query_value(&uri, "thumbnail").is_some());
    let id = small.map_or(file_id, |photo| photo.thumbnail);
    let stored = app.store.files_by_id(&[id]).await?.pop().ok_or_else(missing)?;

    let name = format!("{}-{}", now().0, files::with_suffix(&file.name, &stored.suffix));
    let mut response = files::send(&app, &request, stored).await?;
    if file.photo.is_none() || query_value(&uri, "download").is_some() {
        files::as_download(&mut response, &name);
    }
    Ok(response)
}
