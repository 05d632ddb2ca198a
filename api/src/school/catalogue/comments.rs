//! Learners score a course, once each, and its lecturer replies.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Phrase, Time, UserNo};
use lectern_storage::school::catalogue::{Comment, CommentFilter};
use lectern_storage::school::course::Course;
use lectern_storage::school::people::Member;
use lectern_storage::school::{Change, Records};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::browse::CatalogueCourse;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Lecturer, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::access;
use crate::text::Field;

const TEXT: Field = Field::new("text", "评价", "The comment", 500).with_lines();
const REPLY: Field = Field::new("reply", "回复", "The reply", 500).with_lines();

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_course_comments))
        .routes(routes!(save_course_comment))
        .routes(routes!(delete_course_comment))
        .routes(routes!(reply_to_course_comment))
}

fn missing() -> ApiError {
    ApiError::missing("评价不存在或已被删除", "There is no such comment.")
}

pub async fn find(records: &Records<'_>, id: i64) -> Result<Comment, ApiError> {
    records.comment(id).await?.ok_or_else(missing)
}

/// Or its author could delete it and say the same again.
fn not_hidden(comment: Comment) -> Result<Comment, ApiError> {
    if comment.hidden {
        return Err(ApiError::conflict(
            "comment_hidden",
            "该评价已被管理员隐藏，不能再修改",
            "An admin has hidden this comment, and it can no longer be changed.",
        ));
    }
    Ok(comment)
}

fn link(course: &Course) -> String {
    format!("/video?id={}&tab=comments", course.id)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CourseCommentQuery {
    course_id: i64,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
struct SignedComment {
    #[serde(flatten)]
    comment: Comment,
    author: Member,
}

/// A course's comments, newest first.
#[utoipa::path(post, path = "/course/auth/comment/list", tag = "catalogue", request_body = CourseCommentQuery, responses((status = 200, body = FrontList<SignedComment>)))]
async fn list_course_comments(
    State(app): State<App>,
    Caller(login): Caller,
    Body(CourseCommentQuery { course_id, paging }): Body<CourseCommentQuery>,
) -> ListAnswer<SignedComment> {
    let records = app.store.records();
    access::may_see(&records, &login.actor, course_id).await?;
    let filter =
        CommentFilter { course_id: Some(course_id), hidden: Some(false), ..Default::default() };
    let found = records.comments(filter, paging.into()).await?;
    let people = records.people(found.rows.iter().map(|row| row.user_no).collect()).await?;
    FrontList::ok(found, |comment| SignedComment {
        author: people.member(comment.user_no),
        comment,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CourseCommentForm {
    course_id: i64,
    /// From 1 to 5.
    score: Option<i32>,
    text: Option<String>,
}

/// Score a course that one studies, or change one's comment on it.
#[utoipa::path(post, path = "/course/auth/comment/save", tag = "catalogue", request_body = CourseCommentForm, responses((status = 200, body = Front<Comment>)))]
async fn save_course_comment(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<CourseCommentForm>,
) -> Answer<Comment> {
    let unscored = || ApiError::bad("请选择 1 至 5 星", "Choose from 1 to 5 stars.").field("score");
    let score = form.score.filter(|score| (1..=5).contains(score)).ok_or_else(unscored)?;
    let text = TEXT.optional(form.text.as_deref())?.unwrap_or_default();
    app.school.pace(login.actor.user_no).await?;
    let change = app.store.change().await?;
    let (course, _) = access::may_study(&change, &login.actor, form.course_id).await?;
    let saved = comment(&change, &course, login.actor.user_no, score, text, now()).await?;
    change.commit().await?;
    Front::ok(saved)
}

pub async fn comment(
    change: &Change,
    course: &Course,
    user_no: UserNo,
    score: i32,
    text: String,
    at: Time,
) -> Result<Comment, ApiError> {
    let (course_id, name) = (course.id, &course.name);
    if user_no == course.lecturer_user_no || !change.is_learner(course_id, user_no).await? {
        let (chinese, english) = ("只有学员才能评价课程", "Only its learners may score a course.");
        return Err(ApiError::conflict("learners_only", chinese, english));
    }
    if let Some(earlier) = change.comment_by(course_id, user_no).await? {
        return Ok(change
            .save_comment(Comment { score, text, at, ..not_hidden(earlier)? })
            .await?);
    }
    let news = Phrase::new(
        format!("《{name}》收到一条 {score} 星评价"),
        format!("“{name}” has a new {score}-star comment."),
    );
    change.tell(course.lecturer_user_no, news, &link(course), at).await?;
    let (id, hidden, reply, replied_at) = Default::default();
    let new = Comment { id, course_id, user_no, score, text, hidden, at, reply, replied_at };
    Ok(change.save_comment(new).await?)
}

/// Delete one's own comment on a course.
#[utoipa::path(post, path = "/course/auth/comment/delete", tag = "catalogue", request_body = CatalogueCourse, responses((status = 200, body = Front<Nothing>)))]
async fn delete_course_comment(
    State(app): State<App>,
    Caller(login): Caller,
    Body(CatalogueCourse { course_id }): Body<CatalogueCourse>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    let change = app.store.change().await?;
    let own = change.comment_by(course_id, login.actor.user_no).await?.ok_or_else(missing)?;
    change.delete_comment(&not_hidden(own)?).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}

#[derive(Deserialize, ToSchema)]
struct CourseCommentReply {
    id: i64,
    /// An empty one takes the reply back.
    reply: String,
}

/// Reply to a comment on one's own course.
#[utoipa::path(post, path = "/course/teach/comment/reply", tag = "catalogue", request_body = CourseCommentReply, responses((status = 200, body = Front<Comment>)))]
async fn reply_to_course_comment(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<CourseCommentReply>,
) -> Answer<Comment> {
    let text = REPLY.optional(Some(&form.reply))?;
    app.school.pace(login.actor.user_no).await?;
    let change = app.store.change().await?;
    let comment = find(&change, form.id).await?;
    let course = access::own(&change, &login.actor, comment.course_id).await?;
    let saved = reply(&change, &course, not_hidden(comment)?, text).await?;
    change.commit().await?;
    Front::ok(saved)
}

pub async fn reply(
    change: &Change,
    course: &Course,
    comment: Comment,
    reply: Option<String>,
) -> Result<Comment, ApiError> {
    if comment.reply.is_none() && reply.is_some() {
        let news = Phrase::new(
            format!("讲师回复了您对《{}》的评价", course.name),
            format!("The lecturer has replied to your comment on “{}”.", course.name),
        );
        change.tell(comment.user_no, news, &link(course), now()).await?;
    }
    let replied_at = reply.is_some().then(now);
    Ok(change.save_comment(Comment { reply, replied_at, ..comment }).await?)
}
