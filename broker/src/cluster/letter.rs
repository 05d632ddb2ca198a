//! All that nodes say to each other, as JSON. During an upgrade two versions share a cluster, so
//! names stay, and new fields have defaults.

use std::net::IpAddr;
use std::sync::Arc;

use lectern_rooms::{Actor, Lang, Refusal, RoomNo, Seq};
use lectern_storage::LoginId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use serde_json::value::RawValue;

use super::calls::Miss;
use super::news::News;
use crate::CloseReason;
use crate::commands::Position;
use crate::lab::{LabAnswer, LabCall, Opening};
use crate::mqtt::Reason;
use crate::peer::Lane;
use crate::wire::Wire;

#[derive(Serialize, Deserialize)]
pub(super) enum Letter {
    /// From a relay to its room. The number names their line.
    Up(u64, Up),
    Down(u64, Down),
    Call(u64, Json),
    Answer(u64, Result<Json, Miss>),
    News(News),
}

impl Letter {
    /// Events are in storage, so those that were lost are not sent again.
    pub fn stand_in(&self) -> Option<Self> {
        let Self::Down(line, Down::Events { after, events }) = self else { return None };
        Some(Self::Down(*line, Down::Reached(after + events.len() as Seq)))
    }
}

/// A guest is a connection of the relay's node, by a number that the relay gives it.
#[derive(Serialize, Deserialize)]
pub(super) enum Up {
    Open(RoomNo),
    /// The guests that the relay had already are seated, so events may flow.
    Follow,
    Enter(u64, Box<Visitor>),
    Guest {
        guest: u64,
        lanes: u8,
        wish: Wish,
    },
    Gone(u64),
    Close,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Visitor {
    pub login: LoginId,
    pub actor: Actor,
    pub lang: Lang,
    pub wire: Wire,
    pub client_id: Option<Box<str>>,
    pub from: IpAddr,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Wish {
    Ask(Ask),
    Command { id: String, command: Json },
    Lab(Opening, Box<LabCall>),
}

/// What a guest wants of its seat. Each but the last is answered with [`Word::Placed`].
#[derive(Serialize, Deserialize)]
pub(crate) enum Ask {
    Seat,
    Join {
        id: Option<String>,
        position: Position,
    },
    Leave {
        id: Option<String>,
    },
    /// The seat that it had before the room moved.
    Return {
        joined: bool,
        listening: bool,
        resume_from: Option<Seq>,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Down {
    Opened,
    Refused(Refusal),
    Following(Seq),
    Events {
        after: Seq,
        events: Vec<Json>,
    },
    Reached(Seq),
    /// For everyone.
    Notice(Json),
    /// Messages were deleted or restored.
    Revised,
    Guest(u64, Word),
    Ended,
}

/// What the room does to a connection.
#[derive(Serialize, Deserialize)]
pub(crate) enum Word {
    Say(Lane, Json),
    Reply(String, Json),
    Refuse(String, Refusal),
    Placed(Result<Placed, Refusal>),
    Lab(Result<LabAnswer, Refusal>),
    Bytes(#[serde(with = "crate::base64_field")] Vec<u8>),
    /// It gets no more events.
    Shut,
    Unseated,
    Close(CloseReason, Reason),
    CloseIfRoomless,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub seated: bool,
    pub joined: bool,
    pub resume_from: Option<Seq>,
    /// Its events start after this number, and these notices follow the missed ones.
    pub listen: Option<(Seq, Vec<Json>)>,
    pub lab_knows: bool,
}

/// Travels as it is, with no escapes.
#[derive(Clone)]
pub(crate) struct Json(pub Arc<str>);

impl Json {
    pub fn of(value: &impl Serialize) -> Result<Self, Refusal> {
        serde_json::to_string(value).map(|json| Self(json.into())).map_err(untranslatable)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_str(&self.0).map_err(untranslatable)
    }
}

pub(super) fn untranslatable(error: serde_json::Error) -> Refusal {
    static LINE: crate::Seldom = crate::Seldom::new();
    if let Some(times) = LINE.due() {
        tracing::error!(%error, times, "nodes do not understand each other; are their versions the same?");
    }
    Refusal::Unavailable
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let raw: &RawValue = serde_json::from_str(&self.0).map_err(ser::Error::custom)?;
        raw.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get().into()))
    }
}
