//! `POST /generate`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use ninefold_core::internals::explain::Level;
use ninefold_core::internals::generate::{GeneratedPuzzle, MAX_SEED, Order, Symmetry, random_seed};
use serde::Serialize;
use utoipa::ToSchema;

use crate::batch::Engine;
use crate::config::Settings;
use crate::http::App;
use crate::http::extract::question::read_options;
use crate::http::json::Json;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use crate::pool::{Flow, PoolError};

const COUNTS: RangeInclusive<u64> = 1..=1_000;

/// Puzzles in one job: enough to fill the lanes, and over in a few milliseconds.
const PIECE: u64 = 32;

#[derive(ToSchema)]
struct GenerateRequest {
    /// Without one, each puzzle is as hard as it happens to come out.
    level: Option<Level>,
    /// How many puzzles to make. They are all different.
    #[schema(minimum = 1, maximum = 1_000, default = 1)]
    count: Option<u64>,
    /// The same seed, level and symmetry give the same puzzles within one release.
    #[schema(minimum = 0, maximum = 9_007_199_254_740_991u64)]
    seed: Option<u64>,
    symmetry: Option<Symmetry>,
}

#[derive(Serialize, ToSchema)]
pub struct Generated {
    /// The seed that was asked for, or else a random one.
    #[schema(minimum = 0, maximum = 9_007_199_254_740_991u64)]
    seed: u64,
    #[schema(min_items = 1, max_items = 1_000)]
    puzzles: Vec<GeneratedPuzzle>,
}

/// The first `count` puzzles of `order`, in pieces that the workers make side by side.
pub fn pieces(
    engine: &Engine,
    settings: &Settings,
    flow: &Arc<Flow>,
    order: Order,
    count: u64,
) -> impl Stream<Item = Result<Vec<GeneratedPuzzle>, PoolError>> {
    let solver = engine.solver;
    let jobs = (0..count).step_by(PIECE as usize).map(move |first| {
        let indexes = first..first.saturating_add(PIECE).min(count);
        engine.pool.run(flow, move |pace| order.puzzles(indexes, solver, pace))
    });
    // One order alone must not fill the queue.
    let at_once = (2 * engine.pool.threads()).min(settings.max_queued / 2).max(1);
    stream::iter(jobs).buffered(at_once)
}

/// Make puzzles
///
/// Each has exactly one solution. Every option may be left out, and so may the body.
#[utoipa::path(
    post,
    path = "/generate",
    tag = "boards",
    request_body(content = GenerateRequest, example = json!({
        "level": "medium", "count": 1, "seed": 42, "symmetry": "rotational",
    })),
    responses((status = 200, description = "The puzzles.", body = Generated, example = json!({
        "seed": 42,
        "puzzles": [{
            "puzzle": "9...8.6..2..........425....7.6..941...8.1.3...438..7.5....918..........4..5.4...9",
            "solution": "957183642261974583384256971726539418598417326143862795432691857879325164615748239",
            "clues": 27, "rating": 1.5, "level": "medium",
        }],
    }))),
)]
pub async fn generate(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Generated>, Problem> {
    let options = read_options(&app, request, &["level", "count", "seed", "symmetry"]).await?;
    let asked = GenerateRequest {
        level: options.choice("level")?,
        count: options.integer("count", COUNTS)?,
        seed: options.integer("seed", 0..=MAX_SEED)?,
        symmetry: options.choice("symmetry")?,
    };
    let (seed, count) = (asked.seed.unwrap_or_else(random_seed), asked.count.unwrap_or(1));
    let order = Order { seed, level: asked.level, symmetry: asked.symmetry.unwrap_or_default() };
    let puzzles =
        pieces(&app.engine, &app.settings, &exchange.flow, order, count).try_concat().await?;
    exchange.set_rows(count);
    Ok(Json(Generated { seed, puzzles }))
}
