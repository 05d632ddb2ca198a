//! Tells TLS from plain by a connection's first byte, and does the TLS handshake. No HTTP request,
//! MQTT CONNECT or RTMP handshake begins as a TLS record does.

use std::sync::Arc;
use std::time::Duration;

use lectern_broker::{Socket, unless_it_panics};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::door::Door;
use super::visit::Visit;
use super::wire::Wire;

const HANDSHAKE_WITHIN: Duration = Duration::from_secs(10);
const HANDSHAKES_PER_TURN: usize = 16;
const TLS_HANDSHAKE_RECORD: u8 = 0x16;

pub enum Stream {
    Plain(Wire),
    Tls(Box<TlsStream<Wire>>),
}

impl Stream {
    /// For the broker, which writes to the socket itself.
    pub fn into_socket(self, unread: Vec<u8>) -> Socket {
        let (Wire { tcp, visit }, tls) = match self {
            Self::Plain(wire) => (wire, None),
            Self::Tls(stream) => {
                let (wire, tls) = stream.into_inner();
                (wire, Some(Box::new(tls)))
            }
        };
        Socket { tcp, tls, unread, from: visit.caller().0, seat: visit.seat.clone() }
    }
}

#[derive(Clone)]
pub struct Greeter {
    tls: Option<TlsAcceptor>,
    turns: Arc<Semaphore>,
}

impl Greeter {
    pub fn new(tls: Option<TlsAcceptor>) -> Self {
        Self { tls, turns: Arc::new(Semaphore::new(HANDSHAKES_PER_TURN)) }
    }

    /// For another port, whose handshakes take turns with these.
    pub fn with(&self, tls: Option<TlsAcceptor>) -> Self {
        Self { tls, turns: self.turns.clone() }
    }

    pub async fn serve<F: Future<Output = ()> + Send + 'static>(
        self,
        mut door: Door,
        protocol: impl Fn(Stream, Arc<Visit>) -> F + Send + Sync + 'static,
    ) {
        let shared = Arc::new((self, protocol));
        loop {
            let Some((tcp, visit)) = unless_it_panics("door", door.next()).await else { continue };
            let (shared, visit) = (shared.clone(), Arc::new(visit));
            // What a silent connection costs is the size of this future, so all else is boxed.
            tokio::spawn(async move {
                let (greeter, protocol) = &*shared;
                let greeting = Box::pin(greeter.greet(Wire { tcp, visit: visit.clone() }));
                if let Some(Some(stream)) = visit.seat.unless_lost(greeting).await {
                    Box::pin(protocol(stream, visit)).await;
                }
            });
        }
    }

    async fn greet(&self, wire: Wire) -> Option<Stream> {
        let (deadline, mut first) = (Instant::now() + HANDSHAKE_WITHIN, [0]);
        let Ok(Ok(1)) = timeout_at(deadline, wire.tcp.peek(&mut first)).await else { return None };
        let Some(tls) = self.tls.as_ref().filter(|_| first == [TLS_HANDSHAKE_RECORD]) else {
            return Some(Stream::Plain(wire));
        };
        // Waiting for a turn is not the client's doing.
        let left = deadline.saturating_duration_since(Instant::now());
        self.take_turn().await;
        let stream = timeout(left, Box::pin(tls.accept(wire))).await.ok()?.ok()?;
        Some(Stream::Tls(Box::new(stream)))
    }

    /// The door paces connections as they open, but they may all speak at once later, and each
    /// costs a signature. A task that yields goes on only after everything else that is ready.
    async fn take_turn(&self) {
        let _turn = self.turns.acquire().await;
        tokio::task::yield_now().await;
    }
}
