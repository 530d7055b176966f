//! One request's share of the workers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tracing::Span;

/// A request is long once it has had this much time. The slowest classic hints take less.
pub(super) const SHORT_NANOS: u64 = 25_000_000;

/// A large request starts as if it had had this much time for each byte, up to about a slice.
const NANOS_PER_BYTE: u64 = 16;
const MOST_BYTES_COUNTED: usize = 64 << 10;

/// The account that all of one request's jobs are charged to.
pub struct Flow {
    /// How long its jobs have waited for workers, and run on them.
    pub waited: Stopwatch,
    pub worked: Stopwatch,
    /// The request's span, which follows its jobs onto the workers.
    pub span: Span,
    /// Nanoseconds of worker time used, on the queue's clock.
    used: AtomicU64,
}

/// A sum of times, to which any thread may add.
#[derive(Default)]
pub struct Stopwatch(AtomicU64);

impl Stopwatch {
    pub fn add(&self, time: Duration) {
        self.0.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    pub fn get(&self) -> Duration {
        Duration::from_nanos(self.0.load(Relaxed))
    }
}

impl Flow {
    pub fn new(span: Span) -> Self {
        Self {
            waited: Stopwatch::default(),
            worked: Stopwatch::default(),
            span,
            used: AtomicU64::new(0),
        }
    }

    /// Nobody knows yet which of a burst of requests are long, but the large ones are likelier to be.
    pub fn start_behind_smaller(&self, bytes: usize) {
        self.used.fetch_add(bytes.min(MOST_BYTES_COUNTED) as u64 * NANOS_PER_BYTE, Relaxed);
    }

    /// Whether it is a small request that has had no time yet.
    pub(super) fn is_new(&self) -> bool {
        self.used.load(Relaxed) == 0
    }

    pub(super) fn charge(&self, time: Duration) {
        self.used.fetch_add(time.as_nanos() as u64, Relaxed);
        self.worked.add(time);
    }

    pub(super) fn is_long(&self) -> bool {
        self.used.load(Relaxed) >= SHORT_NANOS
    }

    /// The flow's place in the queue. A short flow's is its time used, so it goes before every long
    /// one. A long flow's is no less than `clock`: beside a batch that has had a minute it counts as
    /// having had a minute too, and so does not keep the batch out for a minute.
    pub(super) fn place(&self, clock: u64) -> u64 {
        let floor = if self.is_long() { clock } else { 0 };
        self.used.fetch_max(floor, Relaxed).max(floor)
    }
}
