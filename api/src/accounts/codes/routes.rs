use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use lectern_broker::now;
use lectern_storage::CodePurpose;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{INTERVAL, LASTS, Wish};
use crate::accounts::{register, rules};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, Body, Credentials, Query};
use crate::requests::to_the_end;
use crate::routes::{Answer, Front, Nothing};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(send_code))
        .routes(routes!(send_code_by_query))
        .routes(routes!(ensure_code))
}

#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
struct CodeRequest {
    mobile: String,
    /// `register`, `reset`, or `bind`, which needs a token. Unless given: `reset` if the number
    /// has an account, and otherwise `register`.
    #[param(value_type = Option<String>)]
    #[schema(value_type = Option<String>)]
    purpose: Option<CodePurpose>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CodeSent {
    /// Seconds for which the code is good.
    expires_in: u64,
    /// Seconds until the number can have another.
    resend_in: u64,
}

/// Sends a code to a mobile, or puts it in the outbox if the site has no SMS account.
#[utoipa::path(post, path = "/user/api/user/send/code", tag = "accounts", security(()), request_body = CodeRequest, responses((status = 200, body = Front<CodeSent>)))]
async fn send_code(
    State(app): State<App>,
    credentials: Credentials,
    address: Address,
    Body(CodeRequest { mobile, purpose }): Body<CodeRequest>,
) -> Answer<CodeSent> {
    let mobile = rules::mobile(&mobile)?;
    if purpose == Some(CodePurpose::Register) {
        register::ensure_open(&app).await?;
    }
    let caller = credentials.live().ok().map(|login| login.actor.user_no);
    let wish = Wish { mobile, purpose, caller, address };
    let turn = app.attempts.code_turn(address).await?;
    to_the_end(async move { (app.codes.send(wish, now()).await, turn).0 }).await?;
    Front::ok(CodeSent { expires_in: LASTS.as_secs(), resend_in: INTERVAL.as_secs() })
}

/// The same as `send/code`, with its fields in the query.
#[utoipa::path(get, path = "/user/api/user/send/syscode", tag = "accounts", security(()), params(CodeRequest), responses((status = 200, body = Front<CodeSent>)))]
async fn send_code_by_query(
    app: State<App>,
    credentials: Credentials,
    address: Address,
    Query(request): Query<CodeRequest>,
) -> Result<impl IntoResponse, ApiError> {
    Ok(([(CACHE_CONTROL, "no-store")], send_code(app, credentials, address, Body(request)).await?))
}

#[derive(Deserialize, ToSchema)]
struct CodeGuess {
    mobile: String,
    code: String,
    /// Any, unless given.
    #[schema(value_type = Option<String>)]
    purpose: Option<CodePurpose>,
}

/// Checks a code without using it up. A wrong one counts as a guess.
#[utoipa::path(post, path = "/user/api/user/ensureCode", tag = "accounts", security(()), request_body = CodeGuess, responses((status = 200, body = Front<Nothing>)))]
async fn ensure_code(
    State(app): State<App>,
    address: Address,
    Body(guess): Body<CodeGuess>,
) -> Answer<Nothing> {
    let _turn = app.attempts.code_turn(address).await?;
    app.codes.check(&rules::mobile(&guess.mobile)?, &guess.code, guess.purpose, now()).await?;
    Front::ok(Nothing {})
}
