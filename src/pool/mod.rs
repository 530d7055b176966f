//! The workers: admission, fairness and cancellation.
//!
//! Every job belongs to a [`Flow`], one for each request, and the flow that has had the least time
//! goes next. A job gives up its worker in one of two ways. It may return [`Turn::Again`], as a
//! batch does between chunks. Or it may just call [`Pace::pause`]: once its slice is over and
//! another flow is due, its thread sleeps there, and another thread is the worker meanwhile.
//!
//! ```text
//! thread 1:  repair ─ pause, asleep ············ repair ─ pause, asleep ···
//! thread 2:  ········ batch ─ hint ─ batch ───── on standby ···· batch ────
//! ```
//!
//! So there may be more threads than workers, but never more that run. Each pause also charges the
//! job for the memory that it holds, and [`seats`] says what happens when there is no room.

mod batches;
mod flow;
mod queue;
mod seats;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{Stream, StreamExt, stream};
use ninefold_core::unstable::{Cancelled, Code, Deadline, Pace, Series, Unhurried};
use ninefold_core::{GeneratedPuzzle, Solver};
use ninefold_files::Fault;
use ninefold_files::memory::{Budget, Need};
use tokio::sync::oneshot;

pub use batches::BatchWorkers;
pub use flow::Flow;

use queue::Queue;
use worker::{FREE_BYTES, Worker};

/// How long quick work may keep its caller's thread. Nearly every board takes a tenth of this,
/// which is less than it costs to wake a worker.
const ON_THE_SPOT: Duration = Duration::from_micros(100);

/// How far workers lower their priority when they outnumber the cores.
const CROWDED_NICENESS: i32 = 19;

/// Whether a job wants another turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Again,
    Done,
}

pub type NewPuzzles = Result<Vec<GeneratedPuzzle>, Fault>;

/// The workers. They stop when it is dropped.
pub struct Pool {
    queue: Arc<Queue>,
    pub threads: usize,
    max_queued: usize,
}

impl Pool {
    pub fn start(threads: usize, max_queued: usize, budget: Budget) -> io::Result<Self> {
        let pool = Self { queue: Arc::new(Queue::new(threads, budget)), threads, max_queued };
        let are_crowded =
            std::thread::available_parallelism().is_ok_and(|cores| threads > cores.get());
        for _ in 0..threads {
            Worker::spawn(&pool.queue, move |queue| {
                // Or they would starve the threads that serve connections. Only on Linux does a
                // thread have a priority of its own, which the threads that it starts inherit.
                if are_crowded && cfg!(target_os = "linux") {
                    let _ = rustix::process::nice(CROWDED_NICENESS);
                }
                queue.first()
            })?;
        }
        Ok(pool)
    }

    pub fn busy_workers(&self) -> usize {
        self.threads - self.queue.idle_workers()
    }

    pub fn queue_depth(&self) -> usize {
        self.queue.depth()
    }

    /// Runs `work` here and now. If it pauses after [`ON_THE_SPOT`], it starts again on a worker.
    pub async fn run_quick<T: Send + 'static>(
        &self,
        flow: &Arc<Flow>,
        work: impl Fn(&dyn Pace) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, Fault> {
        self.queue.expect_quick_requests();
        let started = Instant::now();
        let at = started + ON_THE_SPOT;
        let quick = flow.span.in_scope(|| work(&Deadline { pace: &Unhurried, at }));
        flow.worked.add(started.elapsed());
        match quick {
            Ok(value) => Ok(value),
            // Boxed, or every quick request would copy a future of this size.
            Err(Cancelled) => Box::pin(self.run(flow, work)).await,
        }
    }

    /// Runs `work` in its flow's turns, and again from its start if it is set aside. Dropping the
    /// future cancels it at its next pause.
    pub async fn run<T: Send + 'static>(
        &self,
        flow: &Arc<Flow>,
        work: impl Fn(&dyn Pace) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, Fault> {
        if self.queue.is_full(flow.is_long(), self.max_queued) {
            return Err(full());
        }
        if flow.is_new() {
            self.queue.expect_quick_requests();
        }
        let (reply, result) = oneshot::channel();
        let (mut pending, max_queued) = (Some(reply), self.max_queued);
        self.spawn(flow, move |worker| {
            let Some(reply) = pending.take() else { return Turn::Done };
            let pace = worker.pace_until(|| reply.is_closed());
            let (outcome, held) = (pace.pause().and_then(|()| work(&pace)), pace.held());
            drop(pace);
            let queue = &worker.queue;
            let outcome = match outcome {
                // It stays in memory until the client has read it, which no job could wait for.
                Ok(_) if held > FREE_BYTES && !queue.budget.has_room(held, Need::Start) => {
                    Err(Budget::full())
                }
                Ok(value) => Ok(value),
                Err(Cancelled) if reply.is_closed() => return Turn::Done,
                Err(Cancelled) if queue.is_full(true, max_queued) => Err(full()),
                Err(Cancelled) => {
                    pending = Some(reply);
                    return Turn::Again;
                }
            };
            // The request may end as soon as it has the value.
            worker.charge_flow();
            drop(reply.send(outcome));
            Turn::Done
        });
        result.await.unwrap_or_else(|_| Err(Fault::internal()))
    }

    /// The puzzles of `series` in order, in pieces that the workers make side by side.
    pub fn generate(
        &self,
        flow: &Arc<Flow>,
        series: &Series,
        solver: Solver,
    ) -> impl Stream<Item = NewPuzzles> {
        let jobs = series.pieces().map(move |indexes| {
            let series = series.clone();
            self.run(flow, move |pace| series.puzzles(indexes.clone(), solver, pace))
        });
        // One request alone must not fill the queue.
        let pieces =
            stream::iter(jobs).buffered((self.threads + 1).min(self.max_queued / 2).max(1));
        pieces.map(|piece| Ok(piece??))
    }

    /// Gives `job` turns until it is done. If it panics it is dropped. The caller bounds how many
    /// wait.
    fn spawn(&self, flow: &Arc<Flow>, job: impl FnMut(&Worker) -> Turn + Send + 'static) {
        self.queue.push(Arc::clone(flow), Box::new(job));
    }
}

fn full() -> Fault {
    let detail = "too many requests wait for a worker (the limit is max_queued); try again shortly";
    Fault::new(Code::QueueFull, detail)
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.queue.close();
    }
}
