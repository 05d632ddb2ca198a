//! A request's life: an id, which its answer and all that is logged on its way carry, and work
//! that outlasts its caller.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use lectern_rooms::{Phrase, Refusal};
use tracing::Instrument;

use crate::app::App;
use crate::browsers::protect;
use crate::error::{ApiError, Cause, lang_of, speaking};
use crate::extract::{Address, BaseUrl};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const ID_BYTES: usize = 64;

/// The second in which a failure was last warned of. In an outage, thousands fail alike.
static WARNED_IN: AtomicU64 = AtomicU64::new(0);

/// The middleware around every route.
pub async fn attend(
    State(app): State<App>,
    base: BaseUrl,
    request: Request,
    next: Next,
) -> Response {
    let uri = request.uri().clone();
    let response = speaking(lang_of(&request), trace(request, next)).await;
    protect(&app, &base, uri.path(), response)
}

/// It logs the route's pattern and never the address, which may hold a ticket.
async fn trace(request: Request, next: Next) -> Response {
    let id = given_id(&request).unwrap_or_else(|| format!("{:016x}", rand::random::<u64>()));
    let route = request.extensions().get::<MatchedPath>().map_or("page", MatchedPath::as_str);
    // At the level of errors, so that it is there whichever lines are wanted.
    let span = tracing::error_span!("request", id, method = request.method().as_str(), route);
    let (from, started) = (request.extensions().get::<Address>().copied(), Instant::now());

    let served = AssertUnwindSafe(next.run(request)).catch_unwind().instrument(span.clone()).await;
    let mut response = served.unwrap_or_else(|_| internal().into_response());

    let (status, millis) = (response.status().as_u16(), started.elapsed().as_millis() as u64);
    let error = response.extensions().get::<Cause>().map(|cause| cause.word);
    let from = from.map(|Address(ip)| tracing::field::display(ip));
    if response.status().is_server_error() && is_first_this_second() {
        tracing::warn!(parent: &span, status, error, millis, from, "failed");
    } else {
        tracing::debug!(parent: &span, status, error, millis, from, "answered");
    }
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert(REQUEST_ID, id);
    }
    response
}

/// A proxy's id is kept, so that the two logs can be read together.
fn given_id(request: &Request) -> Option<String> {
    let id = request.headers().get(REQUEST_ID)?.to_str().ok()?;
    let plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (plain && (1..=ID_BYTES).contains(&id.len())).then(|| id.to_owned())
}

fn is_first_this_second() -> bool {
    let second = lectern_broker::now().0.unsigned_abs() / 1000;
    WARNED_IN.swap(second, Ordering::Relaxed) != second
}

fn internal() -> ApiError {
    let phrase = Phrase::new(
        "服务器内部出错，请联系管理员",
        "The server went wrong. Please tell its operator.",
    );
    ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", phrase)
}

/// For steps that belong together. A handler is dropped where it stands if its caller hangs up.
pub async fn to_the_end<T: Send + 'static>(
    steps: impl Future<Output = Result<T, ApiError>> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::spawn(steps).await.map_err(|_| Refusal::Unavailable)?
}
