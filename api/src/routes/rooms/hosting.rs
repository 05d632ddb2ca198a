//! A host makes a room, changes it, starts and stops its broadcasts, and deletes it.

use axum::extract::State;
use lectern_rooms::{Access, Command, Kind, Refusal, RoomChanges, RoomNo, RoomView, VideoId};
use lectern_storage::{Login, Page, RoomFilter};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::InRoom;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, Body, Caller, Lecturer, Moment, given};
use crate::routes::register::check_classes;
use crate::routes::{Answer, Front};

/// So that two calls cannot both take a host's last room.
static COUNTING_ROOMS: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

const ROOMS_OF_A_HOST: u64 = 10_000;
const PASSWORD_CHARACTERS: usize = 64;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(create_room))
        .routes(routes!(update_room))
        .routes(routes!(start_room))
        .routes(routes!(stop_room))
        .routes(routes!(delete_room))
}

/// What is left out stays as it is. Null or `""` clears the password, a time or the video.
#[derive(Deserialize, ToSchema)]
struct RoomForm {
    /// Up to 60 characters. A new room needs one.
    name: Option<String>,
    /// Up to 2,000 characters.
    description: Option<String>,
    kind: Option<Kind>,
    /// Up to 64 characters.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    password: Option<Option<String>>,
    /// Limits the room to up to 200 classes of `room/classes`. An empty list opens it to all.
    classes: Option<Vec<String>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Moment>)]
    play_start: Option<Option<Moment>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Moment>)]
    play_end: Option<Option<Moment>>,
    /// Record each broadcast from its start.
    record_always: Option<bool>,
    /// Offer HLS at 360p and 180p too. It needs ffmpeg.
    lower_qualities: Option<bool>,
    /// The upload or recording that a pseudo room plays. It must be its host's own.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>)]
    video_id: Option<Option<String>>,
}

impl RoomForm {
    async fn changes(self, app: &App, from: Address) -> Result<RoomChanges, Refusal> {
        let time = |field: Option<Option<Moment>>| {
            field
                .map(|moment| moment.map_or(Ok(None), |moment| moment.time(app.settings.time_zone)))
                .transpose()
        };
        let (play_start, play_end) = (time(self.play_start)?, time(self.play_end)?);
        let password_hash = match self.password.map(Option::unwrap_or_default) {
            None => None,
            Some(password) if password.is_empty() => Some(None),
            Some(password) if password.chars().count() > PASSWORD_CHARACTERS => {
                return Err(Refusal::bad_request(
                    "密码不能超过 64 个字",
                    "The password may have at most 64 characters.",
                ));
            }
            Some(password) => Some(Some(app.hash_in_turn(password, from).await?)),
        };
        // Text that is no number names no video, as 0 does not.
        let video = |id: String| (!id.is_empty()).then(|| id.parse().unwrap_or(VideoId(0)));
        let video_id = self.video_id.map(|id| id.and_then(video));
        let Self { name, description, kind, classes, record_always, lower_qualities, .. } = self;
        Ok(RoomChanges {
            name,
            description,
            kind,
            password_hash,
            classes,
            play_start,
            play_end,
            record_always,
            lower_qualities,
            video_id,
            reviewed: app.store.site().await.map_err(lectern_broker::unavailable)?.review_rooms,
        })
    }
}

/// Makes a room, with the caller as its host.
#[utoipa::path(post, path = "/live/api/room/create", tag = "rooms", request_body = RoomForm, responses((status = 200, body = Front<RoomView>)))]
async fn create_room(
    State(app): State<App>,
    Lecturer(login): Lecturer,
    from: Address,
    Body(form): Body<RoomForm>,
) -> Answer<RoomView> {
    check_classes(&app, form.classes.as_deref(), &[]).await?;
    let settings = form.changes(&app, from).await?;
    if let Some(Some(video)) = settings.video_id {
        app.check_playable(video, login.actor.user_no).await?;
    }
    let counting = COUNTING_ROOMS.lock().await;
    let own = RoomFilter { lecturer: Some(login.actor.user_no), ..RoomFilter::default() };
    if app.store.rooms(own, Page { offset: 0, size: 0 }).await?.total >= ROOMS_OF_A_HOST {
        return Err(ApiError::conflict(
            "too_many_rooms",
            format!("每人最多创建 {ROOMS_OF_A_HOST} 个直播间，请先删除不用的"),
            format!("A host has at most {ROOMS_OF_A_HOST} rooms. Delete one first."),
        ));
    }
    let room = app.create_room(&login.actor, settings).await?;
    drop(counting);
    app.broker.room_changed(room.room_no);
    Front::ok(room)
}

#[derive(Deserialize, ToSchema)]
struct RoomUpdate {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    #[serde(flatten)]
    form: RoomForm,
}

/// Changes a room. A new password must be shown again by everybody.
#[utoipa::path(post, path = "/live/api/room/update", tag = "rooms", request_body = RoomUpdate, responses((status = 200, body = Front<RoomView>)))]
async fn update_room(
    State(app): State<App>,
    Caller(login): Caller,
    from: Address,
    Body(update): Body<RoomUpdate>,
) -> Answer<RoomView> {
    // The room checks again; this check keeps strangers from making us hash passwords.
    let (room, _) = app.broker.authorize(update.room_no, &login.actor, Access::Run).await?;
    check_classes(&app, update.form.classes.as_deref(), &room.classes).await?;
    let changes = Box::new(update.form.changes(&app, from).await?);
    if let Some(video) = changes.video_id.flatten().filter(|new| room.video_id != Some(*new)) {
        app.check_playable(video, room.lecturer_user_no).await?;
    }
    run(&app, &login, update.room_no, Command::Update(changes)).await
}

async fn run(app: &App, login: &Login, no: RoomNo, command: Command) -> Answer<RoomView> {
    Front::ok(app.broker.command(no, &login.actor, command).await?.room)
}

/// Opens a new broadcast, unless one is on air.
#[utoipa::path(post, path = "/live/api/room/start", tag = "rooms", request_body = InRoom, responses((status = 200, body = Front<RoomView>)))]
async fn start_room(
    State(app): State<App>,
    Caller(login): Caller,
    Body(room): Body<InRoom>,
) -> Answer<RoomView> {
    let started = run(&app, &login, room.room_no, Command::Start).await?;
    crate::library::catch_up(&app, &started.data).await;
    Ok(started)
}

/// Ends the broadcast, with its roll call, kicks, hands, guests, recording and mix.
#[utoipa::path(post, path = "/live/api/room/stop", tag = "rooms", request_body = InRoom, responses((status = 200, body = Front<RoomView>)))]
async fn stop_room(
    State(app): State<App>,
    Caller(login): Caller,
    Body(room): Body<InRoom>,
) -> Answer<RoomView> {
    run(&app, &login, room.room_no, Command::Stop).await
}

/// Deletes a room, and puts everybody out.
#[utoipa::path(post, path = "/live/api/room/delete", tag = "rooms", request_body = InRoom, responses((status = 200, body = Front<RoomView>)))]
async fn delete_room(
    State(app): State<App>,
    Caller(login): Caller,
    Body(room): Body<InRoom>,
) -> Answer<RoomView> {
    run(&app, &login, room.room_no, Command::Delete).await
}
