//! Stores who was in the room when. Nobody is promised these, so they never hold up a join.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use lectern_rooms::{Refusal, Visit};
use lectern_storage::RoomCommit;
use tokio::time::Instant;

use super::LiveRoom;
use crate::{now, unavailable};

const STORE_AFTER: Duration = Duration::from_millis(200);
/// How often a room with people in it notes that it is running, and so how far from the moment of
/// a crash their visits may end.
const ALIVE_EVERY: Duration = Duration::from_secs(10);
/// Keeps a crowd's arrival from making one long commit that chat would wait for.
const PER_COMMIT: usize = 500;
/// Reached only while the database is down. The oldest give way.
const WAITING: usize = 500_000;

#[derive(Default)]
pub(super) struct Visits {
    waiting: VecDeque<Visit>,
    due: Option<Instant>,
}

impl Visits {
    pub fn due(&self) -> Option<Instant> {
        self.due
    }
}

impl LiveRoom {
    pub(super) fn collect_visits(&mut self) {
        let Visits { waiting, due } = &mut self.visits;
        let fresh = self.room.take_visits();
        if !fresh.is_empty() {
            waiting.extend(fresh);
            waiting.drain(..waiting.len().saturating_sub(WAITING));
            let soon = Instant::now() + STORE_AFTER;
            *due = Some(due.map_or(soon, |due| due.min(soon)));
        }
    }

    /// Lets some waiting visits ride in `commit`.
    pub(super) fn board_visits(&self, commit: &mut RoomCommit) {
        commit.visits.extend(self.visits.waiting.iter().take(PER_COMMIT));
        commit.alive = self.room.info().on_air().map(|broadcast_id| (broadcast_id, now()));
    }

    pub(super) fn visits_stored(&mut self, count: usize) {
        let Visits { waiting, due } = &mut self.visits;
        waiting.drain(..count);
        if waiting.is_empty() {
            waiting.shrink_to_fit();
            let attended = self.room.count() > 0 && self.room.info().on_air().is_some();
            *due = attended.then(|| Instant::now() + ALIVE_EVERY);
        }
    }

    pub(super) async fn store_visits(&mut self) -> Result<(), Refusal> {
        self.collect_visits();
        while !self.visits.waiting.is_empty() {
            let mut commit = self.new_commit();
            self.board_visits(&mut commit);
            let count = commit.visits.len();
            self.commit(Arc::new(commit)).await.map_err(unavailable)?;
            self.visits_stored(count);
        }
        Ok(())
    }
}
