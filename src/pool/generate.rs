//! Makes puzzles on the pool.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};
use ninefold_core::unstable::Series;
use ninefold_core::{GeneratedPuzzle, ReadError, Solver};

use super::{Flow, Pool, PoolError};

/// The inner error says that no such puzzle was found.
pub type NewPuzzles = Result<Result<Vec<GeneratedPuzzle>, ReadError>, PoolError>;

impl Pool {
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
        stream::iter(jobs).buffered((self.threads + 1).min(self.max_queued / 2).max(1))
    }
}
