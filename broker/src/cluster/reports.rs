//! What each node tells all the others of itself, twice a second.

use std::cmp::Reverse;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use lectern_rooms::{RoomNo, Time};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::term::Term;
use super::{Cluster, NodeId};
use crate::message::to_json;
use crate::{Broker, process};

const EVERY: Duration = Duration::from_millis(500);
const ROOMS_LISTED: usize = 2_000;
/// Of the newest interval in the processor's share, so that the figure can be read.
const WEIGHT: f64 = 0.25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub id: NodeId,
    pub name: String,
    pub address: Option<SocketAddr>,
    pub version: String,
    pub started_at: Option<Time>,
    pub edge: bool,
    pub draining: bool,
    pub no_database: bool,
    pub on_duty: bool,
    pub connections: u64,
    /// How many cores it keeps busy.
    pub cores_used: f64,
    pub memory_bytes: u64,
    /// Chat messages that its rooms have stored since it started.
    pub messages: u64,
    /// Those in its memory, the fullest first, with the users in each on all nodes.
    pub rooms: Vec<(RoomNo, usize)>,
    /// Its last report.
    pub left: bool,
}

impl Report {
    pub(super) fn card(cluster: &Cluster, id: NodeId) -> Self {
        Self {
            id,
            name: cluster.settings.name.clone(),
            address: Some(cluster.settings.address),
            version: env!("CARGO_PKG_VERSION").into(),
            started_at: Some(cluster.started_at),
            edge: cluster.settings.edge,
            draining: cluster.is_draining(),
            no_database: !cluster.has_database(),
            ..Self::default()
        }
    }

    pub fn takes_rooms(&self) -> bool {
        !self.edge && !self.draining && !self.no_database
    }
}

pub(super) async fn send(broker: &Broker, term: &Term) {
    let (Some(cluster), Some(us)) = (&broker.0.cluster, term.member(term.id)) else { return };
    let mut rooms = broker.0.directory.crowds();
    rooms.sort_unstable_by_key(|&(no, online)| (Reverse(online), no));
    rooms.truncate(ROOMS_LISTED);
    let report = Report {
        on_duty: broker.is_on_duty(),
        connections: broker.0.roster.count() as u64,
        cores_used: *term.cores_used.lock(),
        memory_bytes: process::resident_bytes().unwrap_or(0),
        messages: broker.0.metrics.messages.get(),
        rooms,
        ..Report::card(cluster, term.id)
    };
    let json = to_json(&report);
    *us.report.lock() = report;
    broker.0.metrics.cluster_bytes.inc_by(json.len() as u64);
    term.publish("reports", json.into()).await;
}

pub(super) async fn keep_sending(broker: Broker, term: Arc<Term>) {
    loop {
        send(&broker, &term).await;
        let (began, used) = (Instant::now(), process::cpu_seconds());
        sleep(EVERY).await;
        if let Some((before, after)) = used.zip(process::cpu_seconds()) {
            let mut cores = term.cores_used.lock();
            *cores += WEIGHT * ((after - before) / began.elapsed().as_secs_f64() - *cores);
        }
    }
}

impl Broker {
    /// Every node's last report, by name. None on a single server.
    pub fn nodes(&self) -> Vec<Report> {
        let members = self.term().map(|term| term.members()).unwrap_or_default();
        let mut nodes = Vec::from_iter(members.iter().map(|member| member.report.lock().clone()));
        nodes.sort_by(|one, other| one.name.cmp(&other.name));
        nodes
    }

    /// Adds up a figure of the other nodes.
    pub(crate) fn sum_of_others(&self, figure: impl Fn(&Report) -> u64) -> u64 {
        let others = self.term().map(|term| term.others()).unwrap_or_default();
        others.iter().map(|member| figure(&member.report.lock())).sum()
    }
}
