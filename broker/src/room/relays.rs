//! In a cluster, a room has no sockets. Its connections are the guests of relays.

use std::sync::Arc;

use lectern_rooms::{Access, Command, Facts, Notice, NoticeBody, Refusal, Seq, Subject};

use super::LiveRoom;
use crate::cluster::{Ask, Down, Json, Line, Placed, Word};
use crate::fanout::Tap;
use crate::message::to_json;
use crate::peer::{Lane, Peer};
use crate::{CloseReason, now};

/// Keeps a letter short enough to be replaced by its numbers, if it is lost.
const EVENTS_PER_LETTER: usize = 64;

#[derive(Default)]
pub(super) struct Relays {
    attached: Vec<Arc<Line>>,
    following: Vec<Arc<Line>>,
}

impl Relays {
    pub fn attach(&mut self, line: Arc<Line>) {
        self.attached.retain(|line| !line.is_ended());
        self.following.retain(|line| !line.is_ended());
        line.tell(Down::Opened);
        self.attached.push(line);
    }

    pub fn is_empty(&self) -> bool {
        self.attached.iter().all(|line| line.is_ended())
    }

    pub fn tell(&self, down: impl Fn() -> Down) {
        self.following.iter().for_each(|line| line.tell(down()));
    }

    /// The last of them has the number `seq`.
    pub fn publish(&self, events: &[Arc<str>], seq: Seq) {
        let mut after = seq - events.len() as Seq;
        for events in events.chunks(EVENTS_PER_LETTER) {
            self.tell(|| Down::Events {
                after,
                events: events.iter().cloned().map(Json).collect(),
            });
            after += events.len() as Seq;
        }
    }

    /// Their guests hear nothing of what the room does from here on, and so keep their connections.
    pub fn end(&self) {
        self.attached.iter().for_each(|line| line.end());
    }
}

impl Drop for Relays {
    fn drop(&mut self) {
        self.end();
    }
}

impl Ask {
    pub fn refuse(&self, peer: &Peer, refusal: Refusal) {
        match self {
            // The refusal of its next `join` tells it why.
            Self::Return { .. } => peer.close(CloseReason::Resume),
            _ => peer.tell_relay(Word::Placed(Err(refusal))),
        }
    }
}

impl LiveRoom {
    /// Viewers who were here before the room moved have an older picture of what has no number.
    pub(super) fn let_follow(&mut self, line: Arc<Line>) {
        line.tell(Down::Following(self.room.seq()));
        let (streams, output) = (self.room.stage().to_vec(), self.room.output());
        let stage = self.notice(NoticeBody::Stage { streams, output });
        for json in self.latest.after(0).chain([stage.into()]) {
            line.tell(Down::Notice(Json(json)));
        }
        self.relays.following.push(line);
    }

    fn notice(&self, body: NoticeBody) -> String {
        to_json(&Notice { body, room: self.no, at: now() })
    }

    pub(super) fn place(&mut self, peer: &Arc<Peer>, ask: Ask) {
        let placed = match ask {
            Ask::Seat => self.seat(peer).map(|lab_knows| Placed { lab_knows, ..Placed::default() }),
            Ask::Join { id, position } => self.join(peer, id, position).map(|start| {
                let listen = start.map(|it| (it.since, it.notices.into_iter().map(Json).collect()));
                Placed { listen, ..Placed::default() }
            }),
            Ask::Leave { id } => {
                self.leave(peer, id.as_deref());
                Ok(Placed::default())
            }
            Ask::Return { joined, listening, resume_from } => {
                if let Err(refusal) = self.take_back(peer, (joined, listening), resume_from) {
                    ask.refuse(peer, refusal);
                }
                return;
            }
        };
        let seat = self.seats.find(peer);
        peer.tell_relay(Word::Placed(placed.map(|placed| Placed {
            seated: seat.is_some(),
            joined: seat.is_some_and(|seat| seat.joined),
            resume_from: seat.and_then(|seat| seat.resume_from),
            ..placed
        })));
    }

    fn take_back(
        &mut self,
        peer: &Arc<Peer>,
        (joined, listening): (bool, bool),
        resume_from: Option<Seq>,
    ) -> Result<(), Refusal> {
        let actor = &peer.actor;
        self.room.authorize(actor, Access::Connect, now())?;
        if joined {
            let resuming = Command::Join { since: Some(0), epoch: None, password: None };
            self.room.handle(actor, resuming, Facts::of_connection(false), now())?;
        }
        let seat = self.seats.take(peer, &self.room);
        (seat.joined, seat.resume_from, seat.told) = (joined, resume_from, resume_from.map(|_| 0));
        seat.tap = listening.then(Tap::elsewhere);
        // The last owner may have stored a mute, and died before it told.
        if let Some(until) = self.room.standing(actor, now()).muted_until {
            let subject = Subject { user_no: actor.user_no, nickname: actor.nickname.clone() };
            peer.send(Lane::Private, &self.notice(NoticeBody::Muted { subject, until }));
        }
        Ok(())
    }
}
