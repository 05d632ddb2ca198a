//! A course's homework: set by its lecturer, and listed for its learners.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, Phrase};
use lectern_storage::Paged;
use lectern_storage::school::Records;
use lectern_storage::school::study::{Among, HOMEWORK_HOLDER, Homework, Stage};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::hand_ins::HandedWork;
use super::{StudyRow, among, check_lesson, hold_files};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Lecturer, Moment, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::access::{self, Standing};
use crate::school::attachments::{self, Attachment};
use crate::text::Field;

const TITLE: Field = Field::new("title", "标题", "The title", 100);
const TEXT: Field = Field::new("text", "作业要求", "The task", 5_000).with_lines();
const MOST_IN_A_COURSE: u64 = 200;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_course_homework))
        .routes(routes!(save_course_homework))
        .routes(routes!(delete_course_homework))
}

pub async fn find(records: &Records<'_>, id: i64) -> Result<Homework, ApiError> {
    let missing = || ApiError::missing("这份作业不存在或已被删除", "This homework does not exist.");
    records.homework(id).await?.ok_or_else(missing)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct HomeworkQuery {
    /// Without it, all the courses that the caller studies.
    course_id: Option<i64>,
    stage: Option<Stage>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct HomeworkRow {
    #[serde(flatten)]
    homework: Homework,
    course_name: String,
    #[schema(required)]
    lesson_name: Option<String>,
    files: Vec<Attachment>,
    /// What the caller has handed in.
    #[schema(required)]
    mine: Option<HandedWork>,
    /// How many have been handed in, and how many of those wait for a mark. 0 but for its lecturer.
    handed_in: i64,
    unmarked: i64,
}

/// Homework, newest first.
#[utoipa::path(post, path = "/course/auth/homework/list", tag = "study", request_body = HomeworkQuery, responses((status = 200, body = FrontList<HomeworkRow>)))]
async fn list_course_homework(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<HomeworkQuery>,
) -> ListAnswer<HomeworkRow> {
    let (records, user_no) = (app.store.records(), login.actor.user_no);
    let (among, standing) = among(&records, &login.actor, query.course_id).await?;
    let stage = query.stage.map(|stage| (user_no, stage));
    let Paged { rows: found, total } =
        records.homework_list(among, stage, query.paging.into()).await?;
    let ids = Vec::from_iter(found.iter().map(|one| one.id));
    let places = found.iter().map(|one| (one.course_id, one.lesson_id)).collect();
    let places = records.study_places(places).await?;
    let mut mine = records.hand_ins_of(user_no, &ids).await?;
    let counted = if standing == Standing::Teacher { ids } else { Vec::new() };
    let handed_in = records.hand_in_counts(&counted, false).await?;
    let unmarked = records.hand_in_counts(&counted, true).await?;
    let mut rows = Vec::new();
    for homework in found {
        rows.push(HomeworkRow {
            course_name: places.course(homework.course_id),
            lesson_name: places.lesson(homework.lesson_id),
            files: attachments::view(&app, &records, &homework.files).await?,
            mine: match mine.remove(&homework.id) {
                Some(hand_in) => Some(HandedWork::of(&app, &homework, hand_in).await?),
                None => None,
            },
            handed_in: handed_in.get(&homework.id).copied().unwrap_or(0),
            unmarked: unmarked.get(&homework.id).copied().unwrap_or(0),
            homework,
        });
    }
    FrontList::ok(Paged { rows, total }, |row| row)
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HomeworkForm {
    /// Left out for new homework.
    pub id: Option<i64>,
    pub course_id: i64,
    pub lesson_id: Option<i64>,
    pub title: String,
    /// Markdown.
    pub text: String,
    /// Attachments' keys.
    #[serde(default)]
    pub files: Vec<String>,
    /// Work that comes later is taken, and shown as late.
    pub due_at: Option<Moment>,
}

/// Sets homework and tells the course's learners, or changes it.
#[utoipa::path(post, path = "/course/teach/homework/save", tag = "study", request_body = HomeworkForm, responses((status = 200, body = Front<StudyRow>)))]
async fn save_course_homework(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<HomeworkForm>,
) -> Answer<StudyRow> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(StudyRow { id: save(&app, &login.actor, form).await? })
}

pub async fn save(app: &App, actor: &Actor, form: HomeworkForm) -> Result<i64, ApiError> {
    let (change, now) = (app.store.change().await?, now());
    let course = access::own(&change, actor, form.course_id).await?;
    let earlier = match form.id {
        Some(id) => Some(find(&change, id).await?),
        None => None,
    };
    if earlier.as_ref().is_some_and(|earlier| earlier.course_id != course.id) {
        return Err(lectern_rooms::Refusal::Forbidden.into());
    }
    let (title, text) = (TITLE.required(&form.title)?, TEXT.required(&form.text)?);
    let due_at = form.due_at.map_or(Ok(None), |due| due.time(app.settings.time_zone));
    let due_at = due_at.map_err(|refusal| ApiError::from(refusal).field("dueAt"))?;
    if earlier.is_none() && due_at.is_some_and(|due| due <= now) {
        return Err(
            ApiError::bad("截止时间应晚于现在", "The due time must lie ahead.").field("dueAt")
        );
    }
    check_lesson(&change, course.id, form.lesson_id).await?;
    if earlier.is_none() {
        if change.homework_count(Among::Course(course.id), None).await? >= MOST_IN_A_COURSE {
            return Err(ApiError::conflict(
                "too_much_homework",
                format!("一门课程最多布置 {MOST_IN_A_COURSE} 份作业"),
                format!("A course may have {MOST_IN_A_COURSE} pieces of homework."),
            ));
        }
        let name = &course.name;
        let news = Phrase::new(
            format!("《{name}》布置了新作业：{title}"),
            format!("New homework in “{name}”: {title}"),
        );
        change
            .tell_class(course.id, news, &format!("/classOfHomework?id={}", course.id), now)
            .await?;
    }
    let homework = Homework {
        id: earlier.as_ref().map_or(0, |earlier| earlier.id),
        course_id: course.id,
        lesson_id: form.lesson_id,
        title,
        text,
        files: form.files.clone(),
        due_at,
        created_at: earlier.map_or(now, |earlier| earlier.created_at),
    };
    let id = change.save_homework(homework).await?;
    hold_files(&change, &format!("{HOMEWORK_HOLDER}{id}"), actor, &form.files).await?;
    change.commit().await?;
    Ok(id)
}

/// Deletes homework, with all that was handed in for it.
#[utoipa::path(post, path = "/course/teach/homework/delete", tag = "study", request_body = StudyRow, responses((status = 200, body = Front<Nothing>)))]
async fn delete_course_homework(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(StudyRow { id }): Body<StudyRow>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    access::own(&change, &login.actor, find(&change, id).await?.course_id).await?;
    change.delete_homework(id).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}
