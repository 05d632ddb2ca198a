//! Learners ask, and the lecturer answers where the whole class can read it.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, Phrase};
use lectern_storage::Page;
use lectern_storage::school::Records;
use lectern_storage::school::people::Member;
use lectern_storage::school::study::{Among, CourseQuestion, QuestionFilter};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{StudyRow, among, check_lesson, learners_only};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Lecturer, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing, keyword};
use crate::school::access;
use crate::text::Field;

const TEXT: Field = Field::new("text", "问题", "The question", 1_000).with_lines();
const ANSWER: Field = Field::new("answer", "回答", "The answer", 5_000).with_lines();
/// Of one learner's in one course.
const MOST_UNANSWERED: u64 = 20;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_course_questions))
        .routes(routes!(ask_course_question))
        .routes(routes!(answer_course_question))
        .routes(routes!(delete_course_question))
}

async fn find(records: &Records<'_>, id: i64) -> Result<CourseQuestion, ApiError> {
    let missing = || ApiError::missing("这个问题不存在或已被删除", "This question does not exist.");
    records.course_question(id).await?.ok_or_else(missing)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CourseQuestionQuery {
    /// Without it, all the courses that the caller studies.
    course_id: Option<i64>,
    lesson_id: Option<i64>,
    mine: Option<bool>,
    unanswered: Option<bool>,
    /// Part of a question or of its answer.
    keyword: Option<String>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CourseQuestionRow {
    #[serde(flatten)]
    question: CourseQuestion,
    asker: Member,
    course_name: String,
    #[schema(required)]
    lesson_name: Option<String>,
}

/// Questions with their answers, newest first.
#[utoipa::path(post, path = "/course/auth/question/list", tag = "study", request_body = CourseQuestionQuery, responses((status = 200, body = FrontList<CourseQuestionRow>)))]
async fn list_course_questions(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<CourseQuestionQuery>,
) -> ListAnswer<CourseQuestionRow> {
    let records = app.store.records();
    let (among, _) = among(&records, &login.actor, query.course_id).await?;
    let filter = QuestionFilter {
        lesson_id: query.lesson_id,
        asker: (query.mine == Some(true)).then_some(login.actor.user_no),
        unanswered: query.unanswered == Some(true),
        keyword: keyword(query.keyword)?,
    };
    let found = records.course_questions(among, filter, query.paging.into()).await?;
    let people = records.people(found.rows.iter().map(|one| one.user_no).collect()).await?;
    let places = found.rows.iter().map(|one| (one.course_id, one.lesson_id)).collect();
    let places = records.study_places(places).await?;
    FrontList::ok(found, |question| CourseQuestionRow {
        asker: people.member(question.user_no),
        course_name: places.course(question.course_id),
        lesson_name: places.lesson(question.lesson_id),
        question,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CourseQuestionForm {
    pub course_id: i64,
    pub lesson_id: Option<i64>,
    pub text: String,
}

/// Asks the lecturer, who is told. For the course's learners.
#[utoipa::path(post, path = "/course/auth/question/ask", tag = "study", request_body = CourseQuestionForm, responses((status = 200, body = Front<StudyRow>)))]
async fn ask_course_question(
    State(app): State<App>,
    Caller(login): Caller,
    Body(form): Body<CourseQuestionForm>,
) -> Answer<StudyRow> {
    app.school.pace(login.actor.user_no).await?;
    Front::ok(StudyRow { id: ask(&app, &login.actor, form).await? })
}

pub async fn ask(app: &App, actor: &Actor, form: CourseQuestionForm) -> Result<i64, ApiError> {
    let CourseQuestionForm { course_id, lesson_id, text } = form;
    let (change, user_no, now) = (app.store.change().await?, actor.user_no, now());
    let (course, standing) = access::may_study(&change, actor, course_id).await?;
    learners_only(standing)?;
    let text = TEXT.required(&text)?;
    check_lesson(&change, course_id, lesson_id).await?;
    let waiting = QuestionFilter { asker: Some(user_no), unanswered: true, ..Default::default() };
    let no_rows = Page { offset: 0, size: 0 };
    if change.course_questions(Among::Course(course_id), waiting, no_rows).await?.total
        >= MOST_UNANSWERED
    {
        return Err(ApiError::conflict(
            "too_many_questions",
            format!("您已有 {MOST_UNANSWERED} 个问题在等待回答，请先等一等"),
            format!("{MOST_UNANSWERED} of your questions are still waiting for an answer."),
        ));
    }
    let name = course.name;
    let news =
        Phrase::new(format!("《{name}》有一个新问题"), format!("A new question in “{name}”"));
    let link = format!("/classRoom?id={course_id}&tab=questions");
    change.tell(course.lecturer_user_no, news, &link, now).await?;
    let (asked_at, answer, answered_at) = (now, None, None);
    let question = CourseQuestion {
        id: 0,
        course_id,
        lesson_id,
        user_no,
        text,
        asked_at,
        answer,
        answered_at,
    };
    let id = change.save_course_question(question).await?;
    change.commit().await?;
    Ok(id)
}

#[derive(Deserialize, ToSchema)]
pub struct CourseAnswerForm {
    pub id: i64,
    /// Markdown.
    pub answer: String,
}

/// Answers a question and tells whoever asked it, or changes the answer.
#[utoipa::path(post, path = "/course/teach/question/answer", tag = "study", request_body = CourseAnswerForm, responses((status = 200, body = Front<Nothing>)))]
async fn answer_course_question(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    Body(form): Body<CourseAnswerForm>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    answer(&app, &login.actor, form).await?;
    Front::ok(Nothing {})
}

pub async fn answer(app: &App, actor: &Actor, form: CourseAnswerForm) -> Result<(), ApiError> {
    let (change, now) = (app.store.change().await?, now());
    let question = find(&change, form.id).await?;
    let name = access::own(&change, actor, question.course_id).await?.name;
    let answer = Some(ANSWER.required(&form.answer)?);
    if question.answer.is_none() {
        let news = Phrase::new(
            format!("老师回答了您在《{name}》的提问"),
            format!("Your question in “{name}” has been answered"),
        );
        let link = format!("/classOfQuestion?id={}&show=mine", question.course_id);
        change.tell(question.user_no, news, &link, now).await?;
    }
    change
        .save_course_question(CourseQuestion { answer, answered_at: Some(now), ..question })
        .await?;
    Ok(change.commit().await?)
}

/// The lecturer deletes any question, and a learner their own until it is answered.
#[utoipa::path(post, path = "/course/auth/question/delete", tag = "study", request_body = StudyRow, responses((status = 200, body = Front<Nothing>)))]
async fn delete_course_question(
    State(app): State<App>,
    Caller(login): Caller,
    Body(StudyRow { id }): Body<StudyRow>,
) -> Answer<Nothing> {
    let change = app.store.change().await?;
    let question = find(&change, id).await?;
    if question.user_no != login.actor.user_no {
        access::own(&change, &login.actor, question.course_id).await?;
    } else if question.answer.is_some() {
        return Err(ApiError::conflict(
            "already_answered",
            "老师已经回答，不能再删除",
            "This has been answered, and stays for the class to read.",
        ));
    }
    change.delete_course_question(id).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}
