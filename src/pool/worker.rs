//! One thread of the pool.

use std::cell::Cell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ninefold_core::internals::pace::{Cancelled, Pace};

use super::queue::{Job, Queue};
use super::{Flow, Turn};

/// How long a job runs before a pause may hand its worker on. A new request waits about this long
/// on a busy pool, and a change of threads costs about 1% of it.
const SLICE: Duration = Duration::from_millis(1);

/// What a job sees, for one turn, of the thread that runs it.
pub struct Worker {
    queue: Arc<Queue>,
    flow: Arc<Flow>,
    /// Up to when the flow has been charged.
    charged_at: Cell<Instant>,
    slice_began: Cell<Instant>,
    time_paused: Cell<Duration>,
}

impl Worker {
    /// Starts a thread, which waits in `first` for its first job.
    pub(super) fn spawn(
        queue: &Arc<Queue>,
        first: impl FnOnce(&Queue) -> Option<Job> + Send + 'static,
    ) -> io::Result<()> {
        let queue = Arc::clone(queue);
        let serve = move || {
            let mut next = first(&queue);
            while let Some(job) = next {
                next = queue.next(Self::take_turn(&queue, job));
            }
        };
        std::thread::Builder::new().name("worker".into()).spawn(serve).map(drop)
    }

    /// Returns the job if it wants another turn. A panic drops it, which fails its request alone.
    fn take_turn(queue: &Arc<Queue>, mut job: Job) -> Option<Job> {
        let started = Instant::now();
        job.flow.timing.add_queue(started - job.queued_at);
        let worker = Self {
            queue: Arc::clone(queue),
            flow: Arc::clone(&job.flow),
            charged_at: Cell::new(started),
            slice_began: Cell::new(started),
            time_paused: Cell::default(),
        };
        let steps = AssertUnwindSafe(|| (job.steps)(&worker));
        let turn = worker.flow.span.in_scope(|| catch_unwind(steps));
        job.queued_at = worker.charge_flow();
        matches!(turn, Ok(Turn::Again)).then_some(job)
    }

    /// Charges the flow for its time up to now, which it returns.
    pub fn charge_flow(&self) -> Instant {
        let now = Instant::now();
        self.flow.charge(now - self.charged_at.replace(now));
        now
    }

    /// Whether a job that can return [`Turn::Again`] should. That is cheaper than being paused,
    /// so it is asked for at half a slice.
    pub fn is_turn_over(&self) -> bool {
        !self.time_paused.get().is_zero() || self.slice_began.get().elapsed() >= SLICE / 2
    }

    /// A pace that shares this worker, and cancels once `is_unwanted` says so.
    pub fn pace_until(&self, is_unwanted: impl Fn() -> bool) -> impl Pace {
        WorkerPace { worker: self, is_unwanted }
    }

    fn end_slice(&self) {
        let paused_at = self.charge_flow();
        self.queue.give_way(&self.flow);
        let now = Instant::now();
        self.flow.timing.add_queue(now - paused_at);
        self.time_paused.update(|time| time + (now - paused_at));
        self.charged_at.set(now);
        self.slice_began.set(now);
    }
}

struct WorkerPace<'a, F> {
    worker: &'a Worker,
    is_unwanted: F,
}

impl<F: Fn() -> bool> Pace for WorkerPace<'_, F> {
    fn pause(&self) -> Result<(), Cancelled> {
        if self.worker.slice_began.get().elapsed() >= SLICE && !(self.is_unwanted)() {
            self.worker.end_slice();
        }
        if self.worker.queue.expects_quick_requests() {
            // With a worker on every core, the thread that reads the next request would
            // otherwise wait for the kernel to preempt one, some milliseconds later.
            std::thread::yield_now();
        }
        if (self.is_unwanted)() { Err(Cancelled) } else { Ok(()) }
    }

    fn now(&self) -> Instant {
        Instant::now() - self.worker.time_paused.get()
    }
}
