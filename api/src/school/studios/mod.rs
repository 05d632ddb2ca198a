//! Studios, which are teams of lecturers, and each lecturer's own page.

mod lecturers;
mod seats;
mod views;

use axum::extract::State;
use lectern_rooms::{Refusal, UserNo};
use lectern_storage::school::applications::ApplicationKind;
use lectern_storage::school::studios::Studio;
use lectern_storage::school::{Change, Records};
use lecturers::LecturerChoice;
pub use seats::close;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Cast;
use super::applications::PROFILE;
use super::attachments::{self, Attachment, Kind};
use crate::admin::actions::titles::{Title, titles};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front, Nothing};

/// Where a notice about a studio leads.
const HOME: &str = "/myStudio";

pub const TITLES: &[Title] = titles! {};

pub fn routes() -> OpenApiRouter<App> {
    (views::routes().merge(lecturers::routes()))
        .routes(routes!(describe_studio))
        .routes(routes!(invite_to_studio))
        .routes(routes!(answer_studio))
        .routes(routes!(remove_from_studio))
        .routes(routes!(close_studio))
}

pub async fn demo(app: &App, cast: &Cast) -> Result<(), ApiError> {
    let profile = "【演示】教了十年机器人与人工智能，相信最好的课是让学生亲手做出一样东西。".into();
    lecturers::describe(app, cast.lecturer.user_no, SelfDescription { profile, picture: None })
        .await
}

fn not_found() -> ApiError {
    ApiError::missing("未找到此工作室", "There is no such studio.")
}

async fn owned(records: &Records<'_>, user_no: UserNo) -> Result<Studio, ApiError> {
    let studio = records.studio_of(user_no).await?.ok_or_else(not_found)?;
    Ok((studio.owner == user_no).then_some(studio).ok_or(Refusal::Forbidden)?)
}

pub async fn check_name(records: &Records<'_>, name: &str) -> Result<(), ApiError> {
    if records.studio_named(name).await?.is_some() {
        let english = "Another studio has this name.";
        return Err(ApiError::conflict("name_taken", "已有同名的工作室", english).field("name"));
    }
    Ok(())
}

async fn picture_of(app: &App, key: &Option<String>) -> Result<Option<Attachment>, ApiError> {
    Ok(attachments::view(app, &app.store.records(), key.as_slice()).await?.pop())
}

/// What a studio or a lecturer says of themselves.
#[derive(Deserialize, ToSchema)]
struct SelfDescription {
    /// Up to 1,000 characters.
    profile: String,
    /// The key of an upload of the kind `portrait`.
    picture: Option<String>,
}

impl SelfDescription {
    /// Checks it, and has `holder` hold its picture.
    async fn take(
        self,
        change: &Change,
        holder: &str,
        sender: UserNo,
    ) -> Result<(String, Option<String>), ApiError> {
        let (profile, keys) = (PROFILE.required(&self.profile)?, self.picture.as_slice());
        attachments::hold(change, holder, sender, &[Kind::Portrait], keys, "picture").await?;
        Ok((profile, self.picture))
    }
}

/// Changes the profile and logo of the studio that the caller owns.
#[utoipa::path(post, path = "/user/auth/studio/save", tag = "studios", request_body = SelfDescription, responses((status = 200, body = Front<Nothing>)))]
async fn describe_studio(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<SelfDescription>,
) -> Answer<Nothing> {
    let owner = login.actor.user_no;
    app.school.pace(owner).await?;
    let change = app.store.change().await?;
    let studio = owned(&change, owner).await?;
    let (profile, logo) = form.take(&change, &Studio::holder(owner), owner).await?;
    change.describe_studio(studio.id, profile, logo).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
struct StudioInvitation {
    /// A lecturer's mobile or user number.
    who: String,
}

/// Invites a lecturer to the studio that the caller owns.
#[utoipa::path(post, path = "/user/auth/studio/invite", tag = "studios", request_body = StudioInvitation, responses((status = 200, body = Front<Nothing>)))]
async fn invite_to_studio(
    State(app): State<App>,
    Caller(login): Caller,
    Body(StudioInvitation { who }): Body<StudioInvitation>,
) -> Answer<Nothing> {
    seats::invite(&app, login.actor.user_no, &who).await?;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
struct StudioAnswer {
    /// The studio's.
    id: i64,
    accept: bool,
}

/// Accepts or declines an invitation.
#[utoipa::path(post, path = "/user/auth/studio/answer", tag = "studios", request_body = StudioAnswer, responses((status = 200, body = Front<Nothing>)))]
async fn answer_studio(
    State(app): State<App>,
    Caller(login): Caller,
    Body(StudioAnswer { id, accept }): Body<StudioAnswer>,
) -> Answer<Nothing> {
    seats::answer(&app, login.actor.user_no, id, accept).await?;
    Front::ok(Nothing {})
}

/// The owner removes a member or takes back an invitation. A member names themself to leave.
#[utoipa::path(post, path = "/user/auth/studio/remove", tag = "studios", request_body = LecturerChoice, responses((status = 200, body = Front<Nothing>)))]
async fn remove_from_studio(
    State(app): State<App>,
    Caller(login): Caller,
    Body(LecturerChoice { user_no }): Body<LecturerChoice>,
) -> Answer<Nothing> {
    seats::remove(&app, login.actor.user_no, user_no).await?;
    Front::ok(Nothing {})
}

/// Closes the studio that the caller owns, and deletes its application.
#[utoipa::path(post, path = "/user/auth/studio/close", tag = "studios", responses((status = 200, body = Front<Nothing>)))]
async fn close_studio(State(app): State<App>, Caller(login): Caller) -> Answer<Nothing> {
    let change = app.store.change().await?;
    let studio = owned(&change, login.actor.user_no).await?;
    close(&change, &studio).await?;
    if let Some(application) = change.application_of(studio.owner, ApplicationKind::Studio).await? {
        change.delete_application(&application).await?;
    }
    change.commit().await?;
    Front::ok(Nothing {})
}
