//! Commands and timers, from the rules to the disk to the clients.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use lectern_rooms::{
    Ack, Audience, CaseRecord, Command, Facts, Notice, NoticeBody, Outcome, Record, Refusal,
};
use lectern_storage::{Receipt, RoomCommit, StoreError, tripwire};
use tokio::time::Instant;

use super::doubt::Doubt;
use super::{Asker, Job, LiveRoom, Origin, gathering};
use crate::cluster::Down;
use crate::{CloseReason, Done, Intervention, message, now, outage, unavailable};

const CALM_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// What an accepted command will be told, once it is on disk.
enum Answer {
    Live(String),
    Http(Ack),
}

impl LiveRoom {
    pub(super) async fn run_batch(&mut self, jobs: Vec<Job>) {
        if self.doubt.is_some() {
            if jobs.is_empty() && Instant::now() < self.calm_until {
                return;
            }
            if let Err(error) = Box::pin(self.settle_doubt()).await {
                return self.fail(jobs.into_iter().map(|job| job.origin), error);
            }
        }
        let (mut receipts, facts) = match self.look_up(&jobs).await {
            Ok(found) => found,
            Err(error) => return self.fail(jobs.into_iter().map(|job| job.origin), error),
        };

        let mut commit = self.new_commit();
        let calm = Instant::now() < self.calm_until;
        if !calm {
            self.room.handle_timeout(now());
        }
        let mut answers = Vec::with_capacity(jobs.len());
        let mut interventions = Vec::new();
        for (Job { command, origin }, facts) in jobs.into_iter().zip(facts) {
            let intervention = self.intervention(&command, &origin, &receipts);
            let answer = self.decide(command, &origin, facts, &mut receipts, &mut commit);
            self.deciding = None;
            interventions.extend(intervention.map(|it| (it, answer.as_ref().err().cloned())));
            answers.push((origin, answer));
        }
        let Outcome { records, notices } = self.room.take_outcome();
        commit.records = records;
        commit.ensure_receipt(now());
        self.collect_visits();
        let visits_due = !calm && self.visits.due().is_some_and(|due| due <= Instant::now());
        if visits_due {
            self.board_visits(&mut commit);
        }

        let commit = Arc::new(commit);
        if !commit.is_empty() {
            if !answers.is_empty() {
                tripwire(format_args!("before-commit-{}", self.no));
            }
            self.receipts.expect(&commit.receipts);
            if let Err(error) = self.commit(commit.clone()).await {
                self.room.roll_back();
                for (intervention, _) in interventions {
                    self.broker.report(intervention, Some(Refusal::Unavailable));
                }
                let (presence, notices) = notices.into_iter().partition(is_presence);
                self.deliver(presence);
                if matches!(error, StoreError::InDoubt(_)) {
                    self.doubt = Some(Doubt { commit, notices });
                }
                return self.fail(answers.into_iter().map(|(origin, _)| origin), error);
            }
        }
        if visits_due {
            self.visits_stored(commit.visits.len());
        }
        if !answers.is_empty() {
            tripwire(format_args!("after-commit-{}", self.no));
        }
        self.room.committed(&commit.records, now());
        let snapshot_is_short = self.make_known(&commit.records, notices);
        interventions.into_iter().for_each(|(it, refusal)| self.broker.report(it, refusal));
        answers.into_iter().for_each(|(origin, answer)| self.answer(origin, answer));
        self.tidy_up(snapshot_is_short).await;
    }

    /// Returns whether the snapshot is now short of messages.
    pub(super) fn make_known(
        &mut self,
        records: &[Record],
        notices: Vec<(Audience, Notice)>,
    ) -> bool {
        let snapshot_is_short = self.publish(records);
        self.deliver(notices);
        records.iter().for_each(|record| self.enforce(record));
        snapshot_is_short
    }

    pub(super) async fn tidy_up(&mut self, snapshot_is_short: bool) {
        if self.room.ledger().deleted {
            self.close_seats(CloseReason::RoomDeleted);
            self.done = true;
        }
        self.collect_visits();
        if snapshot_is_short {
            _ = self.history.load_messages(&self.broker.0.store).await.map_err(unavailable);
        }
    }

    pub(super) fn new_commit(&self) -> RoomCommit {
        let fence = self.tenure.as_ref().map(|tenure| tenure.fence);
        RoomCommit { fence, ..RoomCommit::new(self.no) }
    }

    pub(super) async fn commit(&mut self, commit: Arc<RoomCommit>) -> Result<(), StoreError> {
        if !self.has_tenure() {
            return Err(StoreError::Fenced);
        }
        let started = Instant::now();
        self.next_commit = started + gathering::spacing(self.room.count());
        let store = &self.broker.0.store;
        let outcome = match store.commit(commit.clone()).await {
            // If one connection broke and the next one works, nobody need notice.
            Err(StoreError::InDoubt(cause)) => match Box::pin(store.was_stored(&commit)).await {
                Ok(true) => Ok(()),
                Ok(false) => Err(*cause),
                Err(_) => Err(StoreError::InDoubt(cause)),
            },
            outcome => outcome,
        };
        let metrics = &self.broker.0.metrics;
        metrics.commit_time.observe(started.elapsed().as_secs_f64());
        metrics.commit_failures.inc_by(outcome.is_err().into());
        outcome.inspect(|()| outage::write_succeeded())
    }

    /// Earlier answers to the same ids, and the facts of each job.
    async fn look_up(
        &self,
        jobs: &[Job],
    ) -> Result<(HashMap<i64, Receipt>, Vec<Facts>), StoreError> {
        let keys = jobs.iter().filter_map(|job| match &job.origin {
            Origin::Live { fingerprint, .. } => Some(fingerprint.key),
            Origin::Http { .. } => None,
        });
        let receipts = self.receipts.find(&self.broker.0.store, keys.collect()).await?;
        let mut facts = Vec::with_capacity(jobs.len());
        for job in jobs {
            // A viewer will be refused anyway, and must not be able to make the room run queries.
            let staff = self.room.role_of(job.origin.actor()).is_staff();
            facts.push(if staff { self.facts_of(&job.command).await? } else { Facts::default() });
        }
        self.find_reported(jobs, &mut facts).await?;
        Ok((receipts, facts))
    }

    /// A command that is sent again is not done again, so it is none.
    fn intervention(
        &self,
        command: &Command,
        origin: &Origin,
        receipts: &HashMap<i64, Receipt>,
    ) -> Option<Box<Intervention>> {
        let Origin::Live { asker, fingerprint, .. } = origin else { return None };
        Intervention::of(&asker.peer, &self.room.info().view, command)
            .filter(|_| !receipts.contains_key(&fingerprint.key))
    }

    fn decide(
        &mut self,
        command: Command,
        origin: &Origin,
        facts: Facts,
        receipts: &mut HashMap<i64, Receipt>,
        commit: &mut RoomCommit,
    ) -> Result<Answer, Refusal> {
        let (at, actor) = (now(), origin.actor());
        let Origin::Live { asker: Asker { peer, id, .. }, fingerprint, .. } = origin else {
            return self.room.handle(actor, command, facts, at).map(Answer::Http);
        };
        if let Some(earlier) = receipts.get(&fingerprint.key) {
            let same = earlier.body_hash == fingerprint.body_hash;
            return same.then(|| Answer::Live(earlier.answer.clone())).ok_or(Refusal::IdConflict);
        }
        if self.culprits.contains(&fingerprint.key) {
            return Err(Refusal::bad_request(
                "该命令导致服务器出错，不会再次执行",
                "This command made the server fail, and is not run again.",
            ));
        }
        self.deciding = Some(fingerprint.key);
        tripwire(format_args!("command-{}", self.no));
        let lots = (0..command.lots()).map(|_| rand::random()).collect();
        let facts = Facts { joined: self.seats.has_joined(peer), lots, ..facts };
        let answer = message::ack(id, self.no, self.room.handle(actor, command, facts, at)?);
        let (key, body_hash) = (fingerprint.key, fingerprint.body_hash);
        let receipt = Receipt { key, body_hash, answer: answer.clone(), at };
        receipts.insert(key, receipt.clone());
        commit.receipts.push(receipt);
        Ok(Answer::Live(answer))
    }

    fn answer(&self, origin: Origin, answer: Result<Answer, Refusal>) {
        match (origin, answer) {
            (Origin::Live { asker, done, .. }, Ok(Answer::Live(json))) => {
                asker.peer.reply(&asker.id, self.no, &json);
                _ = done.map(|done| done.send(Ok(())));
            }
            (Origin::Http { reply, .. }, Ok(Answer::Http(ack))) => {
                _ = reply.send(Ok(Done { ack, room: self.room.info().view.clone() }));
            }
            (origin, answer) => origin.refuse(answer.err().unwrap_or(Refusal::Unavailable)),
        }
    }

    /// Refusals fail too: they may have rested on a command that has now not happened.
    fn fail(&mut self, origins: impl Iterator<Item = Origin>, error: StoreError) {
        // Storage knows more than this task does, so the room must be loaded afresh.
        self.done |= matches!(error, StoreError::Conflict | StoreError::Fenced);
        self.calm_until = Instant::now() + CALM_AFTER_FAILURE;
        let refusal = unavailable(error);
        origins.for_each(|origin| origin.refuse(refusal.clone()));
    }

    /// Returns whether a deletion or its undo has left the snapshot short of messages.
    fn publish(&mut self, records: &[Record]) -> bool {
        let mut short = false;
        let (mut events, mut messages, mut revised) = (Vec::new(), 0, false);
        for record in records {
            match record {
                Record::Event(event) => {
                    events.push(event.json.clone());
                    messages += u64::from(event.author.is_some());
                    self.history.push(event.clone());
                }
                Record::Cases(
                    record @ (CaseRecord::Hidden { .. } | CaseRecord::Restored { .. }),
                ) => {
                    short |= self.history.follow(record);
                    revised = true;
                }
                _ => {}
            }
        }
        self.broker.0.metrics.events.inc_by(events.len() as u64);
        self.broker.0.metrics.messages.inc_by(messages);
        self.relays.publish(&events, self.room.seq());
        if revised {
            self.relays.tell(|| Down::Revised);
        }
        self.fanout.publish(events);
        short
    }
}

fn is_presence((_, notice): &(Audience, Notice)) -> bool {
    matches!(notice.body, NoticeBody::Presence { .. })
}
