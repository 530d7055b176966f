//! `POST /analyze`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Analysis;
use ninefold_core::unstable::AnalyzeRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

/// Answer a setter's questions
///
/// Which digits each cell can still hold, and which clues are not needed.
#[utoipa::path(
    post,
    path = "/analyze",
    tag = "boards",
    request_body(content = AnalyzeRequest, example = json!({"size": 4, "board": "12..34.........."})),
    responses((status = 200, description = "The board could be read.", body = Analysis, example = json!({
        "status": "multiple",
        "true_candidates": [
            "1", "2", "34", "34", "3", "4", "12", "12",
            "24", "13", "1234", "1234", "24", "13", "1234", "1234",
        ],
        "warnings": [{
            "code": "not_applicable",
            "detail": "`canonical` is left out: only classic 9×9 boards have that form",
        }],
    }))),
)]
pub async fn analyze(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Analysis>, Problem> {
    let asked: AnalyzeRequest = read_question(&app, &exchange, request).await?;
    let reply = app.reply(&exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(reply))
}
