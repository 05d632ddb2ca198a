//! How a JSON message is framed for one kind of connection.

use std::fmt::Display;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::{mqtt, websocket};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Format {
    /// One WebSocket text frame to a message.
    Hub,
    Mqtt(mqtt::Version),
}

impl Format {
    pub const COUNT: usize = 3;

    pub fn index(self) -> usize {
        match self {
            Self::Hub => 0,
            Self::Mqtt(mqtt::Version::V3) => 1,
            Self::Mqtt(mqtt::Version::V5) => 2,
        }
    }

    /// Server frames are unmasked and QoS 0 has no packet id, so these bytes suit every viewer.
    pub fn frame(self, topic: impl Display, json: &str) -> Bytes {
        match self {
            Self::Hub => websocket::frames::text(json),
            Self::Mqtt(version) => {
                mqtt::encode::message(version, &topic.to_string(), json.as_bytes())
            }
        }
    }
}

/// Connections with equal wires can be sent the very same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wire {
    pub format: Format,
    /// MQTT inside WebSocket.
    pub wrapped: bool,
    /// The client's Maximum Packet Size. MQTT 5 has the server drop what is larger.
    pub largest: u32,
}

impl Wire {
    pub const HUB: Self = Self { format: Format::Hub, wrapped: false, largest: u32::MAX };

    pub fn takes(self, frame: &[u8]) -> bool {
        frame.len() <= self.largest as usize
    }

    /// Joins frames for one write.
    pub fn join(self, frames: &[Bytes]) -> Bytes {
        let frames = || frames.iter().filter(|frame| self.takes(frame));
        let length: usize = frames().map(Bytes::len).sum();
        match frames().next() {
            None => Bytes::new(),
            Some(only) if only.len() == length && !self.wrapped => only.clone(),
            Some(_) => {
                let mut bytes = Vec::with_capacity(length + 4 * frames().count());
                for frame in frames() {
                    if self.wrapped {
                        websocket::frames::start_binary(frame.len(), &mut bytes);
                    }
                    bytes.extend_from_slice(frame);
                }
                bytes.into()
            }
        }
    }
}
