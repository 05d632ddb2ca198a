//! The ways into the live protocol.

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use lectern_broker::{MqttCredentials, Socket};
use lectern_rooms::Refusal;
use serde::Serialize;
use tungstenite::handshake::derive_accept_key;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::rooms::InRoom;
use super::{Answer, Front};
use crate::app::App;
use crate::browsers::KnownOrigin;
use crate::error::{ApiError, lang};
use crate::extract::{BaseUrl, Body, Caller, Credentials, query_value};
use crate::listeners::take_socket;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(websocket))
        .routes(routes!(mqtt))
        .routes(routes!(mqtt_token))
}

/// The WebSocket hub. It takes `ClientMessage`s and sends `ServerMessage`s.
#[utoipa::path(get, path = "/websocket", tag = "live", params(("token" = String, Query)), responses((status = 101)))]
async fn websocket(
    State(app): State<App>,
    _: KnownOrigin,
    request: Request,
) -> Result<Response, ApiError> {
    check_welcome(&app)?;
    let (parts, _) = request.into_parts();
    let token = query_value(&parts.uri, "token");
    let token = token.as_deref().or_else(|| Credentials::header_token(&parts));
    let (login, lang) = (Credentials::of(token, &app).await?.live()?, lang());
    upgrade(parts, move |socket| app.broker.serve_websocket(socket, login, lang))
}

/// MQTT over WebSocket. The client signs in with its CONNECT.
#[utoipa::path(get, path = "/mqtt", tag = "live", security(()), responses((status = 101)))]
async fn mqtt(
    State(app): State<App>,
    _: KnownOrigin,
    request: Request,
) -> Result<Response, ApiError> {
    check_welcome(&app)?;
    let (parts, _) = request.into_parts();
    let (offered, lang) = (lists(&parts, header::SEC_WEBSOCKET_PROTOCOL, "mqtt"), lang());
    let mut response = upgrade(parts, move |socket| app.broker.serve_mqtt(socket, true, lang))?;
    if offered {
        response
            .headers_mut()
            .insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static("mqtt"));
    }
    Ok(response)
}

/// With this status, a load balancer tries the next node.
fn check_welcome(app: &App) -> Result<(), Refusal> {
    app.broker.takes_viewers().then_some(()).ok_or(Refusal::Unavailable)
}

fn lists(parts: &Parts, name: HeaderName, word: &str) -> bool {
    let values = parts.headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|item| item.trim().eq_ignore_ascii_case(word))
}

fn upgrade(
    mut parts: Parts,
    serve: impl FnOnce(Socket) + Send + 'static,
) -> Result<Response, ApiError> {
    let is_handshake = lists(&parts, header::UPGRADE, "websocket")
        && lists(&parts, header::SEC_WEBSOCKET_VERSION, "13");
    let key = parts.headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| is_handshake);
    let Some((key, upgraded)) = key.zip(parts.extensions.remove::<OnUpgrade>()) else {
        let refusal = Refusal::bad_request(
            "此地址只接受 WebSocket 连接",
            "This address takes only WebSocket, version 13.",
        );
        return Ok(
            ([(header::SEC_WEBSOCKET_VERSION, "13")], ApiError::from(refusal)).into_response()
        );
    };
    tokio::spawn(async { upgraded.await.ok().and_then(take_socket).map(serve) });
    let accept = [(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes()))];
    let switch = [(header::CONNECTION, "Upgrade"), (header::UPGRADE, "websocket")];
    Ok((StatusCode::SWITCHING_PROTOCOLS, switch, accept, ()).into_response())
}

#[derive(Serialize, ToSchema)]
struct MqttToken {
    #[serde(flatten)]
    credentials: MqttCredentials,
    #[serde(flatten)]
    addresses: MqttAddresses,
}

#[derive(Serialize, ToSchema)]
pub struct MqttAddresses {
    /// MQTT over WebSocket.
    pub url: String,
    /// MQTT over TCP.
    pub tcp_url: String,
}

impl MqttAddresses {
    pub fn of(app: &App, base: &BaseUrl) -> Self {
        let tcp_url = app.settings.network.mqtt_url(app.mqtt_address, base.authority.host());
        Self { url: base.websocket("/mqtt"), tcp_url }
    }
}

/// What an MQTT client needs for one room.
#[utoipa::path(post, path = "/live/api/room/mqtt/token", tag = "live", request_body = InRoom, responses((status = 200, body = Front<MqttToken>)))]
async fn mqtt_token(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(room): Body<InRoom>,
) -> Answer<MqttToken> {
    Front::ok(MqttToken {
        credentials: app.broker.mqtt_credentials(room.room_no, &login).await?,
        addresses: MqttAddresses::of(&app, &base),
    })
}
