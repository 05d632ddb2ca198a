//! Any node takes any call. Most it answers itself; those listed here it passes on.

use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use lectern_broker::Node;
use lectern_rooms::{Refusal, RoomNo};
use serde::Deserialize;
use tokio::time::{Instant, sleep};

use super::peers::Failure;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Address, BaseUrl, JSON_BYTES, read_body};

pub(super) const CALLER: HeaderName = HeaderName::from_static("x-lectern-caller");
pub(super) const BASE: HeaderName = HeaderName::from_static("x-lectern-base");
pub(super) const HOPS: HeaderName = HeaderName::from_static("x-lectern-hops");
/// A second one is for a room that has just moved.
const MOST_HOPS: u8 = 2;
/// Longer than it takes a dead node's lease to end.
const REACHED_WITHIN: Duration = Duration::from_secs(5);
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(100);

/// They read or wait for the room's video, or page through a list that is long and in its memory.
const WITH_THE_ROOM: &[&str] = &[
    "/live/api/room/app/setRecordCmd",
    "/live/api/room/renewKey",
    "/live/api/room/start",
    "/live/api/room/videoStats",
    "/live/api/room_file/list",
    "/live/api/room_joiner/",
    "/live/api/room_photo/albums",
    "/live/api/room_photo/list",
    "/live/api/room_record/list",
];
/// The answer names the addresses of the node that has the stream, so the media goes straight there.
const WITH_THE_STREAM: &[&str] = &["/rtc/", "/whep/", "/whip/"];
/// Sign-ins under way, counts that a cap rests on, and files that are being made or received.
const ON_DUTY: &[&str] = &[
    "/api/database/backup",
    "/api/deploy",
    "/auth/code",
    "/auth/login",
    "/live/api/room/create",
    "/live/api/room_video/",
    "/user/api/sCode/",
    "/user/api/user/send/",
    "/user/api/user/wx/",
    "/user/auth/user/scan/",
];
/// Their bodies are too large to be kept for a second try.
const STREAMED: &[&str] = &["/api/deploy/upload", "/live/api/room_video/upload"];
/// Without a bucket, any node may have the bytes.
const STORED: &[&str] = &["/avatar/", "/course/file/", "/files/", "/pages/", "/replay/", "/shelf/"];
const READ_A_VIDEO: &[&str] = &["/live/api/room_record/board", "/live/api/room_record/messages"];

/// How often a call has been passed on.
#[derive(Clone, Copy, Default)]
pub(super) struct Hops(pub u8);

#[derive(Clone, Copy)]
pub enum Target {
    Room(RoomNo),
    Duty,
}

/// A middleware.
pub async fn route(
    State(app): State<App>,
    (caller, base): (Address, BaseUrl),
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (parts, body) = request.into_parts();
    let Hops(hops) = parts.extensions.get().copied().unwrap_or_default();
    let here = |parts, body| app.broker.everywhere(next.run(Request::from_parts(parts, body)));
    let copy = |body| copy_of(&parts, body, (caller, &base, hops + 1));
    let path = parts.uri.path();
    let under = |prefixes: &[&str]| prefixes.iter().any(|prefix| path.starts_with(prefix));

    let is_stored = (under(STORED) && parts.method == Method::GET) || under(READ_A_VIDEO);
    if is_stored && app.settings.bucket.is_none() && hops == 0 {
        let bytes = read_body(body, JSON_BYTES).await?;
        let ours = here(parts.clone(), bytes.clone().into()).await;
        if ours.status() != StatusCode::NOT_FOUND {
            return Ok(ours);
        }
        for node in &app.broker.other_nodes() {
            let theirs = app.peers.send(node, copy(bytes.clone().into())).await;
            if let Some(theirs) = theirs.ok().filter(|it| it.status() != StatusCode::NOT_FOUND) {
                return Ok(passed_back(theirs));
            }
        }
        return Ok(ours);
    }
    if under(STREAMED) {
        return match find(&app, Target::Duty, hops).await? {
            Some(node) => Ok(passed_back(app.peers.send(&node, copy(body)).await?)),
            None => Ok(here(parts, body).await),
        };
    }
    if !under(ON_DUTY) && !under(WITH_THE_ROOM) && !under(WITH_THE_STREAM) {
        return Ok(here(parts, body).await);
    }

    let bytes = read_body(body, JSON_BYTES).await?;
    let target = match under(ON_DUTY) {
        true => Some(Target::Duty),
        false if under(WITH_THE_STREAM) => room_of_address(path).map(Target::Room),
        false => room_of_body(&bytes).map(Target::Room),
    };
    if let Some(target) = target
        && let Some((_, answer)) = reach(&app, target, hops, || copy(bytes.clone().into())).await?
    {
        return Ok(passed_back(answer));
    }
    Ok(here(parts, bytes.into()).await)
}

/// `None` for this node. One that has just died is waited out, since it has not had the request.
pub async fn reach(
    app: &App,
    target: Target,
    hops: u8,
    request: impl Fn() -> Request,
) -> Result<Option<(Node, Response)>, ApiError> {
    let deadline = Instant::now() + REACHED_WITHIN;
    while let Some(node) = find(app, target, hops).await? {
        match app.peers.send(&node, request()).await {
            Err(Failure::Refused) if Instant::now() < deadline => sleep(TRY_AGAIN_AFTER).await,
            answer => return Ok(Some((node, answer?))),
        }
    }
    Ok(None)
}

/// `None` for this node, which also knows what to say of a room that does not exist.
async fn find(app: &App, target: Target, hops: u8) -> Result<Option<Node>, Refusal> {
    let found = match target {
        Target::Room(no) => app.broker.owner(no).await,
        Target::Duty => app.broker.node_on_duty().await,
    };
    match found {
        Err(Refusal::RoomNotFound) => Ok(None),
        Ok(Some(_)) if hops >= MOST_HOPS => Err(Refusal::Unavailable),
        found => found,
    }
}

/// Tickets and stream keys begin with their room.
fn room_of_address(path: &str) -> Option<RoomNo> {
    path.rsplit_once('/')?.1.split_once('.')?.0.parse().ok()
}

fn room_of_body(json: &Bytes) -> Option<RoomNo> {
    #[derive(Deserialize)]
    struct InRoom {
        #[serde(alias = "roomNo")]
        room_no: RoomNo,
    }
    serde_json::from_slice(json).ok().map(|InRoom { room_no }| room_no)
}

fn copy_of(parts: &Parts, body: Body, (caller, base, hops): (Address, &BaseUrl, u8)) -> Request {
    let mut request = Request::new(body);
    (*request.method_mut(), *request.uri_mut()) = (parts.method.clone(), parts.uri.clone());
    let headers = request.headers_mut();
    headers.clone_from(&parts.headers);
    drop_those_of_one_hop(headers);
    for (name, text) in
        [(CALLER, caller.0.to_string()), (BASE, base.http("")), (HOPS, hops.to_string())]
    {
        headers.insert(name, text.try_into().unwrap_or(HeaderValue::from_static("")));
    }
    request
}

fn passed_back(mut answer: Response) -> Response {
    drop_those_of_one_hop(answer.headers_mut());
    answer
}

fn drop_those_of_one_hop(headers: &mut HeaderMap) {
    use header::{CONNECTION, EXPECT, TE, TRANSFER_ENCODING, UPGRADE};
    for name in [CONNECTION, EXPECT, TE, TRANSFER_ENCODING, UPGRADE] {
        headers.remove(name);
    }
}

impl From<Failure> for ApiError {
    fn from(_: Failure) -> Self {
        Refusal::Unavailable.into()
    }
}
