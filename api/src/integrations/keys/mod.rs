//! What an API key may do: what its account may, short of getting itself another way in.

mod routes;

use axum::http::{Method, StatusCode};
use lectern_broker::{Limiter, now, unavailable};
use lectern_rooms::{Phrase, Rate};
use lectern_storage::integrations::ApiKey;
use lectern_storage::{LoginId, Store, StoreError};
pub use routes::routes;

use crate::app::App;
use crate::error::ApiError;

const USE_NOTED: Rate = Rate { burst: 1.0, per_second: 1.0 / 60.0 };

/// Each of these gives a login, a code for one or a connection, or holds what signs them.
const CLOSED: &[&str] = &[
    "/api/database/",
    "/api/keys",
    "/api/sms",
    "/auth/logout",
    "/live/api/room/mqtt/token",
    "/user/api/user/wx/",
    "/user/auth/user/",
];
/// Whose key it is.
const OPEN: &str = "/user/auth/user/ext/view";
/// These say who may do what, or put scripts on the site.
const READ_ONLY: &[&str] = &["/api/deploy", "/api/menus", "/api/roles"];

/// Keeps a busy key from costing a write for each call.
pub struct Uses(Limiter<i64>);

impl Default for Uses {
    fn default() -> Self {
        Self(Limiter::new(USE_NOTED))
    }
}

/// Asked at each call, so that a key gains nothing when its account rises or its maker falls.
async fn maker_answers_for(store: &Store, key: &ApiKey) -> Result<bool, StoreError> {
    if key.made_by == key.user_no {
        return Ok(true);
    }
    if !store.account(key.made_by).await?.is_some_and(|maker| maker.enabled) {
        return Ok(false);
    }
    let maker = store.rights(key.made_by).await?;
    Ok(routes::may_act_as_others(&maker) && maker.may_manage(&store.rights(key.user_no).await?))
}

/// The key that this live login is, if it is in force.
pub async fn admit(app: &App, login: LoginId) -> Result<Option<ApiKey>, StoreError> {
    let Some(key) = app.store.key_of(login).await? else { return Ok(None) };
    if !maker_answers_for(&app.store, &key).await? {
        return Ok(None);
    }
    if app.integrations.key_uses.0.take(key.id, now()).is_ok() {
        // Apart, so that a call that only reads does not wait for the writer.
        let (store, id) = (app.store.clone(), key.id);
        tokio::spawn(async move { store.note_key_use(id, now()).await.map_err(unavailable) });
    }
    Ok(Some(key))
}

fn not_for_keys(chinese: &'static str, english: &'static str) -> ApiError {
    ApiError::new(StatusCode::FORBIDDEN, "not_for_keys", Phrase::new(chinese, english))
}

pub fn check_call(method: &Method, path: &str) -> Result<(), ApiError> {
    let under = |prefixes: &[&str]| prefixes.iter().any(|prefix| path.starts_with(prefix));
    if under(CLOSED) && path != OPEN || under(READ_ONLY) && method != Method::GET {
        return Err(not_for_keys(
            "此接口不接受 API 密钥，请登录后操作",
            "An API key cannot make this call. It takes a person who is signed in.",
        ));
    }
    Ok(())
}

/// A key that could set the password of staff, or appoint some, could sign in as them and make keys.
pub fn check_reach<Role>(by_key: bool, roles: &[Role]) -> Result<(), ApiError> {
    if by_key && !roles.is_empty() {
        return Err(not_for_keys(
            "API 密钥不能授予角色，也不能管理拥有角色的账号",
            "An API key cannot give a role, nor manage an account that has one.",
        ));
    }
    Ok(())
}
