//! `POST /solve`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::internals::reply::{Solution, SolveRequest};

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::json::Json;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

/// Solve a board
///
/// Always proves whether the solution is the only one.
#[utoipa::path(
    post,
    path = "/solve",
    tag = "boards",
    request_body(content = SolveRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Solution, example = json!({
        "status": "unique", "count": 1, "count_exact": true,
        "solution": "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
        "solution_grid": [
            [5, 3, 4, 6, 7, 8, 9, 1, 2], [6, 7, 2, 1, 9, 5, 3, 4, 8], [1, 9, 8, 3, 4, 2, 5, 6, 7],
            [8, 5, 9, 7, 6, 1, 4, 2, 3], [4, 2, 6, 8, 5, 3, 7, 9, 1], [7, 1, 3, 9, 2, 4, 8, 5, 6],
            [9, 6, 1, 5, 3, 7, 2, 8, 4], [2, 8, 7, 4, 1, 9, 6, 3, 5], [3, 4, 5, 2, 8, 6, 1, 7, 9],
        ],
    }))),
)]
pub async fn solve(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Solution>, Problem> {
    let asked: SolveRequest = read_question(&app, request).await?;
    let solution = match asked.plain_board() {
        Some(board) => {
            Solution::new(&asked.board, asked.board.verdict(&app.solve(&exchange, board).await?))
        }
        None => app.reply(&exchange, asked).await?,
    };
    exchange.set_rows(1);
    app.metrics.count_puzzles(solution.status.as_str(), 1);
    Ok(Json(solution))
}
