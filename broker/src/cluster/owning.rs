//! How a room comes to a node, and leaves it. Only the room's own task takes or gives up its claim,
//! so neither can cross the other.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use lectern_rooms::{Refusal, RoomNo};
use lectern_storage::Fence;
use tokio::time::{Instant, sleep};

use super::calls::{Call, Miss};
use super::claims::Key;
use super::member::Member;
use super::term::Term;
use super::{Node, Query};
use crate::mqtt::Reason;
use crate::room::Request;
use crate::{Broker, Happening, now, unavailable};

/// Longer than it takes a dead node's lease to end.
pub(super) const FOUND_WITHIN: Duration = Duration::from_secs(5);
pub(super) const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(25);
const ADOPT_EVERY: Duration = Duration::from_millis(500);

/// A room's right to run here.
pub(crate) struct Tenure {
    term: Arc<Term>,
    pub fence: Fence,
}

impl Tenure {
    pub fn holds(&self) -> bool {
        self.term.lease.holds()
    }
}

impl Term {
    /// Nodes that agree on who is in the cluster choose the same one, and rooms spread evenly.
    fn choose(&self, no: RoomNo) -> Option<Arc<Member>> {
        let willing =
            self.members().into_iter().filter(|member| member.report.lock().takes_rooms());
        willing.max_by_key(|member| {
            let mut hasher = DefaultHasher::new();
            (member.id, no).hash(&mut hasher);
            hasher.finish()
        })
    }
}

impl Broker {
    /// Whether the room's video, recording and lab belong on this node.
    pub fn owns(&self, no: RoomNo) -> bool {
        self.0.cluster.as_ref().is_none_or(|cluster| {
            cluster.may_own() && cluster.term().is_ok_and(|term| term.claims.rooms.contains(&no))
        })
    }

    /// The node that runs the room, which is found one if it has none. `None` for this one.
    pub async fn owner(&self, no: RoomNo) -> Result<Option<Node>, Refusal> {
        if self.owns(no) {
            return Ok(None);
        }
        let owner = Box::pin(self.locate(no)).await?;
        Ok((!owner.is_us).then_some(Node(owner)))
    }

    /// The other node that runs the room, if there is one. It loads no room.
    pub async fn present_owner(&self, no: RoomNo) -> Option<Node> {
        let holder = self.term().ok()?.holder(self, Key::Room(no)).await.ok()??;
        (!holder.is_us).then_some(Node(holder))
    }

    /// `None` for this node.
    pub async fn node_on_duty(&self) -> Result<Option<Node>, Refusal> {
        let deadline = Instant::now() + FOUND_WITHIN;
        while !self.is_on_duty() {
            match self.term()?.holder(self, Key::Duty).await? {
                Some(holder) if !holder.is_us => return Ok(Some(Node(holder))),
                _ if Instant::now() > deadline => return Err(Refusal::Unavailable),
                _ => sleep(LOOK_AGAIN_AFTER).await,
            }
        }
        Ok(None)
    }

    pub(super) async fn locate(&self, no: RoomNo) -> Result<Arc<Member>, Refusal> {
        let (deadline, key) = (Instant::now() + FOUND_WITHIN, Key::Room(no));
        while Instant::now() < deadline {
            let term = self.term()?;
            if self.owns(no) {
                return term.member(term.id).ok_or(Refusal::Unavailable);
            }
            let candidate = match term.holder(self, key).await? {
                Some(holder) if !holder.is_us => return Ok(holder),
                Some(us) => us,
                None if self.0.store.has_room(no).await.map_err(unavailable)? => {
                    term.choose(no).ok_or(Refusal::Unavailable)?
                }
                None => return Err(Refusal::RoomNotFound),
            };
            match candidate.call::<()>(&Call::Room(no, Query::Load)).await {
                Ok(()) => return Ok(candidate),
                Err(Miss::Refused(refusal)) => return Err(refusal),
                Err(Miss::NotHere | Miss::Lost) => term.claims.forget(key),
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
        Err(Refusal::Unavailable)
    }

    /// Before a room's task loads it. A single server needs no tenure.
    pub(crate) async fn take_room(&self, no: RoomNo) -> Result<Option<Tenure>, Refusal> {
        let Some(cluster) = &self.0.cluster else { return Ok(None) };
        let term = cluster.term()?;
        if !term.claims.rooms.contains(&no)
            && cluster.may_own()
            && term.claim(self, Key::Room(no)).await?
        {
            term.claims.rooms.insert(no);
            self.announce_here(Happening::RoomChanged { room: no });
        }
        if !self.owns(no) {
            return Err(Refusal::Unavailable);
        }
        let fence = self.0.store.raise_fence(no).await.map_err(unavailable)?;
        Ok(Some(Tenure { term, fence }))
    }

    /// After a room's task has made its last write. A room that is `at_rest` may run anywhere next.
    pub(crate) async fn review_claim(&self, no: RoomNo, at_rest: bool) {
        let (Some(cluster), Ok(term)) = (&self.0.cluster, self.term()) else { return };
        if at_rest || !cluster.may_own() {
            if term.claims.rooms.remove(&no).is_some() {
                self.room_left(no);
            }
            term.release(self, Key::Room(no)).await;
        }
    }

    fn room_left(&self, no: RoomNo) {
        self.0.labs.close(no, Reason::ServerBusy);
        self.announce_here(Happening::RoomLeft { room: no });
    }

    pub(super) fn lose_rooms(&self, term: &Term) {
        self.0.directory.tell_all(|| Request::ShutDown);
        let lost = Vec::from_iter(term.claims.rooms.iter().map(|no| *no));
        lost.into_iter().for_each(|no| self.room_left(no));
    }

    /// Returns once this node's rooms have stored what they were handed, and are free to move.
    pub(crate) async fn give_up_rooms(&self) {
        let Some(cluster) = &self.0.cluster else { return };
        cluster.draining.store(true, Ordering::SeqCst);
        while let Ok(term) = cluster.term()
            && cluster.is_draining()
        {
            super::reports::send(self, &term).await;
            review_duty(self, &term).await;
            let ours = Vec::from_iter(term.claims.rooms.iter().map(|no| *no));
            if ours.is_empty() && self.0.directory.totals().0 == 0 {
                return;
            }
            for no in ours {
                self.send(no, Request::ShutDown).await;
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
    }
}

pub(super) async fn review_duty(broker: &Broker, term: &Arc<Term>) {
    let Some(cluster) = &broker.0.cluster else { return };
    let on_duty = &term.claims.on_duty;
    if cluster.may_own() {
        let claimed = !term.is_on_duty() && term.claim(broker, Key::Duty).await == Ok(true);
        if claimed {
            on_duty.store(true, Ordering::SeqCst);
            tracing::info!("this node now does the school's scheduled work");
        }
    } else if !cluster.settings.edge {
        on_duty.store(false, Ordering::SeqCst);
        term.release(broker, Key::Duty).await;
    }
}

/// Takes up the duty, and the rooms that need an owner though nobody asks for them.
pub(super) async fn keep_adopting(broker: Broker, term: Arc<Term>) {
    let Some(cluster) = &broker.0.cluster else { return };
    loop {
        term.claims.forget_old();
        if cluster.may_own() && cluster.has_database() {
            let wanting = broker.0.store.rooms_needing_tasks(now()).await.map_err(unavailable);
            for no in wanting.unwrap_or_default() {
                let ours_to_take = !broker.owns(no) && term.choose(no).is_some_and(|it| it.is_us);
                if ours_to_take && matches!(term.holder(&broker, Key::Room(no)).await, Ok(None)) {
                    broker.send(no, Request::Ask(Box::new(|_| {}))).await;
                }
            }
        }
        sleep(ADOPT_EVERY).await;
        review_duty(&broker, &term).await;
    }
}
