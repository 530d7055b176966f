//! What a connection has been doing, and whether it has passed a time limit.
//!
//! hyper's own header timeout also runs while a connection is idle, and we need the one short
//! and the other long. So the socket and the requests note their progress here, without reading a
//! clock, and a slow timer checks it.

use std::sync::Arc;
use std::time::Duration;

use axum::http::Version;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::config::Settings;
use crate::http::Connection;

/// When connections or memory run short, an idle connection gives way after this long.
const CROWDED_IDLE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Activity {
    state: Mutex<State>,
    pub half_closed: CancellationToken,
}

#[derive(Default)]
struct State {
    /// `None` until the first request.
    version: Option<Version>,
    requests: usize,
    /// What has come of a request's headers, while they are not yet whole.
    header_bytes: usize,
    reply_begun: bool,
    bytes_written: u64,
    write_blocked: bool,
    /// Whether a check has found the write blocked since it was last tried in earnest.
    write_overdue: bool,
    /// Whether the present state has neither begun nor made progress since the last check.
    stale: bool,
    unchanged_for: Duration,
}

/// Counts a request as in flight until it is dropped.
pub struct InFlight(Arc<Activity>);

#[derive(Debug, PartialEq, Eq)]
pub enum Timeout {
    /// It was opened, and nothing was ever sent.
    Unused,
    Idle,
    Headers,
    Reader,
}

impl Activity {
    pub fn version(&self) -> Option<Version> {
        self.state.lock().version
    }

    pub fn begin_request(self: &Arc<Self>, version: Version) -> InFlight {
        let mut state = self.state.lock();
        state.version = Some(version);
        state.requests += 1;
        (state.header_bytes, state.reply_begun, state.stale) = (0, false, false);
        InFlight(Arc::clone(self))
    }

    /// If an HTTP/1 request is in flight, whether any of its reply has been written.
    pub fn http1_reply_begun(&self) -> Option<bool> {
        let state = self.state.lock();
        (state.requests > 0 && state.is_http1()).then_some(state.reply_begun)
    }

    /// Returns how many bytes of unfinished headers there are.
    pub fn bytes_read(&self, bytes: usize) -> usize {
        let mut state = self.state.lock();
        if state.requests > 0 {
            state.stale = false;
        } else if state.is_http1() {
            // HTTP/2 also reads pings and settings between requests.
            state.stale &= state.header_bytes > 0;
            state.header_bytes += bytes;
        }
        state.header_bytes
    }

    /// `is_interim` is for `100 Continue`, after which the reply is still to begin.
    pub fn wrote(&self, bytes: usize, is_interim: bool) {
        let mut state = self.state.lock();
        state.bytes_written += bytes as u64;
        state.reply_begun |= !is_interim;
        state.stale &= !std::mem::take(&mut state.write_blocked);
    }

    /// Notes that a write has to wait, and says whether it has since the last check.
    pub fn write_blocked(&self) -> bool {
        let mut state = self.state.lock();
        state.stale &= std::mem::replace(&mut state.write_blocked, true);
        std::mem::take(&mut state.write_overdue)
    }

    /// `elapsed` is the time since the last check.
    pub fn check(&self, elapsed: Duration, settings: &Settings, crowded: bool) -> Option<Timeout> {
        let mut state = self.state.lock();
        let stale = std::mem::replace(&mut state.stale, true);
        state.unchanged_for = if stale { state.unchanged_for + elapsed } else { Duration::ZERO };
        state.write_overdue = state.write_blocked;
        let (limit, timeout) = match *state {
            State { write_blocked: true, .. } => (settings.stall_timeout, Timeout::Reader),
            State { header_bytes: 1.., .. } => (settings.header_timeout, Timeout::Headers),
            State { version: None, .. } => (settings.header_timeout, Timeout::Unused),
            State { requests: 0, .. } if crowded => (CROWDED_IDLE_TIME, Timeout::Idle),
            State { requests: 0, .. } => (settings.idle_timeout, Timeout::Idle),
            _ => return None,
        };
        (state.unchanged_for >= limit).then_some(timeout)
    }
}

impl State {
    fn is_http1(&self) -> bool {
        self.version < Some(Version::HTTP_2)
    }
}

impl Connection for InFlight {
    fn bytes_written(&self) -> Option<u64> {
        let state = self.0.state.lock();
        state.is_http1().then_some(state.bytes_written)
    }

    fn half_closed(&self) -> &CancellationToken {
        &self.0.half_closed
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        state.requests -= 1;
        state.stale = false;
    }
}
