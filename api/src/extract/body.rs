use std::time::Duration;

use axum::extract::{FromRequest, Request};
use bytes::Bytes;
use futures_util::StreamExt;
use lectern_rooms::Refusal;
use lectern_storage::Page;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::error::ApiError;
use crate::limiter::memory::Held;

pub const JSON_BYTES: usize = 64 * 1024;
const ARRIVES_WITHIN: Duration = Duration::from_secs(30);
const DEFAULT_PAGE: u32 = 20;
const LARGEST_PAGE: u32 = 1_000;

/// A JSON body. An empty one counts as `{}`.
pub struct Body<T>(pub T);

/// Reads a whole body of at most `limit` bytes.
pub async fn read(body: axum::body::Body, limit: usize) -> Result<Bytes, ApiError> {
    let read = async {
        let (mut pieces, mut held) = (body.into_data_stream(), Held::default());
        while let Some(piece) = pieces.next().await {
            let piece = piece.map_err(|_| {
                ApiError::bad("请求内容不完整", "The body broke off, or its framing is malformed.")
            })?;
            if held.as_ref().len() + piece.len() > limit {
                return Err(ApiError::too_large(limit));
            }
            held.receive(&piece, limit)?;
        }
        Ok(Bytes::from_owner(held))
    };
    let late = |_| Refusal::bad_request("网络请求超时", "The body took too long to arrive.");
    tokio::time::timeout(ARRIVES_WITHIN, read).await.map_err(late)?
}

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        let bytes = read(request.into_body(), JSON_BYTES).await?;
        let json = if bytes.is_empty() { b"{}" } else { &bytes[..] };
        // Through a map, since serde would also take an array for a struct.
        let object: serde_json::Map<_, _> =
            serde_json::from_slice(json).map_err(Refusal::unreadable)?;
        Ok(Self(serde_path_to_error::deserialize(object).map_err(Refusal::unreadable)?))
    }
}

/// A JSON array of 1 to 1,000 ids.
pub struct Ids<T>(pub Vec<T>);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Ids<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        let bytes = read(request.into_body(), JSON_BYTES).await?;
        let ids: Vec<T> = serde_json::from_slice(&bytes).map_err(Refusal::unreadable)?;
        if !(1..=LARGEST_PAGE as usize).contains(&ids.len()) {
            return Err(ApiError::bad("请选择 1 至 1000 项", "Choose from 1 to 1,000 rows."));
        }
        Ok(Self(ids))
    }
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
pub struct Paging {
    /// From 0.
    pub(super) page: Option<u32>,
    /// 20 unless given. More than 1,000 counts as 1,000.
    pub(super) size: Option<u32>,
}

impl From<Paging> for Page {
    fn from(Paging { page, size }: Paging) -> Self {
        let size = u64::from(size.unwrap_or(DEFAULT_PAGE).min(LARGEST_PAGE));
        Self { offset: u64::from(page.unwrap_or(0)) * size, size }
    }
}
