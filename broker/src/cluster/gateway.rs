//! The task that turns one relay's letters into requests to a room of this node.

use std::collections::HashMap;
use std::sync::Arc;

use lectern_rooms::{Refusal, RoomNo};
use lectern_storage::survive;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::far::{Far, Line};
use super::letter::{Up, Visitor, Wish, Word};
use super::member::Member;
use crate::Broker;
use crate::lab::{self, LabCall};
use crate::link::Link;
use crate::peer::Peer;
use crate::room::Request;

struct Gateway {
    broker: Broker,
    no: RoomNo,
    line: Arc<Line>,
    guests: HashMap<u64, Guest>,
}

struct Guest {
    peer: Arc<Peer>,
    lab: Option<Arc<lab::Member>>,
}

/// It ends when the sender is dropped. The relay bounds what it sends without an answer.
pub(super) fn open(
    broker: &Broker,
    relay: &Arc<Member>,
    number: u64,
    no: RoomNo,
) -> UnboundedSender<Up> {
    let (sender, letters) = mpsc::unbounded_channel();
    let line = Line::new(relay.clone(), number);
    let mut gateway = Gateway { broker: broker.clone(), no, line, guests: HashMap::new() };
    tokio::spawn(async move {
        survive(gateway.serve(letters)).await;
        gateway.line.end();
        for guest in std::mem::take(&mut gateway.guests).into_values() {
            gateway.see_off(guest).await;
        }
    });
    sender
}

impl Gateway {
    async fn serve(&mut self, mut letters: UnboundedReceiver<Up>) {
        self.broker.send(self.no, Request::Attach(self.line.clone())).await;
        while let Some(up) = letters.recv().await
            && !self.line.is_ended()
        {
            match up {
                Up::Follow => self.broker.send(self.no, Request::Follow(self.line.clone())).await,
                Up::Enter(guest, visitor) => self.enter(guest, *visitor),
                Up::Guest { guest, lanes, wish } => self.grant(guest, lanes, wish).await,
                Up::Gone(guest) => {
                    if let Some(guest) = self.guests.remove(&guest) {
                        self.see_off(guest).await;
                    }
                }
                Up::Open(_) | Up::Close => {}
            }
        }
    }

    fn enter(
        &mut self,
        guest: u64,
        Visitor { login, actor, lang, wire, client_id, from }: Visitor,
    ) {
        let link = Link::Far(Far::new(self.line.clone(), guest, from));
        let mqtt = client_id.map(|client_id| (self.no, client_id));
        let peer = Arc::new(Peer::new(link, (login, actor), lang, wire, mqtt));
        self.guests.insert(guest, Guest { peer, lab: None });
    }

    async fn grant(&mut self, guest: u64, lanes: u8, wish: Wish) {
        let Self { broker, no, guests, .. } = self;
        let Some(Guest { peer, lab }) = guests.get_mut(&guest) else { return };
        peer.set_lanes(lanes);
        match wish {
            Wish::Ask(ask) => broker.send(*no, Request::Far(peer.clone(), Box::new(ask))).await,
            Wish::Command { id, command } => match command.read() {
                Ok(command) => {
                    broker.send(*no, Request::command(peer, id, *no, command, None)).await;
                }
                Err(refusal) => peer.refuse(Some(&id), Some(*no), &refusal),
            },
            Wish::Lab(opening, call) => {
                let member =
                    lab.get_or_insert_with(|| lab::Member::new(broker, *no, peer, opening));
                let (member, peer) = (member.clone(), peer.clone());
                // Apart, since it may have to wait out a rate limit.
                tokio::spawn(async move {
                    let answer = survive(member.serve(*call)).await;
                    let answer = Word::Lab(answer.unwrap_or(Err(Refusal::Unavailable)));
                    peer.tell_relay(answer);
                });
            }
        }
    }

    async fn see_off(&self, Guest { peer, lab }: Guest) {
        peer.link.far().inspect(|far| far.hung_up());
        if let Some(member) = lab {
            _ = member.serve(LabCall::Leave { with_will: true, expiry: None }).await;
        }
        // A request that is still on its way may yet seat it, so the room is told in any case.
        self.broker.0.directory.send_if_loaded(self.no, Request::Gone(peer)).await;
    }
}
