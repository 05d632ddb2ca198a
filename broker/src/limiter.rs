//! How fast something may be tried.

use std::hash::Hash;

use dashmap::DashMap;
use lectern_rooms::{Bucket, Rate, Refusal, Time};
use serde::Serialize;

use crate::Broker;

const KEYS_WATCHED: usize = 100_000;

/// One allowance for each key, kept in memory.
pub struct Limiter<K> {
    rate: Rate,
    buckets: DashMap<K, Bucket>,
}

impl<K: Eq + Hash> Limiter<K> {
    pub fn new(rate: Rate) -> Self {
        Self { rate, buckets: DashMap::new() }
    }

    pub fn take(&self, key: K, now: Time) -> Result<(), Refusal> {
        if self.buckets.len() >= KEYS_WATCHED && !self.buckets.contains_key(&key) {
            self.buckets.retain(|_, bucket| !bucket.is_full(self.rate, now));
            if self.buckets.len() >= KEYS_WATCHED {
                return Err(Refusal::Unavailable);
            }
        }
        let taken = self.buckets.entry(key).or_default().take(self.rate, now);
        taken.map_err(|retry_after| Refusal::TooManyAttempts { retry_after })
    }

    /// For an attempt that turned out not to count.
    pub fn give_back(&self, key: &K, now: Time) {
        self.buckets.remove_if_mut(key, |_, bucket| {
            bucket.give_back();
            bucket.is_full(self.rate, now)
        });
    }
}

/// The same, counted on all the nodes of a cluster together.
pub struct SharedLimiter<K> {
    name: &'static str,
    cluster: Option<Broker>,
    own: Limiter<K>,
}

impl<K: Eq + Hash + Serialize> SharedLimiter<K> {
    /// Nodes know it by its `name`.
    pub fn new(name: &'static str, rate: Rate, broker: Option<&Broker>) -> Self {
        let cluster = broker.filter(|broker| broker.is_clustered()).cloned();
        Self { name, cluster, own: Limiter::new(rate) }
    }

    pub async fn take(&self, key: K, now: Time) -> Result<(), Refusal> {
        self.ask_cluster(&key, true).await.unwrap_or_else(|| self.own.take(key, now))
    }

    pub async fn give_back(&self, key: &K, now: Time) {
        if self.ask_cluster(key, false).await.is_none() {
            self.own.give_back(key, now);
        }
    }

    async fn ask_cluster(&self, key: &K, taking: bool) -> Option<Result<(), Refusal>> {
        Box::pin(self.cluster.as_ref()?.draw((self.name, self.own.rate), key, taking)).await
    }
}
