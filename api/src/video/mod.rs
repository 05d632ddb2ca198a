//! Joins the forwarder, which knows nothing of users, to the rooms, which know nothing of video.

mod addresses;
pub mod candidates;
mod director;
mod hls;
mod keys;
mod mixing;
mod revoking;
mod rtmp;
mod sessions;
mod stage;
mod stats;
mod turn;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use axum::Router;
use axum::routing::get;
use lectern_broker::{Broker, keep_running, now};
use lectern_media::{Config, Ffmpeg, Grant, Media, StudioConfig, Studios};
use lectern_rooms::{Refusal, RoomNo, Time};
use lectern_storage::{Login, Store};
use utoipa_axum::router::OpenApiRouter;

use self::director::Director;
pub use self::hls::addresses as hls_addresses;
pub use self::rtmp::serve as serve_rtmp;
pub use self::turn::Turn;
use crate::app::App;
use crate::data_folder::REWIND;
use crate::settings::Settings;

pub struct Video {
    pub(crate) media: Media,
    pub(crate) studios: Studios,
    pub(crate) ffmpeg: Option<Ffmpeg>,
    pub director: Arc<Director>,
    passes: hls::Passes,
    mirror: Arc<hls::Mirror>,
}

impl Video {
    pub async fn start(
        settings: &Settings,
        broker: &Broker,
        store: &Store,
    ) -> anyhow::Result<Self> {
        let ffmpeg = find_ffmpeg(settings).await;
        let listen = settings.network.rtc_listen;
        let advertise = candidates::find(
            listen.ip(),
            &settings.rtc_public_ip,
            settings.network.public_url.as_ref(),
        )
        .await;
        let config = Config { listen, advertise, ffmpeg: ffmpeg.clone() };
        let (media, stages, feeds) = Media::start(&config).with_context(|| {
            format!("cannot listen on {listen}; choose another address with --rtc-listen")
        })?;
        let folder = settings.data.path(REWIND);
        if settings.cluster.is_some() {
            // Its rooms have moved meanwhile, and may never come back to clear their shelves.
            _ = tokio::fs::remove_dir_all(&folder).await;
        }
        let config = StudioConfig {
            folder,
            rewind: settings.rewind,
            disk_reserve: settings.disk_reserve,
            clock: || SystemTime::UNIX_EPOCH + now().since(Time(0)),
            ffmpeg: ffmpeg.clone(),
        };
        let (studios, outputs) = Studios::start(config, feeds);
        let director = Director::start(
            broker.clone(),
            store.clone(),
            (media.clone(), stages),
            (studios.clone(), outputs),
        );
        let parts = (broker.clone(), store.clone(), media.clone(), director.clone());
        keep_running("revoker", &parts, |(broker, _, media, director)| {
            revoking::follow(broker.happenings(), broker, media, director)
        });
        keep_running("session-upkeep", &parts, |(_, store, media, director)| {
            revoking::sweep(store, media, director)
        });
        let (passes, mirror) = Default::default();
        Ok(Self { media, studios, ffmpeg, director, passes, mirror })
    }

    /// As bound, so with the real port if the setting asked for any.
    pub fn address(&self) -> SocketAddr {
        self.media.local_addr()
    }

    /// The streams end first, so that each studio has all of them when it puts its last part away.
    pub async fn shut_down(&self) {
        self.media.stop().await;
        self.studios.stop().await;
    }
}

async fn find_ffmpeg(settings: &Settings) -> Option<Ffmpeg> {
    let found = Ffmpeg::find(settings.ffmpeg.as_deref()?).await;
    if found.is_none() {
        tracing::warn!(
            "without ffmpeg there is no mixing, no lower qualities and no conversion of sound or \
             uploads; install it (apt install ffmpeg, brew install ffmpeg, winget install ffmpeg) \
             or name it with --ffmpeg"
        );
    }
    found
}

pub fn routes() -> OpenApiRouter<App> {
    addresses::routes()
        .merge(sessions::routes())
        .merge(mixing::routes())
        .merge(stats::routes())
        .merge(hls::routes())
}

/// They ask for no ticket, so they are only for the port that other nodes use.
pub fn routes_for_nodes() -> Router<App> {
    hls::routes_for_nodes().route(rtmp::FOR_NODES, get(rtmp::take_over))
}

/// The room may have moved while a session was being opened.
fn check_here(app: &App, room: RoomNo) -> Result<(), Refusal> {
    app.broker.owns(room).then_some(()).ok_or(Refusal::Unavailable)
}

fn grant(login: &Login, room: RoomNo) -> Grant {
    Grant {
        room: room.0.cast_unsigned(),
        holder: login.actor.user_no.0.cast_unsigned(),
        login: login.id.0.cast_unsigned(),
    }
}
