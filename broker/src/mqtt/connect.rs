//! From an open socket to a session.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use bytes::Bytes;
use lectern_rooms::{DeviceId, Lang, Refusal, RoomNo};
use lectern_storage::Login;
use tokio::time::timeout;

use super::inbound::Inbound;
use super::packet::{Connect, Packet, Reason, Version};
use super::properties::{
    AUTHENTICATION_METHOD, MAXIMUM_PACKET_SIZE, RECEIVE_MAXIMUM, REQUEST_PROBLEM_INFORMATION,
    SESSION_EXPIRY,
};
use super::session::Session;
use super::{TICKET_PURPOSE, Topic, encode, new_client_id};
use crate::lab::{DeviceLogin, LONGEST_EXPIRY, LabCall, Membership, Opening, Terms};
use crate::link::{Link, Offer, Socket};
use crate::lobby::{Seat, Unwelcome};
use crate::peer::Peer;
use crate::room::Request;
use crate::roster::Enrolled;
use crate::websocket::frames;
use crate::wire::{Format, Wire};
use crate::{Broker, CloseReason};

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
const CLIENT_ID_BYTES: usize = 128;

impl Broker {
    /// Serves a socket that speaks MQTT, directly or inside WebSocket frames.
    pub fn serve_mqtt(&self, socket: Socket, websocket: bool, lang: Lang) {
        self.answer_mqtt(socket, websocket, lang, None);
    }

    /// Answers the CONNECT with a refusal.
    pub fn refuse_mqtt(&self, socket: Socket, why: Unwelcome) {
        let reason = match why {
            Unwelcome::Full => Reason::ServerUnavailable,
            Unwelcome::Unencrypted => Reason::NotAuthorized,
        };
        self.answer_mqtt(socket, false, Lang::default(), Some(reason));
    }

    fn answer_mqtt(&self, socket: Socket, websocket: bool, lang: Lang, refusal: Option<Reason>) {
        let (broker, seat) = (self.clone(), socket.seat.clone());
        if websocket {
            seat.take();
        }
        let (link, unread) = Link::new(socket);
        let inbound = Inbound::new(unread, websocket);
        // Boxed, so that the handshake's state is freed while the connection sits idle.
        let greeting = Box::pin(async move {
            let greeting = Box::pin(greet(broker, link, inbound, lang, &seat, refusal));
            seat.unless_lost(greeting).await.flatten()
        });
        tokio::spawn(async {
            if let Some(session) = greeting.await {
                session.serve().await;
            }
        });
    }
}

async fn greet(
    broker: Broker,
    link: Link,
    mut inbound: Inbound,
    lang: Lang,
    seat: &Seat,
    refusal: Option<Reason>,
) -> Option<Box<Session>> {
    let wire = |version, largest: Option<u32>, inbound: &Inbound| Wire {
        format: Format::Mqtt(version),
        wrapped: inbound.is_websocket(),
        largest: largest.unwrap_or(u32::MAX),
    };
    let mut connect = match timeout(CONNECT_WITHIN, read_connect(&link, &mut inbound, seat)).await {
        Ok(Ok(connect)) => connect,
        unread => {
            // Version 3.1.1 has a CONNACK for nothing that is wrong with a CONNECT but its version.
            let connack = match (unread, inbound.claimed_version()) {
                (Ok(Err(reason)), Some(Version::V5)) => Some(encode::refused(Version::V5, reason)),
                (Ok(Err(reason @ Reason::UnsupportedProtocolVersion)), _) => {
                    Some(encode::refused(Version::V3, reason))
                }
                _ => None,
            };
            turn_away(&link, wire(Version::V3, None, &inbound), connack).await;
            return None;
        }
    };
    let version = connect.version;
    let wire = wire(version, connect.properties.get(MAXIMUM_PACKET_SIZE), &inbound);
    if let Some(reason) = refusal {
        turn_away(&link, wire, Some(encode::refused(version, reason))).await;
        return None;
    }
    // From here it waits for us. If it was ousted just now, it ends before it has joined anything.
    seat.leave();
    if seat.is_lost() {
        return None;
    }
    let (login, room, device) = match authenticate(&broker, &connect).await {
        Ok(found) => found,
        Err(reason) => {
            seat.take();
            turn_away(&link, wire, Some(encode::refused(version, reason))).await;
            return None;
        }
    };

    let assigned_id = connect.client_id.is_empty().then(new_client_id);
    let client_id = assigned_id.as_deref().unwrap_or(&connect.client_id).into();
    let peer =
        Arc::new(Peer::new(link, (login.id, login.actor), lang, wire, Some((room, client_id))));
    let terms = terms(&connect);
    let connack =
        |resumed| encode::accepted(version, resumed, terms.expiry, assigned_id.as_deref());
    let mut member = None;
    let admitted = async {
        if !wire.takes(&connack(false)) {
            return Err(Reason::ImplementationSpecificError);
        }
        if !broker.takes_viewers() {
            return Err(Reason::ServerUnavailable);
        }
        let (mut needs_lab, mut resumed) = (device.is_some() || connect.will.is_some(), false);
        if device.is_none() {
            let seated = broker.request(room, |reply| Request::Seat { peer: peer.clone(), reply });
            needs_lab |= seated.await.map_err(refusal_reason)?;
        }
        if needs_lab {
            let opening = Opening { device, version, terms };
            let member = member.insert(Membership::new(&broker, room, &peer, opening));
            let call = LabCall::Connect { clean: connect.clean_start, will: connect.will.take() };
            resumed = member.ask(call).await.map_err(refusal_reason)?.yes;
        }
        let enrolled = match device {
            Some(_) => Enrolled { broker: broker.clone(), peer: peer.clone() },
            None => broker.enrol(&peer).map_err(|reason| match reason {
                CloseReason::TooManyConnections => Reason::QuotaExceeded,
                _ => Reason::ServerUnavailable,
            })?,
        };
        Ok((enrolled, resumed))
    };
    match admitted.await {
        Ok((enrolled, resumed)) => {
            let connack = wire.join(&[connack(resumed)]);
            // Marked while no other task can write, so a DISCONNECT is neither early nor left out.
            let greet = || !peer.greeted.swap(true, Ordering::AcqRel);
            if peer.link.offer(&connack, None, greet) == Offer::Busy {
                peer.link.send(&connack);
            }
            if let Some(member) = &member {
                member.tell(LabCall::Flush).await;
            }
            Some(Box::new(Session::new(enrolled, room, &connect, terms, member, inbound)))
        }
        Err(reason) => {
            if let Some(member) = &member {
                member.tell(LabCall::Leave { with_will: false, expiry: None }).await;
            }
            broker.vacate(&peer).await;
            turn_away(&peer.link, wire, Some(encode::refused(version, reason))).await;
            None
        }
    }
}

async fn read_connect(
    link: &Link,
    inbound: &mut Inbound,
    seat: &Seat,
) -> Result<Box<Connect>, Reason> {
    loop {
        match inbound.next(None, link)? {
            Some(Packet::Connect(connect)) => return Ok(connect),
            Some(_) => return Err(Reason::ProtocolError),
            None => {
                let before = inbound.raw.len();
                link.read(&mut inbound.raw).await.map_err(|_| Reason::MalformedPacket)?;
                seat.heard(inbound.raw.len() - before);
            }
        }
    }
}

async fn authenticate(
    broker: &Broker,
    connect: &Connect,
) -> Result<(Login, RoomNo, Option<DeviceId>), Reason> {
    let nameless_session =
        connect.version == Version::V3 && connect.client_id.is_empty() && !connect.clean_start;
    if nameless_session || connect.client_id.len() > CLIENT_ID_BYTES {
        return Err(Reason::ClientIdNotValid);
    }
    if connect.properties.get(AUTHENTICATION_METHOD).is_some() {
        return Err(Reason::BadAuthenticationMethod);
    }
    let password = connect.password.as_deref().unwrap_or_default();
    let (login, room, device) = match connect.username.as_deref().and_then(DeviceLogin::parse) {
        Some(device) => match broker.check_device(device, password).await {
            Ok(()) => (DeviceLogin::nobody(), device.room, Some(device.id)),
            Err(Refusal::Unavailable | Refusal::Outage(_)) => {
                return Err(Reason::ServerUnavailable);
            }
            Err(_) => return Err(Reason::BadUserNameOrPassword),
        },
        None => {
            let password = String::from_utf8_lossy(password);
            let redeemed = broker.redeem(TICKET_PURPOSE, &password).await;
            let (login, room) = (redeemed.map_err(refusal_reason)?)
                .filter(|(login, _)| connect.username == Some(login.actor.user_no.to_string()))
                .ok_or(Reason::BadUserNameOrPassword)?;
            (login, room, None)
        }
    };
    // Only the lab takes a publication that is made in a client's absence.
    if connect.will.as_ref().is_some_and(|will| !Topic::Lab(room).starts(&will.publish.topic)) {
        return Err(Reason::NotAuthorized);
    }
    Ok((login, room, device))
}

fn terms(Connect { version, clean_start, properties, .. }: &Connect) -> Terms {
    let expiry = match version {
        Version::V3 if !clean_start => LONGEST_EXPIRY,
        _ => properties.get(SESSION_EXPIRY).unwrap_or(0).min(LONGEST_EXPIRY),
    };
    Terms {
        expiry,
        receive_maximum: properties.get(RECEIVE_MAXIMUM).map_or(u16::MAX, |most| most as u16),
        wants_reason_strings: *version == Version::V5
            && properties.get(REQUEST_PROBLEM_INFORMATION) != Some(0),
    }
}

fn refusal_reason(refusal: Refusal) -> Reason {
    match refusal {
        Refusal::Unavailable
        | Refusal::Outage(_)
        | Refusal::LabClosed
        | Refusal::TooFast { .. } => Reason::ServerUnavailable,
        Refusal::DeviceNotFound => Reason::BadUserNameOrPassword,
        Refusal::Kicked | Refusal::Blacklisted => Reason::Banned,
        other => Reason::from(&other),
    }
}

async fn turn_away(link: &Link, wire: Wire, connack: Option<Bytes>) {
    link.send(&wire.join(connack.as_slice()));
    link.close(&if wire.wrapped { frames::close(None) } else { Bytes::new() });
    link.finish().await;
}
