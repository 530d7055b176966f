//! `POST /rate`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Difficulty;
use ninefold_core::unstable::RateRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

/// Rate a puzzle
///
/// Solves it as a person would, easiest technique first, and gives the hardest step's rating.
#[utoipa::path(
    post,
    path = "/rate",
    tag = "boards",
    request_body(content = RateRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "steps": false,
    })),
    responses((status = 200, description = "The board could be read.", body = Difficulty, example = json!({
        "status": "unique", "rating": 1.2, "level": "easy", "lower_bound": false,
        "techniques": {"full_house": 21, "hidden_single": 30},
    }))),
)]
pub async fn rate(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Difficulty>, Problem> {
    let asked: RateRequest = read_question(&app, &exchange, request).await?;
    let reply = app.reply(&exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(reply))
}
