//! A relay and its connections, as the room sees them.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lectern_rooms::Refusal;

use super::letter::{Down, Letter, Word};
use super::member::Member;

/// The room's end of its line to one relay. All that it says arrives in order.
pub(crate) struct Line {
    relay: Arc<Member>,
    number: u64,
    ended: AtomicBool,
}

impl Line {
    pub(super) fn new(relay: Arc<Member>, number: u64) -> Arc<Self> {
        Arc::new(Self { relay, number, ended: AtomicBool::new(false) })
    }

    pub fn tell(&self, down: Down) {
        if !self.is_ended() {
            self.relay.send(Letter::Down(self.number, down));
        }
    }

    /// The relay keeps its connections, finds the room again, and repeats what had no answer.
    pub fn end(&self) {
        self.end_with(Down::Ended);
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.end_with(Down::Refused(refusal));
    }

    fn end_with(&self, last: Down) {
        if !self.ended.swap(true, Ordering::SeqCst) {
            self.relay.send(Letter::Down(self.number, last));
        }
    }

    pub fn is_ended(&self) -> bool {
        self.ended.load(Ordering::SeqCst)
    }
}

/// Stands in for the socket of a relay's connection.
pub(crate) struct Far {
    pub line: Arc<Line>,
    pub from: IpAddr,
    guest: u64,
    closing: AtomicBool,
}

impl Far {
    pub(super) fn new(line: Arc<Line>, guest: u64, from: IpAddr) -> Self {
        Self { line, from, guest, closing: AtomicBool::new(false) }
    }

    pub fn tell(&self, word: Word) {
        self.closing.fetch_or(matches!(word, Word::Close(..)), Ordering::SeqCst);
        self.line.tell(Down::Guest(self.guest, word));
    }

    pub fn is_closing(&self) -> bool {
        self.closing.load(Ordering::SeqCst) || self.line.is_ended()
    }

    pub(super) fn hung_up(&self) {
        self.closing.store(true, Ordering::SeqCst);
    }
}
