//! Where a room runs. Every request reaches its room through [`Broker::send`].

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use lectern_rooms::{Refusal, RoomNo};
use parking_lot::Mutex;
use tokio::sync::{RwLock, mpsc};

use crate::Broker;
use crate::cluster::spawn_relay;
use crate::room::{self, Request};

/// Senders wait when a room has this many requests waiting, and so stop reading their sockets.
const INBOX: usize = 4_096;
const CULPRITS: usize = 256;

#[derive(Default)]
pub(crate) struct Directory {
    rooms: DashMap<RoomNo, Entry>,
    shutting_down: AtomicBool,
    /// Each room's task holds it for reading, from before it loads until after its last write.
    pub running: RwLock<()>,
    /// The keys of the latest commands that made a room panic. Clients send them again.
    culprits: Mutex<VecDeque<(RoomNo, i64)>>,
}

/// What can be known of a room without asking it.
#[derive(Default)]
pub(crate) struct Pulse {
    pub online: AtomicUsize,
    /// It is on air, with somebody in it or something live.
    pub in_class: AtomicBool,
}

struct Entry {
    inbox: mpsc::Sender<Request>,
    pulse: Arc<Pulse>,
}

impl Directory {
    pub fn online(&self, no: RoomNo) -> usize {
        self.rooms.get(&no).map_or(0, |entry| entry.pulse.online.load(Ordering::Relaxed))
    }

    /// How many rooms are in memory, and how many users are in them.
    pub fn totals(&self) -> (usize, usize) {
        let online = self.rooms.iter().map(|entry| entry.pulse.online.load(Ordering::Relaxed));
        (self.rooms.len(), online.sum())
    }

    /// The rooms in memory, with the users in each.
    pub fn crowds(&self) -> Vec<(RoomNo, usize)> {
        let online = |entry: &Entry| entry.pulse.online.load(Ordering::Relaxed);
        self.rooms.iter().map(|entry| (*entry.key(), online(&entry))).collect()
    }

    /// Those whose inboxes are full miss it.
    pub fn tell_all(&self, request: impl Fn() -> Request) {
        self.rooms.iter().for_each(|entry| _ = entry.inbox.try_send(request()));
    }

    pub async fn send_if_loaded(&self, no: RoomNo, request: Request) {
        let inbox = self.rooms.get(&no).map(|entry| entry.inbox.clone());
        if let Some(inbox) = inbox {
            _ = inbox.send(request).await;
        }
    }

    /// A room closes its inbox only after its last write, so its successor loads all of it.
    pub fn forget_closed(&self, no: RoomNo) {
        self.rooms.remove_if(&no, |_, entry| entry.inbox.is_closed());
    }

    pub fn has_class(&self) -> bool {
        self.rooms.iter().any(|entry| entry.pulse.in_class.load(Ordering::Relaxed))
    }

    /// Runs `work` while no room is in memory. Their clients resume, and wait for it.
    pub async fn without_rooms<T>(&self, work: impl Future<Output = T>) -> T {
        let mut emptied = std::pin::pin!(self.running.write());
        let _alone = loop {
            tokio::select! {
                biased;
                alone = &mut emptied => break alone,
                () = tokio::time::sleep(Duration::from_millis(100)) => {
                    self.tell_all(|| Request::ShutDown);
                }
            }
        };
        work.await
    }

    pub fn blame(&self, no: RoomNo, key: i64) {
        let mut culprits = self.culprits.lock();
        culprits.truncate(CULPRITS - 1);
        culprits.push_front((no, key));
    }

    pub fn culprits(&self, no: RoomNo) -> Vec<i64> {
        self.culprits.lock().iter().filter(|(room, _)| *room == no).map(|(_, key)| *key).collect()
    }

    pub fn is_shutting_down(&self) -> bool {
        self.shutting_down.load(Ordering::SeqCst)
    }

    pub async fn shut_down(&self) {
        self.shutting_down.store(true, Ordering::SeqCst);
        let inboxes: Vec<_> = self.rooms.iter().map(|entry| entry.inbox.clone()).collect();
        for inbox in &inboxes {
            _ = inbox.send(Request::ShutDown).await;
        }
        for inbox in &inboxes {
            inbox.closed().await;
        }
    }
}

impl Broker {
    /// Loads the room if it is not in memory. The request is answered even if there is no room.
    /// In a cluster, what a connection asks goes to the room's relay.
    pub(crate) async fn send(&self, no: RoomNo, mut request: Request) {
        let from_socket = |_: &_| request.peer().is_some_and(|peer| peer.link.far().is_none());
        let relays = self.0.cluster.as_ref().filter(from_socket).map(|cluster| &cluster.relays);
        let directory = relays.unwrap_or(&self.0.directory);
        while !directory.is_shutting_down() {
            let running = directory.rooms.get(&no).map(|entry| entry.inbox.clone());
            let inbox = running.unwrap_or_else(|| {
                let open = || self.open(no, relays.is_some());
                directory.rooms.entry(no).or_insert_with(open).inbox.clone()
            });
            match inbox.send(request).await {
                Ok(()) => return,
                Err(returned) => request = returned.0,
            }
            directory.forget_closed(no);
        }
        request.refuse(no, Refusal::Unavailable);
    }

    fn open(&self, no: RoomNo, relay: bool) -> Entry {
        let (inbox, requests) = mpsc::channel(INBOX);
        let pulse = Arc::default();
        match relay {
            true => spawn_relay(self.clone(), no, requests),
            false => room::spawn(self.clone(), no, requests, Arc::clone(&pulse)),
        }
        Entry { inbox, pulse }
    }
}
