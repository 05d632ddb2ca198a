//! Every open connection, by account.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use dashmap::DashMap;
use lectern_rooms::UserNo;
use lectern_storage::LoginId;

use crate::peer::Peer;
use crate::{Broker, CloseReason};

const CONNECTIONS_PER_USER: usize = 256;
/// When the server stops, no client is to come back sooner than this.
const RESTART_MS: u32 = 1_000;
/// Their returns are spread to about 500 a second, within these bounds.
const SPREAD_MS_EACH: usize = 2;
const SPREAD_MS: (usize, usize) = (1_000, 30_000);
const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(crate) struct Roster {
    peers: DashMap<UserNo, Vec<Arc<Peer>>>,
    closed: AtomicBool,
    /// Until further notice, where `closed` is for good.
    sending_away: AtomicBool,
}

/// Keeps a connection on the roster until it is dropped.
pub(crate) struct Enrolled {
    pub broker: Broker,
    pub peer: Arc<Peer>,
}

impl Enrolled {
    /// The end of a connection: it leaves its rooms, and then sends its last bytes.
    pub async fn depart(&self) {
        self.broker.0.roster.strike(&self.peer);
        self.broker.vacate(&self.peer).await;
        self.peer.link.finish().await;
    }
}

impl Broker {
    pub(crate) fn enrol(&self, peer: &Arc<Peer>) -> Result<Enrolled, CloseReason> {
        self.0.roster.add(peer)?;
        Ok(Enrolled { broker: self.clone(), peer: peer.clone() })
    }

    /// The first step in stopping: rooms store and answer the commands that they have been handed,
    /// and later ones are `unavailable`.
    pub async fn finish_commands(&self) {
        self.0.roster.give_notice();
        if let Some(cluster) = &self.0.cluster {
            cluster.relays.shut_down().await;
            self.give_up_rooms().await;
        }
        self.0.directory.shut_down().await;
    }

    /// The second: tells each client when to resume, and waits until all have hung up. A process
    /// that ended with their input unread would reset the connections, and its words with them.
    pub async fn send_everyone_off(&self) {
        self.0.labs.close_all();
        let mut leaving = self.0.roster.close_all();
        while !leaving.is_empty() {
            tokio::time::sleep(LOOK_EVERY).await;
            leaving.retain(|peer| peer.strong_count() > 0);
        }
    }
}

impl Roster {
    /// Closes the same user's connection with the same MQTT client id. Ids are not compared across
    /// users, or anybody could put anybody out.
    fn add(&self, peer: &Arc<Peer>) -> Result<(), CloseReason> {
        let mut peers =
            self.peers.entry(peer.actor.user_no).or_insert_with(|| Vec::with_capacity(1));
        if self.closed.load(Ordering::SeqCst) || self.is_sending_away() {
            peer.give_notice(return_within(SPREAD_MS.0));
            return Err(CloseReason::Shutdown);
        }
        if let Some(at) = peers.iter().position(|other| peer.takes_over(other)) {
            peers.swap_remove(at).close(CloseReason::TakenOver);
        }
        if peers.len() >= CONNECTIONS_PER_USER {
            return Err(CloseReason::TooManyConnections);
        }
        peers.push(peer.clone());
        Ok(())
    }

    fn strike(&self, peer: &Arc<Peer>) {
        self.peers.remove_if_mut(&peer.actor.user_no, |_, peers| {
            peers.retain(|other| !Arc::ptr_eq(other, peer));
            peers.is_empty()
        });
    }

    pub fn close_login(&self, user_no: UserNo, login: LoginId) {
        let Some(peers) = self.peers.get(&user_no) else { return };
        for peer in peers.iter().filter(|peer| peer.login == login) {
            peer.close(CloseReason::SignedOut);
        }
    }

    /// Takes no more connections, and draws each one's time to come back.
    fn give_notice(&self) {
        self.closed.store(true, Ordering::SeqCst);
        self.draw_return_times();
    }

    fn draw_return_times(&self) {
        let spread = (self.count() * SPREAD_MS_EACH).clamp(SPREAD_MS.0, SPREAD_MS.1);
        self.for_each(|peer| peer.give_notice(return_within(spread)));
    }

    pub fn send_away(&self, reason: CloseReason) {
        self.sending_away.store(true, Ordering::SeqCst);
        if reason == CloseReason::Shutdown {
            self.draw_return_times();
        }
        self.for_each(|peer| peer.close_with(reason, reason.into()));
    }

    pub fn is_sending_away(&self) -> bool {
        self.sending_away.load(Ordering::SeqCst)
    }

    pub fn welcome(&self) {
        self.sending_away.store(false, Ordering::SeqCst);
    }

    pub fn count(&self) -> usize {
        self.peers.iter().map(|peers| peers.len()).sum()
    }

    fn close_all(&self) -> Vec<Weak<Peer>> {
        let mut closed = Vec::new();
        for peers in &self.peers {
            peers.iter().for_each(|peer| peer.close(CloseReason::Shutdown));
            closed.extend(peers.iter().map(Arc::downgrade));
        }
        closed
    }

    pub fn count_by_transport(&self) -> [(&'static str, i64); 3] {
        let mut counts = [("ws", 0), ("mqtt", 0), ("mqtt-ws", 0)];
        for peers in &self.peers {
            for peer in peers.iter() {
                counts[usize::from(peer.is_mqtt()) + usize::from(peer.wire.wrapped)].1 += 1;
            }
        }
        counts
    }

    pub fn for_each(&self, mut visit: impl FnMut(&Peer)) {
        for peers in &self.peers {
            peers.iter().for_each(|peer| visit(peer));
        }
    }

    pub fn logins(&self) -> Vec<(UserNo, LoginId)> {
        let mut logins = Vec::new();
        for peers in &self.peers {
            logins.extend(peers.iter().map(|peer| (*peers.key(), peer.login)));
        }
        logins
    }
}

fn return_within(spread_ms: usize) -> u32 {
    RESTART_MS + rand::random_range(0..spread_ms as u32)
}

impl Drop for Enrolled {
    fn drop(&mut self) {
        self.broker.0.roster.strike(&self.peer);
        // A connection whose task panics must not stay in its rooms as a ghost.
        if std::thread::panicking() {
            let (broker, peer) = (self.broker.clone(), self.peer.clone());
            tokio::spawn(async move {
                peer.close(CloseReason::Resume);
                broker.vacate(&peer).await;
                peer.link.finish().await;
            });
        }
    }
}
