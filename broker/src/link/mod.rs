//! The way to one client.

mod tcp;

use std::net::IpAddr;
use std::sync::Arc;

use bytes::Bytes;
use rustls::ServerConnection;
use tokio::net::TcpStream;

use crate::cluster::{Far, Word};
use crate::lobby::Seat;
use crate::pages::Pages;

/// An accepted connection, after any TLS and HTTP handshake.
pub struct Socket {
    pub tcp: TcpStream,
    pub tls: Option<Box<ServerConnection>>,
    /// What was read past the end of the handshake.
    pub unread: Vec<u8>,
    /// The client, who behind a proxy is not the socket's peer.
    pub from: IpAddr,
    pub seat: Arc<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Offer {
    Taken,
    /// Earlier bytes are still waiting.
    Busy,
    Closed,
}

/// The client hung up, the socket failed, or somebody called [`Link::close`].
#[derive(Debug)]
pub(crate) struct Closed;

/// [`tcp::Tcp`] says what the methods do.
pub(crate) enum Link {
    Near(tcp::Tcp),
    /// A relay has the socket, and does all the reading, fanning out and closing.
    Far(Far),
}

impl Link {
    pub fn new(socket: Socket) -> (Self, Vec<u8>) {
        let (tcp, unread) = tcp::Tcp::new(socket);
        (Self::Near(tcp), unread)
    }

    pub fn far(&self) -> Option<&Far> {
        if let Self::Far(far) = self { Some(far) } else { None }
    }

    fn near(&self) -> Result<&tcp::Tcp, Closed> {
        if let Self::Near(tcp) = self { Ok(tcp) } else { Err(Closed) }
    }

    pub fn address(&self) -> IpAddr {
        match self {
            Self::Near(tcp) => tcp.from,
            Self::Far(far) => far.from,
        }
    }

    pub fn send(&self, bytes: &Bytes) {
        match self {
            Self::Near(tcp) => tcp.send(bytes),
            Self::Far(far) => far.tell(Word::Bytes(bytes.to_vec())),
        }
    }

    pub fn offer(
        &self,
        bytes: &Bytes,
        pages: Option<&Pages>,
        wanted: impl FnOnce() -> bool,
    ) -> Offer {
        self.near().map_or(Offer::Closed, |tcp| tcp.offer(bytes, pages, wanted))
    }

    pub fn close(&self, farewell: &Bytes) {
        _ = self.near().map(|tcp| tcp.close(farewell));
    }

    pub fn is_busy(&self) -> bool {
        self.near().is_ok_and(tcp::Tcp::is_busy)
    }

    pub fn is_closing(&self) -> bool {
        match self {
            Self::Near(tcp) => tcp.is_closing(),
            Self::Far(far) => far.is_closing(),
        }
    }

    pub fn read(&self, into: &mut Vec<u8>) -> impl Future<Output = Result<(), Closed>> {
        std::future::poll_fn(move |cx| self.near()?.poll_read(cx, into))
    }

    pub async fn drained(&self) -> Result<(), Closed> {
        self.near()?.drained().await
    }

    pub async fn finish(&self) {
        if let Self::Near(tcp) = self {
            tcp.finish().await;
        }
    }
}
