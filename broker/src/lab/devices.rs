//! Devices' credentials. The room holds them, and storage says whether the owner is enabled.

use std::sync::Arc;

use lectern_rooms::{
    Access, Actor, Command, Device, DeviceId, LabClient, LabUse, Refusal, RoomNo, Time, UserNo,
};
use lectern_storage::{Login, LoginId, UserType};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cluster::{News, Query};
use crate::mqtt::Topic;
use crate::{Broker, now, random_password, unavailable};

/// 79 bits, which is why a fast hash and no limit on attempts are enough.
const PASSWORD_CHARACTERS: usize = 16;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Device)]
pub struct DeviceView {
    pub device_id: DeviceId,
    pub name: String,
    /// The student whose sanctions bind it.
    #[schema(required)]
    pub user_no: Option<UserNo>,
    #[schema(required, value_type = Option<String>)]
    pub nickname: Option<Arc<str>>,
    pub username: String,
    /// A suggestion: any other works too.
    pub client_id: String,
    pub created_at: Time,
    pub online: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct IssuedDevice {
    #[serde(flatten)]
    pub device: DeviceView,
    /// Shown only here.
    pub password: String,
    /// What the lab's topics start with.
    pub topic: String,
}

/// What a device's user name says.
#[derive(Clone, Copy)]
pub(crate) struct DeviceLogin {
    pub room: RoomNo,
    pub id: DeviceId,
}

impl DeviceLogin {
    pub fn parse(username: &str) -> Option<Self> {
        let (room, id) = username.split_once('-')?;
        Some(Self { room: room.parse().ok()?, id: id.parse().ok()? })
    }

    /// A device has no account. Number 0 is never handed out, and it is on no roster and in no seat.
    pub fn nobody() -> Login {
        let actor = Actor::nameless(UserNo(0));
        Login { id: LoginId(0), actor, user_type: UserType::Ordinary, expires_at: Time(i64::MAX) }
    }
}

fn hash(password: &[u8]) -> Vec<u8> {
    digest(&SHA256, password).as_ref().to_vec()
}

impl Broker {
    pub async fn add_device(
        &self,
        no: RoomNo,
        actor: &Actor,
        name: String,
        owner: Option<UserNo>,
    ) -> Result<IssuedDevice, Refusal> {
        let far = self.elsewhere(no, || Query::AddDevice(actor.clone(), name.clone(), owner));
        if let Some(issued) = far.await? {
            return Ok(issued);
        }
        let password = random_password(PASSWORD_CHARACTERS);
        let device_id = loop {
            let device_id = DeviceId(rand::random_range(100_000..1_000_000));
            let device = Device {
                device_id,
                name: name.clone(),
                owner,
                nickname: None,
                password_hash: hash(password.as_bytes()),
                created_at: now(),
            };
            match self.command(no, actor, Command::AddDevice(Box::new(device))).await {
                Err(Refusal::IdConflict) => {}
                added => break added.map(|_| device_id)?,
            }
        };
        let stored = self.ask(no, move |room| Ok(room.ledger().devices.get(&device_id).cloned()));
        let device = self.view(no, stored.await?.ok_or(Refusal::DeviceNotFound)?);
        Ok(IssuedDevice { device, password, topic: Topic::Lab(no).to_string() })
    }

    /// Oldest first.
    pub async fn devices(&self, no: RoomNo, actor: &Actor) -> Result<Vec<DeviceView>, Refusal> {
        if let Some(devices) = self.elsewhere(no, || Query::Devices(actor.clone())).await? {
            return Ok(devices);
        }
        let actor = actor.clone();
        let asked = self.ask(no, move |room| {
            room.authorize(&actor, Access::Moderate, now())?;
            Ok(room.ledger().devices.values().cloned().collect::<Vec<_>>())
        });
        let mut devices = asked.await?;
        devices.sort_unstable_by_key(|device| (device.created_at, device.device_id));
        Ok(devices.into_iter().map(|device| self.view(no, device)).collect())
    }

    /// What a CONNECT with these credentials would find: the room, the device and its topics' start.
    pub async fn admit_device(
        &self,
        username: &str,
        password: &str,
    ) -> Result<(RoomNo, DeviceView, String), Refusal> {
        let login = DeviceLogin::parse(username).ok_or(Refusal::DeviceNotFound)?;
        self.check_device(login, password.as_bytes()).await?;
        let device = self.admitted_device(login).await?;
        Ok((login.room, device, Topic::Lab(login.room).to_string()))
    }

    pub(crate) async fn admitted_device(&self, login: DeviceLogin) -> Result<DeviceView, Refusal> {
        if let Some(device) = self.elsewhere(login.room, || Query::AdmitDevice(login.id)).await? {
            return Ok(device);
        }
        let admitted = self.ask(login.room, move |room| {
            room.authorize_lab(&LabClient::Device(login.id), LabUse::Listen, now())?;
            room.ledger().devices.get(&login.id).cloned().ok_or(Refusal::DeviceNotFound)
        });
        Ok(self.view(login.room, admitted.await?))
    }

    /// Of the device whose password has the hash `offered`.
    pub(crate) async fn device_owner(
        &self,
        DeviceLogin { room, id }: DeviceLogin,
        offered: Vec<u8>,
    ) -> Result<Option<UserNo>, Refusal> {
        if let Some(owner) =
            self.elsewhere(room, || Query::DeviceOwner(id, offered.clone())).await?
        {
            return Ok(owner);
        }
        let owner = self.ask(room, move |room| match room.ledger().devices.get(&id) {
            Some(device) if device.password_hash == offered => Ok(device.owner),
            _ => Err(Refusal::DeviceNotFound),
        });
        owner.await
    }

    pub(crate) async fn check_device(
        &self,
        login: DeviceLogin,
        password: &[u8],
    ) -> Result<(), Refusal> {
        let Some(owner) = self.device_owner(login, hash(password)).await? else { return Ok(()) };
        match self.0.store.account(owner).await.map_err(unavailable)? {
            Some(account) if account.enabled => Ok(()),
            _ => Err(Refusal::DeviceNotFound),
        }
    }

    /// For a user who is disabled. Their devices' sessions and wills are dropped.
    pub async fn put_out_devices_of(&self, owner: UserNo) {
        self.tell_others(News::DevicesOut(owner));
        self.put_out_devices_here(owner).await;
    }

    pub(crate) async fn put_out_devices_here(&self, owner: UserNo) {
        let labs: Vec<_> = self.0.labs.live.iter().map(|lab| (*lab.key(), lab.clone())).collect();
        for (no, lab) in labs {
            let asked = self.ask(no, move |room| {
                for device in room.ledger().devices.values() {
                    if device.owner == Some(owner) {
                        lab.state.lock().put_out(device.device_id, now());
                    }
                }
                Ok(())
            });
            _ = asked.await;
        }
    }

    fn view(&self, no: RoomNo, device: Device) -> DeviceView {
        let Device { device_id, name, owner, nickname, created_at, .. } = device;
        DeviceView {
            device_id,
            name,
            user_no: owner,
            nickname,
            username: format!("{no}-{device_id}"),
            client_id: format!("device{device_id}"),
            created_at,
            online: self.0.labs.find(no).is_some_and(|lab| lab.state.lock().is_online(device_id)),
        }
    }
}
