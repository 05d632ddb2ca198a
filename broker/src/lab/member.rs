//! A connection's dealings with its lab. It is made when the connection first needs one.

use std::sync::Arc;

use lectern_rooms::{DeviceId, LabClient, LabUse, Refusal, RoomNo, Time, UserNo};
use serde::{Deserialize, Serialize};

use super::Opening;
use super::message::check_size;
use super::session::{LONGEST_EXPIRY, Session};
use super::state::State;
use crate::mqtt::packet::{Filter, Publish, Receipt, Version, Will};
use crate::peer::Peer;
use crate::{Broker, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Who {
    User(UserNo),
    Device(DeviceId),
}

/// Client ids are not compared across accounts, or anybody could take anybody's session.
pub(super) type Key = (Who, Box<str>);

/// What a CONNECT asked for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The session's, in seconds.
    pub expiry: u32,
    pub receive_maximum: u16,
    pub wants_reason_strings: bool,
}

pub(crate) struct Member {
    pub(super) broker: Broker,
    pub(super) room: RoomNo,
    pub(super) key: Key,
    pub(super) client: LabClient,
    pub(super) peer: Arc<Peer>,
    pub(super) version: Version,
    pub(super) terms: Terms,
}

impl Broker {
    /// Whether the lab has a session that this user's CONNECT must resume or end.
    pub(crate) fn lab_knows(&self, room: RoomNo, peer: &Peer) -> bool {
        self.0.labs.find(room).is_some_and(|lab| {
            lab.state.lock().knows(&(Who::User(peer.actor.user_no), peer.client_id().into()))
        })
    }
}

impl Member {
    pub fn new(
        broker: &Broker,
        room: RoomNo,
        peer: &Arc<Peer>,
        Opening { device, version, terms }: Opening,
    ) -> Arc<Self> {
        let (who, client) = match device {
            Some(id) => (Who::Device(id), LabClient::Device(id)),
            None => (Who::User(peer.actor.user_no), LabClient::User(peer.actor.clone())),
        };
        let (broker, key, peer) = (broker.clone(), (who, peer.client_id().into()), peer.clone());
        Arc::new(Self { broker, room, key, client, peer, version, terms })
    }

    pub(super) fn is_device(&self) -> bool {
        matches!(self.client, LabClient::Device(_))
    }

    /// Returns whether a session was resumed. Nothing is sent before [`flush`](Self::flush).
    pub(super) async fn connect(
        self: &Arc<Self>,
        clean: bool,
        will: Option<Box<Will>>,
    ) -> Result<bool, Refusal> {
        will.iter().try_for_each(|will| check_size(&will.publish))?;
        let member = self.clone();
        let asked = self.broker.ask(self.room, move |room| {
            let (now, needs_lab) = (now(), member.is_device() || will.is_some());
            let allowed = room.authorize_lab(&member.client, LabUse::Listen, now);
            let lab = match member.broker.0.labs.find(member.room) {
                Some(lab) if !needs_lab => lab,
                None if !needs_lab => return Ok(false),
                _ => allowed.clone().and_then(|()| member.broker.lab_of(room))?,
            };
            let mut state = lab.state.lock();
            lab.changed.notify_one();
            if will.is_some() {
                state.check_outbox()?;
            }
            let resumed = state.take_over(&member.key, clean || allowed.is_err(), room, now);
            if resumed || needs_lab {
                let session = state.enter(&member, now)?;
                (session.will, session.held) = (will, true);
            }
            Ok(resumed)
        });
        asked.await
    }

    pub(super) async fn publish(self: &Arc<Self>, publish: &Publish) -> Result<(), Refusal> {
        self.if_allowed(LabUse::Publish, publish, State::publish).await
    }

    /// Nothing more is sent before [`flush`](Self::flush).
    pub(super) async fn subscribe(self: &Arc<Self>, filter: &Filter) -> Result<(), Refusal> {
        self.if_allowed(LabUse::Listen, filter, State::subscribe).await
    }

    /// Waits out a rate limit. Meanwhile the client's further packets stay in its socket.
    async fn if_allowed<T: Clone + Send + 'static>(
        self: &Arc<Self>,
        wanted: LabUse,
        subject: &T,
        act: impl FnOnce(&mut State, &Arc<Self>, T, Time) -> Result<(), Refusal> + Copy + Send + 'static,
    ) -> Result<(), Refusal> {
        loop {
            let (member, subject) = (self.clone(), subject.clone());
            let asked = self.broker.ask(self.room, move |room| {
                room.authorize_lab(&member.client, wanted, now())?;
                let lab = member.broker.lab_of(room)?;
                let acted = act(&mut lab.state.lock(), &member, subject, now());
                lab.changed.notify_one();
                acted
            });
            match asked.await {
                Err(Refusal::TooFast { retry_after }) => tokio::time::sleep(retry_after).await,
                outcome => return outcome,
            }
        }
    }

    pub(super) fn unsubscribe(self: &Arc<Self>, path: &str) -> bool {
        self.with_session(|session| session.unsubscribe(path)).unwrap_or(false)
    }

    /// Returns whether the message was waiting for it. [`flush`](Self::flush) sends the next.
    pub(super) fn acknowledge(self: &Arc<Self>, id: u16, receipt: Receipt) -> bool {
        self.with_session(|session| session.acknowledge(id, receipt)).unwrap_or(false)
    }

    /// How many QoS 2 publications wait for their PUBREL, and whether `id` is one.
    pub(super) fn unreleased(self: &Arc<Self>, id: u16) -> (usize, bool) {
        self.with_session(|session| (session.unreleased.len(), session.unreleased.contains(&id)))
            .unwrap_or_default()
    }

    /// Returns whether `id` was waiting for it.
    pub(super) fn release(self: &Arc<Self>, id: u16) -> bool {
        self.with_session(|session| session.unreleased.extract_if(.., |other| *other == id).count())
            .is_some_and(|released| released > 0)
    }

    pub(super) fn flush(self: &Arc<Self>) {
        let Some(lab) = self.broker.0.labs.find(self.room) else { return };
        if let Some(session) = lab.state.lock().session_of(self) {
            session.held = false;
            if session.flush(now()) {
                lab.changed.notify_one();
            }
        }
    }

    /// The connection is over. A DISCONNECT may have set another `expiry`.
    pub(super) fn leave(self: &Arc<Self>, with_will: bool, expiry: Option<u32>) {
        let Some(lab) = self.broker.0.labs.find(self.room) else { return };
        let mut state = lab.state.lock();
        if let Some(session) = state.session_of(self) {
            session.will.take_if(|_| !with_will);
            session.expiry = expiry.unwrap_or(session.expiry).min(LONGEST_EXPIRY);
            state.detach(self, now());
            lab.changed.notify_one();
        }
    }

    fn with_session<T>(self: &Arc<Self>, act: impl FnOnce(&mut Session) -> T) -> Option<T> {
        self.broker.0.labs.find(self.room)?.state.lock().session_of(self).map(act)
    }
}
