//! Learners hand work in, and the lecturer marks it or sends it back.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, Phrase};
use lectern_storage::Paged;
use lectern_storage::school::people::Member;
use lectern_storage::school::study::{HAND_IN_HOLDER, HandIn, Homework};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{StudyRow, hold_files, homework, learners_only};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Lecturer, Moment, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::access;
use crate::school::attachments::{self, Attachment};
use crate::text::Field;

const TEXT: Field = Field::new("text", "作业内容", "Your answer", 5_000).with_lines();
const COMMENT: Field = Field::new("comment", "评语", "The comment", 1_000).with_lines();
const FULL_MARKS: i32 = 100;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(hand_in_course_homework))
        .routes(routes!(list_course_hand_ins))
        .routes(routes!(mark_course_hand_in))
}

#[derive(Serialize, ToSchema)]
pub struct HandedWork {
    #[serde(flatten)]
    hand_in: HandIn,
    files: Vec<Attachment>,
    late: bool,
}

impl HandedWork {
    pub async fn of(app: &App, homework: &Homework, hand_in: HandIn) -> Result<Self, ApiError> {
        let files = attachments::view(app, &app.store.records(), &hand_in.files).await?;
        Ok(Self {
            late: homework.due_at.is_some_and(|due| hand_in.handed_at > due),
            files,
            hand_in,
        })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkForm {
    pub homework_id: i64,
    /// It may be left out if there are files.
    pub text: Option<String>,
    /// Attachments' keys.
    #[serde(default)]
    pub files: Vec<String>,
}

/// Hands work in, or replaces it for as long as it has no score.
#[utoipa::path(post, path = "/course/auth/homework/handIn", tag = "study", request_body = WorkForm, responses((status = 200, body = Front<StudyRow>)))]
async fn hand_in_course_homework(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<WorkForm>,
) -> Answer<StudyRow> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(StudyRow { id: hand_in(&app, &login.actor, form).await? })
}

pub async fn hand_in(app: &App, actor: &Actor, form: WorkForm) -> Result<i64, ApiError> {
    let (change, user_no) = (app.store.change().await?, actor.user_no);
    let Homework { id: homework_id, course_id, .. } =
        homework::find(&change, form.homework_id).await?;
    learners_only(access::may_study(&change, actor, course_id).await?.1)?;
    let text = TEXT.optional(form.text.as_deref())?.unwrap_or_default();
    if text.is_empty() && form.files.is_empty() {
        return Err(
            ApiError::bad("请填写内容或添加附件", "Write something, or add a file.").field("text")
        );
    }
    let earlier = change.hand_ins_of(user_no, &[homework_id]).await?.remove(&homework_id);
    if earlier.as_ref().is_some_and(|earlier| earlier.score.is_some()) {
        return Err(ApiError::conflict(
            "already_marked",
            "作业已批改，不能再修改",
            "This has been marked, and cannot be changed.",
        ));
    }
    let hand_in = HandIn {
        id: earlier.as_ref().map_or(0, |earlier| earlier.id),
        homework_id,
        course_id,
        user_no,
        text,
        files: form.files.clone(),
        handed_at: now(),
        score: None,
        // What it was sent back for stays in sight until it is marked again.
        comment: earlier.and_then(|earlier| earlier.comment),
        marked_at: None,
    };
    let id = change.save_hand_in(hand_in).await?;
    hold_files(&change, &format!("{HAND_IN_HOLDER}{id}"), actor, &form.files).await?;
    change.commit().await?;
    Ok(id)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct WorkQuery {
    homework_id: i64,
    /// Only what waits for a mark.
    unmarked: Option<bool>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
struct LearnerWork {
    learner: Member,
    work: HandedWork,
}

/// What has been handed in for a piece of homework, for its lecturer.
#[utoipa::path(post, path = "/course/teach/homework/handIns", tag = "study", request_body = WorkQuery, responses((status = 200, body = FrontList<LearnerWork>)))]
async fn list_course_hand_ins(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(query): Body<WorkQuery>,
) -> ListAnswer<LearnerWork> {
    let records = app.store.records();
    let homework = homework::find(&records, query.homework_id).await?;
    access::own(&records, &login.actor, homework.course_id).await?;
    let found =
        records.hand_ins(homework.id, query.unmarked == Some(true), query.paging.into()).await?;
    let people = records.people(found.rows.iter().map(|one| one.user_no).collect()).await?;
    let mut rows = Vec::new();
    for hand_in in found.rows {
        let learner = people.member(hand_in.user_no);
        rows.push(LearnerWork { learner, work: HandedWork::of(&app, &homework, hand_in).await? });
    }
    FrontList::ok(Paged { rows, total: found.total }, |row| row)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkMark {
    pub id: i64,
    /// From 0 to 100. Without one the work is sent back, and the comment says why.
    pub score: Option<i32>,
    pub comment: Option<String>,
    /// That of the work as it was read. If it has been replaced since, the mark is refused.
    pub handed_at: Option<Moment>,
}

/// Marks work or sends it back, and tells the learner.
#[utoipa::path(post, path = "/course/teach/homework/mark", tag = "study", request_body = WorkMark, responses((status = 200, body = Front<Nothing>)))]
async fn mark_course_hand_in(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<WorkMark>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    mark(&app, &login.actor, form).await?;
    Front::ok(Nothing {})
}

pub async fn mark(app: &App, actor: &Actor, form: WorkMark) -> Result<(), ApiError> {
    let (change, now) = (app.store.change().await?, now());
    let missing = || ApiError::missing("这份作答不存在", "This work does not exist.");
    let hand_in = change.hand_in(form.id).await?.ok_or_else(missing)?;
    access::own(&change, actor, hand_in.course_id).await?;
    let read = form.handed_at.map_or(Ok(None), |read| read.time(app.settings.time_zone))?;
    if read.is_some_and(|read| read != hand_in.handed_at) {
        return Err(ApiError::conflict(
            "work_replaced",
            "学员刚刚修改了作答，请重新查看后再批改",
            "The learner has just changed this. Read it again before you mark it.",
        ));
    }
    let title = homework::find(&change, hand_in.homework_id).await?.title;
    let comment = COMMENT.optional(form.comment.as_deref())?;
    let news = match form.score {
        Some(score @ 0..=FULL_MARKS) => Phrase::new(
            format!("作业“{title}”已批改：{score} 分"),
            format!("Your homework “{title}” has been marked: {score} out of {FULL_MARKS}"),
        ),
        Some(_) => Err(ApiError::bad(
            "分数应为 0 到 100 的整数",
            "A score is a whole number from 0 to 100.",
        )
        .field("score"))?,
        None if comment.is_some() => Phrase::new(
            format!("作业“{title}”被退回，请修改后重新提交"),
            format!("Your homework “{title}” was sent back to be done again"),
        ),
        None => {
            Err(ApiError::bad("退回时请写明原因", "Say why it is sent back.").field("comment"))?
        }
    };
    let link = format!("/classOfHomework?id={}", hand_in.course_id);
    change.tell(hand_in.user_no, news, &link, now).await?;
    change
        .save_hand_in(HandIn { score: form.score, comment, marked_at: Some(now), ..hand_in })
        .await?;
    Ok(change.commit().await?)
}
