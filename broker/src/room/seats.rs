//! The connections that a room knows, and how notices reach them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lectern_rooms::{
    Access, Audience, Command, Facts, Notice, NoticeBody, Refusal, Room, RoomNo, Seq, UserNo,
};

use super::LiveRoom;
use crate::cluster::{Down, Json, Word};
use crate::fanout::Tap;
use crate::message::to_json;
use crate::peer::{Lane, Peer};
use crate::{CloseReason, now, websocket};

pub(super) struct Seat {
    pub peer: Arc<Peer>,
    pub joined: bool,
    pub tap: Option<Arc<Tap>>,
    /// Where events start for an MQTT client that has joined and not yet subscribed.
    pub resume_from: Option<Seq>,
    /// How many notices for everyone had been told by then.
    pub told: Option<u64>,
}

impl Seat {
    pub fn shut_tap(&mut self) {
        if let Some(tap) = self.tap.take() {
            tap.shut();
            self.peer.tell_relay(Word::Shut);
        }
    }
}

pub(super) struct Seats {
    no: RoomNo,
    by_user: HashMap<UserNo, Vec<Seat>>,
    staff: HashSet<UserNo>,
}

impl Seats {
    pub fn new(no: RoomNo) -> Self {
        Self { no, by_user: HashMap::new(), staff: HashSet::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_user.is_empty()
    }

    pub fn has_joined(&self, peer: &Arc<Peer>) -> bool {
        self.find(peer).is_some_and(|seat| seat.joined)
    }

    pub fn find(&self, peer: &Arc<Peer>) -> Option<&Seat> {
        self.of(peer.actor.user_no).iter().find(|seat| Arc::ptr_eq(&seat.peer, peer))
    }

    /// The connection's seat, new if it had none.
    pub fn take(&mut self, peer: &Arc<Peer>, room: &Room) -> &mut Seat {
        if room.role_of(&peer.actor).is_staff() {
            self.staff.insert(peer.actor.user_no);
        }
        let seats = self.by_user.entry(peer.actor.user_no).or_insert_with(|| Vec::with_capacity(1));
        let at = seats.iter().position(|seat| Arc::ptr_eq(&seat.peer, peer)).unwrap_or_else(|| {
            if peer.link.far().is_none() {
                peer.rooms.lock().push(self.no);
            }
            let peer = peer.clone();
            seats.push(Seat { peer, joined: false, tap: None, resume_from: None, told: None });
            seats.len() - 1
        });
        &mut seats[at]
    }

    pub fn note_role(&mut self, user_no: UserNo, room: &Room) {
        match self.of(user_no).first().is_some_and(|seat| room.role_of(&seat.peer.actor).is_staff())
        {
            true => self.staff.insert(user_no),
            false => self.staff.remove(&user_no),
        };
    }

    fn of(&self, user_no: UserNo) -> &[Seat] {
        self.by_user.get(&user_no).map_or(&[], Vec::as_slice)
    }

    pub(super) fn peers_of(&self, user_no: UserNo) -> Vec<Arc<Peer>> {
        self.of(user_no).iter().map(|seat| seat.peer.clone()).collect()
    }

    pub(super) fn peers(&self) -> Vec<Arc<Peer>> {
        self.by_user.values().flatten().map(|seat| seat.peer.clone()).collect()
    }

    fn remove(&mut self, peer: &Arc<Peer>) -> Option<Seat> {
        let user_no = peer.actor.user_no;
        let seats = self.by_user.get_mut(&user_no)?;
        let at = seats.iter().position(|seat| Arc::ptr_eq(&seat.peer, peer))?;
        let mut seat = seats.swap_remove(at);
        if seats.is_empty() {
            self.by_user.remove(&user_no);
            self.staff.remove(&user_no);
        }
        seat.shut_tap();
        peer.rooms.lock().retain(|no| *no != self.no);
        peer.tell_relay(Word::Unseated);
        Some(seat)
    }

    fn tell_user(&mut self, user_no: UserNo, json: &str, last_word: bool) {
        for seat in self.by_user.get_mut(&user_no).into_iter().flatten() {
            if last_word {
                seat.shut_tap();
            }
            seat.peer.send(Lane::Private, json);
        }
    }

    /// `told` has had the notice as a private one, which on the hub is the same stream.
    fn tell_staff(&self, json: &str, told: Option<UserNo>) {
        let peers = self.staff.iter().flat_map(|user_no| self.of(*user_no)).map(|seat| &seat.peer);
        for peer in peers.filter(|peer| peer.is_mqtt() || Some(peer.actor.user_no) != told) {
            peer.send(Lane::Staff, json);
        }
    }
}

/// If the room's task panics, its clients must not sit in silence.
impl Drop for Seats {
    fn drop(&mut self) {
        self.peers().iter().for_each(|peer| peer.close(CloseReason::Resume));
    }
}

impl LiveRoom {
    /// Says whether the lab knows the connection's client id.
    pub(super) fn seat(&mut self, peer: &Arc<Peer>) -> Result<bool, Refusal> {
        self.room.authorize(&peer.actor, Access::Connect, now())?;
        if peer.link.far().is_some() {
            // A node's roster knows only of its own connections.
            let others = self.seats.of(peer.actor.user_no).iter().map(|seat| &seat.peer);
            let earlier =
                others.filter(|other| !Arc::ptr_eq(other, peer) && peer.takes_over(other));
            earlier.for_each(|earlier| earlier.close(CloseReason::TakenOver));
        }
        self.seats.take(peer, &self.room);
        Ok(self.broker.lab_knows(self.no, peer))
    }

    pub(super) fn unseat(&mut self, peer: &Arc<Peer>) {
        if let Some(Seat { joined, .. }) = self.seats.remove(peer) {
            _ = self.room.handle(&peer.actor, Command::Leave, Facts::of_connection(joined), now());
        }
    }

    pub(super) fn deliver(&mut self, notices: Vec<(Audience, Notice)>) {
        for (audience, notice) in notices {
            let json = to_json(&notice);
            let last_word =
                matches!(notice.body, NoticeBody::Kicked(_) | NoticeBody::Blacklisted(_));
            match audience {
                // The ring would not be swept again, so this one goes to each seat itself.
                Audience::Everyone if notice.body == NoticeBody::RoomDeleted => {
                    for seat in self.seats.by_user.values_mut().flatten() {
                        seat.shut_tap();
                        let private = seat.peer.hears(Lane::Private);
                        seat.peer.send(if private { Lane::Private } else { Lane::Events }, &json);
                    }
                }
                Audience::Everyone => {
                    let json = json.into();
                    self.latest.note(&notice.body, &json);
                    self.relays.tell(|| Down::Notice(Json(json.clone())));
                    self.fanout.publish([json]);
                }
                Audience::Staff => self.seats.tell_staff(&json, None),
                Audience::User(user_no) => self.seats.tell_user(user_no, &json, last_word),
                Audience::UserAndStaff(user_no) => {
                    self.seats.tell_staff(&json, Some(user_no));
                    self.seats.tell_user(user_no, &json, last_word);
                    if last_word {
                        self.seats.staff.remove(&user_no);
                    }
                }
            }
        }
    }

    /// An MQTT connection serves one room and cannot be unsubscribed, so it is closed.
    pub(super) fn put_out(&mut self, user_no: UserNo, reason: CloseReason) {
        for peer in self.seats.peers_of(user_no) {
            self.unseat(&peer);
            if peer.is_mqtt() {
                peer.close(reason);
            } else if reason == CloseReason::Blacklisted {
                websocket::close_if_roomless(peer);
            }
        }
    }

    pub(super) fn close_seats(&mut self, reason: CloseReason) {
        for peer in self.seats.peers() {
            self.unseat(&peer);
            if peer.is_mqtt() || reason.retry() {
                peer.close(reason);
            }
        }
    }
}
