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
//! So there may be more threads than workers, but never more that run.

mod flow;
mod queue;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ninefold_core::internals::pace::{Cancelled, Deadline, Pace, Unhurried};
use tokio::sync::oneshot;

pub use flow::Flow;
use queue::Queue;
pub use worker::Worker;

/// How long quick work may keep its caller's thread. Nearly every board takes a tenth of this,
/// which is less than it costs to wake a worker.
const ON_THE_SPOT: Duration = Duration::from_micros(100);

/// Whether a job wants another turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Again,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    #[error("too many requests are waiting for a worker")]
    Full,
    #[error("the job failed")]
    Failed,
}

/// The workers. They stop when it is dropped.
pub struct Pool {
    queue: Arc<Queue>,
    threads: usize,
    max_queued: usize,
}

impl Pool {
    pub fn start(threads: usize, max_queued: usize) -> io::Result<Self> {
        let pool = Self { queue: Arc::new(Queue::new(threads)), threads, max_queued };
        for _ in 0..threads {
            Worker::spawn(&pool.queue, Queue::first)?;
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.threads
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
    ) -> Result<T, PoolError> {
        self.queue.expect_quick_requests();
        let started = Instant::now();
        let at = started + ON_THE_SPOT;
        let quick = flow.span.in_scope(|| work(&Deadline { pace: &Unhurried, at }));
        flow.timing.add_solve(started.elapsed());
        match quick {
            Ok(value) => Ok(value),
            // Boxed, or every quick request would copy a future of this size.
            Err(Cancelled) => Box::pin(self.run(flow, work)).await,
        }
    }

    /// Runs `work` in its flow's turns. Dropping the future cancels it at its next pause.
    pub async fn run<T: Send + 'static>(
        &self,
        flow: &Arc<Flow>,
        work: impl FnOnce(&dyn Pace) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, PoolError> {
        if self.queue.depth() >= self.max_queued {
            return Err(PoolError::Full);
        }
        let (reply, result) = oneshot::channel();
        let mut pending = Some((work, reply));
        self.spawn(flow, move |worker| {
            if let Some((work, reply)) = pending.take() {
                let pace = worker.pace_until(|| reply.is_closed());
                let outcome = pace.pause().and_then(|()| work(&pace));
                drop(pace);
                if let Ok(value) = outcome {
                    // The request may end as soon as it has the value.
                    worker.charge_flow();
                    drop(reply.send(value));
                }
            }
            Turn::Done
        });
        result.await.map_err(|_| PoolError::Failed)
    }

    /// Gives `job` turns until it is done. If it panics it is dropped. The caller bounds how many
    /// wait.
    pub fn spawn(&self, flow: &Arc<Flow>, job: impl FnMut(&Worker) -> Turn + Send + 'static) {
        self.queue.push(Arc::clone(flow), Box::new(job));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.queue.close();
    }
}
