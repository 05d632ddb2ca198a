//! Does to a connection of this node what the room has said.

use lectern_rooms::{Refusal, RoomNo};
use tokio::time::Instant;

use super::feed::Feed;
use super::guests::{Guest, Guests};
use crate::cluster::{Json, Placed, Word};
use crate::room::{CatchUp, Origin, Request};
use crate::websocket;

impl Guests {
    pub fn hear(&mut self, number: u64, word: Word, feed: &mut Feed) {
        let Some(guest) = self.by_number.get_mut(&number) else { return };
        let (before, was_loose) = (guest.unanswered.len(), guest.is_loose());
        guest.hear(self.no, word, feed);
        self.unanswered -= before - guest.unanswered.len();
        if guest.is_loose() && !was_loose {
            self.loose.push_back((Instant::now(), number));
        }
        // Most connections ask nothing after their `join`.
        if guest.unanswered.is_empty() {
            guest.unanswered.shrink_to_fit();
        }
    }
}

/// The id of a command, whose reply is all the answer that it gets.
fn command_id(request: &Request) -> Option<&str> {
    match request {
        Request::Command(job) => match &job.origin {
            Origin::Live { asker, .. } => Some(&asker.id),
            Origin::Http { .. } => None,
        },
        Request::Passing(passing) => Some(&passing.asker.id),
        _ => None,
    }
}

impl Guest {
    fn hear(&mut self, no: RoomNo, word: Word, feed: &mut Feed) {
        let peer = self.peer.clone();
        match word {
            Word::Say(lane, Json(json)) => peer.send(lane, &json),
            Word::Reply(id, Json(json)) => {
                peer.reply(&id, no, &json);
                if let Some(command) = self.take(|request| command_id(request) == Some(&id)) {
                    command.succeed();
                }
            }
            Word::Refuse(id, refusal) => {
                match self.take(|request| command_id(request) == Some(&id)) {
                    Some(command) => command.refuse(no, refusal),
                    None => peer.refuse(Some(&id), Some(no), &refusal),
                }
            }
            Word::Placed(placed) => self.place(no, placed, feed),
            Word::Lab(answer) => {
                if let Some(Request::Lab(lab)) = self.take(|it| matches!(it, Request::Lab(_))) {
                    _ = lab.reply.send(answer);
                }
            }
            Word::Bytes(bytes) => peer.link.send(&bytes.into()),
            Word::Shut => {
                self.seat.as_mut().and_then(|seat| seat.tap.take()).inspect(|tap| tap.shut());
            }
            Word::Unseated => self.unseat(no),
            Word::Close(reason, code) if code == reason.into() => peer.close(reason),
            Word::Close(reason, code) => peer.close_with(reason, code),
            Word::CloseIfRoomless => websocket::close_if_roomless(peer),
        }
    }

    fn take(&mut self, fits: impl Fn(&Request) -> bool) -> Option<Request> {
        let at = self.unanswered.iter().position(fits)?;
        self.unanswered.remove(at)
    }

    fn place(&mut self, no: RoomNo, placed: Result<Placed, Refusal>, feed: &mut Feed) {
        let about_seat = |request: &Request| {
            matches!(request, Request::Seat { .. } | Request::Join(_) | Request::Leave { .. })
        };
        let Some(request) = self.take(about_seat) else { return };
        let Placed { seated, joined, resume_from, listen, lab_knows } = match placed {
            Ok(placed) => placed,
            Err(refusal) => return request.refuse(no, refusal),
        };
        let mut catch_up = CatchUp::default();
        if seated {
            let seat = self.seat.get_or_insert_with(|| {
                self.peer.rooms.lock().push(no);
                Default::default()
            });
            (seat.joined, seat.resume_from) = (joined, resume_from);
            if let Some((since, notices)) = listen {
                let tap;
                (tap, catch_up) = feed.attach(&self.peer, since, notices);
                seat.tap.replace(tap).inspect(|earlier| earlier.shut());
            }
        }
        match request {
            Request::Seat { reply, .. } => _ = reply.send(Ok(lab_knows)),
            Request::Join(join) => _ = join.reply.send(Ok(catch_up)),
            request => request.succeed(),
        }
    }
}
