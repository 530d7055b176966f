//! What every request shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ninefold_core::internals::pace::{Cancelled, Pace};
use ninefold_core::internals::reply::Question;
use ninefold_core::internals::solver::Solver;
use ninefold_formats::{Fault, FaultKind};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::middleware::exchange::Exchange;
use super::problem::Problem;
use super::routes::batch::SpoolBudget;
use super::routes::solve_queue::SolveQueue;
use crate::batch::Engine;
use crate::config::Settings;
use crate::telemetry::Metrics;

pub struct App {
    pub settings: Settings,
    pub engine: Arc<Engine>,
    pub metrics: Metrics,
    pub shutdown: Shutdown,
    pub connections: AtomicUsize,
    pub(super) solve_queue: SolveQueue,
    pub(super) batch_slots: Arc<Semaphore>,
    pub(super) spool_budget: Arc<SpoolBudget>,
}

/// The stages of stopping, in order.
#[derive(Default)]
pub struct Shutdown {
    /// `/readyz` fails, and requests are still served.
    pub draining: AtomicBool,
    /// No new work is taken, and work in flight goes on.
    pub closing: CancellationToken,
    /// Time is up: batches in flight are aborted.
    pub overdue: CancellationToken,
}

impl App {
    pub fn new(settings: Settings, engine: Arc<Engine>) -> prometheus::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            metrics: Metrics::new(engine.solver.backend().name())?,
            shutdown: Shutdown::default(),
            connections: AtomicUsize::new(0),
            solve_queue: SolveQueue::default(),
            batch_slots: Arc::new(Semaphore::new(settings.max_batches)),
            spool_budget: Arc::new(SpoolBudget::new(&settings)),
            settings,
            engine,
        }))
    }

    pub fn is_draining(&self) -> bool {
        self.shutdown.draining.load(Relaxed)
    }

    /// Works out the reply to `question` on the pool.
    pub(super) async fn reply<Q>(
        &self,
        exchange: &Exchange,
        question: Q,
    ) -> Result<Q::Reply, Problem>
    where
        Q: Question<Reply: Send> + Send + 'static,
    {
        self.work(exchange, move |solver, pace| question.reply(solver, pace)).await
    }

    /// Runs `work` on the pool, in fair turns with batches. It stops if the client leaves.
    pub(super) async fn work<T: Send + 'static>(
        &self,
        exchange: &Exchange,
        work: impl FnOnce(Solver, &dyn Pace) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, Problem> {
        let solver = self.engine.solver;
        let traced =
            move |pace: &dyn Pace| tracing::debug_span!("solve").in_scope(|| work(solver, pace));
        Ok(self.engine.pool.run(&exchange.flow, traced).await?)
    }
}

pub(super) fn shutting_down() -> Fault {
    let detail = "this replica is shutting down; send the request again";
    Fault::new(FaultKind::Unavailable, "shutting_down", detail)
}
