//! A node's time in the cluster under one lease, and who else is in it.
//!
//! Nothing outlives a term: its name, connections, letters and claims all end with it. So a node
//! that was frozen or cut off comes back as a newcomer, and nobody listens to what it had to say.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_nats::Subscriber;
use async_nats::jetstream::kv;
use bytes::{Buf, Bytes};
use dashmap::{DashMap, DashSet};
use futures_util::future::join_all;
use futures_util::{StreamExt, TryStreamExt};
use lectern_rooms::Refusal;
use tokio::time::{Instant, sleep, timeout};

use super::claims::Claims;
use super::lease::{self, Lease};
use super::member::Member;
use super::nats::Nats;
use super::{Cluster, News, NodeId, Report, owning, reports};
use crate::message::to_json;
use crate::{Broker, Seldom, unavailable};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// From then on, NATS is asked whether a node's lease has ended.
const SILENT_AFTER: Duration = Duration::from_millis(1_500);
const LISTED_WITHIN: Duration = Duration::from_secs(2);

pub(super) struct Term {
    pub id: NodeId,
    pub lease: Arc<Lease>,
    pub claims: Claims,
    /// How much news it has told.
    pub told: AtomicU64,
    pub cores_used: parking_lot::Mutex<f64>,
    nats: Nats,
    /// Of subjects and buckets. Schools that share a NATS differ in it.
    prefix: String,
    leases: kv::Store,
    /// This node is one of them.
    members: DashMap<NodeId, Arc<Member>>,
    departed: DashSet<NodeId>,
}

/// The user is told no more than `unavailable`.
pub(super) fn nats_failed(error: impl std::fmt::Display) -> Refusal {
    static LINE: Seldom = Seldom::new();
    if let Some(times) = LINE.due() {
        tracing::error!(%error, times, "NATS does not answer");
    }
    Refusal::Unavailable
}

impl Term {
    pub async fn begin(broker: &Broker, cluster: &Cluster) -> Result<(), String> {
        let (id, prefix) = (NodeId(rand::random()), format!("lectern-{}", broker.0.epoch));
        let (url, name) = (&cluster.settings.nats, &cluster.settings.name);
        let nats = Nats::connect(url, name).await?;
        let leases = nats.bucket(&format!("{prefix}-nodes"), lease::LASTS).await?;
        let claims = Claims::new(nats.bucket(&format!("{prefix}-rooms"), Duration::ZERO).await?);
        let subscribe = async |subject: String| {
            nats.client.subscribe(subject).await.map_err(|error| error.to_string())
        };
        let frames = subscribe(format!("{prefix}.{id}")).await?;
        let reports = subscribe(format!("{prefix}.reports")).await?;

        let card = Report::card(cluster, id);
        let key = (leases.name.clone(), id.to_string(), to_json(&card).into());
        let lease = Lease::take(url.clone(), format!("{name} lease"), key).await?;
        let (told, cores_used, members, departed) = Default::default();
        let term = Arc::new(Self {
            id,
            lease,
            claims,
            told,
            cores_used,
            nats,
            prefix,
            leases,
            members,
            departed,
        });
        term.admit(broker, card);
        term.spawn(listen(broker.clone(), term.clone(), frames, reports));
        term.spawn(reports::keep_sending(broker.clone(), term.clone()));
        let met = timeout(LISTED_WITHIN, term.meet_everyone(broker)).await;
        if !matches!(met, Ok(Ok(()))) {
            term.lease.end();
            return Err("cannot list the cluster's nodes in NATS".into());
        }

        *cluster.term.lock() = Some(term.clone());
        owning::review_duty(broker, &term).await;
        term.spawn(watch_others(broker.clone(), term.clone()));
        term.spawn(owning::keep_adopting(broker.clone(), term.clone()));
        broker.doubt_rights();
        if cluster.untold.swap(false, Ordering::SeqCst) {
            broker.tell_others(News::Doubt);
        }
        tracing::info!(%id, nodes = term.members.len(), "joined the cluster");
        Ok(())
    }

    /// The term cannot go on without it, so a panic ends both.
    fn spawn(self: &Arc<Self>, task: impl Future<Output = ()> + Send + 'static) {
        let lease = self.lease.clone();
        tokio::spawn(async move {
            tokio::select! {
                () = lease.ended() => {}
                _ = lectern_storage::survive(task) => lease.end(),
            }
        });
    }

    async fn meet_everyone(self: &Arc<Self>, broker: &Broker) -> Result<(), Refusal> {
        let keys = self.leases.keys().await.map_err(nats_failed)?;
        let keys: Vec<String> = keys.try_collect().await.map_err(nats_failed)?;
        for id in keys.iter().filter_map(|key| key.parse().ok()) {
            self.living(broker, id).await?;
        }
        Ok(())
    }

    pub fn member(&self, id: NodeId) -> Option<Arc<Member>> {
        self.members.get(&id).map(|member| member.clone())
    }

    pub fn members(&self) -> Vec<Arc<Member>> {
        self.members.iter().map(|member| member.clone()).collect()
    }

    pub fn others(&self) -> Vec<Arc<Member>> {
        self.members.iter().filter(|member| !member.is_us).map(|member| member.clone()).collect()
    }

    fn admit(self: &Arc<Self>, broker: &Broker, report: Report) -> Option<Arc<Member>> {
        let (id, entry) = (report.id, self.members.entry(report.id));
        let start = || Member::start(broker, self, report);
        (!self.departed.contains(&id)).then(|| entry.or_insert_with(start).clone())
    }

    /// For a name out of a claim, which may be older than this term.
    pub async fn living(
        self: &Arc<Self>,
        broker: &Broker,
        id: NodeId,
    ) -> Result<Option<Arc<Member>>, Refusal> {
        if self.departed.contains(&id) {
            return Ok(None);
        }
        if let Some(member) = self.member(id) {
            return Ok(Some(member));
        }
        let Some(card) = self.leases.get(id.to_string()).await.map_err(nats_failed)? else {
            self.put_out(broker, id).await;
            return Ok(None);
        };
        let card = serde_json::from_slice(&card).unwrap_or_default();
        Ok(self.admit(broker, Report { id, ..card }))
    }

    /// If the node still lives, its next renewal fails, so both sides agree that its term is over.
    pub async fn put_out(&self, broker: &Broker, id: NodeId) {
        _ = self.leases.delete(id.to_string()).await.map_err(nats_failed);
        let Some(name) = self.part_from(id) else { return };
        tracing::warn!(node = name, "a node has lost its lease");
        broker.doubt_rights();
        let store = broker.0.store.clone();
        tokio::spawn(async move { store.end_silent_writer().await.map_err(unavailable) });
    }

    /// Gives the name of one that was a member.
    fn part_from(&self, id: NodeId) -> Option<String> {
        self.departed.insert(id);
        let (_, member) = self.members.remove(&id)?;
        member.mark_gone();
        Some(member.report.lock().name.clone())
    }

    /// What is lost here is sent again, or else outdated by the next report.
    pub async fn publish(&self, subject: impl std::fmt::Display, bytes: Bytes) {
        if self.lease.holds() {
            _ = self.nats.client.publish(format!("{}.{subject}", self.prefix), bytes).await;
        }
    }

    pub async fn give_up_lease(&self) {
        self.lease.end();
        self.members.clear();
        _ = self.leases.delete(self.id.to_string()).await;
    }

    pub async fn say_farewell(&self) {
        let farewell = Report { id: self.id, left: true, ..Report::default() };
        self.publish("reports", to_json(&farewell).into()).await;
        self.give_up_lease().await;
    }
}

async fn listen(broker: Broker, term: Arc<Term>, mut frames: Subscriber, mut reports: Subscriber) {
    loop {
        tokio::select! {
            Some(message) = frames.next() => {
                let mut frame = message.payload;
                let sender = frame.try_get_u64().ok().and_then(|id| term.member(NodeId(id)));
                // From a node that has yet to report, it will come again.
                _ = sender.map(|sender| sender.frames.send(frame));
            }
            Some(message) = reports.next() => {
                _ = serde_json::from_slice(&message.payload).map(|it| take_report(&broker, &term, it));
            }
            else => return,
        }
    }
}

fn take_report(broker: &Broker, term: &Arc<Term>, report: Report) {
    if report.id == term.id {
        term.lease.note_own_report();
    }
    if report.left {
        term.part_from(report.id).inspect(|name| tracing::info!(node = name, "a node has left"));
    } else if let Some(member) = term.admit(broker, report.clone()) {
        (*member.report.lock(), *member.heard.lock()) = (report, Instant::now());
    }
}

async fn watch_others(broker: Broker, term: Arc<Term>) {
    let Some(cluster) = &broker.0.cluster else { return };
    loop {
        let mut others = term.others();
        if term.lease.holds() {
            let addresses = others.iter().filter_map(|member| member.report.lock().address);
            *cluster.acquaintances.lock() = addresses.collect();
        }
        others.retain(|member| member.heard.lock().elapsed() > SILENT_AFTER);
        let (broker, term) = (&broker, &term);
        join_all(others.into_iter().map(|member| async move {
            if matches!(term.leases.get(member.id.to_string()).await, Ok(None)) {
                term.put_out(broker, member.id).await;
            }
        }))
        .await;
        sleep(LOOK_EVERY).await;
    }
}
