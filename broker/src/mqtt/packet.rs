//! The packets that a client may send.

use lectern_rooms::Refusal;
use serde::{Deserialize, Serialize};

use super::properties::Properties;
use crate::CloseReason;
use crate::message::COMMAND_BYTES;

/// A command, with room for its topic and properties.
pub const PACKET_BYTES: usize = COMMAND_BYTES + 1024;
/// Our Receive Maximum: QoS 2 publications that a client may leave unreleased.
pub const RECEIVE_MAXIMUM: u16 = 64;
/// The same for version 3.1.1, which cannot be told.
pub const UNRELEASED_UNTOLD: u16 = 1_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Version {
    V3,
    V5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(clippy::enum_variant_names, reason = "these are the standard's names")]
pub enum Qos {
    AtMostOnce = 0,
    AtLeastOnce = 1,
    ExactlyOnce = 2,
}

impl Qos {
    pub fn from_bits(bits: u8) -> Option<Self> {
        [Self::AtMostOnce, Self::AtLeastOnce, Self::ExactlyOnce]
            .get(usize::from(bits & 0b11))
            .copied()
    }
}

/// MQTT 5's reason codes. A 3.1.1 client gets the nearest thing that its version can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Success = 0x00,
    NoSubscriptionExisted = 0x11,
    MalformedPacket = 0x81,
    ProtocolError = 0x82,
    ImplementationSpecificError = 0x83,
    UnsupportedProtocolVersion = 0x84,
    ClientIdNotValid = 0x85,
    BadUserNameOrPassword = 0x86,
    NotAuthorized = 0x87,
    ServerUnavailable = 0x88,
    ServerBusy = 0x89,
    Banned = 0x8A,
    ServerShuttingDown = 0x8B,
    BadAuthenticationMethod = 0x8C,
    KeepAliveTimeout = 0x8D,
    SessionTakenOver = 0x8E,
    TopicNameInvalid = 0x90,
    PacketIdNotFound = 0x92,
    ReceiveMaximumExceeded = 0x93,
    TopicAliasInvalid = 0x94,
    PacketTooLarge = 0x95,
    QuotaExceeded = 0x97,
    AdministrativeAction = 0x98,
    SharedSubscriptionsNotSupported = 0x9E,
    SubscriptionIdsNotSupported = 0xA1,
}

/// For a PUBLISH or SUBSCRIBE.
impl From<&Refusal> for Reason {
    fn from(refusal: &Refusal) -> Self {
        match refusal {
            Refusal::LabFull(_) | Refusal::TooLong(_) => Self::QuotaExceeded,
            Refusal::Unavailable | Refusal::Outage(_) => Self::ServerBusy,
            _ => Self::NotAuthorized,
        }
    }
}

impl From<CloseReason> for Reason {
    fn from(reason: CloseReason) -> Self {
        match reason {
            CloseReason::Resume => Self::ServerBusy,
            CloseReason::Shutdown => Self::ServerShuttingDown,
            CloseReason::Kicked | CloseReason::Blacklisted | CloseReason::RoomDeleted => {
                Self::AdministrativeAction
            }
            CloseReason::SignedOut => Self::NotAuthorized,
            CloseReason::TakenOver => Self::SessionTakenOver,
            CloseReason::TooManyConnections => Self::QuotaExceeded,
            CloseReason::TooLarge => Self::PacketTooLarge,
            CloseReason::ProtocolError => Self::ProtocolError,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Packet {
    Connect(Box<Connect>),
    Publish(Publish),
    Receipt(u16, Receipt),
    PubRel(u16),
    Subscribe { id: u16, filters: Vec<Filter> },
    Unsubscribe { id: u16, filters: Vec<String> },
    PingReq,
    Disconnect { with_will: bool, expiry: Option<u32> },
}

/// A client's answer to a message of ours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Receipt {
    /// PUBACK.
    Acknowledged,
    /// PUBREC.
    Received,
    /// PUBREC with an error, which ends the exchange.
    Rejected,
    /// PUBCOMP.
    Completed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub path: String,
    pub qos: Qos,
    pub no_local: bool,
    pub retain_as_published: bool,
    pub send_retained: SendRetained,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SendRetained {
    Always,
    IfNew,
    Never,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, Clone)]
pub struct Will {
    pub publish: Publish,
    /// In seconds.
    pub delay: u32,
}

#[derive(Debug, PartialEq)]
pub struct Connect {
    pub version: Version,
    pub clean_start: bool,
    pub keep_alive: u16,
    pub properties: Properties,
    pub client_id: String,
    pub will: Option<Box<Will>>,
    pub username: Option<String>,
    pub password: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Publish {
    pub qos: Qos,
    /// 0 for QoS 0.
    pub id: u16,
    pub retain: bool,
    /// In seconds.
    pub expiry: Option<u32>,
    pub topic: String,
    /// Those that subscribers get unchanged, still encoded.
    #[serde(with = "crate::base64_field")]
    pub properties: Vec<u8>,
    #[serde(with = "crate::base64_field")]
    pub payload: Vec<u8>,
}
