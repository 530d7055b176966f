//! Hands an answer's pieces to its connection, and sees whether the client is still reading.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use futures_util::stream;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use crate::http::middleware::exchange::Exchange;

/// How long a proxy gets to pass the `aborted` line on, before the connection breaks under it.
const LAST_LINE_TIME: Duration = Duration::from_millis(250);
/// HTTP/2's own frame size. Its streams share the socket, so one stream's progress shows only in
/// the frames that it takes.
const HTTP2_FRAME_BYTES: usize = 16 << 10;
/// A stall is noticed within this fraction of `stall_timeout` after it has passed.
const CHECKS_IN_A_STALL: u32 = 4;

/// The next bytes of an answer, or `None` at its end. A channel that closes before that breaks
/// the connection, so that a short answer never looks whole.
pub type NextBytes = Option<Bytes>;

pub struct Outlet {
    pub pieces: mpsc::Sender<NextBytes>,
    exchange: Arc<Exchange>,
    frames_taken: Arc<AtomicU64>,
    stall_timeout: Duration,
}

impl Outlet {
    pub fn open(exchange: Arc<Exchange>, stall_timeout: Duration) -> (Self, Body) {
        let (pieces, receiver) = mpsc::channel::<NextBytes>(1);
        let outlet = Self { pieces, exchange, frames_taken: Arc::default(), stall_timeout };
        let frame_bytes = if outlet.shares_socket() { HTTP2_FRAME_BYTES } else { usize::MAX };
        let start = (receiver, Bytes::new(), Arc::clone(&outlet.frames_taken));
        let frames = stream::try_unfold(start, move |(mut receiver, mut rest, taken)| async move {
            if rest.is_empty() {
                match receiver.recv().await.ok_or(io::ErrorKind::ConnectionAborted)? {
                    Some(piece) => rest = piece,
                    None => return io::Result::Ok(None),
                }
            }
            taken.fetch_add(1, Relaxed);
            let frame = rest.split_to(rest.len().min(frame_bytes));
            Ok(Some((frame, (receiver, rest, taken))))
        });
        (outlet, Body::from_stream(frames))
    }

    pub fn shares_socket(&self) -> bool {
        self.exchange.connection.bytes_written().is_none()
    }

    /// Returns once the client has taken nothing for `stall_timeout`.
    pub async fn stalled(&self) -> Fault {
        let progress =
            || (self.frames_taken.load(Relaxed), self.exchange.connection.bytes_written());
        let (mut seen, mut quiet_checks) = (progress(), 0);
        while quiet_checks < CHECKS_IN_A_STALL {
            sleep(self.stall_timeout / CHECKS_IN_A_STALL).await;
            let before = std::mem::replace(&mut seen, progress());
            quiet_checks = if seen == before { quiet_checks + 1 } else { 0 };
        }
        let waited = humantime::format_duration(self.stall_timeout);
        let detail = format!("the client read nothing for {waited} (stall_timeout)");
        Fault::new(Code::ReaderStalled, detail)
    }

    /// Sends the `aborted` line, and breaks the connection once the line has left.
    pub async fn abort(self, unsent: NextBytes, line: Bytes) {
        let (alive, dropped) = oneshot::channel();
        let line = Bytes::from_owner(WatchedLine { line, _alive: alive });
        let send = async {
            for bytes in unsent.into_iter().chain([line]) {
                drop(self.pieces.send(Some(bytes)).await);
            }
            let _written = dropped.await;
            sleep(LAST_LINE_TIME).await;
        };
        tokio::select! {
            () = send => {}
            _ = self.stalled() => {}
        }
    }
}

/// Its sender is dropped when the connection has written the line.
struct WatchedLine {
    line: Bytes,
    _alive: oneshot::Sender<()>,
}

impl AsRef<[u8]> for WatchedLine {
    fn as_ref(&self) -> &[u8] {
        &self.line
    }
}
