//! Sends stretches of files as one body, whole or by the range that was asked for.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use lectern_media::reel::on_disk;

use super::bucket::Blocks;

const READ_BYTES: u64 = 128 * 1024;

pub enum Piece {
    Memory(Bytes),
    File(File, Range<u64>),
    Bucket(Blocks, Range<u64>),
}

impl Piece {
    fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(_, range) | Self::Bucket(_, range) => range.end - range.start,
        }
    }

    fn slice(self, Range { start, end }: Range<u64>) -> Self {
        match self {
            Self::Memory(bytes) => Self::Memory(bytes.slice(start as usize..end as usize)),
            Self::File(file, range) => Self::File(file, range.start + start..range.start + end),
            Self::Bucket(blocks, range) => {
                Self::Bucket(blocks, range.start + start..range.start + end)
            }
        }
    }

    /// Its first bytes, and the rest.
    async fn split(self) -> io::Result<(Bytes, Self)> {
        match self {
            Self::Memory(bytes) => Ok((bytes, Self::Memory(Bytes::new()))),
            Self::File(mut file, Range { start, end }) => {
                on_disk(move || {
                    let mut bytes = vec![0; (end - start).min(READ_BYTES) as usize];
                    file.seek(SeekFrom::Start(start))?;
                    file.read_exact(&mut bytes)?;
                    let rest = Self::File(file, start + bytes.len() as u64..end);
                    Ok((bytes.into(), rest))
                })
                .await
            }
            Self::Bucket(blocks, Range { start, end }) => {
                let bytes = Box::pin(blocks.read_some(start..end)).await?;
                let rest = Self::Bucket(blocks, start + bytes.len() as u64..end);
                Ok((bytes, rest))
            }
        }
    }

    fn stream(self) -> impl Stream<Item = io::Result<Bytes>> {
        stream::try_unfold(self, |piece| async {
            if piece.len() == 0 { Ok(None) } else { piece.split().await.map(Some) }
        })
    }
}

/// `tag` must change whenever the bytes do. A request for several ranges gets the whole.
/// Gives an answer that lacks its body, and the bytes that belong there.
pub fn head(request: &HeaderMap, tag: &str, total: u64) -> (Response, Option<Range<u64>>) {
    let text = |name| request.get(name).and_then(|value| value.to_str().ok());
    let tag = format!("\"{tag}\"");
    let always = [
        (header::ETAG, tag.as_str()),
        (header::ACCEPT_RANGES, "bytes"),
        (header::CACHE_CONTROL, "private, no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    if text(header::IF_NONE_MATCH).is_some_and(|known| known.contains(&tag)) {
        return ((StatusCode::NOT_MODIFIED, always).into_response(), None);
    }
    let asked = text(header::RANGE)
        .filter(|_| text(header::IF_RANGE).is_none_or(|known| known == tag))
        .and_then(|ranges| http_range_header::parse_range_header(ranges).ok())
        .filter(|ranges| ranges.len() == 1)
        .map(|ranges| ranges.validate(total).ok()?.pop());
    let (status, wanted) = match asked {
        None => (StatusCode::OK, 0..total),
        Some(Some(range)) => (StatusCode::PARTIAL_CONTENT, *range.start()..range.end() + 1),
        Some(None) => {
            let size = [(header::CONTENT_RANGE, format!("bytes */{total}"))];
            return ((StatusCode::RANGE_NOT_SATISFIABLE, size).into_response(), None);
        }
    };
    let Range { start, end } = wanted;
    let part = (status == StatusCode::PARTIAL_CONTENT)
        .then(|| [(header::CONTENT_RANGE, format!("bytes {start}-{}/{total}", end - 1))]);
    let length = [(header::CONTENT_LENGTH, end - start)];
    ((status, always, part, length, Body::empty()).into_response(), Some(wanted))
}

/// As `video/mp4`, unless the caller says otherwise afterwards.
pub fn respond(request: &HeaderMap, tag: &str, pieces: Vec<Piece>) -> Response {
    let (mut response, wanted) = head(request, tag, pieces.iter().map(Piece::len).sum());
    let Some(Range { start, end }) = wanted else { return response };
    let mut before = 0;
    let pieces = pieces.into_iter().map(move |piece| {
        let (at, length) = (before, piece.len());
        before += length;
        let within = |place: u64| place.saturating_sub(at).min(length);
        piece.slice(within(start)..within(end))
    });
    *response.body_mut() = Body::from_stream(stream::iter(pieces).flat_map(Piece::stream));
    ([(header::CONTENT_TYPE, "video/mp4")], response).into_response()
}
