use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A stream that keeps the first bytes that are read from it, and counts those written.
pub struct Overheard<S> {
    stream: S,
    /// `None` once there are too many.
    read: Option<Vec<u8>>,
    most: usize,
    written: usize,
}

impl<S> Overheard<S> {
    pub fn new(stream: S, most: usize) -> Self {
        Self { stream, read: Some(Vec::new()), most, written: 0 }
    }

    pub fn finish(self) -> Option<(S, Vec<u8>, usize)> {
        Some((self.stream, self.read?, self.written))
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Overheard<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let (Self { stream, read, most, .. }, before) = (self.get_mut(), buffer.filled().len());
        ready!(Pin::new(stream).poll_read(cx, buffer))?;
        let new = &buffer.filled()[before..];
        read.take_if(|read| read.len() + new.len() > *most);
        read.iter_mut().for_each(|read| read.extend_from_slice(new));
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Overheard<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let count = ready!(Pin::new(&mut self.stream).poll_write(cx, bytes))?;
        self.written = self.written.saturating_add(count);
        Poll::Ready(Ok(count))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
