//! Closing connections that go nowhere.
//!
//! actix times only a connection's first request head and its idle spells. A later head sent a
//! byte at a time, or a reply that is never read, would hold a connection for ever.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep};

use super::request_head;

/// Longer than the longest long poll.
const STALL_LIMIT: Duration = Duration::from_secs(75);

/// Fails when nothing could be sent for too long after the last reply or the start of a request.
pub struct Watched<S> {
    stream: S,
    progressed_at: Instant,
    awaits_request: bool,
    alarm: Pin<Box<Sleep>>,
}

impl<S> Watched<S> {
    pub fn new(stream: S) -> Self {
        Self {
            stream,
            progressed_at: Instant::now(),
            awaits_request: true,
            alarm: Box::pin(tokio::time::sleep(STALL_LIMIT)),
        }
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

impl<S: AsyncRead + Unpin> AsyncRead for Watched<S> {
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
            request_head::mend(buffer, start);
        }
        Poll::Ready(read)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Watched<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write(context, bytes) else {
            return self.poll_stall(context);
        };
        self.progressed_at = Instant::now();
        // What follows "100 Continue" is a body, whose length must not be changed by mending.
        self.awaits_request = !bytes.ends_with(b" 100 Continue\r\n\r\n");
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

    #[tokio::test(start_paused = true)]
    async fn a_request_that_trickles_in_is_cut_off() {
        let (mut client, server) = duplex(64);
        tokio::spawn(async move {
            while client.write_all(b"x").await.is_ok() {
                sleep(Duration::from_secs(10)).await;
            }
        });
        let mut received = Vec::new();
        let error = Watched::new(server).read_to_end(&mut received).await.unwrap_err();
        assert_eq!((error.kind(), received.len()), (io::ErrorKind::TimedOut, 8));
    }

    #[tokio::test]
    async fn a_body_that_looks_like_a_request_is_not_mended() {
        let (mut client, server) = duplex(64);
        let (mut server, body, mut read) = (Watched::new(server), b"POST / HTTP/1.0\r\n\r\n", [0; 64]);
        server.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").await.unwrap();
        client.write_all(body).await.unwrap();
        let length = server.read(&mut read).await.unwrap();
        assert_eq!(&read[..length], body);
    }

    #[tokio::test(start_paused = true)]
    async fn a_reader_that_keeps_up_stays_and_one_that_stops_is_cut_off() {
        let (mut client, server) = duplex(4);
        let mut server = Watched::new(server);
        for _ in 0..10 {
            sleep(Duration::from_secs(60)).await;
            let (written, read) = tokio::join!(server.write_all(b"12345678"), client.read_u64());
            assert!(written.is_ok() && read.is_ok());
        }
        assert_eq!(server.write_all(b"12345678").await.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
