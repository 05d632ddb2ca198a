//! Who may come in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Room;
use crate::{
    Ack, Actor, Enrolment, Permission, Record, Refusal, Role, SanctionKind, Status, Time, UserNo,
};

/// What somebody wants from a room, short of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Hold credentials or a connection: anyone who has not been put out.
    Connect,
    /// Read what the class left behind, also after it: those of its classes, past the password.
    Read,
    /// Be let in by a new `join`.
    Enter,
    /// See the broadcast: those who would be let in, or are in.
    Watch,
    /// Read staff's records.
    Moderate,
    /// Send video.
    Publish,
    /// Record and mix.
    Produce,
    /// Change the room.
    Run,
}

impl Room {
    pub fn authorize(&self, actor: &Actor, access: Access, now: Time) -> Result<Role, Refusal> {
        self.check_not_put_out(actor)?;
        match access {
            Access::Connect => {}
            Access::Read => {
                self.check_class(actor)?;
                self.check_password(actor)?;
            }
            Access::Watch if self.joiners.contains(actor.user_no) => {
                self.check_gate(actor, true, now)?
            }
            Access::Watch | Access::Enter => self.check_entry(actor, false, now)?,
            Access::Moderate => _ = self.require(actor, Permission::Moderate)?,
            Access::Publish => self.check_publishing(actor.user_no)?,
            Access::Produce => _ = self.require(actor, Permission::Produce)?,
            Access::Run => _ = self.require(actor, Permission::RunRoom)?,
        }
        Ok(self.role_of(actor))
    }

    /// Uses up one of the actor's attempts, and gives the hash to check theirs against. `None` if
    /// the room has no password.
    pub fn attempt_password(
        &mut self,
        actor: &Actor,
        now: Time,
    ) -> Result<Option<String>, Refusal> {
        self.check_not_put_out(actor)?;
        self.check_class(actor)?;
        let hash = self.ledger.info.password_hash.clone();
        if hash.is_some() {
            self.take_password_attempt(actor.user_no, now)?;
        }
        Ok(hash)
    }

    pub(super) fn admit(&mut self, actor: &Actor, password_hash: &str) -> Result<Ack, Refusal> {
        // The host may have changed the password while this one was being checked.
        if self.ledger.info.password_hash.as_deref() != Some(password_hash) {
            return Err(Refusal::WrongPassword);
        }
        self.buckets.give_back_attempt(actor.user_no);
        if !self.ledger.admitted.contains(&actor.user_no) {
            self.record(Record::Admitted { user_no: actor.user_no });
        }
        Ok(Ack::default())
    }

    /// A sanction from before somebody spoke for the site does not keep the site out.
    pub(super) fn check_not_put_out(&self, actor: &Actor) -> Result<(), Refusal> {
        self.check_standing((!actor.site_admin).then_some(actor.user_no))?;
        self.check_course(actor)
    }

    /// A device may have nobody to answer for it.
    pub(super) fn check_standing(&self, user_no: Option<UserNo>) -> Result<(), Refusal> {
        let under =
            |kind| user_no.is_some_and(|no| self.ledger.sanctions.contains_key(&(no, kind)));
        if self.ledger.deleted {
            Err(Refusal::RoomNotFound)
        } else if under(SanctionKind::Blacklist) {
            Err(Refusal::Blacklisted)
        } else if under(SanctionKind::Kick) {
            Err(Refusal::Kicked)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_entry(
        &self,
        actor: &Actor,
        resuming: bool,
        now: Time,
    ) -> Result<(), Refusal> {
        let returning = resuming && self.joiners.has_attended(actor.user_no);
        self.check_class(actor)?;
        self.check_gate(actor, returning, now)?;
        self.check_password(actor)
    }

    /// The hours bind only those who arrive: `play_end` puts nobody out, not even on a reconnect.
    fn check_gate(&self, actor: &Actor, returning: bool, now: Time) -> Result<(), Refusal> {
        let room = &self.ledger.info.view;
        if self.role_of(actor).is_staff() {
            Ok(())
        } else if room.status != Status::Broadcasting {
            Err(Refusal::NotBroadcasting)
        } else if returning {
            Ok(())
        } else if room.play_start.is_some_and(|start| now < start) {
            Err(Refusal::NotStarted)
        } else if room.play_end.is_some_and(|end| now > end) {
            Err(Refusal::Ended)
        } else {
            Ok(())
        }
    }

    /// Like a new password, a new limit puts nobody out.
    fn check_class(&self, actor: &Actor) -> Result<(), Refusal> {
        let passes = self.ledger.info.view.classes.is_empty()
            || self.enrolment_of(actor).is_some()
            || self.role_of(actor).is_staff()
            || self.joiners.contains(actor.user_no);
        passes.then_some(()).ok_or(Refusal::NotInClass)
    }

    /// `None` unless the actor is of the room's classes.
    pub(super) fn enrolment_of<'a>(&self, actor: &'a Actor) -> Option<&'a Arc<Enrolment>> {
        let classes = &self.ledger.info.view.classes;
        actor.enrolment.as_ref().filter(|enrolment| classes.contains(&enrolment.class_name))
    }

    /// A new password is asked of those who arrive, not of those who are in the room.
    fn check_password(&self, actor: &Actor) -> Result<(), Refusal> {
        let passes = self.ledger.info.password_hash.is_none()
            || self.role_of(actor).is_staff()
            || self.ledger.admitted.contains(&actor.user_no)
            || self.joiners.contains(actor.user_no);
        passes.then_some(()).ok_or(Refusal::PasswordRequired)
    }

    /// For what is said in the room, as opposed to done to it.
    pub(super) fn check_taking_part(
        &self,
        actor: &Actor,
        permission: Permission,
        joined: bool,
        now: Time,
    ) -> Result<Role, Refusal> {
        if !joined {
            return Err(Refusal::NotJoined);
        }
        let role = self.require(actor, permission)?;
        self.check_gate(actor, true, now)?;
        Ok(role)
    }
}
