//! What a new password may be, and how its owner sets one. Signing in has no rule of length.

use std::ops::RangeInclusive;

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::UserNo;
use lectern_storage::CodePurpose;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{codes, rules};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, Body, Caller};
use crate::requests::to_the_end;
use crate::routes::{Answer, Front, Nothing};
use crate::sign_in::Guessed;

pub const AT_REGISTRATION: RangeInclusive<usize> = 6..=12;
const OTHERWISE: RangeInclusive<usize> = 7..=29;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(reset_own_password)).routes(routes!(change_own_password))
}

/// For a password that is set by anything but registration.
pub fn check_new(password: &str) -> Result<(), ApiError> {
    check(password, OTHERWISE)
}

pub fn check(password: &str, lengths: RangeInclusive<usize>) -> Result<(), ApiError> {
    let blank = |one: char| one.is_whitespace() || one.is_control();
    if lengths.contains(&password.chars().count()) && !password.contains(blank) {
        return Ok(());
    }
    let (least, most) = lengths.into_inner();
    let refusal = ApiError::bad(
        format!("密码应为 {least}-{most} 位，区分大小写，不能包含空格"),
        format!("A password has {least} to {most} characters, and no spaces."),
    );
    Err(refusal.field("password"))
}

pub fn check_repeated(password: &str, repeated: &str) -> Result<(), ApiError> {
    let differ = || ApiError::bad("两次输入的密码不一致", "The two passwords differ.");
    (password == repeated).then_some(()).ok_or_else(|| differ().field("repassword"))
}

fn wrong(field: &'static str) -> ApiError {
    ApiError::conflict("wrong_password", "当前密码不正确", "This is not your current password.")
        .field(field)
}

/// Has somebody who is signed in show their password. Gives its hash, unless the account has none.
pub async fn confirm(
    app: &App,
    user_no: UserNo,
    password: String,
    address: Address,
    field: &'static str,
) -> Result<Option<String>, ApiError> {
    let account = app.store.account(user_no).await?.ok_or_else(ApiError::unauthorized)?;
    if account.password_hash.is_none() {
        return Ok(None);
    }
    let proven =
        app.try_password(Guessed::Account(user_no), Some(account), password, address).await?;
    Ok(proven.ok_or_else(|| wrong(field))?.password_hash)
}

#[derive(Deserialize, ToSchema)]
struct PasswordResetByCode {
    mobile: String,
    code: String,
    /// 7 to 29 characters, with no spaces.
    password: String,
    repassword: String,
}

/// Sets a forgotten password by a code, and ends every login of the account.
#[utoipa::path(post, path = "/user/api/user/password/reset", tag = "accounts", security(()), request_body = PasswordResetByCode, responses((status = 200, body = Front<Nothing>)))]
async fn reset_own_password(
    State(app): State<App>,
    address: Address,
    Body(form): Body<PasswordResetByCode>,
) -> Answer<Nothing> {
    let mobile = rules::mobile(&form.mobile)?;
    check_new(&form.password)?;
    check_repeated(&form.password, &form.repassword)?;
    let turn = app.attempts.code_turn(address).await?;
    let code = app.codes.check(&mobile, &form.code, Some(CodePurpose::Reset), now()).await?;
    drop(turn);
    let user_no = code.code.user_no.ok_or_else(|| {
        ApiError::conflict("mobile_unknown", "该手机号尚未注册", "This number has no account.")
            .field("mobile")
    })?;
    let hash = app.hash_in_turn(form.password, address).await?;
    let reset = async move {
        if !app.store.reset_by_code(code.id, user_no, &mobile, &hash).await? {
            return Err(codes::spent());
        }
        Ok(app.broker.end_logins(user_no, None).await?)
    };
    to_the_end(reset).await?;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OwnPasswordChange {
    old_password: String,
    /// 7 to 29 characters, with no spaces.
    password: String,
    repassword: String,
}

/// Changes the caller's password, and ends their other logins.
#[utoipa::path(post, path = "/user/auth/user/password/change", tag = "accounts", request_body = OwnPasswordChange, responses((status = 200, body = Front<Nothing>)))]
async fn change_own_password(
    State(app): State<App>,
    Caller(login): Caller,
    address: Address,
    Body(form): Body<OwnPasswordChange>,
) -> Answer<Nothing> {
    check_new(&form.password)?;
    check_repeated(&form.password, &form.repassword)?;
    let user_no = login.actor.user_no;
    let old = confirm(&app, user_no, form.old_password, address, "oldPassword").await?;
    let old = old.ok_or_else(|| {
        let english = "This account has no password yet. Set one by a code, or ask an admin.";
        ApiError::conflict("no_password", "此账号还没有密码，请用验证码重置或联系管理员", english)
    })?;
    let new = app.hash_in_turn(form.password, address).await?;
    let change = async move {
        if !app.store.replace_password(user_no, &old, &new).await? {
            return Err(wrong("oldPassword"));
        }
        Ok(app.broker.end_logins(user_no, Some(login.id)).await?)
    };
    to_the_end(change).await?;
    Front::ok(Nothing {})
}
