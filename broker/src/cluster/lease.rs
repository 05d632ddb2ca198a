//! A node's lease: a key in JetStream that ends unless it is renewed. The node counts it as lost
//! before NATS does, so it has stopped by the time that another takes its rooms.

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::kv::{self, Operation};
use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep, timeout_at};

use super::nats::{Nats, NatsUrl};

/// In NATS, from the arrival of a renewal.
pub(super) const LASTS: Duration = Duration::from_secs(3);
/// Here, from its sending.
const TRUSTED: Duration = Duration::from_millis(2_700);
const RENEW_EVERY: Duration = Duration::from_millis(400);
/// A node that has not heard its own reports for this long is of no use to the others.
const DEAF_AFTER: Duration = Duration::from_secs(5);

pub(super) struct Lease {
    until: Mutex<Instant>,
    heard_itself: Mutex<Instant>,
    ended: watch::Sender<bool>,
}

impl Lease {
    /// It is renewed on a thread and a connection of its own, which no crowd can hold up.
    pub async fn take(
        url: NatsUrl,
        name: String,
        (bucket, key, value): (String, String, Bytes),
    ) -> Result<Arc<Self>, String> {
        let (taken, outcome) = oneshot::channel();
        let hold = async move {
            let first = async {
                let bucket = Nats::connect(&url, &name).await?.bucket(&bucket, LASTS).await?;
                let sent = Instant::now();
                let revision = bucket.update(&key, value.clone(), 0).await;
                let revision = revision.map_err(|error| format!("cannot take a lease: {error}"))?;
                Ok((bucket, revision, sent))
            };
            let (bucket, revision, sent) = match first.await {
                Ok(first) => first,
                Err(error) => return drop(taken.send(Err(error))),
            };
            let (until, heard_itself) = ((sent + TRUSTED).into(), sent.into());
            let lease = Arc::new(Self { until, heard_itself, ended: watch::Sender::default() });
            if taken.send(Ok(lease.clone())).is_ok() {
                lease.keep(&bucket, (&key, &value), revision).await;
            }
            lease.end();
        };
        let run = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            _ = runtime.map(|runtime| runtime.block_on(hold));
        };
        _ = std::thread::Builder::new().name("lease".into()).spawn(run);
        outcome.await.unwrap_or_else(|_| Err("cannot start the lease's thread".into()))
    }

    async fn keep(&self, bucket: &kv::Store, (key, value): (&str, &Bytes), mut revision: u64) {
        loop {
            sleep(RENEW_EVERY).await;
            if !self.holds() || self.heard_itself.lock().elapsed() > DEAF_AFTER {
                return;
            }
            let (sent, until) = (Instant::now(), *self.until.lock());
            match timeout_at(until, bucket.update(key, value.clone(), revision)).await {
                Ok(Ok(renewed)) => {
                    revision = renewed;
                    let mut until = self.until.lock();
                    if Instant::now() < *until {
                        *until = sent + TRUSTED;
                    }
                }
                // An earlier renewal may have arrived, and only its answer been lost.
                Ok(Err(_)) => match timeout_at(until, bucket.entry(key)).await {
                    Ok(Ok(Some(ours))) if ours.operation == Operation::Put => {
                        revision = ours.revision;
                    }
                    Ok(Err(_)) => {}
                    Ok(Ok(_)) | Err(_) => return,
                },
                Err(_) => return,
            }
        }
    }

    /// Once false, it stays so.
    pub fn holds(&self) -> bool {
        let until = self.until.lock();
        Instant::now() < *until
    }

    pub fn note_own_report(&self) {
        *self.heard_itself.lock() = Instant::now();
    }

    pub fn end(&self) {
        *self.until.lock() = Instant::now();
        self.ended.send_replace(true);
    }

    pub async fn ended(&self) {
        _ = self.ended.subscribe().wait_for(|ended| *ended).await;
    }
}
