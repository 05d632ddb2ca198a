//! A lecturer's public page.

use axum::extract::State;
use lectern_rooms::UserNo;
use lectern_storage::school::applications::LecturerProfile;
use lectern_storage::school::course::SellMode;
use lectern_storage::school::people::Member;
use lectern_storage::school::studios::Studio;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{SelfDescription, picture_of};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Lecturer};
use crate::routes::{Answer, Front, Nothing};
use crate::school::attachments::Attachment;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(view_lecturer)).routes(routes!(describe_lecturer))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LecturerChoice {
    pub user_no: UserNo,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct LecturerPage {
    member: Member,
    /// As a reviewer approved it.
    #[schema(required)]
    name: Option<String>,
    profile: String,
    #[schema(required)]
    picture: Option<Attachment>,
    #[schema(required)]
    studio: Option<Studio>,
    /// On the shelf and not private. The learners and scores are those of these courses.
    courses: usize,
    learners: i64,
    score_sum: i64,
    score_count: i64,
}

/// A lecturer, an admin, or one who still has courses on the shelf.
#[utoipa::path(post, path = "/user/auth/lecturer/view", tag = "studios", request_body = LecturerChoice, responses((status = 200, body = Front<LecturerPage>)))]
async fn view_lecturer(
    State(app): State<App>,
    _: Caller,
    Body(LecturerChoice { user_no }): Body<LecturerChoice>,
) -> Answer<LecturerPage> {
    let records = app.store.records();
    let mut courses = records.courses_of(user_no).await?;
    courses.retain(|course| course.is_on_shelf() && course.sell_mode != SellMode::Private);
    if courses.is_empty()
        && !records.has_lecturer_type(user_no).await?
        && !records.rights(user_no).await?.is_admin()
    {
        return Err(ApiError::missing("未找到此讲师", "There is no such lecturer."));
    }
    let LecturerProfile { name, portrait, profile } =
        records.lecturer_profile(user_no).await?.unwrap_or_default();
    Front::ok(LecturerPage {
        member: records.people(vec![user_no]).await?.member(user_no),
        name,
        profile,
        picture: picture_of(&app, &portrait).await?,
        studio: records.studio_of(user_no).await?,
        courses: courses.len(),
        learners: courses.iter().map(|course| course.learners).sum(),
        score_sum: courses.iter().map(|course| course.score_sum).sum(),
        score_count: courses.iter().map(|course| course.score_count).sum(),
    })
}

/// Changes the profile and portrait on the caller's page.
#[utoipa::path(post, path = "/course/teach/profile/save", tag = "studios", request_body = SelfDescription, responses((status = 200, body = Front<Nothing>)))]
async fn describe_lecturer(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<SelfDescription>,
) -> Answer<Nothing> {
    describe(&app, login.actor.user_no, form).await?;
    Front::ok(Nothing {})
}

pub(super) async fn describe(
    app: &App,
    user_no: UserNo,
    form: SelfDescription,
) -> Result<(), ApiError> {
    app.school.pace(user_no).await?;
    let change = app.store.change().await?;
    let (profile, portrait) =
        form.take(&change, &LecturerProfile::holder(user_no), user_no).await?;
    let name = change.lecturer_profile(user_no).await?.and_then(|kept| kept.name);
    change.save_lecturer_profile(user_no, LecturerProfile { name, portrait, profile }).await?;
    Ok(change.commit().await?)
}
