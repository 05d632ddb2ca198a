//! The site's calls for organisers: lecturers, businesses and admins.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Phrase, Refusal, UserNo};
use lectern_storage::school::activities::{ActivityFilter, Participant};
use lectern_storage::{Login, UserType};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::editing::{self, ActivityForm, Editor};
use super::view::{self, ActivityCard, ActivityRef, ActivityView};
use super::{ActivityQuery, filter, list, participants};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing, keyword};
use crate::sheets::{Download, Format};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(may_organise_activities))
        .routes(routes!(list_organised_activities))
        .routes(routes!(save_own_activity))
        .routes(routes!(cancel_own_activity))
        .routes(routes!(delete_own_activity))
        .routes(routes!(list_own_participants))
        .routes(routes!(export_own_participants))
        .routes(routes!(remove_own_participant))
}

async fn may_organise(app: &App, login: &Login) -> Result<bool, ApiError> {
    Ok(login.user_type == UserType::Lecturer
        || login.actor.site_admin
        || app.store.records().is_business(login.actor.user_no).await?)
}

fn organiser(login: &Login) -> Editor {
    Editor::Organiser(login.actor.user_no)
}

/// Whether the caller may add activities.
#[utoipa::path(post, path = "/course/auth/activity/mayOrganise", tag = "activities", responses((status = 200, body = Front<bool>)))]
async fn may_organise_activities(State(app): State<App>, Caller(login): Caller) -> Answer<bool> {
    Front::ok(may_organise(&app, &login).await?)
}

/// The activities that the caller organises.
#[utoipa::path(post, path = "/course/auth/activity/organised", tag = "activities", request_body = ActivityQuery, responses((status = 200, body = FrontList<ActivityCard>)))]
async fn list_organised_activities(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<ActivityQuery>,
) -> ListAnswer<ActivityCard> {
    let organiser = Some(login.actor.user_no);
    let filter = ActivityFilter { organiser, ..filter(query.when, query.keyword)? };
    list(&app, filter, query.paging).await
}

/// Publishes an activity, or changes one of the caller's. For lecturers, businesses and admins.
#[utoipa::path(post, path = "/course/auth/activity/save", tag = "activities", request_body = ActivityForm, responses((status = 200, body = Front<ActivityView>)))]
async fn save_own_activity(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<ActivityForm>,
) -> Answer<ActivityView> {
    if !may_organise(&app, &login).await? {
        return Err(Refusal::Forbidden.into());
    }
    app.school.pace(login.actor.user_no).await?;
    let id = editing::save(&app, organiser(&login), form).await?;
    Front::ok(view::whole(&app, login.actor.user_no, id).await?)
}

/// Cancels one of the caller's activities, and tells its participants.
#[utoipa::path(post, path = "/course/auth/activity/cancel", tag = "activities", request_body = ActivityRef, responses((status = 200, body = Front<Nothing>)))]
async fn cancel_own_activity(
    State(app): State<App>,
    Caller(login): Caller,
    Body(which): Body<ActivityRef>,
) -> Answer<Nothing> {
    editing::cancel(&app, organiser(&login), which.number()?).await?;
    Front::ok(Nothing {})
}

/// Deletes one of the caller's activities that is empty, cancelled or over.
#[utoipa::path(post, path = "/course/auth/activity/delete", tag = "activities", request_body = ActivityRef, responses((status = 200, body = Front<Nothing>)))]
async fn delete_own_activity(
    State(app): State<App>,
    Caller(login): Caller,
    Body(which): Body<ActivityRef>,
) -> Answer<Nothing> {
    editing::delete(&app, organiser(&login), &[which.number()?]).await?;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
struct ParticipantQuery {
    id: i64,
    /// Part of a name or a mobile number.
    keyword: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

/// Who has signed up for one of the caller's activities.
#[utoipa::path(post, path = "/course/auth/activity/participants", tag = "activities", request_body = ParticipantQuery, responses((status = 200, body = FrontList<Participant>)))]
async fn list_own_participants(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<ParticipantQuery>,
) -> ListAnswer<Participant> {
    let records = app.store.records();
    let id = organiser(&login).find(&records, query.id).await?.id;
    let found = records.participants(id, keyword(query.keyword)?, query.paging.into()).await?;
    FrontList::ok(found, |participant| participant)
}

#[derive(Deserialize, ToSchema)]
struct ParticipantExport {
    id: i64,
    format: Option<Format>,
}

/// The same list as a spreadsheet.
#[utoipa::path(post, path = "/course/auth/activity/export", tag = "activities", request_body = ParticipantExport, responses(Download))]
async fn export_own_participants(
    State(app): State<App>,
    Caller(login): Caller,
    Body(ParticipantExport { id, format }): Body<ParticipantExport>,
) -> Result<Download, ApiError> {
    let activity = organiser(&login).find(&app.store.records(), id).await?;
    participants::export(&app, &activity, format).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ParticipantRef {
    id: i64,
    user_no: UserNo,
}

/// Frees a participant's place, and tells them.
#[utoipa::path(post, path = "/course/auth/activity/remove", tag = "activities", request_body = ParticipantRef, responses((status = 200, body = Front<Nothing>)))]
async fn remove_own_participant(
    State(app): State<App>,
    Caller(login): Caller,
    Body(ParticipantRef { id, user_no }): Body<ParticipantRef>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    let activity = organiser(&login).find(&change, id).await?;
    if change.remove_participant(activity.id, user_no).await? {
        let title = activity.title;
        let text = Phrase::new(
            format!("主办方取消了您在活动“{title}”的报名"),
            format!("The organiser of “{title}” has removed your sign-up."),
        );
        change.tell(user_no, text, &view::link(activity.id), now()).await?;
    }
    change.commit().await?;
    Front::ok(Nothing {})
}
