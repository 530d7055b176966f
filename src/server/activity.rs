//! What a connection has been doing, and whether it has outstayed a time limit.
//!
//! hyper's own header timeout also runs while a connection is idle, and we need the one short
//! and the other long. So the socket and the requests leave marks here, without reading a clock,
//! and a slow timer looks at them.

use std::sync::Arc;
use std::time::Duration;

use axum::http::Version;
use parking_lot::Mutex;

use crate::config::Settings;

/// At the connection limit, an idle connection gives way after this long.
const CROWDED_IDLE_TIME: Duration = Duration::from_secs(1);

pub struct Activity(Mutex<State>);

struct State {
    version: Option<Version>,
    requests: usize,
    /// A request's headers have begun, or the connection is new, and they are not yet whole.
    awaiting_headers: bool,
    write_blocked: bool,
    /// Whether the present state began or made progress since the last look.
    fresh: bool,
    unchanged_for: Duration,
}

/// Counts a request as in flight until it is dropped.
pub struct InFlight(Arc<Activity>);

#[derive(Debug, PartialEq, Eq)]
pub enum Timeout {
    Idle,
    Headers,
    Reader,
}

impl Activity {
    pub fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::new(State {
            version: None,
            requests: 0,
            awaiting_headers: true,
            write_blocked: false,
            fresh: true,
            unchanged_for: Duration::ZERO,
        })))
    }

    pub fn version(&self) -> Option<Version> {
        self.0.lock().version
    }

    pub fn begin_request(self: &Arc<Self>, version: Version) -> InFlight {
        let mut state = self.0.lock();
        state.version = Some(version);
        state.requests += 1;
        state.awaiting_headers = false;
        state.fresh = true;
        InFlight(Arc::clone(self))
    }

    pub fn bytes_read(&self) {
        let mut state = self.0.lock();
        if state.requests > 0 {
            state.fresh = true;
        } else if !state.awaiting_headers && state.version < Some(Version::HTTP_2) {
            // HTTP/2 also reads pings and settings between requests.
            state.awaiting_headers = true;
            state.fresh = true;
        }
    }

    pub fn tried_to_write(&self, blocked: bool) {
        let mut state = self.0.lock();
        state.fresh |= state.write_blocked != blocked;
        state.write_blocked = blocked;
    }

    /// `elapsed` is the time since the last look.
    pub fn check(&self, elapsed: Duration, settings: &Settings, crowded: bool) -> Option<Timeout> {
        let mut state = self.0.lock();
        let fresh = std::mem::take(&mut state.fresh);
        state.unchanged_for = if fresh { Duration::ZERO } else { state.unchanged_for + elapsed };
        let (limit, timeout) = match *state {
            State { write_blocked: true, .. } => (settings.stall_timeout, Timeout::Reader),
            State { awaiting_headers: true, .. } => (settings.header_timeout, Timeout::Headers),
            State { requests: 0, .. } if crowded => (CROWDED_IDLE_TIME, Timeout::Idle),
            State { requests: 0, .. } => (settings.idle_timeout, Timeout::Idle),
            _ => return None,
        };
        (state.unchanged_for >= limit).then_some(timeout)
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        state.requests -= 1;
        state.fresh = true;
    }
}
