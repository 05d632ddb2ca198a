//! Whether a room lets the caller in.

use axum::extract::State;
use lectern_rooms::{Access, Role, RoomNo, RoomView};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::InRoom;
use crate::app::App;
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front, Nothing};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(enter_room))
        .routes(routes!(ask_admission))
        .routes(routes!(check_room_password))
}

#[derive(Serialize, ToSchema)]
struct Entry {
    room: RoomView,
    role: Role,
}

/// Asks the gate without joining.
#[utoipa::path(post, path = "/live/api/room/enter", tag = "rooms", request_body = InRoom, responses((status = 200, body = Front<Entry>)))]
async fn enter_room(
    State(app): State<App>,
    Caller(login): Caller,
    Body(room): Body<InRoom>,
) -> Answer<Entry> {
    let (room, role) = app.broker.authorize(room.room_no, &login.actor, Access::Enter).await?;
    Front::ok(Entry { room, role })
}

/// Whether the caller may read what the class left behind, and in which role. The gate does not bind it.
#[utoipa::path(post, path = "/live/api/room/admission", tag = "rooms", request_body = InRoom, responses((status = 200, body = Front<Entry>)))]
async fn ask_admission(
    State(app): State<App>,
    Caller(login): Caller,
    Body(room): Body<InRoom>,
) -> Answer<Entry> {
    let (room, role) = app.broker.authorize(room.room_no, &login.actor, Access::Read).await?;
    Front::ok(Entry { room, role })
}

#[derive(Deserialize, ToSchema)]
struct RoomPassword {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    password: String,
}

/// Admits the caller until the password is changed.
#[utoipa::path(post, path = "/live/api/room/checkPwd", tag = "rooms", request_body = RoomPassword, responses((status = 200, body = Front<Nothing>)))]
async fn check_room_password(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<RoomPassword>,
) -> Answer<Nothing> {
    app.broker.check_password(form.room_no, &login.actor, form.password).await?;
    Front::ok(Nothing {})
}
