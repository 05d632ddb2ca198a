//! Who is in the room, and for how long. A user with three tabs is one joiner.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Room;
use super::timers::Timer;
use crate::{
    Ack, Actor, Audience, BroadcastId, Enrolment, NoticeBody, Permission, Record, Refusal, Role,
    Time, UserNo, Visit,
};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Joiner)]
pub struct JoinerView {
    pub user_no: UserNo,
    #[schema(value_type = String)]
    pub nickname: Arc<str>,
    pub role: Role,
    pub joined_at: Time,
    /// Shown to staff only.
    #[schema(required)]
    pub muted_until: Option<Time>,
    /// Shown to staff only, for those of the room's classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Enrolment>)]
    pub enrolment: Option<Arc<Enrolment>>,
}

struct Joiner {
    actor: Actor,
    connections: u32,
    seen: bool,
    joined_at: Time,
    visit: Option<(BroadcastId, Time)>,
}

pub(super) struct Joiners {
    present: HashMap<UserNo, Joiner>,
    count: usize,
    announced: usize,
    attended: HashSet<UserNo>,
    /// Visits that opened or closed since they were last taken, in order.
    visits: Vec<Visit>,
}

impl Joiners {
    pub fn new(attended: HashSet<UserNo>) -> Self {
        Self { present: HashMap::new(), count: 0, announced: 0, attended, visits: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.present.is_empty()
    }

    pub fn contains(&self, user_no: UserNo) -> bool {
        self.present.contains_key(&user_no)
    }

    pub fn nickname(&self, user_no: UserNo) -> Option<&Arc<str>> {
        self.present.get(&user_no).map(|joiner| &joiner.actor.nickname)
    }

    pub fn has_attended(&self, user_no: UserNo) -> bool {
        self.attended.contains(&user_no)
    }
}

/// Each announcement is a write to every viewer, so a larger room hears its count less often.
fn presence_delay(count: usize) -> Duration {
    Duration::from_millis((250 + count as u64 / 2).min(5_000))
}

impl Room {
    /// How many users are in the room, without inspectors.
    pub fn count(&self) -> usize {
        self.joiners.count
    }

    /// Visits are not acknowledged to anybody, so the caller may store them at leisure.
    pub fn take_visits(&mut self) -> Vec<Visit> {
        std::mem::take(&mut self.joiners.visits)
    }

    /// The people that `asker` may see, staff first, then in order of arrival.
    pub fn joiners(&self, asker: &Actor, now: Time) -> Vec<JoinerView> {
        let staff = self.role_of(asker).is_staff();
        let mut list: Vec<_> = (self.joiners.present.values())
            .filter(|joiner| joiner.seen)
            .map(|Joiner { actor, joined_at, .. }| JoinerView {
                user_no: actor.user_no,
                nickname: actor.nickname.clone(),
                role: self.role_of(actor),
                joined_at: *joined_at,
                muted_until: self.muted_until(actor.user_no, now).filter(|_| staff),
                enrolment: self.enrolment_of(actor).filter(|_| staff).cloned(),
            })
            .collect();
        list.sort_unstable_by_key(|joiner| (joiner.role, joiner.joined_at, joiner.user_no));
        list
    }

    pub(super) fn join(
        &mut self,
        actor: &Actor,
        resuming: bool,
        joined: bool,
        now: Time,
    ) -> Result<Ack, Refusal> {
        if !joined {
            self.check_entry(actor, resuming, now)?;
            let joiner = self.joiners.present.entry(actor.user_no).or_insert_with(|| Joiner {
                actor: actor.clone(),
                connections: 0,
                seen: false,
                joined_at: now,
                visit: None,
            });
            joiner.connections += 1;
            self.reconcile(actor.user_no, now);
        }
        Ok(Ack::numbered(self.ledger.seq))
    }

    pub(super) fn leave(&mut self, user_no: UserNo, joined: bool, now: Time) -> Ack {
        if joined && let Some(joiner) = self.joiners.present.get_mut(&user_no) {
            joiner.connections -= 1;
            self.reconcile(user_no, now);
        }
        Ack::default()
    }

    pub(super) fn follow_with_joiners(&mut self, record: &Record, now: Time) {
        match record {
            Record::Role { user_no, .. } => self.reconcile(*user_no, now),
            Record::BroadcastStarted { .. } | Record::BroadcastEnded { .. } => {
                let present: Vec<_> = self.joiners.present.keys().copied().collect();
                for user_no in present {
                    self.reconcile(user_no, now);
                }
                let Joiners { attended, present, .. } = &mut self.joiners;
                attended.retain(|user_no| present.get(user_no).is_some_and(|j| j.visit.is_some()));
            }
            _ => {}
        }
    }

    /// Brings a joiner's part in the count and their visit in line with their connections, their
    /// role and the broadcast.
    fn reconcile(&mut self, user_no: UserNo, now: Time) {
        let Some(joiner) = self.joiners.present.get(&user_no) else { return };
        let seen = joiner.connections > 0 && self.role_of(&joiner.actor).may(Permission::BeSeen);
        let attending = self.ledger.info.on_air().filter(|_| seen);

        let Joiners { present, count, announced, attended, visits } = &mut self.joiners;
        let Entry::Occupied(mut entry) = present.entry(user_no) else { return };
        let joiner = entry.get_mut();
        *count = *count + usize::from(seen) - usize::from(joiner.seen);
        joiner.seen = seen;
        if joiner.visit.map(|(broadcast_id, _)| broadcast_id) != attending {
            if let Some((broadcast_id, joined_at)) = joiner.visit.take() {
                let left_at = Some(now.max(joined_at));
                visits.push(Visit { broadcast_id, user_no, joined_at, left_at });
            }
            if let Some(broadcast_id) = attending {
                joiner.visit = Some((broadcast_id, now));
                attended.insert(user_no);
                visits.push(Visit { broadcast_id, user_no, joined_at: now, left_at: None });
            }
        }
        if joiner.connections == 0 {
            entry.remove();
        }
        if count != announced {
            self.timers.arm_once(Timer::Presence, now + presence_delay(*count));
        }
        if self.ledger.hands.contains_key(&user_no) {
            self.tell_hands_soon(now);
        }
    }

    pub(super) fn announce_presence(&mut self, now: Time) {
        // Sent even if the count is back where it was: a snapshot may have shown another.
        let count = self.joiners.count;
        self.joiners.announced = count;
        self.tell(Audience::Everyone, NoticeBody::Presence { count }, now);
    }
}
