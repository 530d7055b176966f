//! What every request shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold_core::unstable::{Code, Pace, Question};
use ninefold_files::Fault;
use ninefold_files::batch::BatchSetup;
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
    /// Each open connection holds a clone.
    pub connections: Arc<()>,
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
            connections: Arc::default(),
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
    pub(super) async fn reply<Q: Question<Reply: Send> + Send + 'static>(
        &self,
        exchange: &Exchange,
        question: Q,
    ) -> Result<Q::Reply, Problem> {
        let (solver, is_quick) = (self.setup.solver, question.is_quick());
        let ask = move |pace: &dyn Pace| solving(|| solver.ask(&question, pace));
        let reply = match is_quick {
            true => self.pool.run_quick(&exchange.flow, ask).await??,
            // Boxed, or every quick request would copy a future of this size.
            false => Box::pin(self.pool.run(&exchange.flow, ask)).await??,
        };
        exchange.tally.rows.store(1, Relaxed);
        Ok(reply)
    }
}

pub(super) fn solving<T>(work: impl FnOnce() -> T) -> T {
    tracing::debug_span!("solve").in_scope(work)
}

pub(super) fn shutting_down() -> Fault {
    let detail = "this replica is shutting down; send the request again";
    Fault::new(Code::ShuttingDown, detail)
}
