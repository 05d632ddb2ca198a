//! Runs rooms, and carries them to clients over WebSocket and MQTT.
//!
//! Every transport ends in [`Broker`], which hands commands to the one task that owns the room.
//! This crate knows nothing of HTTP routes or of video: it is given sockets that are already open.

mod base64_field;
mod board;
mod clock;
mod cluster;
mod commands;
mod directory;
mod fanout;
#[doc(hidden)]
pub mod fuzz;
mod happenings;
mod lab;
mod leavers;
mod limiter;
mod link;
mod lobby;
mod message;
mod metrics;
mod mqtt;
mod outage;
mod oversight;
mod pages;
mod passwords;
mod peer;
mod process;
mod room;
mod roster;
mod shelf;
mod stage;
mod supervision;
mod tickets;
mod timekeeping;
mod turns;
mod upkeep;
mod websocket;
mod wire;
mod workers;

use std::sync::Arc;

pub use clock::{now, sure_now};
pub use cluster::{ClusterSettings, NatsUrl, Node, NodeId, Report, Unfit};
use cluster::{News, Query, WholeRoom};
pub use happenings::Happening;
pub use lab::{DeviceView, IssuedDevice, LatestValue};
use lectern_rooms::{
    Access, Ack, Actor, ChatLimits, Command, JoinerView, Rate, Refusal, Role, RoomNo, RoomView,
    UserNo,
};
use lectern_storage::{LoginId, Store, StoreError};
pub use limiter::{Limiter, SharedLimiter};
pub use link::Socket;
pub use lobby::{Lobby, Seat, Unwelcome};
pub use message::{ClientMessage, CloseReason, ServerMessage};
pub use mqtt::{MqttCredentials, Topics};
pub use outage::{Seldom, unavailable};
pub use oversight::Intervention;
pub use passwords::{FirstPassword, Passwords, is_first_password, random_password};
use room::{Job, Origin, Request};
pub use shelf::OpenShelf;
pub use supervision::{REST_AFTER_PANIC, keep_running, unless_it_panics};
pub use tickets::{Signer, Ticket};
use tokio::sync::{broadcast, oneshot};
pub use turns::{Places, Turn, Turns};
pub use workers::Workers;

/// A connection that sends more messages a second than this is read more slowly.
const MESSAGES_PER_SECOND: f64 = 200.0;

/// Clones share everything.
#[derive(Clone)]
pub struct Broker(Arc<Shared>);

struct Shared {
    store: Store,
    limits: ChatLimits,
    reading_pace: Rate,
    epoch: String,
    signer: Signer,
    passwords: Passwords,
    directory: directory::Directory,
    cluster: Option<cluster::Cluster>,
    roster: roster::Roster,
    labs: lab::Labs,
    metrics: metrics::Metrics,
    readiness: outage::Readiness,
    happenings: happenings::Happenings,
    interventions: broadcast::Sender<Box<Intervention>>,
}

/// What a command that came over HTTP is answered.
#[derive(Debug)]
pub struct Done {
    pub ack: Ack,
    pub room: RoomView,
}

impl Broker {
    /// A node of a cluster runs no room until [`Self::join_cluster`].
    pub async fn start(
        store: Store,
        limits: ChatLimits,
        cluster: Option<ClusterSettings>,
    ) -> Result<Self, StoreError> {
        timekeeping::start(&store, cluster.is_none()).await?;
        let per_second = MESSAGES_PER_SECOND.max(2.0 * limits.user.per_second);
        let broker = Self(Arc::new(Shared {
            limits,
            reading_pace: Rate { burst: 5.0 * per_second + limits.user.burst, per_second },
            epoch: store.epoch().await?,
            signer: Signer::new(&store.signing_key().await?),
            passwords: Passwords::default(),
            directory: directory::Directory::default(),
            cluster: cluster.map(cluster::Cluster::new),
            roster: roster::Roster::default(),
            labs: lab::Labs::default(),
            metrics: metrics::Metrics::default(),
            readiness: outage::Readiness::default(),
            happenings: happenings::Happenings::default(),
            interventions: broadcast::Sender::new(oversight::WAITING_INTERVENTIONS),
            store,
        }));
        keep_running("upkeep", &broker, upkeep::run);
        keep_running("timekeeping", &broker, timekeeping::watch);
        Ok(broker)
    }

    pub fn signer(&self) -> &Signer {
        &self.0.signer
    }

    pub fn passwords(&self) -> &Passwords {
        &self.0.passwords
    }

    /// Runs a durable command, and returns once it is on disk.
    pub async fn command(
        &self,
        no: RoomNo,
        actor: &Actor,
        command: Command,
    ) -> Result<Done, Refusal> {
        let far = self.elsewhere::<(_, WholeRoom)>(no, || Query::command(actor, command.clone()));
        if let Some((ack, room)) = far.await? {
            return Ok(Done { ack, room: room.into() });
        }
        let actor = actor.clone();
        self.request(no, |reply| {
            Request::Command(Box::new(Job { command, origin: Origin::Http { actor, reply } }))
        })
        .await
    }

    /// The room's word on whether `actor` may have `access` now.
    pub async fn authorize(
        &self,
        no: RoomNo,
        actor: &Actor,
        access: Access,
    ) -> Result<(RoomView, Role), Refusal> {
        let far = self.elsewhere::<(WholeRoom, _)>(no, || Query::Authorize(actor.clone(), access));
        if let Some((room, role)) = far.await? {
            return Ok((room.into(), role));
        }
        let actor = actor.clone();
        self.ask(no, move |room| {
            let role = room.authorize(&actor, access, now())?;
            Ok((room.info().view.clone(), role))
        })
        .await
    }

    pub async fn joiners(
        &self,
        no: RoomNo,
        actor: &Actor,
        access: Access,
    ) -> Result<Vec<JoinerView>, Refusal> {
        if let Some(joiners) = self.elsewhere(no, || Query::Joiners(actor.clone(), access)).await? {
            return Ok(joiners);
        }
        let actor = actor.clone();
        self.ask(no, move |room| {
            room.authorize(&actor, access, now())?;
            Ok(room.joiners(&actor, now()))
        })
        .await
    }

    /// Admits `actor` from now on, if this is the room's password or it has none.
    pub async fn check_password(
        &self,
        no: RoomNo,
        actor: &Actor,
        password: String,
    ) -> Result<(), Refusal> {
        let far = self.elsewhere(no, || Query::CheckPassword(actor.clone(), password.clone()));
        if let Some(()) = far.await? {
            return Ok(());
        }
        let asker = actor.clone();
        let attempt = self.ask(no, move |room| room.attempt_password(&asker, now()));
        let Some(password_hash) = attempt.await? else { return Ok(()) };
        if !self.0.passwords.verify_shared(password, password_hash.clone()).await? {
            return Err(Refusal::WrongPassword);
        }
        self.command(no, actor, Command::Admit { password_hash }).await.map(drop)
    }

    /// Returns once storage has every visit up to now.
    pub async fn store_visits(&self, no: RoomNo) -> Result<(), Refusal> {
        match self.elsewhere(no, || Query::StoreVisits).await? {
            Some(()) => Ok(()),
            None => self.request(no, Request::StoreVisits).await,
        }
    }

    /// How many users are in the room. It does not load the room to find out.
    pub fn online(&self, no: RoomNo) -> usize {
        let listed = |node: &Report| node.rooms.iter().find(|room| room.0 == no).map(|room| room.1);
        match self.owns(no) {
            true => self.0.directory.online(no),
            false => self.sum_of_others(|node| listed(node).unwrap_or(0) as u64) as usize,
        }
    }

    /// Ends a login, and closes whatever it has open.
    pub async fn sign_out(&self, user_no: UserNo, login: LoginId) -> Result<(), Refusal> {
        self.0.store.sign_out(login).await.map_err(unavailable)?;
        self.close_login(user_no, login);
        Ok(())
    }

    /// Ends all of a user's logins but `keep`, and their stream keys.
    pub async fn end_logins(&self, user_no: UserNo, keep: Option<LoginId>) -> Result<(), Refusal> {
        let ended = self.0.store.end_logins(user_no, keep).await.map_err(unavailable)?;
        self.close_logins(user_no, &ended);
        Ok(())
    }

    fn close_login(&self, user_no: UserNo, login: LoginId) {
        self.0.roster.close_login(user_no, login);
        self.tell_others(News::LoginEnded(user_no, login));
        self.announce(Happening::SignedOut { login });
    }

    /// Runs `question` on the room's task, while the room holds nothing that is not on disk.
    async fn ask<T: Send + 'static>(
        &self,
        no: RoomNo,
        question: impl FnOnce(&mut lectern_rooms::Room) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.request(no, |reply| {
            Request::Ask(Box::new(move |room| _ = reply.send(room.and_then(question))))
        })
        .await
    }

    async fn request<T>(
        &self,
        no: RoomNo,
        request: impl FnOnce(room::Reply<T>) -> Request,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(no, request(reply)).await;
        answer.await.unwrap_or(Err(Refusal::Unavailable))
    }
}
