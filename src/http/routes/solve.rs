//! `POST /solve`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::internals::solver::{Answer, Count, Status};
use ninefold_core::{Board, Conflict, conflicts};
use serde::Serialize;
use utoipa::ToSchema;

use super::openapi::BoardInput;
use super::solve_queue;
use crate::http::App;
use crate::http::extract::question::Question;
use crate::http::json::Json;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

pub const COUNT_LIMITS: RangeInclusive<u64> = 2..=1_000_000;

#[derive(ToSchema)]
struct SolveRequest {
    #[schema(value_type = BoardInput)]
    board: Board,
    /// Stop counting solutions at this many.
    #[schema(minimum = 2, maximum = 1_000_000, default = 2)]
    count_limit: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct Solution {
    pub status: Status,
    /// A solution, checked against the rules and the clues.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solution: Option<Board>,
    /// The same, as nine rows of nine numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<u32>>>, nullable = false)]
    solution_grid: Option<[[u8; 9]; 9]>,
    /// A second solution of a `multiple` board.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other_solution: Option<Board>,
    /// How many solutions were found. An `undecided` board has no count.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub count: Option<u64>,
    /// False if counting stopped early, so that there may be more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub count_exact: Option<bool>,
    /// The rules that an `invalid` board breaks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Conflict>,
}

impl Solution {
    pub fn new(board: &Board, answer: &Answer) -> Self {
        let (count, other_solution) = match answer {
            Answer::Unique(_) => (Some(1), None),
            Answer::Multiple(pair) => (Some(2), Some(pair[1])),
            Answer::Unsolvable | Answer::Invalid => (Some(0), None),
            Answer::Undecided => (None, None),
        };
        Self {
            status: answer.status(),
            solution: answer.solution().copied(),
            solution_grid: answer.solution().map(|solution| solution.to_rows()),
            count,
            count_exact: count.map(|_| other_solution.is_none()),
            other_solution,
            conflicts: if *answer == Answer::Invalid { conflicts(board) } else { Vec::new() },
        }
    }

    /// The limit to count to, if `asked` goes beyond the two solutions that are already known.
    pub fn further_limit(&self, asked: Option<u64>) -> Option<u64> {
        asked.filter(|&limit| limit > 2 && self.other_solution.is_some())
    }

    pub fn set_count(&mut self, count: &Count) {
        self.count = self.count.max(Some(count.found));
        self.count_exact = Some(count.exact);
    }
}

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
    let question = Question::read(&app, request, &["count_limit"]).await?;
    let SolveRequest { board, count_limit } = SolveRequest {
        board: question.board()?,
        count_limit: question.options.integer("count_limit", COUNT_LIMITS)?,
    };
    let mut solution = Solution::new(&board, &solve_queue::solve(&app, &exchange, board).await?);
    if let Some(limit) = solution.further_limit(count_limit) {
        let count = app.work(&exchange, move |solver, pace| solver.count(&board, limit, pace));
        solution.set_count(&count.await?);
    }
    exchange.set_rows(1);
    app.metrics.count_puzzles(solution.status.as_str(), 1);
    Ok(Json(solution))
}
