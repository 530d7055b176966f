//! `POST /generate`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use futures_util::TryStreamExt;
use ninefold_core::internals::reply::{GenerateRequest, Generated, Refusal, Series};

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use crate::reply::pieces;
use axum::Json;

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
    let series = Series::new(&read_question(&app, request).await?).map_err(Refusal::from)?;
    let mut pieces = std::pin::pin!(pieces(&app.engine, &app.settings, &exchange.flow, &series));
    let mut puzzles = Vec::new();
    while let Some(piece) = pieces.try_next().await? {
        puzzles.extend(piece.map_err(Refusal::from)?);
    }
    exchange.set_rows(series.count);
    Ok(Json(series.reply(puzzles)))
}
