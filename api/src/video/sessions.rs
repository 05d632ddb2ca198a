//! WHIP (RFC 9725) and WHEP: an offer opens a session, and a DELETE ends it.

use axum::extract::{FromRequest, FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use lectern_broker::Ticket;
use lectern_media::{Answer, Error, Grant, Picture, Revocation, SessionId, limits};
use lectern_rooms::{Access, Phrase, Refusal, RoomNo};
use lectern_storage::Login;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::keys::{Publisher, wrong_key};
use super::stage::{media_source, stream_named, word};
use crate::app::App;
use crate::error::ApiError;
use crate::extract::{BaseUrl, read_body};

pub const MAIN_PICTURE: &str = "main";
const SDP: &str = "application/sdp";

pub fn routes() -> OpenApiRouter<App> {
    let probe = get(async || StatusCode::NO_CONTENT);
    let endpoint = probe.clone().options(async || (preflight("POST"), [("accept-post", SDP)]));
    OpenApiRouter::new()
        .routes(routes!(publish))
        .routes(routes!(play))
        .routes(routes!(hang_up))
        .route("/whip/{source}/{stream_key}", endpoint.clone())
        .route("/whep/{stream_id}/{ticket}", endpoint)
        .route("/rtc/{session}/{ticket}", probe.options(async || preflight("DELETE")))
        .route_layer(map_response(async |response: Response| {
            // The address is the whole credential, so no origin has more right to it than another.
            let expose = (header::ACCESS_CONTROL_EXPOSE_HEADERS, "Location, Retry-After");
            ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), expose], response)
        }))
}

fn preflight(method: &'static str) -> [(header::HeaderName, &'static str); 2] {
    [
        (header::ACCESS_CONTROL_ALLOW_METHODS, method),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type, Authorization"),
    ]
}

/// The ticket is signed for the path before it, so it opens nothing else.
pub fn address(app: &App, base: &BaseUrl, kind: &str, name: &str, ticket: Ticket) -> String {
    let path = format!("/{kind}/{name}");
    base.http(&format!("{path}/{}", app.broker.signer().sign(&path, ticket)))
}

/// The last two parts of an address: the source, stream or session that it names, and the ticket or
/// stream key that opens it.
struct Signed {
    name: String,
    credential: String,
}

impl FromRequestParts<App> for Signed {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let path = Path::<(String, String)>::from_request_parts(parts, app).await;
        let Path((name, credential)) = path.map_err(|_| ApiError::not_found())?;
        Ok(Self { name, credential })
    }
}

impl Signed {
    async fn redeem(&self, app: &App, kind: &str) -> Result<(Login, RoomNo), ApiError> {
        let purpose = format!("/{kind}/{}", self.name);
        app.broker.redeem(&purpose, &self.credential).await?.ok_or_else(ApiError::unauthorized)
    }
}

impl FromRequestParts<App> for Publisher {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let Signed { name, credential } = Signed::from_request_parts(parts, app).await?;
        let publisher = Self::showing(app, &credential).await?;
        (name == word(publisher.key.source)).then_some(publisher).ok_or_else(wrong_key)
    }
}

/// Whoever uses a play address that we signed, for a login that still lives.
struct Viewer {
    stream_id: String,
    login: Login,
    room: RoomNo,
}

impl FromRequestParts<App> for Viewer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        let signed = Signed::from_request_parts(parts, app).await?;
        let (login, room) = signed.redeem(app, "whep").await?;
        Ok(Self { stream_id: signed.name, login, room })
    }
}

/// A right that was lost between the first check and the opening found no session to end. So the
/// caller asks again, and the peer learns how to connect only if that is `confirmed`.
async fn created(
    app: &App,
    grant: Grant,
    answer: Answer,
    location: String,
    confirmed: Result<(), ApiError>,
) -> Result<Response, ApiError> {
    if let Err(refusal) = confirmed {
        app.video.media.revoke(Revocation::Session(grant, answer.session)).await;
        return Err(refusal);
    }
    let headers = [(header::LOCATION, location.as_str()), (header::CONTENT_TYPE, SDP)];
    Ok((StatusCode::CREATED, headers, answer.sdp).into_response())
}

struct Offer(String);

impl<S: Sync> FromRequest<S> for Offer {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let is_sdp = kind
            .and_then(|kind| kind.split(';').next())
            .is_some_and(|kind| kind.trim().eq_ignore_ascii_case(SDP));
        let bytes = read_body(request.into_body(), limits::OFFER_BYTES).await?;
        if !is_sdp {
            let phrase =
                Phrase::new(format!("请求内容必须是 {SDP}"), format!("The body must be {SDP}."));
            return Err(ApiError::new(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "unsupported_media_type",
                phrase,
            ));
        }
        Ok(Self(String::from_utf8(bytes.into()).map_err(Refusal::unreadable)?))
    }
}

/// WHIP. The address comes from `room/appToken`.
#[utoipa::path(post, path = "/whip/{source}/{stream_key}", tag = "video", security(()),
    params(("source" = String, Path), ("stream_key" = String, Path)),
    request_body(content = String, content_type = "application/sdp"),
    responses((status = 201, body = String, content_type = "application/sdp", headers(("Location" = String)))))]
async fn publish(
    State(app): State<App>,
    publisher: Publisher,
    base: BaseUrl,
    Offer(offer): Offer,
) -> Result<Response, ApiError> {
    let (key, rank) = (publisher.key, publisher.admit(&app).await?);
    let answer =
        app.video.media.publish(key.grant(), media_source(key.source), rank, &offer).await?;
    let location = base.http(&format!("/rtc/{}/{}", answer.session.0, publisher.shown));
    created(&app, key.grant(), answer, location, publisher.confirm(&app).await).await
}

/// WHEP. The address comes from `room/getPlayUrl`.
#[utoipa::path(post, path = "/whep/{stream_id}/{ticket}", tag = "video", security(()),
    params(("stream_id" = String, Path), ("ticket" = String, Path)),
    request_body(content = String, content_type = "application/sdp"),
    responses((status = 201, body = String, content_type = "application/sdp", headers(("Location" = String)))))]
async fn play(
    State(app): State<App>,
    Viewer { stream_id, login, room }: Viewer,
    base: BaseUrl,
    Offer(offer): Offer,
) -> Result<Response, ApiError> {
    let picture = match stream_id.as_str() {
        MAIN_PICTURE => Picture::Main,
        stream_id => Picture::Stream(stream_named(stream_id).ok_or_else(ApiError::not_found)?),
    };
    app.broker.authorize(room, &login.actor, Access::Watch).await?;
    let grant = super::grant(&login, room);
    let answer = app.video.media.play(grant, picture, &offer).await?;
    let confirmed = async {
        super::check_here(&app, room)?;
        app.broker.authorize(room, &login.actor, Access::Watch).await?;
        app.store.login_by_id(login.id).await?.map(drop).ok_or_else(ApiError::unauthorized)
    };
    let ticket = Ticket { login: login.id, room };
    let location = address(&app, &base, "rtc", &answer.session.0.to_string(), ticket);
    created(&app, grant, answer, location, confirmed.await).await
}

/// Ends a WHIP or WHEP session. The address is the `Location` of its answer.
#[utoipa::path(delete, path = "/rtc/{session}/{ticket}", tag = "video", security(()),
    params(("session" = String, Path), ("ticket" = String, Path)), responses((status = 200)))]
async fn hang_up(State(app): State<App>, signed: Signed) -> Result<(), ApiError> {
    let grant = if Publisher::looks_like_one(&signed.credential) {
        Publisher::showing(&app, &signed.credential).await?.key.grant()
    } else {
        let (login, room) = signed.redeem(&app, "rtc").await?;
        super::grant(&login, room)
    };
    let session = SessionId(signed.name.parse().map_err(|_| ApiError::not_found())?);
    if app.video.media.revoke(Revocation::Session(grant, session)).await == 0 {
        let phrase = Phrase::new("此视频连接已结束", "This video session has already ended.");
        return Err(ApiError::new(StatusCode::NOT_FOUND, "session_not_found", phrase));
    }
    Ok(())
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let (status, word, chinese) = match &error {
            Error::OfferTooLarge => return Self::too_large(limits::OFFER_BYTES),
            Error::BadOffer(_) => return Refusal::unreadable(error).into(),
            Error::Unavailable => return Refusal::Unavailable.into(),
            Error::Unsupported(cause) => (
                StatusCode::UNPROCESSABLE_ENTITY,
                "unsupported_offer",
                format!("无法建立视频连接：{cause}"),
            ),
            Error::NotLive => {
                (StatusCode::CONFLICT, "stream_not_live", "此画面当前没有直播".to_owned())
            }
            Error::AlreadyPublishing => (
                StatusCode::CONFLICT,
                "already_publishing",
                "此画面正在推流，请先停止另一个推流端".to_owned(),
            ),
            Error::StageFull => (
                StatusCode::CONFLICT,
                "stage_full",
                format!("一个直播间最多 {} 路画面", limits::STREAMS_PER_ROOM),
            ),
            Error::TooManySessions => {
                let chinese = format!("每位用户最多 {} 个视频连接", limits::SESSIONS_PER_HOLDER);
                (StatusCode::TOO_MANY_REQUESTS, "too_many_sessions", chinese)
            }
        };
        let refusal = Self::new(status, word, Phrase::new(chinese, format!("No video: {error}.")));
        // WHEP requires it: a player backs off from this value.
        if matches!(error, Error::NotLive) { refusal.retry_after_ms(2000) } else { refusal }
    }
}
