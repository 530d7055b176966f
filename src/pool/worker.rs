//! One thread of the pool.

use std::cell::{Cell, RefCell};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ninefold_core::unstable::{Cancelled, Pace};
use ninefold_files::memory::{Need, Reservation, held_by_this_thread};

use super::queue::{Ended, Job, Queue};
use super::seats::Seat;
use super::{Flow, Turn};

/// How long a job runs before a pause may hand its worker on. A new request waits about this long
/// on a busy pool, and a change of threads costs about 1% of it.
const SLICE: Duration = Duration::from_millis(1);
/// A job may hold this much more than it has reserved. Work on a classic board takes less, and so
/// never waits for memory.
pub const FREE_BYTES: usize = 128 << 10;

/// What a job sees, for one turn, of the thread that runs it.
pub struct Worker {
    pub(super) queue: Arc<Queue>,
    flow: Arc<Flow>,
    /// Up to when the flow has been charged.
    charged_at: Cell<Instant>,
    slice_began: Cell<Instant>,
    time_paused: Cell<Duration>,
    seat: RefCell<Option<Seat>>,
    memory: RefCell<Option<Reservation>>,
    /// Once the job has been set aside, the bytes that it held then.
    set_aside: Cell<Option<usize>>,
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

    /// A panic drops the job, which fails its request alone.
    fn take_turn(queue: &Arc<Queue>, mut job: Job) -> Ended {
        let started = Instant::now();
        job.flow.waited.add(started - job.queued_at);
        let worker = Self {
            queue: Arc::clone(queue),
            flow: Arc::clone(&job.flow),
            charged_at: Cell::new(started),
            slice_began: Cell::new(started),
            time_paused: Cell::default(),
            memory: job.seat.as_mut().and_then(|seat| seat.memory.take()).into(),
            seat: job.seat.take().into(),
            set_aside: Cell::default(),
        };
        let steps = AssertUnwindSafe(|| (job.steps)(&worker));
        let turn = worker.flow.span.in_scope(|| catch_unwind(steps));
        job.queued_at = worker.charge_flow();
        let unfinished = matches!(turn, Ok(Turn::Again)).then_some(job);
        Ended { unfinished, seat: worker.seat.take(), set_aside: worker.set_aside.get() }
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
        self.set_aside.get().is_some()
            || !self.time_paused.get().is_zero()
            || self.slice_began.get().elapsed() >= SLICE / 2
    }

    /// A pace that shares this worker, and charges the job for what it allocates from now on. It
    /// cancels once `is_unwanted` says so, or if the job is set aside, which should then ask for
    /// another turn.
    pub fn pace_until(&self, is_unwanted: impl Fn() -> bool) -> WorkerPace<'_, impl Fn() -> bool> {
        WorkerPace { worker: self, is_unwanted, held_at_start: held_by_this_thread() }
    }

    /// With a worker on every core, the thread that reads the next request would otherwise wait for
    /// the kernel to preempt one, some milliseconds later.
    pub fn let_quick_requests_in(&self) {
        if self.queue.expects_quick_requests() {
            std::thread::yield_now();
        }
    }

    fn may_hold(&self, bytes: usize) -> bool {
        let (budget, mut memory) = (&self.queue.budget, self.memory.borrow_mut());
        if bytes <= FREE_BYTES + memory.as_ref().map_or(0, Reservation::bytes) {
            return true;
        }
        budget.measure();
        let is_reserved = match &mut *memory {
            Some(memory) => {
                memory.set_unseen(false);
                memory.resize(bytes).is_ok()
            }
            none => {
                *none = budget.try_reserve(bytes, Need::Solver);
                none.is_some()
            }
        };
        is_reserved || self.seat.borrow().as_ref().is_some_and(|seat| seat.may_overdraw)
    }

    fn may_stay_part_done(&self) -> bool {
        let mut seat = self.seat.borrow_mut();
        if seat.is_none() && self.flow.is_long() {
            *seat = self.queue.take_seat();
            return seat.is_some();
        }
        true
    }

    /// False if the job must be set aside.
    fn end_slice(&self) -> bool {
        let paused_at = self.charge_flow();
        if !self.may_stay_part_done() {
            return false;
        }
        self.queue.give_way(&self.flow);
        let now = Instant::now();
        self.flow.waited.add(now - paused_at);
        self.time_paused.update(|time| time + (now - paused_at));
        self.charged_at.set(now);
        self.slice_began.set(now);
        true
    }
}

pub struct WorkerPace<'a, F> {
    worker: &'a Worker,
    is_unwanted: F,
    held_at_start: isize,
}

impl<F> WorkerPace<'_, F> {
    /// The bytes that the job has allocated since this pace was made, and still holds.
    pub fn held(&self) -> usize {
        held_by_this_thread().wrapping_sub(self.held_at_start).max(0) as usize
    }
}

impl<F: Fn() -> bool> Pace for WorkerPace<'_, F> {
    fn pause(&self) -> Result<(), Cancelled> {
        let (worker, held) = (self.worker, self.held());
        if worker.set_aside.get().is_some() || (self.is_unwanted)() {
            return Err(Cancelled);
        }
        let is_slice_over = worker.slice_began.get().elapsed() >= SLICE;
        if !worker.may_hold(held) || is_slice_over && !worker.end_slice() {
            worker.set_aside.set(Some(held));
            return Err(Cancelled);
        }
        worker.let_quick_requests_in();
        if (self.is_unwanted)() { Err(Cancelled) } else { Ok(()) }
    }

    fn now(&self) -> Instant {
        Instant::now() - self.worker.time_paused.get()
    }
}
