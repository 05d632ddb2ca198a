//! Carries a room's events to its viewers.
//!
//! The cost of a large room is system calls, and a write costs about the same whether it holds one
//! message or a hundred. So viewers hold a cursor into one shared [`ring`], and each [`sweep`] sends
//! a viewer all that they lack in one write.

mod pace;
mod ring;
mod sweep;

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use lectern_rooms::RoomNo;
use parking_lot::Mutex;
use ring::Ring;
use sweep::Viewer;
use tokio::sync::Notify;
use tokio::task::JoinSet;

use crate::metrics::Metrics;
use crate::peer::Peer;

/// A second sweeper starts only past this many viewers, so a class is one task's work.
const VIEWERS_BEFORE_SPREADING: usize = 256;

/// Dropping it stops its sweepers.
pub(crate) struct Fanout {
    shared: Arc<Mutex<Shared>>,
    sweepers: JoinSet<()>,
    metrics: Metrics,
}

struct Shared {
    ring: Ring,
    shards: Vec<Shard>,
}

/// What a sweeper shares. Its list of viewers is its own, so no lock is held across a write.
struct Shard {
    wake: Arc<Notify>,
    arrivals: Vec<Viewer>,
    viewers: usize,
    /// No viewer of this shard needs anything before this position.
    oldest: u64,
}

impl Shared {
    fn trim(&mut self) {
        let in_use = self.shards.iter().filter(|shard| shard.viewers > 0);
        self.ring.trim(in_use.map(|shard| shard.oldest).min().unwrap_or(u64::MAX));
    }
}

/// One connection's place in the fan-out. It starts held, so that history can be sent first.
pub(crate) struct Tap {
    state: AtomicU8,
    wake: Arc<Notify>,
}

impl Tap {
    const HELD: u8 = 0;
    const OPEN: u8 = 1;
    const SHUT: u8 = 2;
    /// Held, and a sweep has passed it by.
    const AWAITED: u8 = 3;

    /// Stands for one that a relay has.
    pub fn elsewhere() -> Arc<Self> {
        Arc::new(Self { state: AtomicU8::new(Self::OPEN), wake: Arc::default() })
    }

    pub fn open(&self) {
        let open = |state| (state != Self::SHUT).then_some(Self::OPEN);
        if self.state.fetch_update(Ordering::AcqRel, Ordering::Acquire, open) == Ok(Self::AWAITED) {
            self.wake.notify_one();
        }
    }

    /// Whatever is sent to the connection after this call comes after its last event.
    pub fn shut(&self) {
        self.state.store(Self::SHUT, Ordering::Release);
    }

    pub fn is_shut(&self) -> bool {
        self.state.load(Ordering::Acquire) == Self::SHUT
    }

    /// Whether it is still held. If so, opening it will wake the sweeper.
    fn is_held(&self) -> bool {
        let wait = |state| (state == Self::HELD || state == Self::AWAITED).then_some(Self::AWAITED);
        self.state.fetch_update(Ordering::AcqRel, Ordering::Acquire, wait).is_ok()
    }
}

impl Fanout {
    pub fn new(no: RoomNo, metrics: Metrics) -> Self {
        let shared = Shared { ring: Ring::new(no), shards: Vec::new() };
        Self { shared: Arc::new(Mutex::new(shared)), sweepers: JoinSet::new(), metrics }
    }

    pub fn publish(&self, messages: impl IntoIterator<Item = Arc<str>>) {
        let mut shared = self.shared.lock();
        let before = shared.ring.head();
        messages.into_iter().for_each(|json| shared.ring.push(json));
        if shared.ring.head() > before {
            shared.trim();
            shared.shards.iter().for_each(|shard| shard.wake.notify_one());
        }
    }

    /// A sweeper ends only by a panic. `None` at once if there is none yet.
    pub async fn sweeper_lost(&mut self) -> Option<()> {
        self.sweepers.join_next().await.map(drop)
    }

    /// The viewer gets everything that is published from now on.
    pub fn attach(&mut self, peer: &Arc<Peer>) -> Arc<Tap> {
        let mut shared = self.shared.lock();
        let Shared { ring, shards } = &mut *shared;
        let workers = tokio::runtime::Handle::current().metrics().num_workers();
        let all_full = shards.iter().all(|shard| shard.viewers >= VIEWERS_BEFORE_SPREADING);
        if all_full && shards.len() < workers {
            let wake = Arc::new(Notify::new());
            self.sweepers.spawn(sweep::run(
                self.shared.clone(),
                shards.len(),
                wake.clone(),
                self.metrics.clone(),
            ));
            shards.push(Shard { wake, arrivals: Vec::new(), viewers: 0, oldest: 0 });
        }
        let shard =
            shards.iter_mut().min_by_key(|shard| shard.viewers).expect("one was just added");
        if shard.viewers == 0 {
            shard.oldest = ring.head();
        }
        let tap = Arc::new(Tap { state: AtomicU8::new(Tap::HELD), wake: shard.wake.clone() });
        shard.arrivals.push(Viewer::new(peer, tap.clone(), ring.head()));
        shard.viewers += 1;
        // Only a sweep forgets those who left, and in a silent room nothing else would start one.
        if shard.arrivals.len() % 1_024 == 0 {
            shard.wake.notify_one();
        }
        tap
    }
}
