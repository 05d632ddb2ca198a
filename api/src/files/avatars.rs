use axum::extract::State;
use axum::{Json, middleware};
use lectern_broker::now;
use lectern_rooms::Rate;
use lectern_storage::Purpose;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{Form, MB, hear_out};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::Caller;

const LARGEST: u64 = 2 * MB;
/// Refused ones count too, since they cost as much.
pub const CHANGES: Rate = Rate { burst: 20.0, per_second: 1.0 / 60.0 };

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(update_avatar)).layer(middleware::map_request(hear_out))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "describes the form")]
struct AvatarForm {
    /// PNG or JPG, up to 2 MB. Its middle square is kept.
    #[schema(format = Binary)]
    avatar: String,
}

#[derive(Serialize, ToSchema)]
struct NewAvatar {
    /// Served at `/avatar/{name}`.
    avatar: String,
}

/// Replaces the caller's avatar.
#[utoipa::path(post, path = "/api/users/updateAvatar", tag = "files",
    request_body(content = AvatarForm, content_type = "multipart/form-data"),
    responses((status = 200, body = NewAvatar)))]
async fn update_avatar(
    State(app): State<App>,
    Caller(login): Caller,
    form: Form,
) -> Result<Json<NewAvatar>, ApiError> {
    let (files, user_no) = (&app.files, login.actor.user_no);
    files.avatar_changes.take(user_no, now()).await?;
    let received = files.receive(form, "avatar", LARGEST).await?;
    let file = files.keep(received, (Purpose::Avatar, files.preferred()), user_no).await?;
    Ok(Json(NewAvatar { avatar: file.key }))
}
