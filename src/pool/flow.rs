//! One request's share of the workers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tracing::Span;

use crate::telemetry::Timing;

/// The account that all of one request's jobs are charged to.
pub struct Flow {
    pub timing: Timing,
    /// The request's span, which follows its jobs onto the workers.
    pub span: Span,
    /// Nanoseconds of worker time used, on the queue's clock.
    used: AtomicU64,
}

impl Flow {
    pub fn new(span: Span) -> Self {
        Self { timing: Timing::default(), span, used: AtomicU64::new(0) }
    }

    pub(super) fn charge(&self, time: Duration) {
        self.used.fetch_add(time.as_nanos() as u64, Relaxed);
        self.timing.add_solve(time);
    }

    /// The flow's place in the queue: its time used, but no less than `clock`. Beside a batch that
    /// has had a minute, a new flow counts as having had a minute too, and so goes next without
    /// keeping the batch out for a minute.
    pub(super) fn place(&self, clock: u64) -> u64 {
        self.used.fetch_max(clock, Relaxed).max(clock)
    }
}
