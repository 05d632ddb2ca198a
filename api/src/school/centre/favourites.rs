//! The courses that a user has collected.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, UserNo};
use lectern_storage::Paged;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{COUNT, Interest};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer};
use crate::school::access;
use crate::school::catalogue::{self, CourseCard};

const MOST_FAVOURITES: u64 = 1_000;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(view_favourite))
        .routes(routes!(set_favourite))
        .routes(routes!(list_favourites))
}

async fn interest(app: &App, user_no: UserNo, course_id: i64) -> Answer<Interest> {
    let records = app.store.records();
    let on = records.is_favourite(user_no, course_id).await?;
    Front::ok(Interest { on, count: records.favourite_count(course_id).await? })
}

pub async fn set(app: &App, actor: &Actor, course_id: i64, on: bool) -> Result<(), ApiError> {
    let (change, user_no) = (app.store.change().await?, actor.user_no);
    if !on {
        change.remove_favourite(user_no, course_id).await?;
    } else if !change.is_favourite(user_no, course_id).await? {
        access::may_see(&change, actor, course_id).await?;
        if change.favourites(user_no, COUNT).await?.total >= MOST_FAVOURITES {
            return Err(ApiError::conflict(
                "too_many_favourites",
                format!("最多收藏 {MOST_FAVOURITES} 门课程"),
                format!("You may have at most {MOST_FAVOURITES} favourites."),
            ));
        }
        change.add_favourite(user_no, course_id, now()).await?;
    }
    Ok(change.commit().await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FavouriteRef {
    course_id: i64,
}

/// Whether the caller has collected a course, and how many have.
#[utoipa::path(post, path = "/user/auth/collection/view", tag = "centre", request_body = FavouriteRef, responses((status = 200, body = Front<Interest>)))]
async fn view_favourite(
    State(app): State<App>,
    Caller(login): Caller,
    Body(FavouriteRef { course_id }): Body<FavouriteRef>,
) -> Answer<Interest> {
    interest(&app, login.actor.user_no, course_id).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FavouriteWish {
    course_id: i64,
    on: bool,
}

/// Collects a course that the caller may see, or drops it. Safe to repeat.
#[utoipa::path(post, path = "/user/auth/collection/set", tag = "centre", request_body = FavouriteWish, responses((status = 200, body = Front<Interest>)))]
async fn set_favourite(
    State(app): State<App>,
    Caller(login): Caller,
    Body(FavouriteWish { course_id, on }): Body<FavouriteWish>,
) -> Answer<Interest> {
    app.school.pace(login.actor.user_no).await?;
    set(&app, &login.actor, course_id, on).await?;
    interest(&app, login.actor.user_no, course_id).await
}

#[derive(Serialize, ToSchema)]
struct FavouriteCourse {
    course: CourseCard,
    /// False once it is off the shelf or private, unless the caller has it.
    available: bool,
}

/// The caller's favourites, the latest first.
#[utoipa::path(post, path = "/user/auth/collection/list", tag = "centre", request_body = Paging, responses((status = 200, body = FrontList<FavouriteCourse>)))]
async fn list_favourites(
    State(app): State<App>,
    Caller(login): Caller,
    Body(paging): Body<Paging>,
) -> ListAnswer<FavouriteCourse> {
    let records = app.store.records();
    let Paged { rows, total } = records.favourites(login.actor.user_no, paging.into()).await?;
    let mut available = Vec::new();
    for course in &rows {
        available.push(
            access::on_offer(course).is_ok()
                || access::standing(&records, &login.actor, course).await?
                    != access::Standing::Visitor,
        );
    }
    let rows = catalogue::cards(&records, rows).await?.into_iter().zip(available).collect();
    FrontList::ok(Paged { rows, total }, |(course, available)| FavouriteCourse {
        course,
        available,
    })
}
