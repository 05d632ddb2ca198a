//! The list of rooms.

use axum::extract::State;
use lectern_broker::now;
use lectern_rooms::{Actor, Kind, Refusal, RoomNo, RoomView, Time, UserNo};
use lectern_storage::RoomFilter;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Caller, Paging};
use crate::routes::{FrontList, ListAnswer};

const KEYWORD_BYTES: usize = 256;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_rooms)).routes(routes!(list_rooms_for_visitors))
}

#[derive(Deserialize, ToSchema)]
struct RoomQuery {
    #[serde(alias = "roomNo")]
    room_no: Option<RoomNo>,
    status: Option<u8>,
    kind: Option<Kind>,
    /// Part of the room's or the lecturer's name, or a whole room number.
    keyword: Option<String>,
    lecturer_user_no: Option<UserNo>,
    /// Only the caller's own rooms. Needs a token.
    mine: Option<bool>,
    /// Only rooms where the caller is staff, which for an admin is all. Needs a token.
    staffed: Option<bool>,
    /// Only lessons of the courses that the caller studies or teaches. Needs a token.
    lessons: Option<bool>,
    /// Only rooms that are on air and inside their hours.
    open: Option<bool>,
    /// Only rooms whose `play_start` lies ahead, soonest first.
    upcoming: Option<bool>,
    #[serde(flatten)]
    paging: Paging,
}

#[derive(Serialize, ToSchema)]
pub struct ListedRoom {
    #[serde(flatten)]
    room: RoomView,
    /// How many users are in it.
    online: usize,
    /// The course that it is a lesson of, whose learners alone it admits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    course_id: Option<i64>,
    /// When it was last sent to review. Only while it is not approved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    submitted_at: Option<Time>,
    /// Why it was rejected.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    review_reason: Option<String>,
}

impl ListedRoom {
    pub fn new(app: &App, room: RoomView) -> Self {
        Self {
            online: app.broker.online(room.room_no),
            course_id: None,
            submitted_at: room.review.submitted_at.filter(|_| !room.status.is_approved()),
            review_reason: room.review.reason.clone(),
            room,
        }
    }
}

/// `None` for one that is blank.
pub fn keyword(given: Option<String>) -> Result<Option<String>, Refusal> {
    match given.map(|word| word.trim().replace('\0', "")) {
        Some(word) if word.len() > KEYWORD_BYTES => {
            Err(Refusal::bad_request("关键词过长", "The keyword may have at most 256 bytes."))
        }
        word => Ok(word.filter(|word| !word.is_empty())),
    }
}

async fn list(app: &App, query: RoomQuery, caller: Option<&Actor>) -> ListAnswer<ListedRoom> {
    let mine = caller.filter(|_| query.mine == Some(true));
    let staff = caller.filter(|caller| query.staffed == Some(true) && !caller.site_admin);
    let filter = RoomFilter {
        room_no: query.room_no,
        status: query.status.map(i32::from),
        kind: query.kind,
        lecturer: mine.map(|caller| caller.user_no).or(query.lecturer_user_no),
        staff: staff.map(|caller| caller.user_no),
        lesson_of: caller.filter(|_| query.lessons == Some(true)).map(|caller| caller.user_no),
        keyword: keyword(query.keyword)?,
        open_at: (query.open == Some(true)).then(now),
        starts_after: (query.upcoming == Some(true)).then(now),
        approved_only: !caller.is_some_and(|caller| caller.site_admin),
        asker: caller.map(|caller| caller.user_no),
    };
    let rooms = app.store.rooms(filter, query.paging.into()).await?;
    let numbers = rooms.rows.iter().map(|room| room.room_no).collect();
    let courses = app.store.records().courses_of_rooms(numbers).await?;
    FrontList::ok(rooms, |room| ListedRoom {
        course_id: courses.get(&room.room_no).copied(),
        ..ListedRoom::new(app, room)
    })
}

/// Finds rooms: those on air first, then the newest. Only its staff find one that is not approved.
#[utoipa::path(post, path = "/live/api/room/list", tag = "rooms", request_body = RoomQuery, responses((status = 200, body = FrontList<ListedRoom>)))]
async fn list_rooms(
    State(app): State<App>,
    Caller(login): Caller,
    Body(query): Body<RoomQuery>,
) -> ListAnswer<ListedRoom> {
    list(&app, query, Some(&login.actor)).await
}

/// Finds rooms, for visitors.
#[utoipa::path(post, path = "/live/api/room/listNoToken", tag = "rooms", security(()), request_body = RoomQuery, responses((status = 200, body = FrontList<ListedRoom>)))]
async fn list_rooms_for_visitors(
    State(app): State<App>,
    Body(query): Body<RoomQuery>,
) -> ListAnswer<ListedRoom> {
    list(&app, query, None).await
}
