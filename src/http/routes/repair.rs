//! `POST /repair`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Repairs;
use ninefold_core::unstable::RepairRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

/// Repair a mistyped board
///
/// For a board with no solution, finds the fewest clues to correct or remove, up to three. For a
/// board with several, finds few clues to add that leave one.
#[utoipa::path(
    post,
    path = "/repair",
    tag = "boards",
    request_body(content = RepairRequest, example = json!({
        "board": "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Repairs, example = json!({
        "status": "unsolvable", "stopped_early": false,
        "repairs": [{
            "changes": [{"row": 4, "col": 3, "from": 2, "to": 9}], "status": "unique",
            "board": "53..7....6..195....98....6.8.9.6...34..8.3..17...2...6.6....28....419..5....8..79",
        }, {
            "changes": [{"row": 4, "col": 3, "from": 2, "to": 0}], "status": "unique",
            "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        }],
    }))),
)]
pub async fn repair(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Repairs>, Problem> {
    let asked: RepairRequest = read_question(&app, &exchange, request).await?;
    let reply = app.reply(&exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(reply))
}
