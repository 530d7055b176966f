//! The jobs that wait for a worker, and the order in which they go.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;

use ninefold_files::memory::Budget;
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::flow::SHORT_NANOS;
use super::seats::{MAX_SEATED, Seat, Seats};
use super::{Flow, Turn, Worker};

/// Each paused job keeps its thread. Long jobs can take only half of these, so only a burst of new
/// requests takes them all. Then no job gives way to a new one until some have ended or proved long.
pub const MAX_PAUSED: usize = 2 * MAX_SEATED;
/// A burst of large requests leaves so many of those for small ones.
const KEPT_FOR_SMALL: usize = 32;
/// Threads kept for the next pause. Starting one costs a few percent of a slice.
const MAX_STANDBY: usize = 8;
/// How many pauses a quick request counts as recent for: a second or so of one worker's.
const RECENT_PAUSES: u32 = 4096;

type Steps = Box<dyn FnMut(&Worker) -> Turn + Send>;

pub struct Job {
    pub flow: Arc<Flow>,
    pub steps: Steps,
    pub queued_at: Instant,
    /// For its next turn, if it has waited for one.
    pub seat: Option<Seat>,
}

/// What a thread hands back after a turn.
#[derive(Default)]
pub struct Ended {
    /// The job, if it wants another turn.
    pub unfinished: Option<Job>,
    pub seat: Option<Seat>,
    /// If the job was set aside, the bytes that it held then.
    pub set_aside: Option<usize>,
}

enum Waiting {
    Job(Job),
    /// A job whose thread sleeps in [`Queue::give_way`] until the sender is dropped.
    Paused(Arc<Flow>, #[expect(dead_code, reason = "it is only dropped")] SyncSender<()>),
}

#[derive(Default)]
pub struct Queue {
    pub budget: Budget,
    state: Mutex<State>,
    filled: Condvar,
    /// Pauses left until the last quick request is no longer recent.
    recent_pauses: AtomicU32,
}

#[derive(Default)]
struct State {
    /// Keyed by the flow's place, then by arrival.
    waiting: BTreeMap<(u64, u64), Waiting>,
    arrivals: u64,
    /// The place of the long flow that went last.
    clock: u64,
    /// Whether the newest of the new requests goes next, or the oldest.
    is_newest_next: bool,
    seats: Seats,
    idle_workers: usize,
    paused: usize,
    /// Threads that are no workers now, and become one when they are sent a job.
    standby: Vec<SyncSender<Job>>,
    closed: bool,
}

impl Queue {
    pub fn new(workers: usize, budget: Budget) -> Self {
        let state = Mutex::new(State { idle_workers: workers, ..State::default() });
        Self { budget, state, ..Self::default() }
    }

    pub fn push(&self, flow: Arc<Flow>, steps: Steps) {
        let job = Job { flow, steps, queued_at: Instant::now(), seat: None };
        self.state.lock().insert(Waiting::Job(job));
        self.filled.notify_one();
    }

    /// Waits for a new worker's first job.
    pub fn first(&self) -> Option<Job> {
        self.state.lock().idle_workers -= 1;
        self.next(Ended::default())
    }

    /// Takes back what is left of a turn, and waits for the next job. `None` ends the thread.
    pub fn next(&self, ended: Ended) -> Option<Job> {
        let mut state = self.state.lock();
        state.seats.give_back(ended.seat);
        match (ended.unfinished, ended.set_aside) {
            (Some(job), Some(bytes)) => state.seats.set_aside(job, bytes),
            (Some(job), None) => state.insert(Waiting::Job(job)),
            (None, _) => {}
        }
        while let Some(job) = state.seats.seat_next(&self.budget) {
            state.insert(Waiting::Job(job));
            self.filled.notify_one();
        }
        while !state.closed {
            if let Some(key) = state.first_due(u64::MAX, |_| true) {
                return state.start(key).or_else(|| stand_by(state));
            }
            state.idle_workers += 1;
            self.filled.wait(&mut state);
            state.idle_workers -= 1;
        }
        None
    }

    /// A seat for a job that has just proved long, if one is free.
    pub fn take_seat(&self) -> Option<Seat> {
        self.state.lock().seats.take()
    }

    /// If a flow that has had less time than `flow` is waiting, hands it this worker and sleeps
    /// until `flow` is due again.
    pub fn give_way(self: &Arc<Self>, flow: &Arc<Flow>) {
        let mut state = self.state.lock();
        let place = flow.place(state.clock);
        let room = MAX_PAUSED.saturating_sub(state.paused);
        let may_start = |other: &Flow| room > if other.is_new() { 0 } else { KEPT_FOR_SMALL };
        let due = state.first_due(place, |waiting| {
            let other = waiting.flow();
            !Arc::ptr_eq(other, flow) && (!waiting.needs_thread() || may_start(other))
        });
        let Some(key) = due else {
            state.clock = state.clock.max(place);
            return;
        };
        let needs_thread = state.waiting[&key].needs_thread();
        // An idle worker is about to take the job.
        if state.idle_workers > 0 || state.closed {
            return;
        }
        if needs_thread && state.standby.is_empty() {
            let (sender, first) = sync_channel(1);
            if Worker::spawn(self, move |_| first.recv().ok()).is_err() {
                return;
            }
            state.standby.push(sender);
        }

        let (resume, resumed) = sync_channel(0);
        state.insert(Waiting::Paused(Arc::clone(flow), resume));
        state.paused += 1;
        let handover = state.start(key).and_then(|job| Some((job, state.standby.pop()?)));
        drop(state);
        if let Some((job, thread)) = handover {
            drop(thread.send(job));
        }
        let _sender_dropped = resumed.recv();
    }

    pub fn expect_quick_requests(&self) {
        // Reading first keeps the cache line shared while the workers are idle.
        if self.recent_pauses.load(Relaxed) != RECENT_PAUSES {
            self.recent_pauses.store(RECENT_PAUSES, Relaxed);
        }
    }

    /// Counts a pause, and says whether a quick request has come lately.
    pub fn expects_quick_requests(&self) -> bool {
        self.recent_pauses.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }

    pub fn depth(&self) -> usize {
        let state = self.state.lock();
        state.waiting.len() + state.seats.waiting()
    }

    /// Whether `most` jobs of short flows are waiting, or of long ones. Neither keeps the other out.
    pub fn is_full(&self, for_long_flow: bool, most: usize) -> bool {
        let state = self.state.lock();
        let all = state.waiting.len() + state.seats.waiting();
        let short = || state.waiting.range(..(SHORT_NANOS, 0)).count();
        all >= most && most <= if for_long_flow { all - short() } else { short() }
    }

    pub fn idle_workers(&self) -> usize {
        self.state.lock().idle_workers
    }

    /// Drops the jobs that wait, wakes those that are paused, and lets every thread end.
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        let dropped = (take(&mut state.waiting), take(&mut state.standby), take(&mut state.seats));
        drop(state);
        drop(dropped);
        self.filled.notify_all();
    }
}

/// Waits, on a thread that has handed its place as a worker back to a paused job.
fn stand_by(mut state: MutexGuard<'_, State>) -> Option<Job> {
    if state.standby.len() >= MAX_STANDBY {
        return None;
    }
    let (sender, next) = sync_channel(1);
    state.standby.push(sender);
    drop(state);
    next.recv().ok()
}

impl State {
    fn insert(&mut self, waiting: Waiting) {
        self.arrivals += 1;
        self.waiting.insert((waiting.flow().place(self.clock), self.arrivals), waiting);
    }

    /// The key of the next to go, of those that are `eligible` and whose place is before `place`.
    fn first_due(&mut self, place: u64, eligible: impl Fn(&Waiting) -> bool) -> Option<(u64, u64)> {
        loop {
            // Nobody knows which of a burst of new requests are long. Going by turns from either
            // end, one that comes after the burst does not wait for all of it, and none starves.
            let mut new = self.waiting.range(..(place.min(1), 0));
            let newest = new.next_back().filter(|(_, it)| self.is_newest_next && eligible(it));
            let first = || self.waiting.range(..(place, 0)).find(|(_, it)| eligible(it));
            let (&key, waiting) = newest.or_else(first)?;
            // Its flow's other jobs may have had time since it was queued.
            if key.0 >= SHORT_NANOS || waiting.flow().place(self.clock) == key.0 {
                return Some(key);
            }
            let waiting = self.waiting.remove(&key)?;
            self.insert(waiting);
        }
    }

    /// Takes a job out of the queue. A paused one wakes, and any other is the caller's to run.
    fn start(&mut self, key: (u64, u64)) -> Option<Job> {
        self.clock = self.clock.max(key.0);
        self.is_newest_next ^= key.0 == 0;
        match self.waiting.remove(&key)? {
            Waiting::Job(job) => Some(job),
            Waiting::Paused(..) => {
                self.paused -= 1;
                None
            }
        }
    }
}

impl Waiting {
    fn needs_thread(&self) -> bool {
        matches!(self, Self::Job(_))
    }

    fn flow(&self) -> &Arc<Flow> {
        match self {
            Self::Job(Job { flow, .. }) | Self::Paused(flow, _) => flow,
        }
    }
}
