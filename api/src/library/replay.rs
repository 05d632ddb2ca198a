//! Serves a recording as HLS and as an MP4. Every request asks the room, so a ban ends both.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use bytes::Bytes;
use lectern_broker::{Ticket, now};
use lectern_media::reel::{Media, Mp4Header, Reel, on_disk, piece_named};
use lectern_rooms::{Access, Refusal, RoomNo, Time, VideoId};
use lectern_storage::{Login, VideoState};
use serde::Serialize;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::ranges::{self, Piece};
use super::recordings::admitted;
use super::{Library, Trouble};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, query_value};

const PURPOSE: &str = "replay";
const DOWNLOAD: &str = "video.mp4";
/// Headers that are being sent from memory, which is how a running recording's is.
const HEADERS_IN_MEMORY: usize = 16;
/// With the time and the extension, 60 Chinese characters stay within what file systems take.
const NAME_BYTES: usize = 200;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(replay_file))
}

#[derive(Serialize, ToSchema)]
pub struct ReplayAddresses {
    hls: String,
    /// An MP4.
    download: String,
}

impl ReplayAddresses {
    pub fn new(app: &App, base: &BaseUrl, login: &Login, room: RoomNo, id: VideoId) -> Self {
        let ticket = app.broker.signer().sign(PURPOSE, Ticket { login: login.id, room });
        let address = |name| base.http(&format!("/replay/{ticket}/{id}/{name}"));
        Self { hls: address(Library::PLAYLIST), download: address(DOWNLOAD) }
    }
}

pub struct Headers {
    building: Arc<Mutex<()>>,
    in_memory: Arc<Semaphore>,
}

impl Default for Headers {
    fn default() -> Self {
        Self { building: Arc::default(), in_memory: Arc::new(Semaphore::new(HEADERS_IN_MEMORY)) }
    }
}

struct Held(Vec<u8>, #[expect(dead_code, reason = "held until sent")] OwnedSemaphorePermit);

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Library {
    /// The name under which [`Self::serve_hls`] gives the playlist.
    pub const PLAYLIST: &str = "index.m3u8";

    /// A video's playlist or one of its pieces. Who may have them is for the caller to check.
    pub async fn serve_hls(
        &self,
        id: VideoId,
        name: &str,
        request: &HeaderMap,
    ) -> Result<Response, ApiError> {
        if name == Self::PLAYLIST {
            let text =
                self.read_reel(id, |mut reel| reel.playlist()).await.map_err(Trouble::from)?;
            let headers = [
                (header::CONTENT_TYPE, "application/vnd.apple.mpegurl"),
                (header::CACHE_CONTROL, "no-store"),
            ];
            return Ok((headers, text).into_response());
        }
        let piece = piece_named(name).ok_or_else(ApiError::not_found)?;
        let opened = self.read_reel(id, |reel| Ok((reel.media()?, reel.extent())));
        let (media, extent) = opened.await.map_err(Trouble::from)?;
        if piece.end > extent.bytes {
            return Err(ApiError::not_found());
        }
        let tag = format!("{id}-{}-{}", piece.start, piece.end);
        Ok(ranges::respond(request, &tag, vec![self.piece_of(id, media, piece)?]))
    }

    fn piece_of(&self, id: VideoId, media: Media, range: Range<u64>) -> Result<Piece, Trouble> {
        Ok(match media {
            Media::File(file) => Piece::File(file, range),
            Media::Remote(_) => {
                Piece::Bucket(self.reels.as_ref().ok_or(Trouble::NotFound)?.media(id), range)
            }
        })
    }

    /// The header for a recording's first `cuts`, or for all of one that is finished.
    pub(super) async fn header(
        &self,
        id: VideoId,
        cuts: Option<u64>,
    ) -> io::Result<(Reel, Mp4Header)> {
        let kept = self.read_reel(id, move |reel| {
            let reel = reel.first_cuts(cuts.unwrap_or(u64::MAX))?;
            Ok((reel.kept_header(), reel))
        });
        let mut reel = match kept.await? {
            (Some(header), reel) => return Ok((reel, header)),
            (None, reel) => reel,
        };
        let turn = self.headers.building.clone().lock_owned().await;
        on_disk(move || {
            let _turn = turn;
            let header = match reel.kept_header() {
                Some(header) => header,
                None => {
                    let built = reel.build_header()?;
                    // On a full disk it is built again each time.
                    let kept = cuts.is_none() && reel.keep_header(&built).is_ok();
                    kept.then(|| reel.kept_header()).flatten().unwrap_or(Mp4Header::Built(built))
                }
            };
            Ok((reel, header))
        })
        .await
    }
}

/// A replay's playlist (`index.m3u8`), one of its pieces, or its download (`video.mp4`).
#[utoipa::path(get, path = "/replay/{ticket}/{video_id}/{name}", tag = "library", security(()),
    params(("ticket" = String, Path), ("video_id" = String, Path), ("name" = String, Path)),
    responses((status = 200, description = "The file"), (status = 206, description = "The range that was asked for")))]
async fn replay_file(
    State(app): State<App>,
    path: Result<Path<(String, String, String)>, PathRejection>,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let Path((ticket, id, name)) = path.map_err(|_| ApiError::not_found())?;
    let (login, no) =
        app.broker.redeem(PURPOSE, &ticket).await?.ok_or_else(ApiError::unauthorized)?;
    let id = id.parse().map_err(|_| Trouble::NotFound)?;
    let (video, room) = admitted(&app, &login, id, Access::Read).await?;
    if room.room_no != no {
        return Err(Trouble::NotFound.into());
    }
    let library = &app.library;
    if name == DOWNLOAD {
        let cuts = query_value(&uri, "cuts").and_then(|cuts| cuts.parse().ok());
        if cuts.is_none() && video.state == VideoState::Recording {
            // A player seeks by further requests, and they must all see the same file.
            let extent =
                library.read_reel(id, |reel| Ok(reel.extent())).await.map_err(Trouble::from)?;
            let pinned = format!("{}?cuts={}", uri.path(), extent.cuts);
            return Ok(Redirect::temporary(&pinned).into_response());
        }
        let attachment = [(header::CONTENT_DISPOSITION, attachment(&room.name, now()))];
        let (tag, pieces) = download(library, id, cuts).await?;
        return Ok((attachment, ranges::respond(&request, &tag, pieces)).into_response());
    }
    library.serve_hls(id, &name, &request).await
}

async fn download(
    library: &Library,
    id: VideoId,
    cuts: Option<u64>,
) -> Result<(String, Vec<Piece>), ApiError> {
    let permit =
        || library.headers.in_memory.clone().try_acquire_owned().map_err(|_| Refusal::Unavailable);
    let early = cuts.map(|_| permit()).transpose()?;
    let (reel, header) = library.header(id, cuts).await.map_err(Trouble::from)?;
    let (header_bytes, header) = match header {
        Mp4Header::Cached { file, bytes } => (bytes, Piece::File(file, 0..bytes)),
        Mp4Header::Built(bytes) => {
            let held = Held(bytes, early.map_or_else(permit, Ok)?);
            (held.0.len() as u64, Piece::Memory(Bytes::from_owner(held)))
        }
    };
    let bytes = reel.extent().bytes;
    let media = on_disk(move || reel.media()).await.map_err(Trouble::from)?;
    let media = library.piece_of(id, media, 0..bytes)?;
    Ok((format!("{id}-{header_bytes}-{bytes}"), vec![header, media]))
}

/// The room's name is its host's text, so it is kept from being a path or a second parameter.
fn attachment(room_name: &str, Time(now): Time) -> String {
    let harmless = |c: char| c.is_alphanumeric() || " -_()（）".contains(c);
    let name: String = room_name.chars().map(|c| if harmless(c) { c } else { '_' }).collect();
    let name = &name[..name.floor_char_boundary(NAME_BYTES)];
    let ascii: String = name.chars().map(|c| if c.is_ascii() { c } else { '_' }).collect();
    let encoded = url::form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>();
    let encoded = encoded.replace('+', "%20");
    format!("attachment; filename=\"{now}-{ascii}.mp4\"; filename*=UTF-8''{now}-{encoded}.mp4")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_name_stays_one_file_name() {
        assert_eq!(
            attachment("../物 1\"; a=\u{202e}", Time(7)),
            "attachment; filename=\"7-____ 1__ a__.mp4\"; \
             filename*=UTF-8''7-___%E7%89%A9%201__%20a__.mp4"
        );
    }
}
