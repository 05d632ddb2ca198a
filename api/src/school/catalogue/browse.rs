//! The list of courses, a course's page, and joining a free one.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Refusal, UserNo};
use lectern_storage::Paged;
use lectern_storage::school::Change;
use lectern_storage::school::catalogue::{CatalogueFilter, CatalogueSort, Comment, OutlineEntry};
use lectern_storage::school::course::{Category, SellMode, Way};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{CourseCard, cards};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Credentials, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer, Nothing};
use crate::school::access::{self, Standing};
use crate::text::Field;

const KEYWORD: Field = Field::new("keyword", "关键字", "The keyword", 60);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(search_catalogue))
        .routes(routes!(view_course_page))
        .routes(routes!(join_free_course))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CourseSearch {
    /// Each of its first four words must be in the course's name or the lecturer's.
    keyword: Option<String>,
    category: Option<Category>,
    sell_mode: Option<SellMode>,
    lecturer_user_no: Option<UserNo>,
    sort: Option<CatalogueSort>,
    #[serde(flatten)]
    paging: Paging,
}

/// Search the courses on the shelf.
///
/// Needs no login. With one, the caller's private courses are among them.
#[utoipa::path(post, path = "/course/api/course/list", tag = "catalogue", request_body = CourseSearch, responses((status = 200, body = FrontList<CourseCard>)))]
async fn search_catalogue(
    State(app): State<App>,
    credentials: Credentials,
    Body(search): Body<CourseSearch>,
) -> ListAnswer<CourseCard> {
    let filter = CatalogueFilter {
        keyword: KEYWORD.optional(search.keyword.as_deref())?.unwrap_or_default(),
        category: search.category,
        sell_mode: search.sell_mode,
        lecturer: search.lecturer_user_no,
        viewer: credentials.live().ok().map(|login| login.actor.user_no),
    };
    let (records, sort) = (app.store.records(), search.sort.unwrap_or_default());
    let Paged { rows, total } =
        records.search_catalogue(&filter, sort, search.paging.into()).await?;
    FrontList::ok(Paged { rows: cards(&records, rows).await?, total }, |card| card)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CatalogueCourse {
    #[serde(alias = "id")]
    pub course_id: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CoursePage {
    #[serde(flatten)]
    card: CourseCard,
    /// Markdown.
    description: String,
    standing: Standing,
    lessons: Vec<OutlineEntry>,
    /// Null if it has no limit.
    #[schema(required)]
    places_left: Option<i64>,
    /// How many gave it 1, 2, 3, 4 and 5.
    scores: [i64; 5],
    #[schema(required)]
    own_comment: Option<Comment>,
}

/// A course's page.
#[utoipa::path(post, path = "/course/auth/course/view", tag = "catalogue", request_body = CatalogueCourse, responses((status = 200, body = Front<CoursePage>)))]
async fn view_course_page(
    State(app): State<App>,
    Caller(login): Caller,
    Body(CatalogueCourse { course_id }): Body<CatalogueCourse>,
) -> Answer<CoursePage> {
    let records = app.store.records();
    let (mut course, standing) = access::may_see(&records, &login.actor, course_id).await?;
    let lecturer = course.lecturer_user_no;
    Front::ok(CoursePage {
        description: std::mem::take(&mut course.description),
        standing,
        lessons: records.course_outline(course_id).await?,
        places_left: access::places_left(&records, &course).await?,
        scores: records.score_counts(course_id).await?,
        own_comment: records.comment_by(course_id, login.actor.user_no).await?,
        card: CourseCard::new(course, records.people(vec![lecturer]).await?.member(lecturer)),
    })
}

/// Become a learner of a free course.
///
/// Nothing changes for one who already is.
#[utoipa::path(post, path = "/course/auth/course/join", tag = "catalogue", request_body = CatalogueCourse, responses((status = 200, body = Front<Nothing>)))]
async fn join_free_course(
    State(app): State<App>,
    Caller(login): Caller,
    Body(CatalogueCourse { course_id }): Body<CatalogueCourse>,
) -> Answer<Nothing> {
    app.school.pace(login.actor.user_no).await?;
    let change = app.store.change().await?;
    join(&change, course_id, login.actor.user_no).await?;
    change.commit().await?;
    Front::ok(Nothing {})
}

pub async fn join(change: &Change, course_id: i64, user_no: UserNo) -> Result<(), ApiError> {
    let course = access::find(change, course_id).await?;
    if course.lecturer_user_no == user_no || change.is_learner(course_id, user_no).await? {
        return Ok(());
    }
    access::on_offer(&course)?;
    if course.sell_mode != SellMode::Free {
        return Err(Refusal::NotBought.into());
    }
    access::has_a_place(change, &course).await?;
    change.add_learner(course_id, user_no, Way::Free, now()).await?;
    Ok(())
}
