//! One socket, which any task may write to and one task reads.
//!
//! A write goes straight to the kernel from whichever task has the bytes, so a message to 5,000
//! viewers wakes none of their tasks. An idle link holds no buffer.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::{Buf, Bytes};
use parking_lot::Mutex;
use rustls::ServerConnection;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{Closed, Offer, Socket};
use crate::pages::Pages;

/// Replies and notices that may wait for a client who does not read. Room events never wait here,
/// beyond the rest of one write: they stay in the room's ring.
const BACKLOG_BYTES: usize = 2 * 1024 * 1024;
const READ_BYTES: usize = 16 * 1024;
/// How long a closing link waits for the client to read its last words.
const LINGER: Duration = Duration::from_secs(10);
/// A client that has vanished, or has taken nothing for this long, is dropped by the kernel.
const SILENCE: Duration = Duration::from_secs(90);

pub(crate) struct Tcp {
    tcp: TcpStream,
    pub from: IpAddr,
    state: Mutex<State>,
}

struct State {
    tls: Option<Box<ServerConnection>>,
    backlog: VecDeque<Bytes>,
    backlog_bytes: usize,
    closing: bool,
    reader: Option<Waker>,
}

impl Tcp {
    /// Also returns what has been read already.
    pub fn new(Socket { tcp, mut tls, mut unread, from, .. }: Socket) -> (Self, Vec<u8>) {
        // These only tune the socket, and fail only if it is already dead.
        _ = tune(SockRef::from(&tcp));
        if let Some(tls) = &mut tls {
            tls.set_buffer_limit(None);
            _ = tls.reader().read_to_end(&mut unread);
        }
        let state =
            State { tls, backlog: VecDeque::new(), backlog_bytes: 0, closing: false, reader: None };
        (Self { tcp, from, state: Mutex::new(state) }, unread)
    }

    /// Sends now or queues. A client that lets the queue overflow is dropped.
    pub fn send(&self, bytes: &Bytes) {
        let mut state = self.state.lock();
        if state.backlog_bytes > BACKLOG_BYTES {
            state.fail();
        } else if !state.closing {
            self.write(&mut state, bytes);
        }
    }

    /// Sends only if nothing is waiting, and if `wanted` still holds once no other task can write.
    /// `pages` hold the same bytes.
    pub fn offer(
        &self,
        bytes: &Bytes,
        pages: Option<&Pages>,
        wanted: impl FnOnce() -> bool,
    ) -> Offer {
        let mut state = self.state.lock();
        if state.closing || !wanted() {
            Offer::Closed
        } else if !state.backlog.is_empty() {
            Offer::Busy
        } else {
            // Whatever the pages did not send, for whatever reason, goes the ordinary way.
            match pages.filter(|_| state.tls.is_none()).map(|pages| pages.try_send(&self.tcp)) {
                Some(Ok(sent)) if sent == bytes.len() => {}
                Some(Ok(sent)) => self.write(&mut state, &bytes.slice(sent..)),
                _ => self.write(&mut state, bytes),
            }
            Offer::Taken
        }
    }

    /// Sends `farewell` after what is waiting, and nothing after it.
    pub fn close(&self, farewell: &Bytes) {
        let mut state = self.state.lock();
        if !state.closing {
            self.write(&mut state, farewell);
            state.closing = true;
            state.wake_reader();
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.state.lock().backlog.is_empty()
    }

    pub fn is_closing(&self) -> bool {
        self.state.lock().closing
    }

    /// Appends what arrives next to `into`, and meanwhile sends what is waiting.
    pub fn poll_read(&self, cx: &mut Context, into: &mut Vec<u8>) -> Poll<Result<(), Closed>> {
        _ = self.poll_open(cx)?;
        loop {
            ready!(self.tcp.poll_read_ready(cx)).map_err(|_| Closed)?;
            let before = into.len();
            self.read_now(into).map_err(|_| Closed)?;
            if into.len() > before {
                return Poll::Ready(Ok(()));
            }
        }
    }

    /// Waits until nothing is waiting to be sent. Only the reading task may call it.
    pub async fn drained(&self) -> Result<(), Closed> {
        poll_fn(|cx| self.poll_open(cx)).await
    }

    /// Sends the last bytes and waits for the client to hang up. Closing with unread input would
    /// reset the connection, and the client would lose the reason.
    pub async fn finish(&self) {
        let farewell = async {
            {
                let mut state = self.state.lock();
                state.closing = true;
                if let Some(tls) = &mut state.tls {
                    tls.send_close_notify();
                    self.write(&mut state, &Bytes::new());
                }
            }
            poll_fn(|cx| self.poll_backlog(&mut self.state.lock(), cx)).await;
            SockRef::from(&self.tcp).shutdown(std::net::Shutdown::Write)?;
            loop {
                poll_fn(|cx| self.tcp.poll_read_ready(cx)).await?;
                self.read_raw(|_| Ok(()))?;
            }
        };
        let _: Result<io::Result<()>, _> = timeout(LINGER, farewell).await;
    }

    fn write(&self, state: &mut State, plain: &Bytes) {
        let sealed;
        let bytes = match &mut state.tls {
            None => plain,
            Some(tls) => {
                let Ok(records) = seal(tls, plain) else { return state.fail() };
                sealed = records;
                &sealed
            }
        };
        let mut written = 0;
        if state.backlog.is_empty() && !bytes.is_empty() {
            match self.tcp.try_write(bytes) {
                Ok(count) => written = count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => return state.fail(),
            }
        }
        if written < bytes.len() {
            state.backlog_bytes += bytes.len() - written;
            state.backlog.push_back(bytes.slice(written..));
            state.wake_reader();
        }
    }

    /// Ready when the backlog is empty, and an error once the link is closing.
    fn poll_open(&self, cx: &mut Context) -> Poll<Result<(), Closed>> {
        let mut state = self.state.lock();
        let drained = self.poll_backlog(&mut state, cx);
        if state.closing {
            return Poll::Ready(Err(Closed));
        }
        if !state.reader.as_ref().is_some_and(|reader| reader.will_wake(cx.waker())) {
            state.reader = Some(cx.waker().clone());
        }
        drained.map(Ok)
    }

    fn poll_backlog(&self, state: &mut State, cx: &mut Context) -> Poll<()> {
        while let Some(next) = state.backlog.front_mut() {
            match ready!(self.tcp.poll_write_ready(cx)).and_then(|()| self.tcp.try_write(next)) {
                Ok(count) => {
                    next.advance(count);
                    state.backlog_bytes -= count;
                    state.backlog.pop_front_if(|bytes| bytes.is_empty());
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => state.fail(),
            }
        }
        state.backlog.shrink_to_fit();
        Poll::Ready(())
    }

    fn read_now(&self, into: &mut Vec<u8>) -> io::Result<()> {
        self.read_raw(|mut bytes| {
            let mut state = self.state.lock();
            let Some(tls) = &mut state.tls else { return into.write_all(bytes) };
            while !bytes.is_empty() && tls.read_tls(&mut bytes)? > 0 {
                tls.process_new_packets().map_err(io::Error::other)?;
                // It ends in WouldBlock while the connection is open.
                _ = tls.reader().read_to_end(into);
            }
            if tls.wants_write() {
                self.write(&mut state, &Bytes::new());
            }
            Ok(())
        })
    }

    /// Reads once, if there is anything. The end of the stream is an error.
    fn read_raw(&self, take: impl FnOnce(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let mut buffer = [0; READ_BYTES];
        let mut count = 0;
        let read = self.tcp.try_io(Interest::READABLE, || {
            count = (&*SockRef::from(&self.tcp)).read(&mut buffer)?;
            match count {
                0 => Err(ErrorKind::UnexpectedEof.into()),
                READ_BYTES => Ok(()),
                // A short read emptied the socket. Saying so saves the read that would find out.
                _ => Err(ErrorKind::WouldBlock.into()),
            }
        });
        match read {
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => take(&buffer[..count]),
        }
    }
}

impl State {
    fn fail(&mut self) {
        self.closing = true;
        self.backlog.clear();
        self.backlog_bytes = 0;
        self.wake_reader();
    }

    fn wake_reader(&mut self) {
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }
}

fn seal(tls: &mut ServerConnection, plain: &[u8]) -> io::Result<Bytes> {
    tls.writer().write_all(plain)?;
    let mut records = Vec::with_capacity(plain.len() + plain.len() / 512 + 64);
    while tls.wants_write() {
        tls.write_tls(&mut records)?;
    }
    Ok(records.into())
}

fn tune(socket: SockRef) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(SILENCE))?;
    #[cfg(target_os = "linux")]
    {
        socket.set_tcp_user_timeout(Some(SILENCE))?;
        // Otherwise the kernel holds up to 4 MiB for each viewer who has stopped reading.
        socket.set_tcp_notsent_lowat(256 * 1024)?;
    }
    Ok(())
}
