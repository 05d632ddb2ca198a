//! The JSON around commands: what a client sends, and the replies that it gets.

use std::sync::Arc;

use lectern_rooms::{
    Ack, Command, Event, Guest, Hands, Lang, Notice, Output, PlanView, Refusal, Role, RoomNo,
    RoomView, Seq, SignView, StageStream, Time,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

/// The most that one command may take, on any transport.
pub(crate) const COMMAND_BYTES: usize = 64 * 1024;
const ID_BYTES: usize = 64;

/// A command, as a client sends it.
#[derive(Debug, Deserialize, ToSchema)]
pub struct ClientMessage {
    /// Chosen at random by the client, 1 to 64 bytes.
    pub id: String,
    /// May be left out over MQTT.
    #[serde(alias = "roomNo", alias = "room_no")]
    pub room: Option<RoomNo>,
    #[serde(flatten)]
    pub command: Command,
}

/// A message that is no command, with what could be read of it for the reply.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub id: Option<String>,
    pub refusal: Refusal,
}

impl ClientMessage {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        let valid = |id: &str| (1..=ID_BYTES).contains(&id.len());
        match serde_json::from_slice::<Self>(bytes) {
            Ok(message) if valid(&message.id) => Ok(message),
            Ok(message) => Err(Unreadable {
                id: Some(message.id).filter(|id| id.len() <= 16 * ID_BYTES),
                refusal: Refusal::bad_request(
                    "id 须为 1 到 64 个字节",
                    "id must have 1 to 64 bytes.",
                ),
            }),
            Err(error) => {
                let object: Value = serde_json::from_slice(bytes).unwrap_or_default();
                let id = object["id"].as_str().filter(|id| valid(id)).map(str::to_owned);
                Err(Unreadable { id, refusal: Refusal::unreadable(error) })
            }
        }
    }
}

/// All that a late joiner needs.
#[derive(Debug, Serialize, ToSchema)]
pub struct Snapshot {
    pub room: RoomView,
    pub role: Role,
    #[schema(required)]
    pub muted_until: Option<Time>,
    pub count: usize,
    /// The latest `chat` events, oldest first.
    #[schema(value_type = Vec<Event>)]
    pub messages: Arc<RawValue>,
    #[schema(required)]
    pub sign: Option<SignView>,
    /// Empty for all but staff.
    pub sign_plans: Vec<PlanView>,
    /// Open jobs.
    pub jobs: Vec<lectern_rooms::JobView>,
    pub stage: Vec<StageStream>,
    pub output: Output,
    pub guests: Vec<Guest>,
    pub hand_raised: bool,
    /// Empty for all but staff.
    pub hands: Hands,
    pub order: lectern_rooms::OrderView,
    pub cases: lectern_rooms::CasesView,
    pub questions: lectern_rooms::QuestionsView,
    pub lab_open: bool,
    pub board: lectern_rooms::BoardView,
    /// The server's time.
    pub now: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CloseReason {
    Resume,
    Shutdown,
    Kicked,
    Blacklisted,
    RoomDeleted,
    SignedOut,
    TakenOver,
    TooManyConnections,
    TooLarge,
    ProtocolError,
}

impl CloseReason {
    pub fn retry(self) -> bool {
        matches!(self, Self::Resume | Self::Shutdown)
    }
}

/// What is said to one connection.
#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = Reply)]
pub enum Direct<'a> {
    Ack {
        id: &'a str,
        room: RoomNo,
        #[serde(flatten)]
        ack: Ack,
        /// In the ack of `join`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        epoch: Option<&'a str>,
        /// In the ack of `join`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false, value_type = Option<Snapshot>)]
        snapshot: Option<&'a Snapshot>,
    },
    Error {
        #[schema(required)]
        id: Option<&'a str>,
        #[schema(required)]
        room: Option<RoomNo>,
        error: &'a str,
        message: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        until: Option<Time>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        retry_after_ms: Option<u64>,
    },
    Reset {
        room: RoomNo,
        #[schema(value_type = u64)]
        seq: Seq,
        epoch: &'a str,
        #[schema(value_type = Snapshot)]
        snapshot: &'a Snapshot,
    },
    Closing {
        reason: CloseReason,
        retry: bool,
        /// How long to wait before connecting again. Each connection gets a time of its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        retry_after_ms: Option<u32>,
    },
}

/// Anything that the server sends.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum ServerMessage {
    Reply(Direct<'static>),
    Event(Event),
    Notice(Notice),
}

pub(crate) fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only strings and numbers")
}

pub(crate) fn ack(id: &str, room: RoomNo, ack: Ack) -> String {
    to_json(&Direct::Ack { id, room, ack, epoch: None, snapshot: None })
}

pub(crate) fn error(
    id: Option<&str>,
    room: Option<RoomNo>,
    refusal: &Refusal,
    lang: Lang,
) -> String {
    to_json(&Direct::Error {
        id,
        room,
        error: refusal.word(),
        message: refusal.phrase().text(lang),
        until: refusal.until(),
        retry_after_ms: refusal.retry_after_ms(),
    })
}
