//! A TCP stream that reports its traffic to an [`Activity`], and sees when its client has left.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::http::Version;
use ninefold_files::memory::{Budget, Need};
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::Activity;

/// Every HTTP/1 reply starts with this, whatever it will say.
const FIRST_BYTE: &[u8] = b"H";
/// Up to this size, joining a reply's two parts for `send` is cheaper than `writev`, by 5% of
/// the server's time for `/solve`.
const SMALL_REPLY: usize = 1 << 10;
/// The most that one read takes while memory is short.
const SMALL_READ: usize = 4 << 10;
/// While memory is short, longer headers close their connection: no reply can refuse part of them.
const LONG_HEADERS: usize = 16 << 10;
const CONTINUE: &[u8] = b"HTTP/1.1 100 Continue\r\n\r\n";

type Polled<T> = Poll<io::Result<T>>;

pub struct Socket {
    stream: TcpStream,
    activity: Arc<Activity>,
    budget: Budget,
    has_written: bool,
    /// [`FIRST_BYTE`] has been sent before hyper asked for it.
    is_ahead: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, activity: Arc<Activity>, budget: Budget) -> Self {
        // Nagle's algorithm would hold the end of a streamed answer back for 40 ms.
        drop(stream.set_nodelay(true));
        Self { stream, activity, budget, has_written: false, is_ahead: false }
    }

    /// In HTTP/1.0, which a default nginx speaks to us, closing is how an answer ends. There any
    /// close but a deliberate one, even by a kill, must be a reset, or a short answer looks whole.
    fn reset_on_close(&self, reset: bool) {
        if self.activity.version() == Some(Version::HTTP_10) {
            drop(SockRef::from(&self.stream).set_linger(reset.then_some(Duration::ZERO)));
        }
    }

    /// Fails once the client of an HTTP/1 request has left, so that its work stops.
    ///
    /// A client that has left looks just like one that closed its sending half and is waiting, as
    /// `nc -N` does. Only sending tells them apart, since the first answers with a reset. So the
    /// reply's first byte goes early; a batch whose answer has begun sends a heartbeat instead.
    fn check_client(&mut self, context: &mut Context) -> io::Result<()> {
        let Some(reply_begun) = self.activity.http1_reply_begun() else { return Ok(()) };
        match self.stream.poll_peek(context, &mut ReadBuf::new(&mut [0]))? {
            Poll::Ready(0) => self.activity.half_closed.cancel(),
            _ => return Ok(()),
        }
        if !reply_begun && !self.is_ahead {
            self.is_ahead = self.stream.try_write(FIRST_BYTE).is_ok();
        }
        self.stream.take_error()?.map_or(Ok(()), Err)
    }

    /// hyper grows a connection's buffer whenever a read fills it, and keeps it.
    #[cold]
    fn read_a_little(&mut self, context: &mut Context, buffer: &mut ReadBuf) -> Polled<()> {
        let mut room = [0; SMALL_READ];
        let mut little = ReadBuf::new(&mut room[..buffer.remaining().min(SMALL_READ)]);
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut little))?;
        buffer.put_slice(little.filled());
        Poll::Ready(Ok(()))
    }

    fn write(&mut self, context: &mut Context, slices: &[IoSlice]) -> Polled<usize> {
        if std::mem::take(&mut self.is_ahead) {
            return Poll::Ready(Ok(FIRST_BYTE.len()));
        }
        let stream = Pin::new(&mut self.stream);
        let written = match slices {
            [head, body] if head.len() + body.len() <= SMALL_REPLY => {
                let mut reply = [0; SMALL_REPLY];
                reply[..head.len()].copy_from_slice(head);
                reply[head.len()..][..body.len()].copy_from_slice(body);
                stream.poll_write(context, &reply[..head.len() + body.len()])
            }
            _ => stream.poll_write_vectored(context, slices),
        };
        if written.is_ready() || !self.activity.write_blocked() {
            return written;
        }
        // The kernel wakes us when a third of its buffer is free: a minute's reading at 20 KB/s.
        // It takes bytes much sooner, and that is how a slow reader is told from a stalled one.
        match SockRef::from(&self.stream).send_vectored(slices) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Poll::Pending,
            written => Poll::Ready(written),
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Polled<()> {
        let before = buffer.filled().len();
        let has_room = self.budget.has_room(0, Need::Start);
        if has_room {
            ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        } else {
            ready!(self.read_a_little(context, buffer))?;
        }
        let length = buffer.filled().len() - before;
        if length > 0 && self.activity.bytes_read(length) > LONG_HEADERS && !has_room {
            return Poll::Ready(Err(io::ErrorKind::OutOfMemory.into()));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Polled<usize> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Polled<usize> {
        if !std::mem::replace(&mut self.has_written, true) {
            self.reset_on_close(true);
        }
        let length = ready!(self.write(context, slices))?;
        let is_interim = length == CONTINUE.len() && slices[0].starts_with(CONTINUE);
        self.activity.wrote(length, is_interim);
        Poll::Ready(Ok(length))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// TCP has nothing to flush. hyper calls this whenever it is polled with nothing to write.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Polled<()> {
        Poll::Ready(self.check_client(context))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Polled<()> {
        self.reset_on_close(false);
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
