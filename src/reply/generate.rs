//! Makes puzzles on the pool.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};
use ninefold_core::unstable::Series;
use ninefold_core::{GeneratedPuzzle, ReadError};

use crate::batch::Engine;
use crate::config::Settings;
use crate::pool::{Flow, PoolError};

/// The inner error says that no such puzzle was found.
pub type Piece = Result<Result<Vec<GeneratedPuzzle>, ReadError>, PoolError>;

/// The puzzles of `series` in order, in pieces that the workers make side by side.
pub fn pieces(
    engine: &Engine,
    settings: &Settings,
    flow: &Arc<Flow>,
    series: &Series,
) -> impl Stream<Item = Piece> {
    let solver = engine.solver;
    let jobs = series.pieces().map(move |indexes| {
        let series = series.clone();
        engine.pool.run(flow, move |pace| series.puzzles(indexes.clone(), solver, pace))
    });
    // One request alone must not fill the queue.
    let at_once = (engine.pool.threads() + 1).min(settings.max_queued / 2).max(1);
    stream::iter(jobs).buffered(at_once)
}
