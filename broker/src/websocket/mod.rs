//! The WebSocket hub: one JSON command to a frame, for any number of rooms.

pub(crate) mod frames;

use std::sync::Arc;
use std::time::Duration;

use frames::{Deframer, Received};
use lectern_rooms::{Bucket, Lang, Refusal};
use lectern_storage::Login;
use tokio::time::timeout;

use crate::cluster::Word;
use crate::link::{Link, Socket};
use crate::message::{COMMAND_BYTES, ClientMessage, Unreadable};
use crate::peer::Peer;
use crate::roster::Enrolled;
use crate::wire::Wire;
use crate::{Broker, CloseReason};

/// Below the minute after which proxies drop a quiet connection. No pong is demanded: TCP finds
/// the clients that have vanished.
const PING_AFTER: Duration = Duration::from_secs(50);
/// Long enough to read why, for a client that is closed because it was blacklisted.
const PARTING: Duration = Duration::from_millis(500);

impl Broker {
    /// Serves a socket whose WebSocket handshake is done.
    pub fn serve_websocket(&self, socket: Socket, login: Login, lang: Lang) {
        let (link, input) = Link::new(socket);
        let peer = Arc::new(Peer::new(link, (login.id, login.actor), lang, Wire::HUB, None));
        match self.enrol(&peer) {
            Ok(enrolled) => tokio::spawn(serve(enrolled, input)),
            Err(reason) => {
                peer.close(reason);
                tokio::spawn(async move { peer.link.finish().await })
            }
        };
    }
}

// What an idle connection costs is mostly the size of this future, so all but waiting is boxed.
async fn serve(enrolled: Enrolled, mut input: Vec<u8>) {
    let Enrolled { broker, peer } = &enrolled;
    let mut deframer = Deframer::new(COMMAND_BYTES);
    let mut pace = Bucket::default();
    loop {
        if !input.is_empty() {
            let handled =
                Box::pin(handle(broker, peer, &mut deframer, &mut input, &mut pace)).await;
            _ = handled.inspect_err(|reason| peer.close(*reason));
        }
        match timeout(PING_AFTER, peer.link.read(&mut input)).await {
            Ok(Ok(())) => {}
            Ok(Err(_)) => break,
            Err(_) => peer.link.send(&frames::ping()),
        }
    }
    Box::pin(enrolled.depart()).await;
}

async fn handle(
    broker: &Broker,
    peer: &Arc<Peer>,
    deframer: &mut Deframer,
    input: &mut Vec<u8>,
    pace: &mut Bucket,
) -> Result<(), CloseReason> {
    while !peer.link.is_closing()
        && let Some(received) = deframer.next(input)?
    {
        broker.pace(pace).await;
        match received {
            Received::Text(bytes) | Received::Binary(bytes) => command(broker, peer, &bytes).await,
            Received::Ping(payload) => peer.link.send(&frames::pong(&payload)),
            Received::Close => peer.link.close(&frames::close(None)),
            Received::Nothing => {}
        }
    }
    Ok(())
}

async fn command(broker: &Broker, peer: &Arc<Peer>, bytes: &[u8]) {
    match ClientMessage::parse(bytes) {
        Ok(message @ ClientMessage { room: Some(no), .. }) => {
            _ = broker.run(peer, no, message, false).await;
        }
        Ok(ClientMessage { id, .. }) => {
            peer.refuse(Some(&id), None, &Refusal::unreadable("missing field `room`"));
        }
        Err(Unreadable { id, refusal }) => peer.refuse(id.as_deref(), None, &refusal),
    }
}

/// Closes a blacklisted user's connection, unless it has another room to be in.
pub(crate) fn close_if_roomless(peer: Arc<Peer>) {
    if let Some(far) = peer.link.far() {
        return far.tell(Word::CloseIfRoomless);
    }
    tokio::spawn(async move {
        tokio::time::sleep(PARTING).await;
        if peer.rooms.lock().is_empty() {
            peer.close(CloseReason::Blacklisted);
        }
    });
}
