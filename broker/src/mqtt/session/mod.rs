//! A connection after its CONNECT.

mod lab;

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use lectern_rooms::{Access, Bucket, Command, Refusal, RoomNo};
use tokio::time::{Instant, timeout_at};

use super::encode::{self, Acknowledgement};
use super::inbound::Inbound;
use super::packet::{
    Connect, Filter, Packet, Publish, Qos, RECEIVE_MAXIMUM, Reason, UNRELEASED_UNTOLD, Version,
};
use super::topic::Topic;
use crate::commands::Position;
use crate::lab::{LabAnswer, LabCall, Membership, Terms};
use crate::message::{ClientMessage, Unreadable};
use crate::peer::{Lane, Peer};
use crate::room::CatchUp;
use crate::roster::Enrolled;
use crate::websocket::frames;
use crate::{Broker, CloseReason};

/// Stands in for a keep-alive of 0, which asks for none.
const NEVER: Duration = Duration::from_hours(10 * 365 * 24);

/// One and a half keep-alives from now.
fn deadline(keep_alive: u16) -> Instant {
    Instant::now()
        + match keep_alive {
            0 => NEVER,
            seconds => Duration::from_millis(u64::from(seconds) * 1_500),
        }
}

pub struct Session {
    enrolled: Enrolled,
    room: RoomNo,
    version: Version,
    inbound: Inbound,
    keep_alive: u16,
    terms: Terms,
    /// Made when the lab is first used.
    lab: Option<Box<Membership>>,
    deadline: Instant,
    pace: Bucket,
    /// QoS 2 publications that have taken effect and wait for their PUBREL.
    unreleased: Vec<u16>,
    /// A client that only publishes has been joined.
    joined_to_publish: bool,
}

impl Session {
    pub fn new(
        enrolled: Enrolled,
        room: RoomNo,
        &Connect { version, keep_alive, .. }: &Connect,
        terms: Terms,
        lab: Option<Box<Membership>>,
        inbound: Inbound,
    ) -> Self {
        Self {
            enrolled,
            room,
            version,
            inbound,
            keep_alive,
            terms,
            lab,
            deadline: deadline(keep_alive),
            pace: Bucket::default(),
            unreleased: Vec::new(),
            joined_to_publish: false,
        }
    }

    fn peer(&self) -> &Arc<Peer> {
        &self.enrolled.peer
    }

    fn broker(&self) -> &Broker {
        &self.enrolled.broker
    }

    // What an idle connection costs is mostly the size of this future, so all but waiting is boxed.
    pub async fn serve(mut self: Box<Self>) {
        loop {
            if let Err(reason) = Box::pin(self.handle_input()).await {
                self.disconnect(reason);
            }
            let read = self.enrolled.peer.link.read(&mut self.inbound.raw);
            match timeout_at(self.deadline, read).await {
                Ok(Ok(())) => {}
                Ok(Err(_)) => break,
                Err(_) => self.disconnect(Reason::KeepAliveTimeout),
            }
        }
        Box::pin(self.tell_lab(LabCall::Leave { with_will: true, expiry: None })).await;
        Box::pin(self.enrolled.depart()).await;
    }

    fn disconnect(&self, code: Reason) {
        let reason = match code {
            Reason::PacketTooLarge => CloseReason::TooLarge,
            Reason::KeepAliveTimeout | Reason::ServerBusy => CloseReason::Resume,
            _ => CloseReason::ProtocolError,
        };
        self.peer().close_with(reason, code);
    }

    async fn handle_input(&mut self) -> Result<(), Reason> {
        while !self.peer().link.is_closing()
            && let Some(packet) = self.inbound.next(Some(self.version), &self.enrolled.peer.link)?
        {
            self.enrolled.broker.pace(&mut self.pace).await;
            self.handle(packet).await?;
            self.deadline = deadline(self.keep_alive);
        }
        Ok(())
    }

    async fn handle(&mut self, packet: Packet) -> Result<(), Reason> {
        match packet {
            Packet::Publish(publish) => return self.publish(publish).await,
            Packet::PubRel(id) => {
                let known =
                    self.unreleased.contains(&id) || self.tell_lab(LabCall::Release(id)).await.yes;
                self.unreleased.retain(|other| *other != id);
                let reason = if known { Reason::Success } else { Reason::PacketIdNotFound };
                self.acknowledge(Acknowledgement::PubComp, id, reason);
            }
            Packet::Subscribe { id, filters } => self.subscribe(id, &filters).await,
            Packet::Unsubscribe { id, filters } => self.unsubscribe(id, &filters).await,
            Packet::PingReq => self.peer().send_frame(encode::pong()),
            Packet::Disconnect { with_will, expiry } => {
                if self.terms.expiry == 0 && expiry.is_some_and(|seconds| seconds > 0) {
                    return Err(Reason::ProtocolError);
                }
                self.tell_lab(LabCall::Leave { with_will, expiry }).await;
                let wrapped = self.peer().wire.wrapped;
                self.peer().link.close(&if wrapped { frames::close(None) } else { Bytes::new() });
            }
            Packet::Receipt(id, receipt) => {
                // How many of these a client must send is up to the publishers.
                if self.take_receipt(id, receipt).await? {
                    self.pace.give_back();
                }
            }
            Packet::Connect(_) => return Err(Reason::ProtocolError),
        }
        Ok(())
    }

    fn acknowledge(&self, kind: Acknowledgement, id: u16, reason: Reason) {
        self.peer().send_frame(encode::acknowledge(self.version, kind, id, reason));
    }

    async fn publish(&mut self, publish: Publish) -> Result<(), Reason> {
        let Publish { qos, id, .. } = publish;
        if qos != Qos::AtMostOnce {
            let LabAnswer { count: in_lab, yes: repeated } =
                self.tell_lab(LabCall::Unreleased(id)).await;
            if qos == Qos::ExactlyOnce && (repeated || self.unreleased.contains(&id)) {
                self.acknowledge(Acknowledgement::PubRec, id, Reason::Success);
                return Ok(());
            }
            let most =
                if self.version == Version::V5 { RECEIVE_MAXIMUM } else { UNRELEASED_UNTOLD };
            if in_lab + self.unreleased.len() >= most.into() {
                return Err(Reason::ReceiveMaximumExceeded);
            }
        }
        if Topic::Lab(self.room).starts(&publish.topic) {
            return Box::pin(self.publish_in_lab(publish)).await;
        }
        let Publish { topic, payload, .. } = publish;
        let hears_replies = self.peer().hears(Lane::Private);
        let reason = if Topic::Commands(self.room).is(&topic) && !self.is_device() {
            match self.command(&payload, qos != Qos::AtMostOnce).await {
                Ok(()) => Reason::Success,
                // Unacknowledged, the client will send it again.
                Err(Refusal::Unavailable | Refusal::Outage(_)) if !hears_replies => {
                    return Err(Reason::ServerBusy);
                }
                Err(_) if hears_replies || self.version == Version::V3 => Reason::Success,
                Err(_) => Reason::ImplementationSpecificError,
            }
        } else {
            let id = ClientMessage::parse(&payload)
                .map_or_else(|bad| bad.id, |message| Some(message.id));
            self.peer().refuse(id.as_deref(), Some(self.room), &Refusal::Forbidden);
            let can_be_told = match qos {
                Qos::AtMostOnce => hears_replies,
                _ => self.version == Version::V5,
            };
            can_be_told.then_some(Reason::NotAuthorized).ok_or(Reason::NotAuthorized)?
        };
        match qos {
            Qos::AtMostOnce => {}
            Qos::AtLeastOnce => self.acknowledge(Acknowledgement::PubAck, id, reason),
            Qos::ExactlyOnce => {
                self.unreleased.extend((reason == Reason::Success).then_some(id));
                self.acknowledge(Acknowledgement::PubRec, id, reason);
            }
        }
        Ok(())
    }

    async fn command(&mut self, payload: &[u8], wait: bool) -> Result<(), Refusal> {
        let (Enrolled { broker, peer }, room) = (&self.enrolled, self.room);
        let parsed = ClientMessage::parse(payload).and_then(|message| match message.room {
            Some(other) if other != room => Err(Unreadable {
                id: Some(message.id),
                refusal: Refusal::bad_request("room 与主题不符", "room is not the topic's room."),
            }),
            _ => Ok(message),
        });
        let message = parsed.map_err(|Unreadable { id, refusal }| {
            peer.refuse(id.as_deref(), Some(room), &refusal);
            refusal
        })?;
        let speaks = matches!(message.command, Command::Chat { .. } | Command::Sign { .. });
        if speaks && peer.hears_nothing() && !self.joined_to_publish {
            broker.join(peer, room, None, Position::default(), None).await?;
            self.joined_to_publish = true;
        }
        broker.run(peer, room, message, wait).await
    }

    fn lane_of(&self, filter: &str) -> Option<Lane> {
        let user_no = self.peer().actor.user_no;
        [Lane::Events, Lane::Private, Lane::Staff]
            .into_iter()
            .find(|lane| !self.is_device() && Topic::of(*lane, self.room, user_no).is(filter))
    }

    async fn subscribe(&mut self, id: u16, filters: &[Filter]) {
        let (broker, peer) = (&self.broker().clone(), &self.peer().clone());
        let lanes: Vec<_> = filters.iter().map(|filter| self.lane_of(&filter.path)).collect();
        // The private topic comes first whatever the order, since a refused join is explained there.
        if lanes.contains(&Some(Lane::Private)) {
            peer.set_hears(Lane::Private, true);
        }
        if lanes.contains(&Some(Lane::Staff)) {
            let staff = broker.authorize(self.room, &peer.actor, Access::Moderate).await;
            peer.set_hears(Lane::Staff, staff.is_ok());
        }
        let mut catch_up = CatchUp::default();
        if lanes.contains(&Some(Lane::Events)) {
            peer.set_hears(Lane::Events, true);
            match broker.join(peer, self.room, None, Position::default(), None).await {
                Ok(missed) => catch_up = missed,
                Err(refusal) => {
                    peer.set_hears(Lane::Events, false);
                    peer.refuse(None, Some(self.room), &refusal);
                }
            }
        }
        let mut grants = Vec::new();
        for (lane, filter) in lanes.into_iter().zip(filters) {
            grants.push(match lane {
                Some(lane) if peer.hears(lane) => Ok(Qos::AtMostOnce),
                None if Topic::Lab(self.room).starts(&filter.path) => {
                    Box::pin(self.subscribe_in_lab(filter)).await
                }
                None if filter.path.starts_with("$share/") => {
                    Err(Reason::SharedSubscriptionsNotSupported)
                }
                _ => Err(Reason::NotAuthorized),
            });
        }
        peer.send_frame(encode::subscribed(self.version, id, &grants));
        self.tell_lab(LabCall::Flush).await;
        catch_up.run(broker, peer, self.room).await;
    }

    async fn unsubscribe(&self, id: u16, filters: &[String]) {
        let mut reasons = Vec::new();
        for filter in filters {
            if self.tell_lab(LabCall::Unsubscribe(filter.clone())).await.yes {
                reasons.push(Reason::Success);
                continue;
            }
            let Some(lane) = self.lane_of(filter).filter(|lane| self.peer().hears(*lane)) else {
                reasons.push(Reason::NoSubscriptionExisted);
                continue;
            };
            self.peer().set_hears(lane, false);
            if lane == Lane::Events {
                _ = self.broker().leave(self.peer(), self.room, None).await;
            }
            reasons.push(Reason::Success);
        }
        self.peer().send_frame(encode::unsubscribed(self.version, id, &reasons));
    }
}
