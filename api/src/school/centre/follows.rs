//! The lecturers whom a user follows.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Refusal, UserNo};
use lectern_storage::school::centre::FollowedRoom;
use lectern_storage::school::people::Member;
use lectern_storage::{Paged, UserType};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::{COUNT, Interest};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{Answer, Front, FrontList, ListAnswer};

const MOST_FOLLOWS: u64 = 500;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(view_follow))
        .routes(routes!(set_follow))
        .routes(routes!(list_follows))
}

async fn interest(app: &App, user_no: UserNo, lecturer: UserNo) -> Answer<Interest> {
    let records = app.store.records();
    let on = records.is_following(user_no, lecturer).await?;
    Front::ok(Interest { on, count: records.follower_count(lecturer).await? })
}

async fn check_lecturer(app: &App, user_no: UserNo, lecturer: UserNo) -> Result<(), ApiError> {
    if user_no == lecturer {
        return Err(ApiError::conflict(
            "own_account",
            "不能关注自己",
            "You cannot follow yourself.",
        ));
    }
    let account = app.store.account(lecturer).await?;
    let hosts = account.is_some_and(|it| it.user_type == UserType::Lecturer || it.is_admin());
    let nobody = || ApiError::missing("未找到这位讲师", "There is no such lecturer.");
    hosts.then_some(()).ok_or_else(nobody)
}

pub async fn set(app: &App, user_no: UserNo, lecturer: UserNo, on: bool) -> Result<(), ApiError> {
    if on {
        check_lecturer(app, user_no, lecturer).await?;
    }
    let change = app.store.change().await?;
    if !on {
        change.unfollow(user_no, lecturer).await?;
    } else if !change.people(vec![lecturer]).await?.has(lecturer) {
        return Err(Refusal::UserNotFound.into());
    } else if !change.is_following(user_no, lecturer).await? {
        if change.followed_by(user_no, COUNT).await?.total >= MOST_FOLLOWS {
            return Err(ApiError::conflict(
                "too_many_follows",
                format!("最多关注 {MOST_FOLLOWS} 位讲师"),
                format!("You may follow at most {MOST_FOLLOWS} lecturers."),
            ));
        }
        change.follow(user_no, lecturer, now()).await?;
    }
    Ok(change.commit().await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FollowRef {
    user_no: UserNo,
}

/// Whether the caller follows a lecturer, and how many do.
#[utoipa::path(post, path = "/user/auth/follow/view", tag = "centre", request_body = FollowRef, responses((status = 200, body = Front<Interest>)))]
async fn view_follow(
    State(app): State<App>,
    Caller(login): Caller,
    Body(FollowRef { user_no }): Body<FollowRef>,
) -> Answer<Interest> {
    interest(&app, login.actor.user_no, user_no).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FollowWish {
    user_no: UserNo,
    on: bool,
}

/// Follows a lecturer, or stops. Safe to repeat.
#[utoipa::path(post, path = "/user/auth/follow/set", tag = "centre", request_body = FollowWish, responses((status = 200, body = Front<Interest>)))]
async fn set_follow(
    State(app): State<App>,
    Caller(login): Caller,
    Body(FollowWish { user_no, on }): Body<FollowWish>,
) -> Answer<Interest> {
    app.school.pace(login.actor.user_no).await?;
    set(&app, login.actor.user_no, user_no, on).await?;
    interest(&app, login.actor.user_no, user_no).await
}

#[derive(Serialize, ToSchema)]
struct FollowedLecturer {
    lecturer: Member,
    /// On air now, or else the next to start.
    #[schema(required)]
    room: Option<FollowedRoom>,
}

/// The lecturers whom the caller follows, the latest first.
#[utoipa::path(post, path = "/user/auth/follow/list", tag = "centre", request_body = Paging, responses((status = 200, body = FrontList<FollowedLecturer>)))]
async fn list_follows(
    State(app): State<App>,
    Caller(login): Caller,
    Body(paging): Body<Paging>,
) -> ListAnswer<FollowedLecturer> {
    let records = app.store.records();
    let followed: Paged<UserNo> = records.followed_by(login.actor.user_no, paging.into()).await?;
    let people = records.people(followed.rows.clone()).await?;
    let mut rooms = records.next_rooms(login.actor.user_no, &followed.rows, now()).await?;
    FrontList::ok(followed, |no| FollowedLecturer {
        lecturer: people.member(no),
        room: rooms.remove(&no),
    })
}
