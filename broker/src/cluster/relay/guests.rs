//! A relay's connections: what each has asked, and the seat that the room has given it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use lectern_rooms::{Refusal, RoomNo, Seq};
use tokio::time::Instant;

use super::Uplink;
use crate::CloseReason;
use crate::cluster::letter::{Ask, Json, Up, Visitor, Wish};
use crate::fanout::Tap;
use crate::lab::{LabAnswer, LabCall};
use crate::peer::Peer;
use crate::room::{Origin, Request};

/// The room may have last words for a connection that it has just put out.
const LOOSE_KEPT: Duration = Duration::from_millis(500);

pub(super) struct Guest {
    pub peer: Arc<Peer>,
    /// Oldest first.
    pub unanswered: VecDeque<Request>,
    pub seat: Option<Seat>,
    /// The room knows it, on the present line.
    introduced: bool,
    /// It has a session in the lab, which is only in the owner's memory.
    pub in_lab: bool,
}

#[derive(Default)]
pub(super) struct Seat {
    pub joined: bool,
    pub resume_from: Option<Seq>,
    pub tap: Option<Arc<Tap>>,
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.tap.iter().for_each(|tap| tap.shut());
    }
}

pub(super) struct Guests {
    pub no: RoomNo,
    pub by_number: HashMap<u64, Guest>,
    pub unanswered: usize,
    /// Those who may have nothing more to do with the room.
    pub loose: VecDeque<(Instant, u64)>,
    /// By the address of the peer, which its guest keeps from being used again.
    numbers: HashMap<usize, u64>,
    last_number: u64,
}

impl Guest {
    pub fn is_loose(&self) -> bool {
        self.unanswered.is_empty() && self.seat.is_none() && !self.in_lab
    }

    pub fn unseat(&mut self, no: RoomNo) {
        if self.seat.take().is_some() {
            self.peer.rooms.lock().retain(|room| *room != no);
        }
    }

    fn send(&mut self, guest: u64, wish: Wish, uplink: &Uplink) {
        let peer = &self.peer;
        if !std::mem::replace(&mut self.introduced, true) {
            let visitor = Visitor {
                login: peer.login,
                actor: peer.actor.clone(),
                lang: peer.lang,
                wire: peer.wire,
                client_id: peer.is_mqtt().then(|| peer.client_id().into()),
                from: peer.link.address(),
            };
            uplink.send(Up::Enter(guest, Box::new(visitor)));
        }
        if let Wish::Lab(_, call) = &wish {
            self.in_lab = !matches!(**call, LabCall::Leave { .. });
        }
        uplink.send(Up::Guest { guest, lanes: peer.lanes(), wish });
    }
}

fn wish(request: &Request) -> Option<Wish> {
    let command =
        |id: &str, command| Some(Wish::Command { id: id.into(), command: Json::of(command).ok()? });
    Some(Wish::Ask(match request {
        Request::Command(job) => match &job.origin {
            Origin::Live { asker, .. } => return command(&asker.id, &job.command),
            Origin::Http { .. } => return None,
        },
        Request::Passing(passing) => return command(&passing.asker.id, &passing.command),
        Request::Lab(lab) => return Some(Wish::Lab(lab.opening, Box::new(lab.call.clone()))),
        Request::Seat { .. } => Ask::Seat,
        Request::Join(join) => Ask::Join { id: join.id.clone(), position: join.position.clone() },
        Request::Leave { id, .. } => Ask::Leave { id: id.clone() },
        _ => return None,
    }))
}

impl Guests {
    pub fn new(no: RoomNo) -> Self {
        let (by_number, loose, numbers) = Default::default();
        Self { no, by_number, unanswered: 0, loose, numbers, last_number: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.by_number.is_empty()
    }

    pub fn unanswered(&self) -> usize {
        self.unanswered
    }

    pub fn need_the_room(&self) -> bool {
        self.unanswered > 0 || self.by_number.values().any(|guest| guest.seat.is_some())
    }

    pub fn anyone_listens(&self) -> bool {
        self.by_number.values().flat_map(|guest| &guest.seat).any(|seat| seat.tap.is_some())
    }

    /// Without a line, it waits for the next one.
    pub fn pass_on(&mut self, request: Request, uplink: Option<&Uplink>) {
        let Some((peer, wish)) = request.peer().cloned().zip(wish(&request)) else {
            return request.refuse(self.no, Refusal::Unavailable);
        };
        let number = *self.numbers.entry(Arc::as_ptr(&peer).addr()).or_insert_with(|| {
            self.last_number += 1;
            self.last_number
        });
        let guest = self.by_number.entry(number).or_insert_with(|| Guest {
            peer,
            unanswered: VecDeque::new(),
            seat: None,
            introduced: false,
            in_lab: false,
        });
        match request {
            Request::Lab(lab) if matches!(lab.call, LabCall::Leave { .. }) && !guest.in_lab => {
                _ = lab.reply.send(Ok(LabAnswer::default()));
                self.loose.push_back((Instant::now(), number));
            }
            request => {
                uplink.inspect(|uplink| guest.send(number, wish, uplink));
                guest.unanswered.push_back(request);
                self.unanswered += 1;
            }
        }
    }

    /// Its commands that are on their way still count, as they do on a single server.
    pub fn hung_up(&mut self, peer: &Arc<Peer>, uplink: Option<&Uplink>) {
        if let Some(&number) = self.numbers.get(&Arc::as_ptr(peer).addr()) {
            self.forget(number, uplink);
        }
    }

    fn forget(&mut self, number: u64, uplink: Option<&Uplink>) {
        let Some(mut guest) = self.by_number.remove(&number) else { return };
        self.numbers.remove(&Arc::as_ptr(&guest.peer).addr());
        self.unanswered -= guest.unanswered.len();
        guest.unseat(self.no);
        uplink.filter(|_| guest.introduced).inspect(|uplink| uplink.send(Up::Gone(number)));
    }

    pub fn forget_loose(&mut self, uplink: Option<&Uplink>) {
        let due = |(since, _): &mut (Instant, u64)| since.elapsed() > LOOSE_KEPT;
        let mut numbers = Vec::from_iter(std::iter::from_fn(|| self.loose.pop_front_if(due)));
        // One who has come loose again since waits for that turn.
        let later = std::collections::HashSet::<u64>::from_iter(self.loose.iter().map(|it| it.1));
        numbers.retain(|(_, number)| !later.contains(number));
        for (_, number) in numbers {
            if self.by_number.get(&number).is_some_and(Guest::is_loose) {
                self.forget(number, uplink);
            }
        }
    }

    /// Seats come first, so that whoever has been put out meanwhile sees no further event.
    pub fn bring_back(&mut self, uplink: &Uplink) {
        for (&number, guest) in &mut self.by_number {
            if let Some(Seat { joined, resume_from, tap }) = &guest.seat {
                let (joined, resume_from, listening) = (*joined, *resume_from, tap.is_some());
                guest.send(
                    number,
                    Wish::Ask(Ask::Return { joined, listening, resume_from }),
                    uplink,
                );
            }
        }
        uplink.send(Up::Follow);
        for (&number, guest) in &mut self.by_number {
            for wish in Vec::from_iter(guest.unanswered.iter().filter_map(wish)) {
                guest.send(number, wish, uplink);
            }
        }
    }

    pub fn lose_line(&mut self) {
        for (&number, guest) in &mut self.by_number {
            guest.introduced = false;
            if std::mem::take(&mut guest.in_lab) {
                guest.peer.close(CloseReason::Resume);
                self.unanswered -= guest.unanswered.len();
                guest.unanswered.drain(..).for_each(|it| it.refuse(self.no, Refusal::Unavailable));
                self.loose.push_back((Instant::now(), number));
            }
        }
    }

    pub fn refuse_all(&mut self, refusal: &Refusal) {
        if std::mem::take(&mut self.unanswered) == 0 {
            return;
        }
        for (&number, guest) in &mut self.by_number {
            if !guest.unanswered.is_empty() {
                guest.unanswered.drain(..).for_each(|it| it.refuse(self.no, refusal.clone()));
                self.loose.push_back((Instant::now(), number));
            }
        }
    }

    /// They resume, and learn from their next `join` how things stand.
    pub fn close_seated(&mut self) {
        let seated = self.by_number.values().filter(|guest| guest.seat.is_some());
        seated.for_each(|guest| guest.peer.close(CloseReason::Resume));
    }

    pub fn close_all(&mut self) {
        for guest in self.by_number.values_mut().filter(|guest| !guest.is_loose()) {
            guest.unseat(self.no);
            guest.peer.close(CloseReason::Resume);
        }
    }
}
