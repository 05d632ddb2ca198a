//! A room's events on their way to this node's viewers, with no number left out.

use std::sync::Arc;

use lectern_rooms::{Logged, RoomNo, Seq};

use crate::cluster::Json;
use crate::fanout::{Fanout, Tap};
use crate::peer::Peer;
use crate::room::{CatchUp, EVENTS_PER_READ, History, MOST_MISSED, Start};
use crate::{Broker, now, unavailable};

pub(super) struct Feed {
    broker: Broker,
    no: RoomNo,
    fanout: Fanout,
    history: History,
    /// Of the last event that was published.
    seq: Seq,
}

impl Feed {
    pub fn new(broker: &Broker, no: RoomNo) -> Self {
        let (fanout, history) = (Fanout::new(no, broker.0.metrics.clone()), History::empty(no));
        Self { broker: broker.clone(), no, fanout, history, seq: 0 }
    }

    pub async fn sweeper_lost(&mut self) -> Option<()> {
        self.fanout.sweeper_lost().await
    }

    /// For a new line, on which events start after `seq`. Says whether viewers have missed nothing.
    pub async fn follow(&mut self, seq: Seq, anyone_listens: bool) -> bool {
        let whole = !anyone_listens || self.reach(seq).await;
        self.seq = seq;
        self.revise().await;
        whole
    }

    /// Publishes from storage what has not come through NATS. False if that cannot be done, and
    /// then nothing more is sent to the viewers so far.
    pub async fn reach(&mut self, seq: Seq) -> bool {
        let mut whole = seq.checked_sub(self.seq).is_some_and(|missed| missed <= MOST_MISSED);
        while whole && self.seq < seq {
            let until = seq.min(self.seq + EVENTS_PER_READ);
            let read = self.broker.0.store.events_between(self.no, self.seq, until).await;
            let events = read.map_err(unavailable).unwrap_or_default();
            whole = events.len() as Seq == until - self.seq;
            if whole {
                self.broker.0.metrics.events_from_storage.inc_by(events.len() as u64);
                self.publish(events.into_iter().map(|event| Json(event.json)).collect());
            }
        }
        if !whole {
            let metrics = self.broker.0.metrics.clone();
            (self.fanout, self.history) = (Fanout::new(self.no, metrics), History::empty(self.no));
            self.seq = seq;
        }
        whole
    }

    pub fn publish(&mut self, events: Vec<Json>) {
        for Json(json) in &events {
            self.seq += 1;
            self.history.push(Logged {
                seq: self.seq,
                at: now(),
                author: None,
                json: json.clone(),
            });
        }
        self.fanout.publish(events.into_iter().map(|Json(json)| json));
    }

    pub fn announce(&self, Json(notice): Json) {
        self.fanout.publish([notice]);
    }

    /// What is in memory may show a message that has been deleted.
    pub async fn revise(&mut self) {
        let read = History::load_events(&self.broker.0.store, self.no, self.seq).await;
        self.history = read.map_err(unavailable).unwrap_or_else(|_| History::empty(self.no));
    }

    pub fn attach(
        &mut self,
        peer: &Arc<Peer>,
        since: Seq,
        notices: Vec<Json>,
    ) -> (Arc<Tap>, CatchUp) {
        let (tap, notices) = (self.fanout.attach(peer), notices.into_iter().map(|json| json.0));
        let start = Start { tap: tap.clone(), since, notices: notices.collect() };
        (tap, CatchUp::new(start, &self.history, self.seq))
    }
}
