//! The blocking workers: admission, fairness and cancellation.
//!
//! There are two kinds of job. An *urgent* one is over in a millisecond or two, and runs as soon
//! as a worker is free or pauses. Every other belongs to a [`Flow`], one for each request, and the
//! flow that has had the least time goes next.

mod flow;
mod queue;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::sync::Arc;

use ninefold_core::internals::pace::{Cancelled, Pace};
use tokio::sync::oneshot;

pub use flow::Flow;
use queue::Queue;
pub use worker::Worker;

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
        let pool = Self { queue: Arc::default(), threads, max_queued };
        for number in 0..threads {
            let queue = Arc::clone(&pool.queue);
            let thread = std::thread::Builder::new().name(format!("worker-{number}"));
            thread.spawn(move || Worker::new(queue).serve())?;
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn busy_workers(&self) -> usize {
        self.queue.busy_workers()
    }

    pub fn queue_depth(&self) -> usize {
        self.queue.depth()
    }

    /// Runs `work` ahead of every flow. The caller bounds both its length and how many wait.
    pub async fn run_urgently<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let (reply, result) = oneshot::channel();
        self.queue.push_urgent(Box::new(move || drop(reply.send(work()))));
        result.await.map_err(|_| PoolError::Failed)
    }

    /// Runs `work` in its flow's turn. Dropping the future cancels it at its next pause.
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
                    worker.settle();
                    drop(reply.send(value));
                }
            }
            Turn::Done
        });
        result.await.map_err(|_| PoolError::Failed)
    }

    /// Gives `job` turns until it is done. It should return every few milliseconds. If it panics
    /// it is dropped. The caller bounds how many wait.
    pub fn spawn(&self, flow: &Arc<Flow>, job: impl FnMut(&Worker) -> Turn + Send + 'static) {
        self.queue.push(Arc::clone(flow), Box::new(job));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.queue.close();
    }
}
