//! How the rest of the server hears of what rooms have committed.

use std::sync::atomic::{AtomicU64, Ordering};

use lectern_rooms::{Role, RoomNo, UserNo};
use lectern_storage::LoginId;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use crate::Broker;
use crate::cluster::News;

const WAITING: usize = 4_096;
const STRIPES: usize = 4_096;

/// Something committed that changes a room's video, or a user's right to what they have open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// Kicked, blacklisted, or no longer a learner of the room's course.
    PutOut {
        room: RoomNo,
        user_no: UserNo,
    },
    RoleChanged {
        room: RoomNo,
        user_no: UserNo,
        role: Role,
    },
    /// A guest was sent back, or staff were given a role that does not publish.
    PublishingEnded {
        room: RoomNo,
        user_no: UserNo,
    },
    SignedOut {
        login: LoginId,
    },
    /// In every room: the account was disabled or deleted, or has a new password.
    KeysVoided {
        user_no: UserNo,
    },
    /// Its info has changed, or who is silenced may have.
    RoomChanged {
        room: RoomNo,
    },
    BroadcastEnded {
        room: RoomNo,
    },
    RoomDeleted {
        room: RoomNo,
    },
    /// It no longer runs on this node.
    RoomLeft {
        room: RoomNo,
    },
}

impl Happening {
    pub fn room(self) -> Option<RoomNo> {
        match self {
            Self::PutOut { room, .. }
            | Self::RoleChanged { room, .. }
            | Self::PublishingEnded { room, .. }
            | Self::RoomChanged { room }
            | Self::BroadcastEnded { room }
            | Self::RoomDeleted { room }
            | Self::RoomLeft { room } => Some(room),
            Self::SignedOut { .. } | Self::KeysVoided { .. } => None,
        }
    }

    /// The number of whatever it touches least widely, so that one kick does not make a whole class
    /// prove its rights again.
    fn subject(self) -> i64 {
        match self {
            Self::PutOut { user_no, .. }
            | Self::RoleChanged { user_no, .. }
            | Self::PublishingEnded { user_no, .. }
            | Self::KeysVoided { user_no } => user_no.0,
            Self::RoomChanged { room }
            | Self::BroadcastEnded { room }
            | Self::RoomDeleted { room }
            | Self::RoomLeft { room } => room.0,
            Self::SignedOut { login } => login.0,
        }
    }
}

pub(crate) struct Happenings {
    sender: broadcast::Sender<Happening>,
    /// Subjects are random numbers. Two that share a stripe cost each other only a needless check.
    counts: Box<[AtomicU64]>,
}

impl Default for Happenings {
    fn default() -> Self {
        let counts = (0..STRIPES).map(|_| AtomicU64::new(0)).collect();
        Self { sender: broadcast::Sender::new(WAITING), counts }
    }
}

impl Happenings {
    pub fn doubt_all(&self) {
        self.counts.iter().for_each(|count| _ = count.fetch_add(1, Ordering::SeqCst));
    }

    fn count(&self, subject: i64) -> &AtomicU64 {
        &self.counts[subject.cast_unsigned() as usize % STRIPES]
    }
}

impl Broker {
    /// A receiver that has lagged has missed some, and must check again all that it has open.
    pub fn happenings(&self) -> broadcast::Receiver<Happening> {
        self.0.happenings.sender.subscribe()
    }

    /// Changes whenever this user's rights in this room may have, before the command that changed
    /// them is answered. Read it before a check; the check holds while it stays the same.
    pub fn rights_stamp(&self, room: RoomNo, user_no: UserNo, login: LoginId) -> u64 {
        let count = |subject| self.0.happenings.count(subject).load(Ordering::SeqCst);
        count(room.0) + count(user_no.0) + count(login.0)
    }

    /// For a change that the room knows nothing of, such as its video being ready.
    pub fn room_changed(&self, room: RoomNo) {
        self.announce(Happening::RoomChanged { room });
    }

    pub(crate) fn announce(&self, happening: Happening) {
        self.announce_here(happening);
        self.tell_others(News::Happened(happening));
    }

    pub(crate) fn announce_here(&self, happening: Happening) {
        self.0.happenings.count(happening.subject()).fetch_add(1, Ordering::SeqCst);
        _ = self.0.happenings.sender.send(happening);
    }
}
