//! Lab topics: plain MQTT among a room's users and devices.
//!
//! Whatever needs permission runs on the room's task, in one step with the room's answer, so
//! nothing is accepted after the sanction that forbids it. Delivery runs on the lab's own task.

mod calls;
mod courier;
mod devices;
mod member;
mod message;
mod router;
mod session;
mod state;
mod values;

use std::sync::Arc;

pub(crate) use calls::{LabAnswer, LabCall, Membership, Opening};
use dashmap::DashMap;
pub(crate) use devices::DeviceLogin;
pub use devices::{DeviceView, IssuedDevice};
use lectern_rooms::{Actor, LabClient, LabUse, Phrase, Record, Refusal, Room, RoomNo};
pub(crate) use member::{Member, Terms};
use parking_lot::Mutex;
pub(crate) use session::LONGEST_EXPIRY;
use tokio::sync::Notify;
pub use values::LatestValue;

use crate::cluster::Query;
use crate::mqtt::Reason;
use crate::{Broker, CloseReason, now};

const LABS: usize = 256;

/// The labs that are in use. An open lab that nobody has used is not here.
#[derive(Default)]
pub(crate) struct Labs {
    live: DashMap<RoomNo, Arc<Lab>>,
    router: Arc<router::Router>,
}

struct Lab {
    state: Mutex<state::State>,
    /// Wakes the courier.
    changed: Notify,
}

impl Labs {
    /// Makes a committed record true of the room's lab.
    pub fn enforce(&self, room: &Room, record: &Record) {
        match record {
            Record::Lab { open: false } | Record::Deleted { .. } => {
                self.close(room.no(), Reason::AdministrativeAction)
            }
            Record::Sanctioned(_) | Record::DeviceRemoved { .. } => {
                if let Some(lab) = self.find(room.no()) {
                    lab.state.lock().review(room, now());
                }
            }
            _ => {}
        }
    }

    pub fn close_all(&self) {
        for lab in &self.live {
            lab.state.lock().close(CloseReason::Shutdown, Reason::ServerShuttingDown);
        }
    }

    pub fn close(&self, no: RoomNo, code: Reason) {
        if let Some((_, lab)) = self.live.remove(&no) {
            lab.state.lock().close(CloseReason::Resume, code);
            lab.changed.notify_one();
        }
    }

    pub fn is_in_use(&self, no: RoomNo) -> bool {
        self.live.contains_key(&no)
    }

    fn find(&self, no: RoomNo) -> Option<Arc<Lab>> {
        self.live.get(&no).map(|lab| lab.clone())
    }
}

impl Broker {
    /// The last message of each topic, by topic.
    pub async fn lab_values(&self, no: RoomNo, actor: &Actor) -> Result<Vec<LatestValue>, Refusal> {
        if let Some(values) = self.elsewhere(no, || Query::LabValues(actor.clone())).await? {
            return Ok(values);
        }
        let client = LabClient::User(actor.clone());
        self.ask(no, move |room| room.authorize_lab(&client, LabUse::Listen, now())).await?;
        let latest = self.0.labs.find(no).map(|lab| lab.state.lock().values.latest(now()));
        Ok(latest.iter().flatten().map(|message| LatestValue::of(message)).collect())
    }

    /// Only the room's task may call it, so that it cannot cross the closing of the lab.
    fn lab_of(&self, room: &Room) -> Result<Arc<Lab>, Refusal> {
        let (labs, no) = (&self.0.labs, room.no());
        if let Some(lab) = labs.find(no) {
            return Ok(lab);
        }
        if labs.live.len() >= LABS {
            return Err(full(LABS, "服务器上同时使用的实验室", "labs in use on a server"));
        }
        let state = Mutex::new(state::State::new(now()));
        let lab = Arc::new(Lab { state, changed: Notify::new() });
        labs.live.insert(no, lab.clone());
        tokio::spawn(courier::run(self.clone(), no, lab.clone()));
        Ok(lab)
    }
}

fn full(limit: usize, chinese: &str, english: &str) -> Refusal {
    Refusal::LabFull(Phrase::new(
        format!("{chinese}已达上限 {limit}"),
        format!("The limit of {limit} {english} is reached."),
    ))
}
