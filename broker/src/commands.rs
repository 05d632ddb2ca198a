//! What a connection does with a command, whichever transport brought it.

use std::sync::Arc;
use std::time::Duration;

use lectern_rooms::{Bucket, Command, Refusal, RoomNo, Seq};
use serde::{Deserialize, Serialize};

use crate::message::ClientMessage;
use crate::peer::Peer;
use crate::room::{CatchUp, Join, Request};
use crate::{Broker, now};

const ROOMS_PER_CONNECTION: usize = 32;

/// How a `join` asks to go on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Position {
    pub since: Option<Seq>,
    pub epoch: Option<String>,
}

impl Broker {
    /// Runs one command and sees that it gets its one reply. With `wait`, it returns only after
    /// that reply; otherwise durable commands follow each other without waiting for the disk.
    pub(crate) async fn run(
        &self,
        peer: &Arc<Peer>,
        no: RoomNo,
        ClientMessage { id, command, .. }: ClientMessage,
        wait: bool,
    ) -> Result<(), Refusal> {
        match command {
            Command::Join { since, epoch, password } => {
                let joined =
                    self.join(peer, no, Some(&id), Position { since, epoch }, password).await;
                let catch_up =
                    joined.inspect_err(|refusal| peer.refuse(Some(&id), Some(no), refusal))?;
                catch_up.run(self, peer, no).await;
                Ok(())
            }
            Command::Leave => self.leave(peer, no, Some(id)).await,
            command if wait || !command.is_durable() => {
                self.request(no, |done| Request::command(peer, id, no, command, Some(done))).await
            }
            command => {
                self.send(no, Request::command(peer, id, no, command, None)).await;
                Ok(())
            }
        }
    }

    /// With an `id`, the room acknowledges the join. No event flows until the catch-up has run.
    pub(crate) async fn join(
        &self,
        peer: &Arc<Peer>,
        no: RoomNo,
        id: Option<&str>,
        position: Position,
        password: Option<String>,
    ) -> Result<CatchUp, Refusal> {
        let in_too_many =
            |rooms: &[RoomNo]| rooms.len() >= ROOMS_PER_CONNECTION && !rooms.contains(&no);
        if in_too_many(&peer.rooms.lock()) {
            return Err(Refusal::bad_request(
                "一个连接最多加入 32 个直播间",
                "One connection may be in at most 32 rooms.",
            ));
        }
        let attempt = || {
            self.request(no, |reply| {
                let (peer, id, position) = (peer.clone(), id.map(str::to_owned), position.clone());
                Request::Join(Box::new(Join { peer, id, position, reply }))
            })
        };
        match (attempt().await, password) {
            (Err(Refusal::PasswordRequired), Some(password)) => {
                Box::pin(self.check_password(no, &peer.actor, password)).await?;
                attempt().await
            }
            (outcome, _) => outcome,
        }
    }

    pub(crate) async fn leave(
        &self,
        peer: &Arc<Peer>,
        no: RoomNo,
        id: Option<String>,
    ) -> Result<(), Refusal> {
        self.request(no, |reply| Request::Leave { peer: peer.clone(), id, reply }).await
    }

    /// Frees a connection's seats once it has ended.
    pub(crate) async fn vacate(&self, peer: &Arc<Peer>) {
        let rooms = peer.rooms.lock().clone();
        for no in rooms {
            self.send(no, Request::Gone(peer.clone())).await;
        }
    }

    /// Waits if the connection has been sending too fast. Its messages stay in the socket.
    pub(crate) async fn pace(&self, bucket: &mut Bucket) {
        while let Err(wait) = bucket.take(self.0.reading_pace, now()) {
            tokio::time::sleep(wait.min(Duration::from_secs(1))).await;
        }
    }
}
