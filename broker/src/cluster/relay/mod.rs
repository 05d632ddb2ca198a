//! The task that stands for a room on a node with connections to it, the room's own node included.
//! It passes their requests to the room, and fans the room's events out to them.
//!
//! When the room moves, the connections stay. The relay seats them at the new owner, repeats what
//! had no answer, and reads the events in between from storage.

mod feed;
mod guests;
mod words;

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use feed::Feed;
use guests::Guests;
use lectern_rooms::{Refusal, RoomNo};
use lectern_storage::survive;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::claims::Key;
use super::letter::{Down, Letter, Up};
use super::member::Member;
use super::owning::{FOUND_WITHIN, LOOK_AGAIN_AFTER};
use crate::Broker;
use crate::room::Request;

/// With this many requests unanswered, further ones wait in the inbox.
const UNANSWERED: usize = 1_024;
const TIDY_EVERY: Duration = Duration::from_secs(1);
const DESERTED_AFTER: Duration = Duration::from_secs(5);
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(250);

/// The relay's end of its line to the room.
struct Uplink {
    owner: Arc<Member>,
    number: u64,
    downs: UnboundedReceiver<Down>,
    /// The room has taken it.
    open: bool,
}

impl Uplink {
    fn dial(owner: Arc<Member>, no: RoomNo) -> Self {
        let (number, (sender, downs)) = (owner.next_number(), mpsc::unbounded_channel());
        owner.lines.insert(number, sender);
        let uplink = Self { owner, number, downs, open: false };
        uplink.send(Up::Open(no));
        uplink
    }

    fn send(&self, up: Up) {
        self.owner.send(Letter::Up(self.number, up));
    }
}

impl Drop for Uplink {
    fn drop(&mut self) {
        self.owner.lines.remove(&self.number);
        self.send(Up::Close);
    }
}

async fn next_down(uplink: &mut Option<Uplink>) -> Down {
    let Some(Uplink { downs, owner, .. }) = uplink else { return pending().await };
    tokio::select! {
        biased;
        Some(down) = downs.recv() => down,
        () = owner.gone() => Down::Ended,
    }
}

struct Relay {
    broker: Broker,
    no: RoomNo,
    guests: Guests,
    feed: Feed,
    uplink: Option<Uplink>,
    /// Since when it has been without the room.
    adrift_since: Instant,
    dial_at: Instant,
    /// It takes no more requests, and ends when those that it has are answered.
    closing: bool,
}

pub(crate) fn spawn(broker: Broker, no: RoomNo, mut inbox: mpsc::Receiver<Request>) {
    tokio::spawn(async move {
        let mut relay = Relay {
            guests: Guests::new(no),
            feed: Feed::new(&broker, no),
            broker: broker.clone(),
            no,
            uplink: None,
            adrift_since: Instant::now(),
            dial_at: Instant::now(),
            closing: false,
        };
        survive(relay.run(&mut inbox)).await;
        relay.guests.refuse_all(&Refusal::Unavailable);
        relay.guests.close_all();
        drop(relay);
        inbox.close();
        broker.0.cluster.iter().for_each(|cluster| cluster.relays.forget_closed(no));
        while let Some(request) = inbox.recv().await {
            if !matches!(request, Request::Gone(_) | Request::ShutDown) {
                broker.send(no, request).await;
            }
        }
    });
}

impl Relay {
    async fn run(&mut self, inbox: &mut mpsc::Receiver<Request>) {
        let (mut ticks, mut last_needed) = (interval(TIDY_EVERY), Instant::now());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.closing || self.guests.unanswered() > 0 {
            let has_space = !self.closing && self.guests.unanswered() < UNANSWERED;
            let must_dial = self.uplink.is_none() && self.guests.need_the_room();
            tokio::select! {
                down = next_down(&mut self.uplink) => self.hear(down).await,
                Some(request) = inbox.recv(), if has_space => self.take(request),
                () = sleep_until(self.dial_at), if must_dial => self.dial().await,
                Some(()) = self.feed.sweeper_lost() => return,
                _ = ticks.tick() => {
                    self.guests.forget_loose(self.uplink.as_ref());
                    if !self.guests.is_empty() {
                        last_needed = Instant::now();
                    } else if last_needed.elapsed() > DESERTED_AFTER {
                        return;
                    }
                }
            }
        }
    }

    fn take(&mut self, request: Request) {
        if self.uplink.is_none() && !self.guests.need_the_room() {
            self.adrift_since = Instant::now();
        }
        let uplink = self.uplink.as_ref().filter(|uplink| uplink.open);
        match request {
            Request::ShutDown => self.closing = true,
            Request::Gone(peer) => self.guests.hung_up(&peer, uplink),
            request => self.guests.pass_on(request, uplink),
        }
    }

    async fn dial(&mut self) {
        match self.broker.locate(self.no).await {
            Ok(owner) => self.uplink = Some(Uplink::dial(owner, self.no)),
            Err(refusal) => self.give_up_for_now(&refusal),
        }
    }

    /// Those who only listen stay, unless the room is no more.
    fn give_up_for_now(&mut self, refusal: &Refusal) {
        self.guests.refuse_all(refusal);
        if *refusal == Refusal::RoomNotFound {
            self.guests.close_seated();
        }
        self.dial_at = Instant::now() + TRY_AGAIN_AFTER;
    }

    async fn hear(&mut self, down: Down) {
        let Self { guests, feed, uplink, .. } = self;
        let whole = match down {
            Down::Opened => {
                let Some(uplink) = uplink else { return };
                uplink.open = true;
                return guests.bring_back(uplink);
            }
            Down::Refused(Refusal::Unavailable) | Down::Ended => return self.lose_line(None),
            Down::Refused(refusal) => return self.lose_line(Some(refusal)),
            Down::Guest(guest, word) => return guests.hear(guest, word, feed),
            Down::Notice(json) => return feed.announce(json),
            Down::Revised => return feed.revise().await,
            Down::Following(seq) => feed.follow(seq, guests.anyone_listens()).await,
            Down::Reached(seq) => feed.reach(seq).await,
            Down::Events { after, events } => {
                let whole = feed.reach(after).await;
                feed.publish(events);
                whole
            }
        };
        if !whole {
            guests.close_seated();
        }
    }

    fn lose_line(&mut self, refusal: Option<Refusal>) {
        if self.uplink.take().is_some_and(|uplink| uplink.open) {
            self.adrift_since = Instant::now();
        }
        self.guests.lose_line();
        _ = self.broker.term().map(|term| term.claims.forget(Key::Room(self.no)));
        self.dial_at = Instant::now() + LOOK_AGAIN_AFTER;
        let late = self.adrift_since.elapsed() > FOUND_WITHIN;
        if let Some(refusal) = refusal.or(late.then_some(Refusal::Unavailable)) {
            self.give_up_for_now(&refusal);
        }
    }
}
