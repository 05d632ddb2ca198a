//! HLS: playlists, which are checked at every request, and the pieces that they name.

mod mirror;
mod passes;

use std::time::Duration;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use lectern_broker::{Node, Ticket};
use lectern_media::hls::{Miss, Name, Piece, Playlist, Position, Quality};
use lectern_rooms::{Refusal, RoomNo, RoomView};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub use self::mirror::Mirror;
pub use self::passes::Passes;
use crate::app::App;
use crate::error::ApiError;
use crate::extract::BaseUrl;

const PURPOSE: &str = "/hls";
/// How long a node keeps what it has fetched from the room's. A part is half a second long.
const PLAYLIST_KEPT: Duration = Duration::from_millis(200);
/// Longer than a live playlist names it.
const PIECE_KEPT: Duration = Duration::from_secs(40);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(hls_playlist)).routes(routes!(hls_piece))
}

pub fn routes_for_nodes() -> Router<App> {
    type Named = Path<(RoomNo, String)>;
    let playlist = async |State(app): State<App>, Path((room, file)): Named, uri: Uri| {
        let playlist = Playlist::named(&file).ok_or_else(ApiError::not_found)?;
        let position = position(uri.query().unwrap_or_default())?;
        own_playlist(&app, room, playlist, position).await
    };
    let piece = async |State(app): State<App>, Path((room, name)): Named| {
        let name = name.parse().map_err(|_| ApiError::not_found())?;
        own_piece(&app, room, name).await.ok_or_else(ApiError::not_found)
    };
    (Router::new().route("/node/hls/{room}/{file}", get(playlist)))
        .route("/node/media/{room}/{name}", get(piece))
}

async fn node_with_video(app: &App, room: RoomNo) -> Option<Node> {
    if app.broker.owns(room) { None } else { Box::pin(app.broker.present_owner(room)).await }
}

/// The live playlist, and the one to rewind in.
pub fn addresses(app: &App, base: &BaseUrl, ticket: Ticket, room: &RoomView) -> (String, String) {
    let ticket = app.broker.signer().sign(PURPOSE, ticket);
    let address = |playlist: Playlist| base.http(&format!("/hls/{ticket}/{}", playlist.file()));
    let live = match room.lower_qualities && app.video.ffmpeg.is_some() {
        true => Playlist::Qualities,
        false => Playlist::Live(Quality::Source),
    };
    (address(live), address(Playlist::Rewind))
}

/// A playlist. The address comes from `room/getPlayUrl`.
#[utoipa::path(get, path = "/hls/{ticket}/{file}", tag = "video", security(()),
    params(("ticket" = String, Path), ("file" = String, Path), ("_HLS_msn" = Option<u64>, Query),
        ("_HLS_part" = Option<u64>, Query), ("_HLS_skip" = Option<String>, Query)),
    responses((status = 200, body = String, content_type = "application/vnd.apple.mpegurl")))]
async fn hls_playlist(
    State(app): State<App>,
    Path((ticket, file)): Path<(String, String)>,
    uri: Uri,
) -> Response {
    let found = playlist(&app, &ticket, &file, uri.query().unwrap_or_default()).await;
    answer(found, "application/vnd.apple.mpegurl", "no-store")
}

async fn playlist(app: &App, ticket: &str, file: &str, query: &str) -> Result<Bytes, ApiError> {
    let playlist = Playlist::named(file).ok_or_else(ApiError::not_found)?;
    let position = position(query)?;
    let room = app.video.passes.check(app, ticket).await?;
    let text = match node_with_video(app, room).await {
        Some(node) => Box::pin(mirrored_playlist(app, node, room, playlist, position)).await,
        None => own_playlist(app, room, playlist, position).await,
    };
    // A ban while the request waited must keep back the names that came meanwhile.
    app.video.passes.check(app, ticket).await?;
    text
}

async fn own_playlist(
    app: &App,
    room: RoomNo,
    playlist: Playlist,
    position: Position,
) -> Result<Bytes, ApiError> {
    app.video.studios.playlist(room.0.cast_unsigned(), playlist, position).await.map_err(missed)
}

async fn mirrored_playlist(
    app: &App,
    node: Node,
    room: RoomNo,
    playlist: Playlist,
    Position { segment, part, skip }: Position,
) -> Result<Bytes, ApiError> {
    let mut path = format!("/node/hls/{room}/{}?", playlist.file());
    path.extend(segment.map(|segment| format!("_HLS_msn={segment}&")));
    path.extend(part.map(|part| format!("_HLS_part={part}&")));
    path.extend(skip.then_some("_HLS_skip=YES"));
    app.video.mirror.fetch(app, node, path, PLAYLIST_KEPT).await.map_err(|status| match status {
        StatusCode::BAD_REQUEST => missed(Miss::TooFarAhead),
        StatusCode::CONFLICT => missed(Miss::NotLive),
        _ => Refusal::Unavailable.into(),
    })
}

fn missed(miss: Miss) -> ApiError {
    match miss {
        Miss::NotLive => lectern_media::Error::NotLive.into(),
        Miss::TooFarAhead => Refusal::unreadable("_HLS_msn lies too far ahead").into(),
    }
}

fn position(query: &str) -> Result<Position, Refusal> {
    let mut position = Position::default();
    for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        let bad = |_| Refusal::unreadable(format_args!("{name} must be a whole number"));
        match name {
            "_HLS_msn" => position.segment = Some(value.parse().map_err(bad)?),
            "_HLS_part" => position.part = Some(value.parse().map_err(bad)?),
            "_HLS_skip" => position.skip = matches!(value, "YES" | "v2"),
            _ => {}
        }
    }
    match position {
        Position { segment: None, part: Some(_), .. } => {
            Err(Refusal::unreadable("_HLS_part needs _HLS_msn"))
        }
        _ => Ok(position),
    }
}

/// A segment, part or initialisation segment that a playlist named. Any cache may keep it.
#[utoipa::path(get, path = "/media/{room_no}/{file}", tag = "video", security(()),
    params(("room_no" = String, Path), ("file" = String, Path)),
    responses((status = 200, content_type = "video/mp4")))]
async fn hls_piece(State(app): State<App>, Path((room, file)): Path<(String, String)>) -> Response {
    let found = piece(&app, &room, &file).await.ok_or_else(ApiError::not_found);
    answer(found, "video/mp4", "public, max-age=86400, immutable")
}

async fn piece(app: &App, room: &str, file: &str) -> Option<Bytes> {
    let (name, "m4s" | "mp4") = file.split_once('.')? else { return None };
    let (room, name): (RoomNo, Name) = (room.parse().ok()?, name.parse().ok()?);
    let Some(node) = node_with_video(app, room).await else {
        return own_piece(app, room, name).await;
    };
    let path = format!("/node/media/{room}/{name}");
    Box::pin(app.video.mirror.fetch(app, node, path, PIECE_KEPT)).await.ok()
}

async fn own_piece(app: &App, room: RoomNo, name: Name) -> Option<Bytes> {
    match app.video.studios.piece(room.0.cast_unsigned(), name).await? {
        Piece::Memory(bytes) => Some(bytes),
        Piece::File(path) => tokio::fs::read(path).await.ok().map(Bytes::from),
    }
}

fn answer(found: Result<Bytes, ApiError>, kind: &'static str, caching: &'static str) -> Response {
    let mut response = found.into_response();
    let found = response.status() == StatusCode::OK;
    let mut set =
        |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
    if found {
        set(header::CONTENT_TYPE, kind);
    }
    set(header::CACHE_CONTROL, if found { caching } else { "no-store" });
    // The address is the whole credential, so no origin has more right to it than another.
    set(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    response
}
