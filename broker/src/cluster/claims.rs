//! Who has what. A claim is a key in JetStream that names a node, and is good for as long as that
//! node's lease. So a node renews one key, however many rooms it runs.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::jetstream::kv::{self, Operation, UpdateErrorKind};
use dashmap::{DashMap, DashSet};
use lectern_rooms::{Refusal, RoomNo};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

use super::member::Member;
use super::term::{Term, nats_failed};
use crate::Broker;

const REMEMBERED: Duration = Duration::from_secs(2);
const RELEASE_AGAIN_AFTER: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Room(RoomNo),
    /// The school's scheduled work, and what only one node's memory can hold.
    Duty,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Room(no) => no.fmt(f),
            Self::Duty => f.write_str("duty"),
        }
    }
}

pub(super) struct Claims {
    bucket: kv::Store,
    pub rooms: DashSet<RoomNo>,
    pub on_duty: AtomicBool,
    holders: DashMap<Key, (Arc<Member>, Instant)>,
    /// One asks at a time, so that a crowd costs NATS one question.
    asking: DashMap<Key, Arc<Mutex<()>>>,
}

impl Claims {
    pub fn new(bucket: kv::Store) -> Self {
        let (rooms, on_duty, holders, asking) = Default::default();
        Self { bucket, rooms, on_duty, holders, asking }
    }

    pub fn forget(&self, key: Key) {
        self.holders.remove(&key);
    }

    pub fn forget_old(&self) {
        self.holders.retain(|_, (_, seen)| seen.elapsed() < REMEMBERED);
        self.asking.retain(|_, turn| Arc::strong_count(turn) > 1);
    }

    fn remembered(&self, key: Key) -> Option<Arc<Member>> {
        let (member, seen) = self.holders.get(&key)?.clone();
        (seen.elapsed() < REMEMBERED && !member.is_gone()).then_some(member)
    }
}

impl Term {
    pub fn is_on_duty(&self) -> bool {
        self.claims.on_duty.load(Ordering::SeqCst)
    }

    /// It may be out of date by two seconds. The holder itself knows better.
    pub async fn holder(
        self: &Arc<Self>,
        broker: &Broker,
        key: Key,
    ) -> Result<Option<Arc<Member>>, Refusal> {
        if let Some(member) = self.claims.remembered(key) {
            return Ok(Some(member));
        }
        let turn = self.claims.asking.entry(key).or_default().clone();
        let _turn = turn.lock().await;
        if let Some(member) = self.claims.remembered(key) {
            return Ok(Some(member));
        }
        let (holder, _) = self.read(broker, key).await?;
        if let Some(member) = &holder {
            self.claims.holders.insert(key, (member.clone(), Instant::now()));
        }
        Ok(holder)
    }

    /// The living holder, and the key's revision.
    async fn read(
        self: &Arc<Self>,
        broker: &Broker,
        key: Key,
    ) -> Result<(Option<Arc<Member>>, u64), Refusal> {
        if !self.lease.holds() {
            return Err(Refusal::Unavailable);
        }
        let entry = self.claims.bucket.entry(key.to_string()).await.map_err(nats_failed)?;
        let Some(entry) = entry else { return Ok((None, 0)) };
        let named = str::from_utf8(&entry.value).ok().and_then(|name| name.parse().ok());
        let holder = match named.filter(|_| entry.operation == Operation::Put) {
            Some(id) => self.living(broker, id).await?,
            None => None,
        };
        Ok((holder, entry.revision))
    }

    /// Says whether it is ours now.
    pub async fn claim(self: &Arc<Self>, broker: &Broker, key: Key) -> Result<bool, Refusal> {
        let (holder, revision) = self.read(broker, key).await?;
        if let Some(holder) = holder {
            return Ok(holder.is_us);
        }
        match self.claims.bucket.update(key.to_string(), self.id.to_string().into(), revision).await
        {
            Ok(_) => Ok(true),
            Err(error) if error.kind() == UpdateErrorKind::WrongLastRevision => Ok(false),
            Err(error) => Err(nats_failed(error)),
        }
    }

    /// Returns once the claim is not ours, or the term is over.
    pub async fn release(self: &Arc<Self>, broker: &Broker, key: Key) {
        while self.lease.holds() {
            let released = match self.read(broker, key).await {
                Ok((Some(holder), revision)) if holder.is_us => {
                    let bucket = &self.claims.bucket;
                    bucket.delete_expect_revision(key.to_string(), Some(revision)).await.is_ok()
                }
                read => read.is_ok(),
            };
            if released {
                return self.claims.forget(key);
            }
            sleep(RELEASE_AGAIN_AFTER).await;
        }
    }
}
