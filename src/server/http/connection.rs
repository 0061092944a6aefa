//! Closing connections that go nowhere, or that make actix buffer more than there is room for.
//!
//! actix times only a connection's first request head and its idle spells. A later head sent a
//! byte at a time, or a reply that is never read, would hold a connection for ever.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep};

use super::request_head::Heads;
use super::sending::SLICE_BYTES;
use crate::server::limits::Held;

/// Longer than the longest long poll.
const STALL_LIMIT: Duration = Duration::from_secs(75);
/// What a connection may buffer without taking room: a request's head, or a slice of a reply with what precedes it.
const FREE_BYTES: usize = 2 * SLICE_BYTES;
/// actix stops reading at this.
const MOST_READ_AHEAD: usize = 128 << 10;

/// A socket that fails when nothing could be sent for too long after the last reply or the start of a request.
pub struct Connection<S> {
    stream: S,
    progressed_at: Instant,
    awaits_request: bool,
    alarm: Pin<Box<Sleep>>,
    heads: Heads,
    /// Since the last write.
    bytes_read: usize,
    /// Its part of the memory for buffers. actix's buffers do not shrink, so neither does this.
    room: Held,
    /// Its place among all the connections.
    _place: Held,
}

impl<S> Connection<S> {
    pub fn new(stream: S, place: Held, room: Held) -> Self {
        Self {
            stream,
            progressed_at: Instant::now(),
            awaits_request: true,
            alarm: Box::pin(tokio::time::sleep(STALL_LIMIT)),
            heads: Heads::new(),
            bytes_read: 0,
            room,
            _place: place,
        }
    }

    fn take_room(&mut self, buffered: usize) -> io::Result<()> {
        // Twice, since a buffer that grows doubles.
        let has_room = buffered <= FREE_BYTES || self.room.grow_to(2 * buffered);
        if has_room { Ok(()) } else { Err(io::ErrorKind::OutOfMemory.into()) }
    }

    /// The alarm is set again only when it rings, which keeps timers off the busy path.
    fn poll_stall<T>(&mut self, context: &mut Context<'_>) -> Poll<io::Result<T>> {
        while self.alarm.as_mut().poll(context).is_ready() {
            let limit = self.progressed_at + STALL_LIMIT;
            if limit <= Instant::now() {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            self.alarm.as_mut().reset(limit);
        }
        Poll::Pending
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Connection<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        let Poll::Ready(read) = Pin::new(&mut self.stream).poll_read(context, buffer) else {
            return self.poll_stall(context);
        };
        if std::mem::take(&mut self.awaits_request) {
            self.progressed_at = Instant::now();
        }
        self.bytes_read = MOST_READ_AHEAD.min(self.bytes_read + buffer.filled().len() - start);
        let buffered = self.bytes_read;
        self.take_room(buffered)?;
        self.heads.mend(buffer, start);
        Poll::Ready(read)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Connection<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.take_room(bytes.len())?;
        let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write(context, bytes) else {
            return self.poll_stall(context);
        };
        (self.progressed_at, self.awaits_request, self.bytes_read) = (Instant::now(), true, 0);
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::sleep;

    use super::*;
    use crate::server::limits::Quota;

    fn connection<S>(stream: S) -> Connection<S> {
        let buffers = Quota::new(4 * FREE_BYTES, 0);
        Connection::new(stream, buffers.take_nothing(None), buffers.take_nothing(None))
    }

    #[tokio::test(start_paused = true)]
    async fn a_request_that_trickles_in_is_cut_off() {
        let (mut client, server) = duplex(64);
        tokio::spawn(async move {
            while client.write_all(b"x").await.is_ok() {
                sleep(Duration::from_secs(10)).await;
            }
        });
        let mut received = Vec::new();
        let error = connection(server).read_to_end(&mut received).await.unwrap_err();
        assert_eq!((error.kind(), received.len()), (io::ErrorKind::TimedOut, 8));
    }

    #[tokio::test]
    async fn a_connection_that_buffers_more_than_there_is_room_for_is_cut_off() {
        let mut server = connection(tokio::io::sink());
        server.write_all(&[0; 2 * FREE_BYTES]).await.unwrap();
        assert_eq!(server.write_all(&[0; 4 * FREE_BYTES]).await.unwrap_err().kind(), io::ErrorKind::OutOfMemory);
    }

    #[tokio::test(start_paused = true)]
    async fn a_reader_that_keeps_up_stays_and_one_that_stops_is_cut_off() {
        let (mut client, server) = duplex(4);
        let mut server = connection(server);
        for _ in 0..10 {
            sleep(Duration::from_secs(60)).await;
            let (written, read) = tokio::join!(server.write_all(b"12345678"), client.read_u64());
            assert!(written.is_ok() && read.is_ok());
        }
        assert_eq!(server.write_all(b"12345678").await.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
