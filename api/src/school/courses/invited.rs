//! The learners of a private course.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, Phrase, Time, UserNo};
use lectern_storage::school::course::{SellMode, Way};
use lectern_storage::school::people::Member;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Lecturer, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::access;
use crate::text::Field;

const NAME: Field = Field::new("names", "账号", "An account's name", 64);
const MOST_AT_ONCE: usize = 100;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_invited_learners))
        .routes(routes!(invite_learners))
        .routes(routes!(remove_invited_learner))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InvitedQuery {
    course_id: i64,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InvitedLearner {
    #[serde(flatten)]
    member: Member,
    invited_at: Time,
}

/// Who has been invited to one of the caller's courses, the latest first.
#[utoipa::path(post, path = "/course/teach/invited/list", tag = "authoring", request_body = InvitedQuery, responses((status = 200, body = FrontList<InvitedLearner>)))]
async fn list_invited_learners(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(query): Body<InvitedQuery>,
) -> ListAnswer<InvitedLearner> {
    let records = app.store.records();
    let course = access::own(&records, &login.actor, query.course_id).await?;
    let found = records.invited_to(course.id, query.paging.into()).await?;
    let people = records.people(found.rows.iter().map(|(no, _)| *no).collect()).await?;
    FrontList::ok(found, |(no, invited_at)| InvitedLearner {
        member: people.member(no),
        invited_at,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CourseInvitation {
    pub course_id: i64,
    /// From 1 to 100 mobiles, user names or student numbers.
    pub names: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct LearnersInvited {
    /// Those who were learners already are not counted.
    added: u32,
}

/// Invites users to a published private course: all of them, or none.
#[utoipa::path(post, path = "/course/teach/invited/add", tag = "authoring", request_body = CourseInvitation, responses((status = 200, body = Front<LearnersInvited>)))]
async fn invite_learners(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<CourseInvitation>,
) -> Answer<LearnersInvited> {
    Front::ok(LearnersInvited { added: invite(&app, &login.actor, form).await? })
}

pub async fn invite(app: &App, actor: &Actor, form: CourseInvitation) -> Result<u32, ApiError> {
    if !(1..=MOST_AT_ONCE).contains(&form.names.len()) {
        let chinese = format!("每次可邀请 1 至 {MOST_AT_ONCE} 人");
        let english = format!("Invite from 1 to {MOST_AT_ONCE} people at a time.");
        return Err(ApiError::bad(chinese, english).field("names"));
    }
    let names = form.names.iter().map(|name| NAME.required(name));
    let names = names.collect::<Result<Vec<_>, _>>()?;
    app.school.pace(actor.user_no).await?;
    let change = app.store.change().await?;
    let course = access::own(&change, actor, form.course_id).await?;
    if course.published_at.is_none() || course.sell_mode != SellMode::Private || course.barred {
        return Err(ApiError::conflict(
            "not_invitable",
            "只能邀请学员加入已通过审核、且未被管理员下架的私密课程",
            "Learners can be invited only to a private course that is approved and not taken down.",
        ));
    }
    let (name, link) = (&course.name, format!("/classOfMine?id={}", course.id));
    let (mut added, mut unknown) = (0, Vec::new());
    for given in names {
        let Some(user_no) = change.invitee_named(&given).await? else {
            unknown.push(given);
            continue;
        };
        if user_no != course.lecturer_user_no
            && change.add_learner(course.id, user_no, Way::Invited, now()).await?
        {
            let news = Phrase::new(
                format!("您受邀加入课程“{name}”"),
                format!("You are invited to the course “{name}”."),
            );
            change.tell(user_no, news, &link, now()).await?;
            added += 1;
        }
    }
    if !unknown.is_empty() {
        let chinese = format!("未找到这些账号：{}", unknown.join("、"));
        let english = format!("There are no such accounts: {}", unknown.join(", "));
        return Err(ApiError::bad(chinese, english).field("names"));
    }
    let learners = course.learners + i64::from(added);
    if let Some(limit) = course.purchase_limit.filter(|limit| learners > i64::from(*limit)) {
        let chinese = format!("该课程最多 {limit} 名学员，名额不足");
        let english = format!("The course takes at most {limit} learners.");
        return Err(ApiError::conflict("course_full", chinese, english).field("names"));
    }
    change.commit().await?;
    Ok(added)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InvitedLearnerId {
    course_id: i64,
    user_no: UserNo,
}

/// Takes an invitation back. A learner who came by the course in another way cannot be removed.
#[utoipa::path(post, path = "/course/teach/invited/remove", tag = "authoring", request_body = InvitedLearnerId, responses((status = 200, body = Front<Nothing>)))]
async fn remove_invited_learner(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(InvitedLearnerId { course_id, user_no }): Body<InvitedLearnerId>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    access::own(&change, &login.actor, course_id).await?;
    if !change.was_invited(course_id, user_no).await? {
        return Err(ApiError::missing(
            "该用户不是受邀学员",
            "This user is not an invited learner.",
        ));
    }
    change.remove_learner(course_id, user_no).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}
