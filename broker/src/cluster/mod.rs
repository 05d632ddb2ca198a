//! Many nodes as one broker. `docs/architecture.md` says how the parts fit.

mod allowances;
mod calls;
mod channel;
mod claims;
mod far;
mod gateway;
mod lease;
mod letter;
mod member;
mod nats;
mod news;
mod owning;
mod queries;
mod relay;
mod reports;
mod term;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) use far::{Far, Line};
use lectern_rooms::{Refusal, Time};
pub(crate) use letter::{Ask, Down, Json, Placed, Word};
pub use member::{Node, NodeId};
pub use nats::NatsUrl;
pub(crate) use news::News;
pub(crate) use owning::Tenure;
use parking_lot::Mutex;
pub(crate) use queries::{Query, WholeFile, WholeRoom};
pub(crate) use relay::spawn as spawn_relay;
pub use reports::Report;
use term::Term;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::directory::Directory;
use crate::room::Request;
use crate::{Broker, CloseReason, Seldom, keep_running, now};

const JOIN_AGAIN_AFTER: Duration = Duration::from_millis(250);

pub struct ClusterSettings {
    pub nats: NatsUrl,
    pub name: String,
    /// Where the other nodes reach this one's HTTP.
    pub address: SocketAddr,
    /// It serves viewers, and runs no room.
    pub edge: bool,
    pub database_reachable: watch::Receiver<bool>,
}

pub(crate) struct Cluster {
    settings: ClusterSettings,
    started_at: Time,
    term: Mutex<Option<Arc<Term>>>,
    /// The other nodes of the last term, which can still be asked how they are.
    acquaintances: Mutex<Vec<SocketAddr>>,
    /// One for each room that a connection of this node has to do with.
    pub relays: Directory,
    draining: AtomicBool,
    /// It begins no term.
    aside: AtomicBool,
    /// Nor ever will again.
    left: AtomicBool,
    /// There was news while it had no term.
    untold: AtomicBool,
    allowances: allowances::Book,
}

impl Cluster {
    pub fn new(settings: ClusterSettings) -> Self {
        Self {
            settings,
            started_at: now(),
            term: Mutex::default(),
            acquaintances: Mutex::default(),
            relays: Directory::default(),
            draining: false.into(),
            aside: false.into(),
            left: false.into(),
            untold: false.into(),
            allowances: allowances::Book::default(),
        }
    }

    fn term(&self) -> Result<Arc<Term>, Refusal> {
        self.term.lock().clone().filter(|term| term.lease.holds()).ok_or(Refusal::Unavailable)
    }

    fn wants_a_term(&self) -> bool {
        !self.aside.load(Ordering::SeqCst) && !self.left.load(Ordering::SeqCst)
    }

    fn is_draining(&self) -> bool {
        self.draining.load(Ordering::SeqCst)
    }

    fn may_own(&self) -> bool {
        !self.settings.edge && !self.is_draining()
    }

    fn has_database(&self) -> bool {
        *self.settings.database_reachable.borrow()
    }
}

/// Why a node should be sent no viewers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unfit {
    Draining,
    NoDatabase,
    NoLease,
}

impl Broker {
    pub fn is_clustered(&self) -> bool {
        self.0.cluster.is_some()
    }

    fn term(&self) -> Result<Arc<Term>, Refusal> {
        self.0.cluster.as_ref().ok_or(Refusal::Unavailable)?.term()
    }

    /// Only the first try can fail. From then on, the node joins again whenever it has lost its lease.
    pub async fn join_cluster(&self) -> Result<(), String> {
        let Some(cluster) = &self.0.cluster else { return Ok(()) };
        let teller = self.clone();
        self.0.store.share_gate_changes(move |touched| teller.tell_others(News::Gate(touched)));
        Term::begin(self, cluster).await?;
        keep_running("membership", self, stay_a_member);
        Ok(())
    }

    /// A node that is cut off from the database gives up its lease, and with it its rooms.
    pub fn step_aside(&self, aside: bool) {
        let Some(cluster) = &self.0.cluster else { return };
        cluster.aside.store(aside, Ordering::SeqCst);
        if aside && let Ok(term) = cluster.term() {
            term.lease.end();
        }
    }

    /// Lets the others have all that is on its way to them, and spares them the wait for the lease.
    pub async fn leave_cluster(&self) {
        let Some(cluster) = &self.0.cluster else { return };
        cluster.left.store(true, Ordering::SeqCst);
        let Ok(term) = cluster.term() else { return };
        term.wait_for_others().await;
        term.say_farewell().await;
    }

    pub fn unfit(&self) -> Option<Unfit> {
        let cluster = self.0.cluster.as_ref()?;
        if cluster.is_draining() {
            Some(Unfit::Draining)
        } else if !cluster.has_database() {
            Some(Unfit::NoDatabase)
        } else {
            cluster.term().is_err().then_some(Unfit::NoLease)
        }
    }

    pub fn other_nodes(&self) -> Vec<Node> {
        self.term().iter().flat_map(|term| term.others()).map(Node).collect()
    }

    /// The addresses of the other nodes, as last known.
    pub fn acquaintances(&self) -> Vec<SocketAddr> {
        self.0.cluster.iter().flat_map(|cluster| cluster.acquaintances.lock().clone()).collect()
    }

    /// Tells every connection to resume elsewhere, and takes no more until [`Self::take_viewers`].
    pub fn send_viewers_away(&self) {
        // One that is stopping sends them off itself, once they have their answers.
        let Some(cluster) = self.0.cluster.as_ref().filter(|it| !it.relays.is_shutting_down())
        else {
            return;
        };
        let planned = cluster.is_draining();
        self.0.roster.send_away(if planned { CloseReason::Shutdown } else { CloseReason::Resume });
        // Devices are on no roster.
        cluster.relays.tell_all(|| Request::ShutDown);
    }

    pub fn take_viewers(&self) {
        self.0.roster.welcome();
    }

    pub fn takes_viewers(&self) -> bool {
        !self.0.roster.is_sending_away()
    }

    /// Waits until this is the one node that does the school's scheduled work. Ask before each piece.
    pub async fn duty(&self) {
        while !self.is_on_duty() {
            sleep(JOIN_AGAIN_AFTER).await;
        }
    }

    pub fn is_on_duty(&self) -> bool {
        self.0.cluster.as_ref().is_none_or(|cluster| {
            cluster.may_own() && cluster.term().is_ok_and(|term| term.is_on_duty())
        })
    }
}

async fn stay_a_member(broker: Broker) {
    static FAILED: Seldom = Seldom::new();
    let Some(cluster) = &broker.0.cluster else { return };
    loop {
        let current = cluster.term.lock().clone();
        if let Some(term) = current {
            term.lease.ended().await;
            *cluster.term.lock() = None;
            broker.lose_rooms(&term);
            if cluster.wants_a_term() {
                tracing::warn!("this node has lost its lease, and joins the cluster again");
            }
            _ = timeout(JOIN_AGAIN_AFTER, term.give_up_lease()).await;
        }
        if !cluster.wants_a_term() {
            sleep(JOIN_AGAIN_AFTER).await;
        } else if let Err(error) = Term::begin(&broker, cluster).await {
            if FAILED.due().is_some() {
                tracing::error!(error, "cannot join the cluster");
            }
            sleep(JOIN_AGAIN_AFTER).await;
        }
    }
}
