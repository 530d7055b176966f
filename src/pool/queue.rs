//! The jobs that wait for a worker, and the order in which they go.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::{Flow, Turn, Worker};

/// Each paused job keeps its thread and its memory. At this many, no more jobs start until one
/// ends, and the paused ones share the workers.
pub const MAX_PAUSED: usize = 128;
/// Threads kept for the next pause. Starting one costs a few percent of a slice.
const MAX_STANDBY: usize = 8;
/// How many pauses a quick request counts as recent for: a second or so of one worker's.
const RECENT_PAUSES: u32 = 4096;

type Steps = Box<dyn FnMut(&Worker) -> Turn + Send>;

pub struct Job {
    pub flow: Arc<Flow>,
    pub steps: Steps,
    pub queued_at: Instant,
}

enum Waiting {
    Job(Job),
    /// A job whose thread sleeps in [`Queue::give_way`] until the sender is dropped.
    Paused(Arc<Flow>, #[expect(dead_code, reason = "it is only dropped")] SyncSender<()>),
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    filled: Condvar,
    /// Pauses left until the last quick request is no longer recent.
    recent_pauses: AtomicU32,
}

#[derive(Default)]
struct State {
    /// Keyed by the flow's time used, then by arrival.
    waiting: BTreeMap<(u64, u64), Waiting>,
    arrivals: u64,
    /// The time used by the flow that went last.
    clock: u64,
    idle_workers: usize,
    paused: usize,
    /// Threads that are no workers now, and become one when they are sent a job.
    standby: Vec<SyncSender<Job>>,
    closed: bool,
}

impl Queue {
    pub fn new(workers: usize) -> Self {
        Self {
            state: Mutex::new(State { idle_workers: workers, ..State::default() }),
            ..Self::default()
        }
    }

    pub fn push(&self, flow: Arc<Flow>, steps: Steps) {
        self.state.lock().insert(Waiting::Job(Job { flow, steps, queued_at: Instant::now() }));
        self.filled.notify_one();
    }

    /// Waits for a new worker's first job.
    pub fn first(&self) -> Option<Job> {
        self.state.lock().idle_workers -= 1;
        self.next(None)
    }

    /// Takes back a job that wants another turn, and waits for the next one. `None` ends the
    /// thread.
    pub fn next(&self, unfinished: Option<Job>) -> Option<Job> {
        let mut state = self.state.lock();
        if let Some(job) = unfinished {
            state.insert(Waiting::Job(job));
        }
        while !state.closed {
            if let Some(key) = state.waiting.keys().next().copied() {
                return state.start(key).or_else(|| stand_by(state));
            }
            state.idle_workers += 1;
            self.filled.wait(&mut state);
            state.idle_workers -= 1;
        }
        None
    }

    /// If a flow that has had less time than `flow` is waiting, hands it this worker and sleeps
    /// until `flow` is due again.
    pub fn give_way(self: &Arc<Self>, flow: &Arc<Flow>) {
        let mut state = self.state.lock();
        let place = flow.place(state.clock);
        let may_start = state.paused < MAX_PAUSED;
        let mut ahead = state.waiting.range(..(place, 0));
        let due = ahead.find_map(|(&key, waiting)| {
            let needs_thread = matches!(waiting, Waiting::Job(_));
            let is_other = !Arc::ptr_eq(waiting.flow(), flow);
            (is_other && (may_start || !needs_thread)).then_some((key, needs_thread))
        });
        let Some((key, needs_thread)) = due else {
            state.clock = place;
            return;
        };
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
        self.state.lock().waiting.len()
    }

    pub fn idle_workers(&self) -> usize {
        self.state.lock().idle_workers
    }

    /// Drops the jobs that wait, wakes those that are paused, and lets every thread end.
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        let dropped = (std::mem::take(&mut state.waiting), std::mem::take(&mut state.standby));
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

    /// Takes a job out of the queue. A paused one wakes, and any other is the caller's to run.
    fn start(&mut self, key: (u64, u64)) -> Option<Job> {
        self.clock = self.clock.max(key.0);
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
    fn flow(&self) -> &Arc<Flow> {
        match self {
            Self::Job(Job { flow, .. }) | Self::Paused(flow, _) => flow,
        }
    }
}
