//! Joining, leaving and resuming.

use std::sync::Arc;

use lectern_rooms::{Ack, Command, Facts, Refusal, RoomNo, Seq, Standing};

use super::{History, LiveRoom};
use crate::commands::Position;
use crate::fanout::Tap;
use crate::link::{Closed, Offer};
use crate::message::{self, Direct, Snapshot, to_json};
use crate::peer::{Lane, Peer};
use crate::{Broker, CloseReason, now, unavailable};

/// A client that has missed more than this starts again from a snapshot.
pub(crate) const MOST_MISSED: Seq = 10_000;
pub(crate) const EVENTS_PER_READ: Seq = 200;

/// Where a connection's events begin.
pub(crate) struct Start {
    pub tap: Arc<Tap>,
    pub since: Seq,
    /// Those for everyone that it has missed.
    pub notices: Vec<Arc<str>>,
}

/// What a connection must be sent before live events may flow. Its tap was attached at the live
/// end before any of this was read, so nothing can fall between the two.
#[derive(Default)]
pub(crate) struct CatchUp {
    tap: Option<Arc<Tap>>,
    /// Storage has the events after the first number, through the second.
    stored: (Seq, Seq),
    /// The events after those, and then the notices that were missed.
    recent: Vec<Arc<str>>,
}

impl LiveRoom {
    /// `None` if no events are to start.
    pub(super) fn join(
        &mut self,
        peer: &Arc<Peer>,
        id: Option<String>,
        Position { since, epoch }: Position,
    ) -> Result<Option<Start>, Refusal> {
        let command = Command::Join { since, epoch: None, password: None };
        let facts = Facts::of_connection(self.seats.has_joined(peer));
        let ack = self.room.handle(&peer.actor, command, facts, now())?;
        let (room, seq) = (self.no, self.room.seq());
        let snapshot = id.is_some().then(|| self.snapshot(peer));
        let seat = self.seats.take(peer, &self.room);
        seat.joined = true;
        let since = since.or(seat.resume_from.take().filter(|_| id.is_none()));

        let our_epoch = self.broker.0.epoch.clone();
        if let Some(id) = &id {
            let (epoch, snapshot) = (Some(&*our_epoch), snapshot.as_ref());
            peer.reply(id, room, &to_json(&Direct::Ack { id, room, ack, epoch, snapshot }));
        }
        let lost = epoch.is_some_and(|epoch| epoch != our_epoch)
            || since.is_some_and(|since| since > seq || seq - since > MOST_MISSED);
        let since = if lost && since.is_some() {
            let snapshot = &snapshot.unwrap_or_else(|| self.snapshot(peer));
            let reset = Direct::Reset { room, seq, epoch: &our_epoch, snapshot };
            peer.send(Lane::Private, &to_json(&reset));
            Some(seq)
        } else {
            since
        };
        Ok(self.listen(peer, since))
    }

    fn listen(&mut self, peer: &Arc<Peer>, since: Option<Seq>) -> Option<Start> {
        let seq = self.room.seq();
        let seat = self.seats.take(peer, &self.room);
        if !peer.hears(Lane::Events) {
            seat.resume_from = since.or(Some(seq));
            seat.told = Some(self.latest.count());
            return None;
        }
        if seat.tap.is_some() && since.is_none() {
            return None;
        }
        seat.shut_tap();
        let tap =
            if peer.link.far().is_some() { Tap::elsewhere() } else { self.fanout.attach(peer) };
        seat.tap = Some(tap.clone());
        let notices = seat.told.take().map(|told| self.latest.after(told).collect());
        Some(Start { tap, since: since.unwrap_or(seq), notices: notices.unwrap_or_default() })
    }

    pub(super) fn leave(&mut self, peer: &Arc<Peer>, id: Option<&str>) {
        self.unseat(peer);
        if peer.is_mqtt() {
            _ = self.seat(peer);
        }
        if let Some(id) = id {
            peer.reply(id, self.no, &message::ack(id, self.no, Ack::default()));
        }
    }

    fn snapshot(&mut self, peer: &Peer) -> Snapshot {
        let now = now();
        let Standing { role, muted_until, sign, hand_raised, hands } =
            self.room.standing(&peer.actor, now);
        Snapshot {
            room: self.room.info().view.clone(),
            role,
            muted_until,
            count: self.room.count(),
            messages: self.history.messages_json(),
            sign,
            sign_plans: self.room.sign_plans(&peer.actor),
            jobs: self.room.job_views(&peer.actor),
            stage: self.room.stage().to_vec(),
            output: self.room.output(),
            guests: self.room.ledger().guests.clone(),
            hand_raised,
            hands,
            board: self.room.board_view(),
            order: self.room.order_view(&peer.actor, now),
            cases: self.room.cases_view(&peer.actor),
            questions: self.room.questions_view(peer.actor.user_no),
            lab_open: self.room.ledger().lab_open,
            now,
        }
    }
}

impl CatchUp {
    /// `history` ends at `seq`.
    pub fn new(Start { tap, since, notices }: Start, history: &History, seq: Seq) -> Self {
        let mut recent = history.after(since);
        let stored = (since, seq - recent.len() as Seq);
        recent.extend(notices);
        Self { tap: Some(tap), stored, recent }
    }

    /// Runs on the connection's own task, as fast as the client reads.
    pub async fn run(self, broker: &Broker, peer: &Peer, no: RoomNo) {
        let Self { tap: Some(tap), stored: (mut after, through), recent } = self else { return };
        let sent = async {
            while after < through {
                let until = through.min(after + EVENTS_PER_READ);
                let read = Box::pin(broker.0.store.events_between(no, after, until)).await;
                let events = read.map_err(unavailable).map_err(|_| Closed)?;
                send(peer, &tap, events.iter().map(|event| &event.json)).await?;
                after = until;
            }
            for events in recent.chunks(EVENTS_PER_READ as usize) {
                send(peer, &tap, events.iter()).await?;
            }
            Ok(())
        };
        match sent.await {
            Ok(()) => tap.open(),
            Err(Closed) if tap.is_shut() => {}
            Err(Closed) => peer.close(CloseReason::Resume),
        }
    }
}

async fn send(
    peer: &Peer,
    tap: &Tap,
    events: impl Iterator<Item = &Arc<str>>,
) -> Result<(), Closed> {
    let frames: Vec<_> = events.map(|json| peer.frame(Lane::Events, json)).collect();
    let bytes = peer.wire.join(&frames);
    drop(frames);
    loop {
        match peer.link.offer(&bytes, None, || !tap.is_shut()) {
            Offer::Taken => return Ok(()),
            Offer::Busy => peer.link.drained().await?,
            Offer::Closed => return Err(Closed),
        }
    }
}
