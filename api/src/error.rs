//! The one shape of a failed call.

use std::borrow::Cow;

use axum::Json;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use lectern_rooms::{Lang, Phrase, Refusal, Time};
use lectern_storage::StoreError;
use serde::Serialize;
use utoipa::ToSchema;

tokio::task_local! {
    static LANG: Lang;
}

/// The language of the request that is being served.
pub fn lang() -> Lang {
    LANG.try_with(|lang| *lang).unwrap_or_default()
}

/// The one of the two that is in the request's language.
pub fn say((chinese, english): (&str, &str)) -> String {
    if lang() == Lang::English { english } else { chinese }.to_owned()
}

/// A middleware.
pub async fn with_lang(request: Request, next: Next) -> Response {
    speaking(lang_of(&request), next.run(request)).await
}

/// `lang=en` in the query is for WebSockets, on which a page cannot set headers.
pub fn lang_of(request: &Request) -> Lang {
    let asked = crate::extract::query_value(request.uri(), "lang");
    let accepted =
        request.headers().get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    let tags = asked.as_deref().or(accepted).unwrap_or_default().split(',');
    let mut known =
        tags.filter_map(|tag| match tag.trim().get(..2)?.to_ascii_lowercase().as_str() {
            "en" => Some(Lang::English),
            "zh" | "ch" => Some(Lang::Chinese),
            _ => None,
        });
    known.next().unwrap_or_default()
}

/// A new task does not inherit the language, nor the request's span.
pub fn speaking<F: Future>(lang: Lang, work: F) -> impl Future<Output = F::Output> {
    tracing::Instrument::in_current_span(LANG.scope(lang, work))
}

/// Goes with a failure's response, for the action log.
#[derive(Clone)]
pub struct Cause {
    pub word: &'static str,
    pub phrase: Phrase,
}

#[derive(Debug)]
pub struct ApiError {
    status: StatusCode,
    word: &'static str,
    phrase: Phrase,
    field: Option<&'static str>,
    until: Option<Time>,
    retry_after_ms: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct Failure<'a> {
    code: u16,
    status: u16,
    /// A stable word.
    error: &'a str,
    message: &'a str,
    msg: &'a str,
    /// The field of the request that is at fault, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    until: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    retry_after_ms: Option<u64>,
}

pub trait Words: Into<Cow<'static, str>> {}

impl<T: Into<Cow<'static, str>>> Words for T {}

impl ApiError {
    pub fn new(status: StatusCode, word: &'static str, phrase: Phrase) -> Self {
        Self { status, word, phrase, field: None, until: None, retry_after_ms: None }
    }

    /// Bad input.
    pub fn bad(chinese: impl Words, english: impl Words) -> Self {
        Refusal::bad_request(chinese, english).into()
    }

    /// A rule's refusal.
    pub fn conflict(word: &'static str, chinese: impl Words, english: impl Words) -> Self {
        Self::new(StatusCode::CONFLICT, word, Phrase::new(chinese, english))
    }

    pub fn missing(chinese: impl Words, english: impl Words) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", Phrase::new(chinese, english))
    }

    /// Not a 403: the caller may use the page, and should stay on it.
    pub fn above_own_rank(chinese: impl Words, english: impl Words) -> Self {
        Self::conflict("above_own_rank", chinese, english)
    }

    pub fn too_fast(phrase: Phrase, retry_after: std::time::Duration) -> Self {
        Self { phrase, ..Refusal::TooManyAttempts { retry_after }.into() }
    }

    pub fn field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    pub fn retry_after_ms(self, millis: u64) -> Self {
        Self { retry_after_ms: Some(millis), ..self }
    }

    pub fn saying(self, phrase: Phrase) -> Self {
        Self { phrase, ..self }
    }

    pub fn phrase(&self) -> &Phrase {
        &self.phrase
    }

    pub fn is_too_large(&self) -> bool {
        self.status == StatusCode::PAYLOAD_TOO_LARGE
    }

    pub fn unauthorized() -> Self {
        let phrase =
            Phrase::new("登录状态过期，请重新登录！", "You are signed out. Please sign in again.");
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", phrase)
    }

    pub fn wrong_credentials() -> Self {
        let phrase = Phrase::new("请输入正确的账号或密码", "The account or password is wrong.");
        Self::new(StatusCode::CONFLICT, "wrong_credentials", phrase)
    }

    pub fn not_found() -> Self {
        Self::new(
            StatusCode::NOT_FOUND,
            "not_found",
            Phrase::new("未找到此地址", "There is nothing at this address."),
        )
    }

    pub fn wrong_method() -> Self {
        let phrase =
            Phrase::new("此地址不支持该请求方法", "This address does not take that method.");
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", phrase)
    }

    pub fn too_large(limit: usize) -> Self {
        let kib = limit / 1024;
        let phrase = Phrase::new(
            format!("请求内容不能超过 {kib} KiB"),
            format!("The body may have at most {kib} KiB."),
        );
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", phrase)
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let status = match refusal {
            BadRequest(_) | TooLong(_) => StatusCode::BAD_REQUEST,
            Forbidden | Outranked => StatusCode::FORBIDDEN,
            RoomNotFound | JobNotFound | UserNotFound | MessageNotFound | ActNotFound
            | DeviceNotFound => StatusCode::NOT_FOUND,
            TooFast { .. } | SlowMode { .. } | TooManyAttempts { .. } | RoomBusy { .. } => {
                StatusCode::TOO_MANY_REQUESTS
            }
            Unavailable | Outage(_) => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::CONFLICT,
        };
        let (until, retry_after_ms) = (refusal.until(), refusal.retry_after_ms());
        Self { until, retry_after_ms, ..Self::new(status, refusal.word(), refusal.phrase()) }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        lectern_broker::unavailable(error).into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let Self { status, word: error, phrase, field, until, retry_after_ms } = self;
        let (code, message) = (status.as_u16(), phrase.text(lang()));
        let failure = Failure {
            code,
            status: code,
            error,
            message,
            msg: message,
            field,
            until,
            retry_after_ms,
        };
        let mut response = (status, Json(failure)).into_response();
        if let Some(millis) = retry_after_ms {
            response.headers_mut().insert(header::RETRY_AFTER, millis.div_ceil(1000).into());
        }
        response.extensions_mut().insert(Cause { word: error, phrase });
        response
    }
}
