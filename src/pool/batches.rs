//! Runs a batch's jobs on the pool.

use std::sync::{Arc, OnceLock};

use ninefold_files::batch::{Executor, Job};
use tracing::Span;

use super::{Flow, Pool, Turn};

/// The pool as one batch sees it.
pub struct BatchWorkers {
    pool: Arc<Pool>,
    flow: Arc<Flow>,
    /// One span for all the jobs, from the first turn on a worker: a file may take millions.
    span: Arc<OnceLock<Span>>,
}

impl BatchWorkers {
    pub fn new(pool: &Arc<Pool>, flow: &Arc<Flow>) -> Arc<Self> {
        flow.start_behind_smaller(usize::MAX);
        Arc::new(Self { pool: Arc::clone(pool), flow: Arc::clone(flow), span: Arc::default() })
    }
}

impl Executor for BatchWorkers {
    fn workers(&self) -> usize {
        self.pool.threads
    }

    fn spawn(&self, mut job: Job) {
        let span = Arc::clone(&self.span);
        self.pool.spawn(&self.flow, move |worker| {
            span.get_or_init(|| tracing::debug_span!("solve"));
            // A pace for each step, since what reading and writing allocate is reserved already.
            while job.step(&worker.pace_until(|| false)) {
                // The batch may end in the next step, and its log line must have this one's time.
                worker.charge_flow();
                if worker.is_turn_over() {
                    worker.let_quick_requests_in();
                    return Turn::Again;
                }
            }
            Turn::Done
        });
    }
}
