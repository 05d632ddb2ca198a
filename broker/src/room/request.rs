use std::sync::Arc;

use lectern_rooms::{Actor, Command, Refusal, Room, RoomNo};
use tokio::sync::oneshot;

use super::{CatchUp, Fingerprint};
use crate::Done;
use crate::cluster::{Ask, Line};
use crate::commands::Position;
use crate::lab::{LabAnswer, LabCall, Opening};
use crate::peer::Peer;

pub(crate) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;
type Question = Box<dyn FnOnce(Result<&mut Room, Refusal>) + Send>;

pub(crate) enum Request {
    Command(Box<Job>),
    /// An MQTT connection is for this room. It gets its user's notices even before it joins.
    Seat {
        peer: Arc<Peer>,
        /// Whether the lab has a session that its CONNECT must resume or end.
        reply: Reply<bool>,
    },
    Join(Box<Join>),
    Passing(Box<Passing>),
    Leave {
        peer: Arc<Peer>,
        id: Option<String>,
        reply: Reply<()>,
    },
    /// The connection has ended.
    Gone(Arc<Peer>),
    Ask(Question),
    StoreVisits(Reply<()>),
    ShutDown,
    /// For a relay. On a single server, the connection's own task does it.
    Lab(Box<LabRequest>),
    /// From a relay, before anything else.
    Attach(Arc<Line>),
    Follow(Arc<Line>),
    Far(Arc<Peer>, Box<Ask>),
}

pub(crate) struct LabRequest {
    pub peer: Arc<Peer>,
    pub opening: Opening,
    pub call: LabCall,
    pub reply: Reply<LabAnswer>,
}

/// A durable command.
pub(crate) struct Job {
    pub command: Command,
    pub origin: Origin,
}

pub(crate) enum Origin {
    /// The room replies on the connection, and then tells `done`.
    Live {
        asker: Asker,
        fingerprint: Fingerprint,
        done: Option<Reply<()>>,
    },
    Http {
        actor: Actor,
        reply: Reply<Done>,
    },
}

/// A connection that is owed one reply.
pub(crate) struct Asker {
    pub peer: Arc<Peer>,
    pub id: String,
    pub room: RoomNo,
}

impl Asker {
    fn refuse(&self, refusal: &Refusal) {
        self.peer.refuse(Some(&self.id), Some(self.room), refusal);
    }
}

/// It is dropped as soon as it has its reply, so one that a panic drops has had none.
impl Drop for Asker {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.refuse(&Refusal::Unavailable);
        }
    }
}

pub(crate) struct Join {
    pub peer: Arc<Peer>,
    /// `None` for a join that a subscription implies, which has no ack.
    pub id: Option<String>,
    pub position: Position,
    pub reply: Reply<CatchUp>,
}

/// A command that stores nothing, such as a reaction.
pub(crate) struct Passing {
    pub asker: Asker,
    pub command: Command,
    pub done: Option<Reply<()>>,
}

impl Origin {
    pub fn actor(&self) -> &Actor {
        match self {
            Self::Live { asker, .. } => &asker.peer.actor,
            Self::Http { actor, .. } => actor,
        }
    }

    pub fn refuse(self, refusal: Refusal) {
        match self {
            Self::Live { asker, done, .. } => {
                asker.refuse(&refusal);
                _ = done.map(|done| done.send(Err(refusal)));
            }
            Self::Http { reply, .. } => _ = reply.send(Err(refusal)),
        }
    }
}

impl Request {
    /// Any command but `join` and `leave`. The room replies on the connection, and then tells `done`.
    pub fn command(
        peer: &Arc<Peer>,
        id: String,
        room: RoomNo,
        command: Command,
        done: Option<Reply<()>>,
    ) -> Self {
        let asker = Asker { peer: peer.clone(), id, room };
        if !command.is_durable() {
            return Self::Passing(Box::new(Passing { asker, command, done }));
        }
        let fingerprint = Fingerprint::of(peer.actor.user_no, &asker.id, &command);
        Self::Command(Box::new(Job { command, origin: Origin::Live { asker, fingerprint, done } }))
    }

    /// The connection that it is from.
    pub fn peer(&self) -> Option<&Arc<Peer>> {
        Some(match self {
            Self::Command(job) => match &job.origin {
                Origin::Live { asker, .. } => &asker.peer,
                Origin::Http { .. } => return None,
            },
            Self::Join(join) => &join.peer,
            Self::Passing(passing) => &passing.asker.peer,
            Self::Lab(lab) => &lab.peer,
            Self::Seat { peer, .. } | Self::Leave { peer, .. } => peer,
            Self::Gone(peer) | Self::Far(peer, _) => peer,
            Self::Ask(_) | Self::StoreVisits(_) | Self::ShutDown => return None,
            Self::Attach(_) | Self::Follow(_) => return None,
        })
    }

    /// Tells apart the connections whose requests must stay in order.
    pub fn connection(&self) -> Option<usize> {
        self.peer().map(|peer| Arc::as_ptr(peer).addr())
    }

    /// It came on a line that has ended. Its relay will send it again, if that still lives.
    pub fn is_void(&self) -> bool {
        let far = self.peer().and_then(|peer| peer.link.far());
        far.is_some_and(|far| far.line.is_ended()) && !matches!(self, Self::Gone(_))
    }

    /// For a command or a `leave` that has had its reply.
    pub fn succeed(self) {
        let done = match self {
            Self::Command(job) => match job.origin {
                Origin::Live { done, .. } => done,
                Origin::Http { .. } => None,
            },
            Self::Passing(passing) => passing.done,
            Self::Leave { reply, .. } => Some(reply),
            _ => None,
        };
        _ = done.map(|done| done.send(Ok(())));
    }

    pub fn refuse(self, no: RoomNo, refusal: Refusal) {
        match self {
            Self::Command(job) => job.origin.refuse(refusal),
            Self::Join(join) => _ = join.reply.send(Err(refusal)),
            Self::Passing(passing) => {
                passing.asker.refuse(&refusal);
                _ = passing.done.map(|done| done.send(Err(refusal)));
            }
            Self::Leave { peer, id, reply } => {
                if id.is_some() {
                    peer.refuse(id.as_deref(), Some(no), &refusal);
                }
                _ = reply.send(Err(refusal));
            }
            Self::Seat { reply, .. } => _ = reply.send(Err(refusal)),
            Self::StoreVisits(reply) => _ = reply.send(Err(refusal)),
            Self::Lab(lab) => _ = lab.reply.send(Err(refusal)),
            Self::Ask(question) => question(Err(refusal)),
            Self::Attach(line) | Self::Follow(line) => line.refuse(refusal),
            Self::Far(peer, ask) => ask.refuse(&peer, refusal),
            Self::Gone(_) | Self::ShutDown => {}
        }
    }
}
