//! A signed-in connection, as rooms see it whatever its transport.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering};

use bytes::Bytes;
use lectern_rooms::{Actor, Lang, Refusal, RoomNo};
use lectern_storage::LoginId;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::cluster::{Json, Word};
use crate::link::Link;
use crate::message::{self, CloseReason, Direct};
use crate::mqtt::{self, Topic};
use crate::websocket::frames;
use crate::wire::{Format, Wire};

/// Which of a room's streams a message belongs to. MQTT has a topic for each; the hub gets all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Lane {
    Events = 1,
    Private = 2,
    Staff = 4,
}

pub(crate) struct Peer {
    pub link: Link,
    pub login: LoginId,
    pub actor: Actor,
    pub lang: Lang,
    pub wire: Wire,
    /// An MQTT connection's one room, and its client id.
    mqtt: Option<(RoomNo, Box<str>)>,
    lanes: AtomicU8,
    /// The CONNACK is out, so a DISCONNECT may follow (MQTT-3.14.0-1).
    pub greeted: AtomicBool,
    /// In how many milliseconds it is to come back, once the server is stopping. Until then 0.
    notice: AtomicU32,
    /// The rooms that hold a seat for it, and must be told when it goes.
    pub rooms: Mutex<Vec<RoomNo>>,
}

impl Peer {
    pub fn new(
        link: Link,
        (login, actor): (LoginId, Actor),
        lang: Lang,
        wire: Wire,
        mqtt: Option<(RoomNo, Box<str>)>,
    ) -> Self {
        let lanes = AtomicU8::new(if mqtt.is_some() { 0 } else { u8::MAX });
        Self {
            link,
            login,
            actor,
            lang,
            wire,
            mqtt,
            lanes,
            greeted: AtomicBool::new(false),
            notice: AtomicU32::new(0),
            rooms: Mutex::default(),
        }
    }

    pub fn is_mqtt(&self) -> bool {
        self.mqtt.is_some()
    }

    pub fn client_id(&self) -> &str {
        self.mqtt.as_ref().map_or("", |(_, id)| id)
    }

    pub fn takes_over(&self, other: &Self) -> bool {
        matches!((&self.mqtt, &other.mqtt), (Some((_, ours)), Some((_, theirs))) if ours == theirs)
    }

    pub fn hears(&self, lane: Lane) -> bool {
        self.lanes.load(Ordering::Acquire) & lane as u8 != 0
    }

    pub fn hears_nothing(&self) -> bool {
        self.lanes.load(Ordering::Acquire) == 0
    }

    pub fn lanes(&self) -> u8 {
        self.lanes.load(Ordering::Acquire)
    }

    pub fn set_lanes(&self, lanes: u8) {
        self.lanes.store(lanes, Ordering::Release);
    }

    /// Nothing, for a connection whose socket is here.
    pub fn tell_relay(&self, word: Word) {
        if let Some(far) = self.link.far() {
            far.tell(word);
        }
    }

    pub fn set_hears(&self, lane: Lane, hears: bool) {
        match hears {
            true => self.lanes.fetch_or(lane as u8, Ordering::AcqRel),
            false => self.lanes.fetch_and(!(lane as u8), Ordering::AcqRel),
        };
    }

    pub fn frame(&self, lane: Lane, json: &str) -> Bytes {
        let room = self.mqtt.as_ref().map_or(RoomNo(0), |(room, _)| *room);
        self.wire.format.frame(Topic::of(lane, room, self.actor.user_no), json)
    }

    pub fn send(&self, lane: Lane, json: &str) {
        if let Some(far) = self.link.far() {
            far.tell(Word::Say(lane, Json(json.into())));
        } else if self.hears(lane) {
            self.send_frame(self.frame(lane, json));
        }
    }

    /// For a frame or packet that is already in this connection's format.
    pub fn send_frame(&self, frame: Bytes) {
        self.link.send(&self.wire.join(&[frame]));
    }

    /// Sends the one reply that a command is owed, or says why it cannot.
    pub fn reply(&self, id: &str, room: RoomNo, json: &str) {
        if let Some(far) = self.link.far() {
            return far.tell(Word::Reply(id.into(), Json(json.into())));
        }
        if !self.hears(Lane::Private) {
            return;
        }
        let frame = self.frame(Lane::Private, json);
        if self.wire.takes(&frame) {
            return self.send_frame(frame);
        }
        let refusal = Refusal::bad_request(
            "回复超过了客户端的最大报文长度",
            "The reply is larger than the client's Maximum Packet Size.",
        );
        self.refuse(Some(id), Some(room), &refusal);
    }

    pub fn refuse(&self, id: Option<&str>, room: Option<RoomNo>, refusal: &Refusal) {
        if let Some((far, id)) = self.link.far().zip(id) {
            return far.tell(Word::Refuse(id.into(), refusal.clone()));
        }
        self.send(Lane::Private, &message::error(id, room, refusal, self.lang));
    }

    pub fn give_notice(&self, retry_after_ms: u32) {
        self.notice.store(retry_after_ms, Ordering::Release);
    }

    fn retry_after_ms(&self) -> Option<u32> {
        Some(self.notice.load(Ordering::Acquire)).filter(|&millis| millis > 0)
    }

    pub fn close(&self, reason: CloseReason) {
        // When the server stops, a room that has finished must leave the connection open: another
        // may still owe it an answer.
        if reason == CloseReason::Resume && self.retry_after_ms().is_some() {
            return;
        }
        self.close_with(reason, mqtt::Reason::from(reason));
    }

    /// Says why in the protocol's JSON and then in the transport's own terms.
    pub fn close_with(&self, reason: CloseReason, code: mqtt::Reason) {
        if let Some(far) = self.link.far() {
            return far.tell(Word::Close(reason, code));
        }
        let mut said = Vec::new();
        if self.hears(Lane::Private) {
            let retry_after_ms = self.retry_after_ms().filter(|_| reason.retry());
            let closing = Direct::Closing { reason, retry: reason.retry(), retry_after_ms };
            said.push(self.frame(Lane::Private, &message::to_json(&closing)));
        }
        if self.wire.format == Format::Mqtt(mqtt::Version::V5)
            && self.greeted.load(Ordering::Acquire)
        {
            said.push(mqtt::encode::disconnect(code));
        }
        let mut farewell = self.wire.join(&said).to_vec();
        if self.wire.wrapped || self.wire.format == Format::Hub {
            farewell.extend(frames::close(Some(reason)));
        }
        self.link.close(&farewell.into());
    }
}
