//! Signing up, and the list that comes of it.

use axum::extract::State;
use chrono::DateTime;
use lectern_broker::now;
use lectern_rooms::{Phrase, UserNo};
use lectern_storage::Page;
use lectern_storage::school::activities::{Activity, Participant};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::editing::MOST_PLACES;
use super::view::{self, ActivityRef, ActivityView, Phase, phase};
use crate::accounts::rules;
use crate::app::App;
use crate::error::{ApiError, lang};
use crate::extract::{Body, Caller};
use crate::routes::{Answer, Front, Nothing};
use crate::sheets::{Download, Format, Table};
use crate::text::Field;

const NAME: Field = Field::new("name", "姓名", "The name", 40);
const NOTE: Field = Field::new("note", "备注", "The note", 200);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(sign_up_for_activity)).routes(routes!(leave_activity))
}

#[derive(Deserialize, ToSchema)]
pub struct ActivitySignUp {
    pub id: i64,
    pub name: String,
    pub mobile: String,
    pub note: Option<String>,
}

fn check_open(activity: &Activity, has_place: bool) -> Result<(), ApiError> {
    let (word, chinese, english) = match phase(activity, now()) {
        Phase::Open => return Ok(()),
        Phase::Full if has_place => return Ok(()),
        Phase::Full => ("activity_full", "名额已满", "All places are taken."),
        Phase::Closed | Phase::Running => ("sign_up_closed", "报名已截止", "Sign-up has closed."),
        Phase::Ended => ("activity_over", "活动已结束", "The activity has ended."),
        Phase::Cancelled => ("activity_cancelled", "活动已取消", "The activity is cancelled."),
        Phase::Hidden => return Err(view::gone()),
    };
    Err(ApiError::conflict(word, chinese, english))
}

pub async fn sign_up(app: &App, user_no: UserNo, form: ActivitySignUp) -> Result<(), ApiError> {
    let (name, mobile) = (NAME.required(&form.name)?, rules::mobile(&form.mobile)?);
    let note = NOTE.optional(form.note.as_deref())?.unwrap_or_default();
    let change = app.store.change().await?;
    let activity = view::find(&change, form.id).await?;
    let earlier = change.participant(activity.id, user_no).await?;
    check_open(&activity, earlier.is_some())?;
    let at = earlier.map_or_else(now, |earlier| earlier.at);
    change.put_participant(activity.id, Participant { user_no, name, mobile, note, at }).await?;
    Ok(change.commit().await?)
}

/// Takes a place. Sent again, it changes the details and keeps the place.
#[utoipa::path(post, path = "/course/auth/activity/signUp", tag = "activities", request_body = ActivitySignUp, responses((status = 200, body = Front<ActivityView>)))]
async fn sign_up_for_activity(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<ActivitySignUp>,
) -> Answer<ActivityView> {
    let (user_no, id) = (login.actor.user_no, form.id);
    app.school.pace(user_no).await?;
    sign_up(&app, user_no, form).await?;
    Front::ok(view::whole(&app, user_no, id).await?)
}

/// Gives the caller's place back, at any time before the activity ends.
#[utoipa::path(post, path = "/course/auth/activity/withdraw", tag = "activities", request_body = ActivityRef, responses((status = 200, body = Front<Nothing>)))]
async fn leave_activity(
    State(app): State<App>,
    Caller(login): Caller,
    Body(which): Body<ActivityRef>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    let change = app.store.change().await?;
    let activity = view::visible(&change, login.actor.user_no, which.number()?).await?;
    if now() >= activity.ends_at {
        return Err(ApiError::conflict("activity_over", "活动已结束", "The activity has ended."));
    }
    change.remove_participant(activity.id, login.actor.user_no).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}

pub async fn export(
    app: &App,
    of: &Activity,
    format: Option<Format>,
) -> Result<Download, ApiError> {
    let say = |(chinese, english): (&'static str, &'static str)| {
        Phrase::new(chinese, english).text(lang()).to_owned()
    };
    let _turn = Table::turn(of.organiser).await?;
    let all = Page { offset: 0, size: MOST_PLACES as u64 };
    let people = app.store.records().participants(of.id, None, all).await?.rows;
    let rows = people.into_iter().map(|Participant { user_no, name, mobile, note, at }| {
        let at = DateTime::from_timestamp_millis(at.0).unwrap_or_default();
        let at = at.with_timezone(&app.settings.time_zone).format("%Y-%m-%d %H:%M:%S");
        vec![name, mobile, note, at.to_string(), user_no.to_string()]
    });
    let header = [
        ("姓名", "Name"),
        ("手机号", "Mobile"),
        ("备注", "Note"),
        ("报名时间", "Signed up"),
        ("用户编号", "User number"),
    ];
    let table = Table { header: header.map(say).into(), rows: rows.collect() };
    let name = format!("{}-{}", say(("报名名单", "participants")), of.activity_no);
    table.download(format.unwrap_or_default(), &name).await
}
