//! What the back office sees of rooms and connections.

use std::collections::HashMap;
use std::net::IpAddr;

use lectern_rooms::{Actor, Command, Refusal, RoomNo, RoomView, Time};
use lectern_storage::LoginId;
use tokio::sync::broadcast;

use crate::peer::Peer;
use crate::{Broker, now};

pub(crate) const WAITING_INTERVENTIONS: usize = 1_024;

/// A command that a site admin sent over a connection to somebody else's room.
#[derive(Clone, Debug)]
pub struct Intervention {
    pub actor: Actor,
    pub address: Option<IpAddr>,
    pub room: RoomNo,
    pub command: Command,
    pub at: Time,
    pub refusal: Option<Refusal>,
}

impl Intervention {
    pub(crate) fn of(peer: &Peer, room: &RoomView, command: &Command) -> Option<Box<Self>> {
        let guest = peer.actor.site_admin && peer.actor.user_no != room.lecturer_user_no;
        let takes_part = matches!(
            command,
            Command::Chat { .. }
                | Command::Whisper { .. }
                | Command::WhisperRead { .. }
                | Command::Report { .. }
                | Command::Sign { .. }
                | Command::HandRaise
                | Command::QuestionAsk { .. }
                | Command::QuestionVote { .. }
                | Command::QuestionUnvote { .. }
                | Command::QuestionWithdraw { .. }
        );
        (guest && !takes_part).then(|| {
            Box::new(Self {
                actor: peer.actor.clone(),
                address: Some(peer.link.address()),
                room: room.room_no,
                command: command.clone(),
                at: now(),
                refusal: None,
            })
        })
    }
}

impl Broker {
    /// Each comes once its outcome is known.
    pub fn interventions(&self) -> broadcast::Receiver<Box<Intervention>> {
        self.0.interventions.subscribe()
    }

    pub(crate) fn report(&self, mut intervention: Box<Intervention>, refusal: Option<Refusal>) {
        intervention.refusal = refusal;
        _ = self.0.interventions.send(intervention);
    }

    /// The users in all rooms, and the chat messages since the server started.
    pub fn activity(&self) -> (usize, u64) {
        let users = self.sum_of_others(|node| node.rooms.iter().map(|room| room.1 as u64).sum());
        let messages = self.sum_of_others(|node| node.messages);
        (self.0.directory.totals().1 + users as usize, self.0.metrics.messages.get() + messages)
    }

    /// The logins that have a connection to a room, and their rooms.
    pub async fn seated_logins(&self) -> HashMap<LoginId, Vec<RoomNo>> {
        let mut seated = HashMap::<_, Vec<_>>::new();
        for (login, room) in self.seats_elsewhere().await.into_iter().chain(self.seats_here()) {
            let rooms = seated.entry(login).or_default();
            if !rooms.contains(&room) {
                rooms.push(room);
            }
        }
        seated
    }

    pub(crate) fn seats_here(&self) -> Vec<(LoginId, RoomNo)> {
        let mut seats = Vec::new();
        self.0.roster.for_each(|peer| {
            seats.extend(peer.rooms.lock().iter().map(|room| (peer.login, *room)));
        });
        seats
    }
}
