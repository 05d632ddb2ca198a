//! What a connection asks of its lab, in a form that can travel to the node that has the lab.

use std::sync::Arc;

use lectern_rooms::{DeviceId, Refusal, RoomNo};
use serde::{Deserialize, Serialize};

use super::{Member, Terms};
use crate::Broker;
use crate::mqtt::packet::{Filter, Publish, Receipt, Version, Will};
use crate::peer::Peer;
use crate::room::{LabRequest, Request};

/// What its CONNECT said.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub device: Option<DeviceId>,
    pub version: Version,
    pub terms: Terms,
}

/// Each is the method of [`Member`] that has its name.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum LabCall {
    Connect { clean: bool, will: Option<Box<Will>> },
    Publish(Publish),
    Subscribe(Filter),
    Unsubscribe(String),
    Acknowledge(u16, Receipt),
    Unreleased(u16),
    Release(u16),
    Flush,
    Leave { with_will: bool, expiry: Option<u32> },
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct LabAnswer {
    pub yes: bool,
    pub count: usize,
}

impl Member {
    pub async fn serve(self: &Arc<Self>, call: LabCall) -> Result<LabAnswer, Refusal> {
        let mut answer = LabAnswer::default();
        match call {
            LabCall::Connect { clean, will } => answer.yes = self.connect(clean, will).await?,
            LabCall::Publish(publish) => self.publish(&publish).await?,
            LabCall::Subscribe(filter) => self.subscribe(&filter).await?,
            LabCall::Unsubscribe(path) => answer.yes = self.unsubscribe(&path),
            LabCall::Acknowledge(id, receipt) => answer.yes = self.acknowledge(id, receipt),
            LabCall::Unreleased(id) => (answer.count, answer.yes) = self.unreleased(id),
            LabCall::Release(id) => answer.yes = self.release(id),
            LabCall::Flush => self.flush(),
            LabCall::Leave { with_will, expiry } => self.leave(with_will, expiry),
        }
        Ok(answer)
    }
}

/// A connection's side of its [`Member`], which in a cluster is with the room.
pub(crate) struct Membership {
    member: Arc<Member>,
    opening: Opening,
}

impl Membership {
    pub fn new(broker: &Broker, room: RoomNo, peer: &Arc<Peer>, opening: Opening) -> Box<Self> {
        Box::new(Self { member: Member::new(broker, room, peer, opening), opening })
    }

    pub fn is_device(&self) -> bool {
        self.opening.device.is_some()
    }

    pub async fn ask(&self, call: LabCall) -> Result<LabAnswer, Refusal> {
        let (Member { broker, room, peer, .. }, opening) = (&*self.member, self.opening);
        if !broker.is_clustered() {
            return Box::pin(self.member.serve(call)).await;
        }
        let request = |reply| Box::new(LabRequest { peer: peer.clone(), opening, call, reply });
        Box::pin(broker.request(*room, |reply| Request::Lab(request(reply)))).await
    }

    /// For a call that fails only together with the connection.
    pub async fn tell(&self, call: LabCall) -> LabAnswer {
        self.ask(call).await.unwrap_or_default()
    }
}
