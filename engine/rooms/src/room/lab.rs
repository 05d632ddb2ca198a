//! The lab: whether it is open, its devices, and who may use it. Its messages are not the room's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Room;
use crate::info::check_length;
use crate::{
    Access, Ack, Actor, DeviceId, Event, Facts, Permission, Phrase, Record, Refusal, Time, UserNo,
};

const DEVICES: usize = 100;
const NAME_CHARACTERS: usize = 40;

/// A robot or sensor with credentials of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub device_id: DeviceId,
    pub name: String,
    /// Whose sanctions bind it.
    pub owner: Option<UserNo>,
    /// The owner's.
    pub nickname: Option<Arc<str>>,
    pub password_hash: Vec<u8>,
    pub created_at: Time,
}

#[derive(Clone, Debug)]
pub enum LabClient {
    User(Actor),
    Device(DeviceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabUse {
    /// Keep the session and subscriptions that one has.
    Stay,
    Listen,
    Publish,
}

impl Room {
    pub fn authorize_lab(
        &self,
        client: &LabClient,
        wanted: LabUse,
        now: Time,
    ) -> Result<(), Refusal> {
        let answerable = match client {
            LabClient::User(actor) => Some(actor.user_no),
            LabClient::Device(id) => {
                self.ledger.devices.get(id).ok_or(Refusal::DeviceNotFound)?.owner
            }
        };
        self.check_standing(answerable)?;
        if !self.ledger.lab_open {
            return Err(Refusal::LabClosed);
        }
        if let LabClient::User(actor) = client {
            if wanted != LabUse::Stay {
                self.authorize(actor, Access::Watch, now)?;
            }
            if wanted == LabUse::Publish {
                self.require(actor, Permission::Speak)?;
            }
        }
        match answerable.and_then(|user_no| self.muted_until(user_no, now)) {
            Some(until) if wanted == LabUse::Publish => Err(Refusal::Muted { until }),
            _ => Ok(()),
        }
    }

    pub(super) fn set_lab(&mut self, actor: &Actor, open: bool, now: Time) -> Result<Ack, Refusal> {
        self.require(actor, Permission::RunRoom)?;
        if self.ledger.lab_open == open {
            return Ok(Ack::default());
        }
        self.record(Record::Lab { open });
        Ok(Ack::numbered(self.publish(now, |head| Event::Lab { head, open })))
    }

    pub(super) fn add_device(
        &mut self,
        actor: &Actor,
        mut device: Device,
        facts: Facts,
    ) -> Result<Ack, Refusal> {
        self.require(actor, Permission::RunRoom)?;
        device.name = device.name.trim().to_owned();
        if device.name.is_empty() || device.name.contains(char::is_control) {
            return Err(Refusal::bad_request(
                "请输入设备名称，且不能含有控制字符",
                "The device needs a name, without control characters.",
            ));
        }
        check_length(&device.name, NAME_CHARACTERS, "名称", "The name")
            .map_err(Refusal::BadRequest)?;
        if device.owner.is_some() {
            device.nickname = Some(facts.target.ok_or(Refusal::UserNotFound)?.nickname);
        }
        if self.ledger.devices.len() >= DEVICES {
            return Err(Refusal::LabFull(Phrase::new(
                format!("一个直播间最多有 {DEVICES} 台设备"),
                format!("A room may have at most {DEVICES} devices."),
            )));
        }
        if self.ledger.devices.contains_key(&device.device_id) {
            return Err(Refusal::IdConflict);
        }
        self.record(Record::DeviceAdded(Box::new(device)));
        Ok(Ack::default())
    }

    pub(super) fn remove_device(
        &mut self,
        actor: &Actor,
        device_id: DeviceId,
    ) -> Result<Ack, Refusal> {
        self.require(actor, Permission::RunRoom)?;
        if !self.ledger.devices.contains_key(&device_id) {
            return Err(Refusal::DeviceNotFound);
        }
        self.record(Record::DeviceRemoved { device_id });
        Ok(Ack::default())
    }
}
