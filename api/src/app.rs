use std::net::SocketAddr;
use std::sync::Arc;

use lectern_broker::Broker;
use lectern_rooms::{Actor, Refusal, RoomChanges, RoomInfo, RoomNo, RoomView};
use lectern_storage::{Store, StoreError, Vault};

use crate::accounts::Codes;
use crate::accounts::{Captchas, Scans, WeChatVisits};
use crate::library::Library;
use crate::settings::Settings;
use crate::sign_in::Attempts;
use crate::video::Video;

/// What every handler can reach.
pub type App = Arc<Services>;

pub struct Services {
    pub settings: Settings,
    pub store: Store,
    pub broker: Broker,
    pub peers: crate::cluster::Peers,
    pub video: Video,
    pub library: Library,
    pub school: crate::school::School,
    pub files: crate::files::Files,
    pub pages: crate::pages::Pages,
    pub backups: crate::backup::making::Backups,
    pub attempts: Attempts,
    pub codes: Codes,
    pub captchas: Captchas,
    pub scans: Scans,
    pub wechat_visits: WeChatVisits,
    pub actions: crate::admin::actions::Allowances,
    pub series: crate::admin::dashboard::Series,
    pub integrations: crate::integrations::Integrations,
    /// As bound, so with the real port if the setting asked for any.
    pub mqtt_address: SocketAddr,
    pub rtmp_address: SocketAddr,
}

impl Services {
    /// Where a cluster keeps what a single server has in its data folder.
    pub fn shared_vault(&self) -> Option<&Vault> {
        self.files.vault.as_ref().filter(|_| self.broker.is_clustered())
    }

    pub async fn create_room(
        &self,
        lecturer: &Actor,
        settings: RoomChanges,
    ) -> Result<RoomView, Refusal> {
        loop {
            // Eight digits can be read out in class.
            let no = RoomNo(rand::random_range(10_000_000..100_000_000));
            let info = RoomInfo::new(no, lecturer, settings.clone(), lectern_broker::now())?;
            match self.store.create_room(&info).await {
                Err(StoreError::Conflict) => {}
                created => return created.map(|()| info.view).map_err(lectern_broker::unavailable),
            }
        }
    }
}
