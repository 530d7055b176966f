//! One worker thread.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use ninefold_core::internals::pace::{Cancelled, Pace};

use super::queue::{FlowJob, Job, Queue, UrgentJob};
use super::{Flow, Turn};

/// What a job sees of the thread that runs it.
pub struct Worker {
    queue: Arc<Queue>,
    flow: RefCell<Option<Arc<Flow>>>,
    /// Since when the running flow has not been charged.
    settled_at: Cell<Instant>,
}

impl Worker {
    pub(super) fn new(queue: Arc<Queue>) -> Self {
        Self { queue, flow: RefCell::new(None), settled_at: Cell::new(Instant::now()) }
    }

    pub(super) fn serve(&self) {
        let mut next = self.queue.first();
        while let Some(job) = next {
            let unfinished = match job {
                Job::Urgent(job) => {
                    run_urgent(job);
                    None
                }
                Job::Flow(job) => self.take_turn(job),
            };
            next = self.queue.next(unfinished);
        }
    }

    fn take_turn(&self, mut job: FlowJob) -> Option<FlowJob> {
        let started = Instant::now();
        job.flow.timing.add_queue(started - job.queued_at);
        self.settled_at.set(started);
        self.flow.replace(Some(Arc::clone(&job.flow)));
        let turn = job.flow.span.in_scope(|| catch_unwind(AssertUnwindSafe(|| (job.steps)(self))));
        self.settle();
        self.flow.take();
        job.queued_at = self.settled_at.get();
        matches!(turn, Ok(Turn::Again)).then_some(job)
    }

    /// Charges the running flow for its time so far.
    pub fn settle(&self) {
        let now = Instant::now();
        if let Some(flow) = &*self.flow.borrow() {
            flow.charge(now - self.settled_at.replace(now));
        }
    }

    /// A pace that runs urgent jobs at each pause, and cancels once `is_unwanted` says so.
    pub fn pace_until(&self, is_unwanted: impl Fn() -> bool) -> impl Pace {
        WorkerPace { worker: self, is_unwanted }
    }
}

struct WorkerPace<'a, F> {
    worker: &'a Worker,
    is_unwanted: F,
}

impl<F: Fn() -> bool> Pace for WorkerPace<'_, F> {
    fn pause(&self) -> Result<(), Cancelled> {
        // One job for each pause, so that a flood of urgent jobs can't starve the flows.
        if let Some(job) = self.worker.queue.pop_urgent() {
            self.worker.settle();
            run_urgent(job);
            self.worker.settled_at.set(Instant::now());
        }
        if self.worker.queue.expects_urgent() {
            // With a worker on every core, the thread that reads the next request would
            // otherwise wait out our whole time slice.
            std::thread::yield_now();
        }
        if (self.is_unwanted)() { Err(Cancelled) } else { Ok(()) }
    }
}

/// A panic drops the job's reply channel, which fails its request and nothing else.
fn run_urgent(job: UrgentJob) {
    drop(catch_unwind(AssertUnwindSafe(job)));
}
