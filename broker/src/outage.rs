//! What users, the log and monitors are told while storage is out of order.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lectern_rooms::{Outage, Refusal};
use lectern_storage::StoreError;
use parking_lot::Mutex;

use crate::{Broker, clock};

const LOG_EVERY: Duration = Duration::from_secs(10);
/// Anybody may ask whether the server is ready, and finding out costs a sync.
const PROBE_EVERY: Duration = Duration::from_secs(1);
const PROBE_WITHIN: Duration = Duration::from_secs(5);

/// Thins out a line of the log that every request of a crowd could cause.
#[derive(Default)]
pub struct Seldom(Mutex<(Option<Instant>, u64)>);

impl Seldom {
    pub const fn new() -> Self {
        Self(Mutex::new((None, 0)))
    }

    /// If a line is due, how many times it stands for.
    pub fn due(&self) -> Option<u64> {
        let (last, times) = &mut *self.0.lock();
        *times += 1;
        last.is_none_or(|last| last.elapsed() >= LOG_EVERY).then(|| {
            *last = Some(Instant::now());
            std::mem::take(times)
        })
    }
}

/// The log has told of an outage, and not yet of its end.
static OUT: AtomicBool = AtomicBool::new(false);

/// The user is told the kind of fault; the operator gets the database's own words.
pub fn unavailable(error: StoreError) -> Refusal {
    static LINES: [Seldom; 5] = [const { Seldom::new() }; 5];
    let outage = error.outage();
    let (line, what) = match outage {
        Some(Outage::DiskFull) => (0, "the database's disk is full"),
        Some(Outage::DiskFailed) => (1, "the database's disk failed"),
        Some(Outage::Locked) => (2, "the database is locked"),
        Some(Outage::Unreachable) => (3, "the database does not answer"),
        None if matches!(error, StoreError::Fenced) => return Refusal::Unavailable,
        None => (4, "the database failed"),
    };
    if let Some(times) = LINES[line].due() {
        tracing::error!(%error, times, "{what}");
        OUT.fetch_or(outage.is_some(), Ordering::Relaxed);
    }
    outage.map_or(Refusal::Unavailable, Refusal::Outage)
}

pub(crate) fn write_succeeded() {
    if OUT.load(Ordering::Relaxed) && OUT.swap(false, Ordering::Relaxed) {
        tracing::info!("the database takes writes again");
    }
}

#[derive(Default)]
pub(crate) struct Readiness(std::sync::Arc<tokio::sync::Mutex<Option<Probed>>>);

type Probed = (Instant, Result<(), Refusal>);

impl Broker {
    /// Whether the database has just served a read and a write.
    pub async fn ready(&self) -> Result<(), Refusal> {
        let mut latest = self.0.readiness.0.clone().lock_owned().await;
        if let Some((_, found)) = latest.as_ref().filter(|(at, _)| at.elapsed() < PROBE_EVERY) {
            return found.clone();
        }
        let store = self.0.store.clone();
        // Apart, or callers who hang up would each start a probe.
        let probing = tokio::spawn(async move {
            let probe = async {
                store.last_clock_reading().await?;
                store.note_clock(clock::reading()).await
            };
            let found = match tokio::time::timeout(PROBE_WITHIN, probe).await {
                Ok(found) => found.map(|()| write_succeeded()).map_err(unavailable),
                Err(_) => Err(Refusal::Outage(Outage::Unreachable)),
            };
            *latest = Some((Instant::now(), found.clone()));
            found
        });
        probing.await.unwrap_or(Err(Refusal::Unavailable))
    }
}
