//! What HTTP calls ask of a room that runs on another node. There, each is answered by the very
//! method of [`Broker`] that sent it.

use std::sync::Arc;

use lectern_rooms::{
    Access, Actor, BoardPage, Command, Device, DeviceId, FileId, Layout, OnWord, Photo, Refusal,
    Review, Role, RoomChanges, RoomFile, RoomNo, RoomView, UserNo, Verdict, WordList,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::calls::{Call, Miss};
use super::claims::Key;
use super::letter::Json;
use super::owning::{FOUND_WITHIN, LOOK_AGAIN_AFTER};
use crate::lab::DeviceLogin;
use crate::{Broker, Done, OpenShelf};

#[derive(Serialize, Deserialize)]
pub(crate) enum Query {
    Load,
    Command(Actor, Box<WholeCommand>),
    Authorize(Actor, Access),
    Joiners(Actor, Access),
    CheckPassword(Actor, String),
    StoreVisits,
    Room,
    Stage,
    Shelf(Actor, Access, Option<FileId>),
    BoardSteps(Actor, Option<BoardPage>),
    LabValues(Actor),
    AddDevice(Actor, String, Option<UserNo>),
    Devices(Actor),
    AdmitDevice(DeviceId),
    DeviceOwner(DeviceId, Vec<u8>),
}

impl Query {
    pub fn command(actor: &Actor, command: Command) -> Self {
        Self::Command(actor.clone(), Box::new(command.into()))
    }

    /// Asked again of the next owner, if this one is lost.
    fn may_be_repeated(&self) -> bool {
        !matches!(self, Self::Command(..) | Self::AddDevice(..))
    }

    pub(super) async fn answer(self, broker: &Broker, no: RoomNo) -> Result<Json, Miss> {
        if !broker.owns(no) {
            match broker.ask(no, |_| Ok(())).await {
                Ok(()) if broker.owns(no) => {}
                Ok(()) | Err(Refusal::Unavailable) => return Err(Miss::NotHere),
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Ok(match self {
            Self::Load => Json::of(&()),
            Self::Command(actor, command) => {
                let command = broker.command(no, &actor, (*command).try_into()?);
                let Done { ack, room } = broker.everywhere(command).await?;
                Json::of(&(ack, WholeRoom::from(room)))
            }
            Self::Authorize(actor, access) => {
                let (room, role) = broker.authorize(no, &actor, access).await?;
                Json::of(&(WholeRoom::from(room), role))
            }
            Self::Joiners(actor, access) => Json::of(&broker.joiners(no, &actor, access).await?),
            Self::CheckPassword(actor, password) => {
                Json::of(&broker.check_password(no, &actor, password).await?)
            }
            Self::StoreVisits => Json::of(&broker.store_visits(no).await?),
            Self::Room => Json::of(&WholeRoom::from(broker.room(no).await?.0)),
            Self::Stage => Json::of(&broker.stage(no).await?),
            Self::Shelf(actor, access, only) => {
                let OpenShelf { room, shelf, may_change } =
                    broker.part_of_shelf(no, &actor, access, only).await?;
                let files = Vec::from_iter(shelf.files().cloned().map(WholeFile::from));
                Json::of(&(WholeRoom::from(room), files, may_change))
            }
            Self::BoardSteps(actor, page) => Json::of(&broker.board_steps(no, &actor, page).await?),
            Self::LabValues(actor) => Json::of(&broker.lab_values(no, &actor).await?),
            Self::AddDevice(actor, name, owner) => {
                Json::of(&broker.add_device(no, &actor, name, owner).await?)
            }
            Self::Devices(actor) => Json::of(&broker.devices(no, &actor).await?),
            Self::AdmitDevice(id) => {
                Json::of(&broker.admitted_device(DeviceLogin { room: no, id }).await?)
            }
            Self::DeviceOwner(id, hash) => {
                Json::of(&broker.device_owner(DeviceLogin { room: no, id }, hash).await?)
            }
        }?)
    }
}

impl Broker {
    /// The owner's answer, or `None` if the room runs here.
    pub(crate) async fn elsewhere<T: DeserializeOwned>(
        &self,
        no: RoomNo,
        query: impl FnOnce() -> Query,
    ) -> Result<Option<T>, Refusal> {
        if self.owns(no) {
            return Ok(None);
        }
        Box::pin(self.ask_owner(no, query())).await?.map(|answer| answer.read()).transpose()
    }

    async fn ask_owner(&self, no: RoomNo, query: Query) -> Result<Option<Json>, Refusal> {
        let (deadline, repeatable) = (Instant::now() + FOUND_WITHIN, query.may_be_repeated());
        let call = Call::Room(no, query);
        while Instant::now() < deadline {
            let owner = self.locate(no).await?;
            if owner.is_us {
                return Ok(None);
            }
            match owner.call(&call).await {
                Ok(answer) => return Ok(Some(answer)),
                Err(Miss::Refused(refusal)) => return Err(refusal),
                Err(Miss::Lost) if !repeatable => break,
                Err(Miss::NotHere | Miss::Lost) => self.term()?.claims.forget(Key::Room(no)),
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
        Err(Refusal::Unavailable)
    }
}

/// With what its JSON keeps from clients.
#[derive(Serialize, Deserialize)]
pub(crate) struct WholeRoom(RoomView, Review);

impl From<RoomView> for WholeRoom {
    fn from(mut room: RoomView) -> Self {
        let review = std::mem::take(&mut room.review);
        Self(room, review)
    }
}

impl From<WholeRoom> for RoomView {
    fn from(WholeRoom(room, review): WholeRoom) -> Self {
        Self { review, ..room }
    }
}

/// Likewise.
#[derive(Serialize, Deserialize)]
pub(crate) struct WholeFile(RoomFile, Option<FileId>);

impl From<RoomFile> for WholeFile {
    fn from(file: RoomFile) -> Self {
        let thumbnail = file.photo.map(|photo| photo.thumbnail);
        Self(file, thumbnail)
    }
}

impl From<WholeFile> for RoomFile {
    fn from(WholeFile(file, thumbnail): WholeFile) -> Self {
        let photo =
            file.photo.zip(thumbnail).map(|(photo, thumbnail)| Photo { thumbnail, ..photo });
        Self { photo, ..file }
    }
}

/// With the commands that no client can send, and that therefore have no JSON of their own.
#[derive(Serialize, Deserialize)]
pub(crate) enum WholeCommand {
    Live(Command),
    SetWords(Vec<String>, OnWord),
    SetRecording(bool),
    SetMix(Option<Layout>),
    ChangeLayout(Layout),
    AddDevice(Box<Device>),
    RemoveDevice(DeviceId),
    Shelve(WholeFile),
    Unshelve(Vec<FileId>),
    Start,
    Stop,
    Update(Box<RoomChanges>),
    Review(Box<Verdict>),
    Delete,
    SetRole(UserNo, Role),
    Admit(String),
}

impl From<Command> for WholeCommand {
    fn from(command: Command) -> Self {
        match command {
            Command::SetWords(list) => Self::SetWords(list.words().to_vec(), list.on_hit()),
            Command::SetRecording(recording) => Self::SetRecording(recording),
            Command::SetMix(mix) => Self::SetMix(mix),
            Command::ChangeLayout(layout) => Self::ChangeLayout(layout),
            Command::AddDevice(device) => Self::AddDevice(device),
            Command::RemoveDevice(device) => Self::RemoveDevice(device),
            Command::Shelve(file) => Self::Shelve((*file).into()),
            Command::Unshelve(files) => Self::Unshelve(files),
            Command::Start => Self::Start,
            Command::Stop => Self::Stop,
            Command::Update(changes) => Self::Update(changes),
            Command::Review(verdict) => Self::Review(verdict),
            Command::Delete => Self::Delete,
            Command::SetRole { user_no, role } => Self::SetRole(user_no, role),
            Command::Admit { password_hash } => Self::Admit(password_hash),
            live => Self::Live(live),
        }
    }
}

impl TryFrom<WholeCommand> for Command {
    type Error = Refusal;

    fn try_from(command: WholeCommand) -> Result<Self, Refusal> {
        Ok(match command {
            WholeCommand::Live(live) => live,
            WholeCommand::SetWords(words, on_hit) => {
                Self::SetWords(Arc::new(WordList::new(&words, on_hit)?))
            }
            WholeCommand::SetRecording(recording) => Self::SetRecording(recording),
            WholeCommand::SetMix(mix) => Self::SetMix(mix),
            WholeCommand::ChangeLayout(layout) => Self::ChangeLayout(layout),
            WholeCommand::AddDevice(device) => Self::AddDevice(device),
            WholeCommand::RemoveDevice(device) => Self::RemoveDevice(device),
            WholeCommand::Shelve(file) => Self::Shelve(Box::new(file.into())),
            WholeCommand::Unshelve(files) => Self::Unshelve(files),
            WholeCommand::Start => Self::Start,
            WholeCommand::Stop => Self::Stop,
            WholeCommand::Update(changes) => Self::Update(changes),
            WholeCommand::Review(verdict) => Self::Review(verdict),
            WholeCommand::Delete => Self::Delete,
            WholeCommand::SetRole(user_no, role) => Self::SetRole { user_no, role },
            WholeCommand::Admit(password_hash) => Self::Admit { password_hash },
        })
    }
}
