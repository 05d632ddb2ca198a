//! The end of the log, kept in memory so that a crowd can join or resume without a query each.

use std::collections::VecDeque;
use std::sync::Arc;

use lectern_rooms::{CaseRecord, Logged, RoomNo, Seq};
use lectern_storage::{Page, Store, StoreError};
use serde_json::value::RawValue;

const RECENT_EVENTS: usize = 1_024;
const RECENT_BYTES: usize = 512 * 1024;
/// Enough for those who return after a restart; more would slow the room's first join.
const LOADED_EVENTS: Seq = 256;
const SNAPSHOT_MESSAGES: usize = 30;

pub(crate) struct History {
    no: RoomNo,
    recent: VecDeque<Logged>,
    recent_bytes: usize,
    messages: VecDeque<Logged>,
    /// `messages` as a JSON array, made once for all the snapshots between two messages.
    messages_json: Option<Arc<RawValue>>,
}

impl History {
    pub fn empty(no: RoomNo) -> Self {
        let (recent, messages) = Default::default();
        Self { no, recent, recent_bytes: 0, messages, messages_json: None }
    }

    /// Enough for resuming, but not for snapshots.
    pub async fn load_events(store: &Store, no: RoomNo, seq: Seq) -> Result<Self, StoreError> {
        let mut history = Self::empty(no);
        for event in store.events_between(no, seq.saturating_sub(LOADED_EVENTS), seq).await? {
            history.push(event);
        }
        Ok(history)
    }

    pub async fn load(store: &Store, no: RoomNo, seq: Seq) -> Result<Self, StoreError> {
        let mut history = Self::load_events(store, no, seq).await?;
        history.load_messages(store).await?;
        Ok(history)
    }

    pub async fn load_messages(&mut self, store: &Store) -> Result<(), StoreError> {
        let page = Page { offset: 0, size: SNAPSHOT_MESSAGES as u64 };
        self.messages = store.messages(self.no, None, page).await?.into_iter().rev().collect();
        self.messages_json = None;
        Ok(())
    }

    pub fn push(&mut self, event: Logged) {
        if event.author.is_some() {
            if self.messages.len() == SNAPSHOT_MESSAGES {
                self.messages.pop_front();
            }
            self.messages.push_back(event.clone());
            self.messages_json = None;
        }
        self.recent_bytes += event.json.len();
        self.recent.push_back(event);
        while (self.recent.len() > RECENT_EVENTS || self.recent_bytes > RECENT_BYTES)
            && let Some(oldest) = self.recent.pop_front()
        {
            self.recent_bytes -= oldest.json.len();
        }
    }

    pub fn event(&self, seq: Seq) -> Option<&Logged> {
        self.recent.get(self.recent.binary_search_by_key(&seq, |event| event.seq).ok()?)
    }

    /// Returns whether the snapshot's messages must be loaded again.
    pub fn follow(&mut self, record: &CaseRecord) -> bool {
        match record {
            CaseRecord::Hidden { messages, .. } => {
                messages.iter().filter(|message| self.redact(message)).count() > 0
            }
            CaseRecord::Restored { messages, .. } => {
                messages.iter().for_each(|message| self.replace(message.seq, || message.clone()));
                true
            }
            _ => false,
        }
    }

    fn replace(&mut self, seq: Seq, event: impl FnOnce() -> Logged) {
        if let Ok(at) = self.recent.binary_search_by_key(&seq, |event| event.seq) {
            self.recent_bytes -= self.recent[at].json.len();
            self.recent[at] = event();
            self.recent_bytes += self.recent[at].json.len();
        }
    }

    /// Returns whether the snapshot is now a message short.
    fn redact(&mut self, message: &Logged) -> bool {
        let (no, seq) = (self.no, message.seq);
        self.replace(seq, || Logged::redacted(no, seq, message.at));
        let shown = self.messages.binary_search_by_key(&seq, |message| message.seq);
        self.messages_json = None;
        shown.is_ok_and(|at| self.messages.remove(at).is_some())
    }

    /// As many of the events after `since` as memory holds. Any others come before these.
    pub fn after(&self, since: Seq) -> Vec<Arc<str>> {
        let start = self.recent.partition_point(|event| event.seq <= since);
        self.recent.range(start..).map(|event| event.json.clone()).collect()
    }

    pub fn messages_json(&mut self) -> Arc<RawValue> {
        let joined = || {
            let messages: Vec<&str> = self.messages.iter().map(|message| &*message.json).collect();
            let array = RawValue::from_string(format!("[{}]", messages.join(",")));
            array.or_else(|_| RawValue::from_string("[]".to_owned())).unwrap_or_default().into()
        };
        self.messages_json.get_or_insert_with(joined).clone()
    }
}
