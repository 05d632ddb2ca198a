//! Hands out the addresses to publish at and to play from.

use axum::extract::State;
use lectern_broker::{Ticket, now, unavailable};
use lectern_rooms::{Access, Actor, Refusal, RoomNo, Source, StageStream};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::keys::StreamKey;
use super::revoking::publishing;
use super::sessions::{MAIN_PICTURE, address};
use super::stage::word;
use super::turn::IceServer;
use crate::app::App;
use crate::extract::{BaseUrl, Body, Caller};
use crate::routes::{Answer, Front, InRoom};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(publish_address))
        .routes(routes!(renew_key))
        .routes(routes!(play_addresses))
}

#[derive(Deserialize, ToSchema)]
struct PublishForm {
    #[serde(alias = "roomNo")]
    room_no: RoomNo,
    /// `camera` unless given.
    source: Option<Source>,
}

#[derive(Serialize, ToSchema)]
struct PublishAddress {
    whip: String,
    /// The server and the key together, as ffmpeg takes them.
    rtmp: String,
    /// With `stream_key`, as OBS takes them.
    rtmp_server: String,
    stream_key: String,
    ice_servers: Vec<IceServer>,
}

impl PublishForm {
    /// The caller's key, if the room lets them publish.
    async fn key(self, app: &App, actor: &Actor) -> Result<StreamKey, Refusal> {
        app.broker.authorize(self.room_no, actor, Access::Publish).await?;
        let source = self.source.unwrap_or_default();
        Ok(StreamKey { room: self.room_no, user_no: actor.user_no, source })
    }
}

async fn address_of(app: &App, base: &BaseUrl, key: StreamKey) -> Answer<PublishAddress> {
    let stream_key = key.sign(app).await?;
    let rtmp_server =
        app.settings.network.rtmp_url(app.rtmp_address, base.authority.host()) + "/live";
    Front::ok(PublishAddress {
        whip: base.http(&format!("/whip/{}/{stream_key}", word(key.source))),
        rtmp: format!("{rtmp_server}/{stream_key}"),
        rtmp_server,
        stream_key,
        ice_servers: app.settings.turn.ice_servers(key.user_no, now()),
    })
}

/// Where the host, an assistant or a guest sends a camera or a screen. The key in the addresses
/// lasts until it is renewed.
#[utoipa::path(post, path = "/live/api/room/appToken", tag = "video", request_body = PublishForm,
    responses((status = 200, body = Front<PublishAddress>)))]
async fn publish_address(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(form): Body<PublishForm>,
) -> Answer<PublishAddress> {
    address_of(&app, &base, form.key(&app, &login.actor).await?).await
}

/// Gives the caller new keys for both sources. The old ones die, and their streams end.
#[utoipa::path(post, path = "/live/api/room/renewKey", tag = "video", request_body = PublishForm,
    responses((status = 200, body = Front<PublishAddress>)))]
async fn renew_key(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(form): Body<PublishForm>,
) -> Answer<PublishAddress> {
    let key = form.key(&app, &login.actor).await?;
    let (store, media) = (app.store.clone(), app.video.media.clone());
    // Apart, so that a caller who hangs up half way leaves no stream running on a dead key.
    let renewal = tokio::spawn(async move {
        store.renew_keys(key.room, key.user_no).await.map_err(unavailable)?;
        media.revoke(publishing(key.room, key.user_no)).await;
        Ok(())
    });
    renewal.await.unwrap_or(Err(Refusal::Unavailable))?;
    address_of(&app, &base, key).await
}

#[derive(Serialize, ToSchema)]
struct PlayAddresses {
    /// A low-latency playlist of the main picture or the mix.
    hls: String,
    /// A playlist of all that can be rewound to.
    hls_rewind: String,
    /// The main picture, whoever publishes it now or later.
    whep: String,
    streams: Vec<StreamAddress>,
    ice_servers: Vec<IceServer>,
    /// In a room with more people than this, a viewer should play `hls`.
    webrtc_viewers: u32,
}

#[derive(Serialize, ToSchema)]
struct StreamAddress {
    #[serde(flatten)]
    stream: StageStream,
    whep: String,
}

/// Where the caller plays the room's main picture, and each stream that is live.
#[utoipa::path(post, path = "/live/api/room/getPlayUrl", tag = "video", request_body = InRoom,
    responses((status = 200, body = Front<PlayAddresses>)))]
async fn play_addresses(
    State(app): State<App>,
    Caller(login): Caller,
    base: BaseUrl,
    Body(InRoom { room_no: room }): Body<InRoom>,
) -> Answer<PlayAddresses> {
    let (view, _) = app.broker.authorize(room, &login.actor, Access::Watch).await?;
    let ticket = Ticket { login: login.id, room };
    let (hls, hls_rewind) = super::hls::addresses(&app, &base, ticket, &view);
    let whep = |name: &str| address(&app, &base, "whep", name, ticket);
    let streams = match app.broker.owns(room) {
        true => app.video.director.streams(room),
        false => app.broker.stage(room).await?,
    };
    Front::ok(PlayAddresses {
        hls,
        hls_rewind,
        whep: whep(MAIN_PICTURE),
        streams: (streams.into_iter())
            .map(|stream| StreamAddress { whep: whep(&stream.stream_id), stream })
            .collect(),
        ice_servers: app.settings.turn.ice_servers(login.actor.user_no, now()),
        webrtc_viewers: app.settings.webrtc_viewers,
    })
}
