//! Who is signed in, and where they are.

use axum::extract::State;
use axum::http::StatusCode;
use lectern_broker::now;
use lectern_rooms::{RoomNo, Time, UserNo};
use lectern_storage::{LoginId, Named, OnlineFilter};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Content, may};
use crate::accounts::device_name;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Admin, Ids, Listing, Query};
use crate::routes::keyword;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_online, end_online_logins))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OnlineSearch {
    /// Part of a name, mobile or student number, or a whole user number or address.
    blurry: Option<String>,
    /// Only logins that are connected to a room.
    seated: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OnlineRoom {
    room_no: RoomNo,
    name: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OnlineRow {
    /// It names the login, and signs nobody in.
    id: String,
    user_no: UserNo,
    nickname: String,
    #[schema(required)]
    account: Option<String>,
    #[schema(required)]
    address: Option<String>,
    #[schema(required)]
    device: Option<String>,
    login_time: Time,
    expires_at: Time,
    /// The login that made this call.
    current: bool,
    rooms: Vec<OnlineRoom>,
}

/// The logins in force, newest first, with the rooms that each is connected to.
#[utoipa::path(get, path = "/api/online", tag = "online", params(OnlineSearch, Listing), responses((status = 200, body = Content<OnlineRow>)))]
async fn list_online(
    State(app): State<App>,
    admin: Admin<may::ListOnline>,
    Query(search): Query<OnlineSearch>,
    listing: Listing,
) -> Result<Content<OnlineRow>, ApiError> {
    let seated = app.broker.seated_logins().await;
    let among = (search.seated == Some(true)).then(|| seated.keys().copied().collect());
    let filter = OnlineFilter { keyword: keyword(search.blurry)?, among };
    let logins = app.store.online_logins(filter, now(), listing.page()).await?;
    let rooms_of = |id| seated.get(&id).into_iter().flatten();
    let numbers = logins.rows.iter().flat_map(|login| rooms_of(login.id)).map(|no| no.0);
    let names = app.store.names(Named::Room, &Vec::from_iter(numbers)).await?;
    let room = |&room_no: &RoomNo| OnlineRoom {
        room_no,
        name: names.get(&room_no.0).cloned().unwrap_or_default(),
    };
    Ok(Content::of(logins, |login| OnlineRow {
        id: login.id.0.to_string(),
        user_no: login.user_no,
        nickname: login.nickname,
        account: login.account,
        address: login.address,
        device: login.agent.as_deref().map(device_name),
        login_time: login.created_at,
        expires_at: login.expires_at,
        current: login.id == admin.login.id,
        rooms: rooms_of(login.id).map(room).collect(),
    }))
}

/// Ends logins and closes what they have open: all of them, or none if one outranks the caller.
#[utoipa::path(delete, path = "/api/online", tag = "online", request_body = Vec<String>, responses((status = 204)))]
async fn end_online_logins(
    State(app): State<App>,
    admin: Admin<may::EndLogins>,
    Ids(ids): Ids<String>,
) -> Result<StatusCode, ApiError> {
    let mut ending = Vec::new();
    for id in ids {
        let id = id.parse().map_err(|_| {
            ApiError::bad("登录编号应为列表中的 id", "A login is named by its id in the list.")
        })?;
        // It may have ended since the list was read.
        let Some(login) = app.store.login_by_id(LoginId(id)).await? else { continue };
        let (user_no, name) = (login.actor.user_no, login.actor.nickname);
        if !admin.rights.may_manage(&app.store.rights(user_no).await?) {
            return Err(ApiError::above_own_rank(
                format!("{name} 的级别或权限高于您，不能将其强制下线"),
                format!("{name} has a rank or a permission that you lack."),
            ));
        }
        ending.push((user_no, login.id));
    }
    for (user_no, login) in ending {
        app.broker.sign_out(user_no, login).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
