//! The task that owns a live room: it feeds the rules, commits what they produce, and only then
//! tells anybody.

mod batch;
mod case_facts;
mod course;
mod doubt;
mod enforcing;
mod facts;
mod gathering;
mod history;
mod job_facts;
mod joining;
mod latest;
mod life;
mod receipts;
mod relays;
mod request;
mod seats;
mod visits;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use gathering::{BATCH, Gathering};
pub(crate) use history::History;
pub(crate) use joining::{CatchUp, EVENTS_PER_READ, MOST_MISSED, Start};
use lectern_rooms::{Facts, Kind, Refusal, Room, RoomNo};
use lectern_storage::{StoreError, StoredRoom};
pub(crate) use life::spawn;
pub(crate) use receipts::{Fingerprint, RECEIPTS_LAST};
pub(crate) use request::{Asker, Job, Join, LabRequest, Origin, Passing, Reply, Request};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::cluster::Tenure;
use crate::directory::Pulse;
use crate::fanout::Fanout;
use crate::{Broker, message, now, unavailable};

const UNLOAD_AFTER: Duration = Duration::from_mins(2);
/// An idle room wakes this often, to see whether it may leave memory.
const LONGEST_SLEEP: Duration = Duration::from_secs(10);

struct LiveRoom {
    broker: Broker,
    no: RoomNo,
    room: Room,
    tenure: Option<Tenure>,
    relays: relays::Relays,
    seats: seats::Seats,
    fanout: Fanout,
    history: history::History,
    latest: latest::Latest,
    receipts: receipts::Receipts,
    visits: visits::Visits,
    course: course::CourseWatch,
    pulse: Arc<Pulse>,
    doubt: Option<doubt::Doubt>,
    /// The key of the command that the rules are working on.
    deciding: Option<i64>,
    /// Those with which an earlier task of this room panicked.
    culprits: Vec<i64>,
    /// After a failed commit, timers wait until this, or they would spin on a dead database.
    calm_until: Instant,
    next_commit: Instant,
    /// The room must leave memory after this round.
    done: bool,
    idled: bool,
}

impl LiveRoom {
    async fn load(
        broker: Broker,
        no: RoomNo,
        pulse: Arc<Pulse>,
        tenure: Option<Tenure>,
    ) -> Result<Option<Self>, StoreError> {
        let store = &broker.0.store;
        let Some(StoredRoom { ledger, attended }) = store.load_room(no).await? else {
            return Ok(None);
        };
        Ok(Some(Self {
            no,
            history: history::History::load(store, no, ledger.seq).await?,
            receipts: receipts::Receipts::load(store, no).await?,
            room: Room::new(ledger, attended, broker.0.limits),
            tenure,
            relays: relays::Relays::default(),
            seats: seats::Seats::new(no),
            fanout: Fanout::new(no, broker.0.metrics.clone()),
            latest: latest::Latest::default(),
            visits: visits::Visits::default(),
            course: course::CourseWatch::new(store),
            pulse,
            doubt: None,
            deciding: None,
            culprits: broker.0.directory.culprits(no),
            calm_until: Instant::now(),
            next_commit: Instant::now(),
            done: false,
            idled: false,
            broker,
        }))
    }

    /// Serves what changes nothing durable at once, from the committed state, and gathers the rest
    /// for the next commit.
    async fn run(&mut self, inbox: &mut mpsc::Receiver<Request>, waiting: &mut VecDeque<Request>) {
        let mut gathering = Gathering::default();
        let mut last_request = Instant::now();
        let mut alarm = std::pin::pin!(sleep_until(last_request));
        while !self.done {
            if waiting.is_empty() {
                let deadline = match gathering.len() {
                    0 => self.next_deadline().max(self.next_commit),
                    _ => self.next_commit,
                };
                // A timer that rings early costs less than resetting one for every message.
                if alarm.is_elapsed() || deadline < alarm.deadline() {
                    alarm.as_mut().reset(deadline);
                }
                tokio::select! {
                    biased;
                    Some(request) = inbox.recv() => waiting.push_back(request),
                    () = &mut alarm => {}
                    // Its viewers would hear nothing more.
                    Some(()) = self.fanout.sweeper_lost() => self.done = true,
                }
            }
            if !self.has_tenure() {
                break;
            }
            if !waiting.is_empty() {
                last_request = Instant::now();
            }
            // A failure is tried again in the next round, and until then nobody is let in.
            _ = self.follow_course().await;
            for _ in gathering.len()..BATCH {
                let Some(request) = waiting.pop_front().or_else(|| inbox.try_recv().ok()) else {
                    break;
                };
                if !request.is_void()
                    && let Some(request) = gathering.add(request)
                {
                    self.serve(request).await;
                }
            }
            if self.done || gathering.len() >= BATCH || Instant::now() >= self.next_commit {
                self.run_batch(gathering.take(waiting)).await;
            }
            self.show_pulse();
            self.idled = self.is_idle() && last_request.elapsed() >= UNLOAD_AFTER;
            self.done |= self.idled;
        }
        self.relays.end();
        let unstored = gathering.take(waiting).into_iter();
        unstored.for_each(|job| job.origin.refuse(Refusal::Unavailable));
        self.close_seats(crate::CloseReason::Resume);
        _ = self.store_visits().await;
    }

    async fn serve(&mut self, request: Request) {
        if matches!(
            request,
            Request::Seat { .. } | Request::Join(_) | Request::Ask(_) | Request::Far(..)
        ) && let Err(error) = self.follow_course().await
        {
            return request.refuse(self.no, unavailable(error));
        }
        match request {
            Request::Command(job) => self.run_batch(vec![*job]).await,
            Request::Seat { peer, reply } => _ = reply.send(self.seat(&peer)),
            Request::Join(join) => {
                let Join { peer, id, position, reply } = *join;
                let start = self.join(&peer, id, position);
                let catch_up = |start| CatchUp::new(start, &self.history, self.room.seq());
                _ = reply.send(start.map(|start| start.map(catch_up).unwrap_or_default()));
            }
            Request::Passing(passing) => self.pass(passing),
            Request::Leave { peer, id, reply } => {
                self.leave(&peer, id.as_deref());
                _ = reply.send(Ok(()));
            }
            Request::Gone(peer) => self.unseat(&peer),
            Request::Ask(question) => {
                question(Ok(&mut self.room));
                // What a question announces depends on no commit, and must not be lost with one.
                let outcome = self.room.take_outcome();
                self.deliver(outcome.notices);
            }
            Request::StoreVisits(reply) => _ = reply.send(self.store_visits().await),
            Request::ShutDown => self.done = true,
            Request::Attach(line) => self.relays.attach(line),
            Request::Follow(line) => self.let_follow(line),
            Request::Far(peer, ask) => self.place(&peer, *ask),
            request @ Request::Lab(_) => request.refuse(self.no, Refusal::Unavailable),
        }
    }

    fn pass(&mut self, passing: Box<Passing>) {
        let Asker { peer, id, .. } = &passing.asker;
        let facts = Facts::of_connection(self.seats.has_joined(peer));
        match self.room.handle(&peer.actor, passing.command.clone(), facts, now()) {
            Ok(ack) => {
                let outcome = self.room.take_outcome();
                self.deliver(outcome.notices);
                peer.reply(id, self.no, &message::ack(id, self.no, ack));
                Request::Passing(passing).succeed();
            }
            Err(refusal) => Request::Passing(passing).refuse(self.no, refusal),
        }
    }

    fn show_pulse(&self) {
        let (count, on_air) = (self.room.count(), self.room.info().on_air().is_some());
        let in_class = on_air && (count > 0 || !self.room.stage().is_empty());
        self.pulse.online.store(count, Ordering::Relaxed);
        self.pulse.in_class.store(in_class, Ordering::Relaxed);
    }

    fn next_deadline(&mut self) -> Instant {
        self.collect_visits();
        if self.doubt.is_some() {
            return self.calm_until;
        }
        let timer = self.room.poll_timeout().map(|at| at.since(now()).min(LONGEST_SLEEP));
        let timer = Instant::now() + timer.unwrap_or(LONGEST_SLEEP);
        self.visits.due().map_or(timer, |due| due.min(timer)).max(self.calm_until)
    }

    fn is_idle(&self) -> bool {
        let stored = self.visits.due().is_none() && self.doubt.is_none();
        stored && self.seats.is_empty() && self.relays.is_empty() && self.room.is_idle()
    }

    /// Nothing of it is left in this node's memory or timers, once it is unloaded.
    fn is_at_rest(&self) -> bool {
        let info = self.room.info();
        let quiet = info.on_air().is_none() && info.view.kind != Kind::Pseudo;
        self.room.ledger().deleted || quiet && self.idled && !self.broker.0.labs.is_in_use(self.no)
    }

    fn has_tenure(&self) -> bool {
        self.tenure.as_ref().is_none_or(Tenure::holds)
    }
}
