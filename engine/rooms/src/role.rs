use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::UserNo;

/// Who a connection or a request is from, as its login says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub user_no: UserNo,
    pub nickname: Arc<str>,
    pub site_admin: bool,
    pub enrolment: Option<Arc<Enrolment>>,
}

impl Actor {
    /// For when no login is at hand.
    pub fn nameless(user_no: UserNo) -> Self {
        Self { user_no, nickname: "".into(), site_admin: false, enrolment: None }
    }
}

/// What the roster says of somebody who is in a class. Viewers are never shown it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Enrolment {
    #[schema(required)]
    pub real_name: Option<String>,
    pub class_name: String,
    #[schema(required)]
    pub student_no: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Host,
    Assistant,
    Inspector,
    Viewer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// Appear in the count, the list of people and the attendance.
    BeSeen,
    Speak,
    AnswerRollCall,
    /// Pass the gate and the room's chat limit, sanction, delete messages, read the records.
    Moderate,
    CallRoll,
    RaiseHand,
    /// Send video without being invited.
    Publish,
    /// Bring a viewer on stage.
    Invite,
    /// Record and mix.
    Produce,
    /// Start, stop, change and delete the room, give roles, and run the lab.
    RunRoom,
}

impl Role {
    pub fn may(self, permission: Permission) -> bool {
        use Permission::*;
        let granted: &[Permission] = match self {
            Role::Host => &[BeSeen, Speak, Moderate, CallRoll, Publish, Invite, Produce, RunRoom],
            Role::Assistant => {
                &[BeSeen, Speak, AnswerRollCall, Moderate, CallRoll, Publish, Invite, Produce]
            }
            Role::Inspector => &[Moderate],
            Role::Viewer => &[BeSeen, Speak, AnswerRollCall, RaiseHand],
        };
        granted.contains(&permission)
    }

    pub fn is_staff(self) -> bool {
        self.may(Permission::Moderate)
    }

    pub fn outranks(self, other: Role) -> bool {
        let rank = |role| match role {
            Role::Host => 2,
            Role::Assistant | Role::Inspector => 1,
            Role::Viewer => 0,
        };
        rank(self) > rank(other)
    }
}
