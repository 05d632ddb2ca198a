//! What a lab remembers of each topic: its retained message, and its latest.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lectern_rooms::{Refusal, Time};
use rumqttd::protocol::matches;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::full;
use super::message::Message;

const RETAINED: usize = 256;
const RETAINED_KIB: usize = 512;
const LATEST: usize = 512;
const LATEST_BYTES: usize = 1024 * 1024;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct LatestValue {
    pub topic: String,
    pub payload: String,
    pub encoding: PayloadEncoding,
    pub retained: bool,
    pub at: Time,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PayloadEncoding {
    Utf8,
    Base64,
}

impl LatestValue {
    pub(super) fn of(message: &Message) -> Self {
        let (payload, encoding) = match str::from_utf8(&message.payload) {
            Ok(text) => (text.to_owned(), PayloadEncoding::Utf8),
            Err(_) => (STANDARD.encode(&message.payload), PayloadEncoding::Base64),
        };
        let topic = message.topic.clone();
        Self { topic, payload, encoding, retained: message.retain, at: message.at }
    }
}

#[derive(Default)]
struct Shelf {
    by_topic: BTreeMap<String, Arc<Message>>,
    bytes: usize,
}

impl Shelf {
    fn put(&mut self, message: &Arc<Message>) {
        self.bytes += message.size();
        let old = self.by_topic.insert(message.topic.clone(), message.clone());
        self.bytes -= old.map_or(0, |old| old.size());
    }

    fn remove(&mut self, topic: &str) {
        self.bytes -= self.by_topic.remove(topic).map_or(0, |old| old.size());
    }

    fn drop_expired(&mut self, now: Time) {
        let expired = self.by_topic.extract_if(.., |_, message| message.has_expired(now));
        self.bytes -= expired.map(|(_, message)| message.size()).sum::<usize>();
    }
}

#[derive(Default)]
pub(super) struct Values {
    retained: Shelf,
    latest: Shelf,
}

impl Values {
    /// A refusal changes nothing.
    pub fn note(&mut self, message: &Arc<Message>) -> Result<(), Refusal> {
        if message.retain && message.payload.is_empty() {
            self.retained.remove(&message.topic);
            self.latest.remove(&message.topic);
            return Ok(());
        }
        if message.retain {
            self.retain(message)?;
        }
        let latest = &mut self.latest;
        latest.put(message);
        while (latest.by_topic.len() > LATEST || latest.bytes > LATEST_BYTES)
            && let Some(oldest) = latest.by_topic.values().min_by_key(|kept| kept.serial).cloned()
        {
            latest.remove(&oldest.topic);
        }
        Ok(())
    }

    fn retain(&mut self, message: &Arc<Message>) -> Result<(), Refusal> {
        let shelf = &mut self.retained;
        shelf.drop_expired(message.at);
        let replaced = shelf.by_topic.get(&message.topic).map(|old| old.size());
        if replaced.is_none() && shelf.by_topic.len() >= RETAINED {
            return Err(full(RETAINED, "保留消息的条数", "retained messages"));
        }
        if shelf.bytes - replaced.unwrap_or(0) + message.size() > RETAINED_KIB * 1024 {
            return Err(full(RETAINED_KIB, "保留消息的总量（KiB）", "KiB of retained messages"));
        }
        shelf.put(message);
        Ok(())
    }

    pub fn retained(&self, filter: &str) -> impl Iterator<Item = &Arc<Message>> {
        self.retained.by_topic.values().filter(move |message| matches(&message.topic, filter))
    }

    pub fn latest(&mut self, now: Time) -> Vec<Arc<Message>> {
        self.latest.drop_expired(now);
        self.latest.by_topic.values().cloned().collect()
    }
}
