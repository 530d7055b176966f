//! What every request shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ninefold_core::Solver;
use ninefold_core::unstable::{Cancelled, Code, Pace, Question};
use ninefold_files::batch::BatchSetup;
use ninefold_files::{Fault, FaultKind};
use tokio_util::sync::CancellationToken;

use super::middleware::exchange::Exchange;
use super::problem::Problem;
use super::routes::batch::{Admission, SpoolBudget};
use crate::config::Settings;
use crate::pool::Pool;
use crate::telemetry::Metrics;

pub struct App {
    pub settings: Settings,
    pub pool: Arc<Pool>,
    /// The solver and the memory budget, with all else that a batch needs.
    pub setup: BatchSetup,
    pub metrics: Metrics,
    pub shutdown: Shutdown,
    pub connections: AtomicUsize,
    pub(super) admission: Arc<Admission>,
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
    pub fn new(
        settings: Settings,
        pool: Pool,
        setup: BatchSetup,
        spool_memory: u64,
    ) -> prometheus::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            metrics: Metrics::new(setup.solver.backend())?,
            shutdown: Shutdown::default(),
            connections: AtomicUsize::new(0),
            admission: Arc::new(Admission::new(&settings)),
            spool_budget: Arc::new(SpoolBudget::new(&settings, spool_memory)),
            settings,
            pool: Arc::new(pool),
            setup,
        }))
    }

    pub fn is_draining(&self) -> bool {
        self.shutdown.draining.load(Relaxed)
    }

    /// Works out the reply: at once if it is quick, and else on the pool, in fair turns with
    /// batches. It stops if the client leaves.
    pub(super) async fn reply<Q>(
        &self,
        exchange: &Exchange,
        question: Q,
    ) -> Result<Q::Reply, Problem>
    where
        Q: Question<Reply: Send> + Send + 'static,
    {
        if question.is_quick() {
            return Ok(self
                .at_once(exchange, move |solver, pace| solver.ask(&question, pace))
                .await??);
        }
        let solver = self.setup.solver;
        let reply = move |pace: &dyn Pace| {
            tracing::debug_span!("solve").in_scope(|| solver.ask(&question, pace))
        };
        // Boxed, or every quick request would copy a future of this size.
        Ok(Box::pin(self.pool.run(&exchange.flow, reply)).await??)
    }

    /// Works there and then, ahead of all other work, unless it proves slow.
    pub(super) async fn at_once<T: Send + 'static>(
        &self,
        exchange: &Exchange,
        work: impl Fn(Solver, &dyn Pace) -> Result<T, Cancelled> + Send + 'static,
    ) -> Result<T, Problem> {
        let solver = self.setup.solver;
        let work =
            move |pace: &dyn Pace| tracing::debug_span!("solve").in_scope(|| work(solver, pace));
        Ok(self.pool.run_quick(&exchange.flow, work).await?)
    }
}

pub(super) fn shutting_down() -> Fault {
    let detail = "this replica is shutting down; send the request again";
    Fault::new(FaultKind::Unavailable, Code::ShuttingDown, detail)
}
