//! `POST /rate`.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Board;
use ninefold_core::internals::explain::{self, Level, Step, Technique};
use ninefold_core::internals::pace::{Cancelled, Pace};
use ninefold_core::internals::solver::{Answer, Solver, Status};
use serde::Serialize;
use utoipa::ToSchema;

use super::openapi::BoardInput;
use crate::http::App;
use crate::http::extract::question::Question;
use crate::http::json::Json;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

#[derive(ToSchema)]
struct RateRequest {
    #[schema(value_type = BoardInput)]
    board: Board,
    /// Also give every step of the way to the solution.
    #[schema(value_type = Option<bool>, default = false)]
    steps: bool,
}

/// A board that is not `unique` gets its status alone.
#[derive(Serialize, ToSchema)]
pub struct Difficulty {
    pub status: Status,
    /// The hardest step's: an estimate on Sudoku Explainer's scale. 0 for a board with no blanks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, minimum = 0, example = 2.3)]
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub level: Option<Level>,
    /// True if a step was trial and error, so that the puzzle is at least this hard.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub lower_bound: Option<bool>,
    /// How many steps use each technique, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, u32>>, nullable = false)]
    pub techniques: Option<BTreeMap<Technique, u32>>,
    /// Every step, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub steps: Option<Vec<Step>>,
}

impl Difficulty {
    pub fn find(
        board: &Board,
        with_steps: bool,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Self, Cancelled> {
        let answer = solver.solve(board, pace)?;
        let analysis = match &answer {
            Answer::Unique(solution) => Some(explain::analyse(board, solution, with_steps, pace)?),
            _ => None,
        };
        let rated = analysis.as_ref().map(|analysis| analysis.rating);
        let (techniques, steps) = analysis.map(|found| (found.techniques, found.steps)).unzip();
        Ok(Self {
            status: answer.status(),
            rating: rated.map(|rated| rated.rating),
            level: rated.map(|rated| rated.level),
            lower_bound: rated.map(|rated| rated.lower_bound),
            techniques,
            steps: steps.filter(|_| with_steps),
        })
    }
}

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
    let question = Question::read(&app, request, &["steps"]).await?;
    let RateRequest { board, steps } =
        RateRequest { board: question.board()?, steps: question.options.flag("steps")? };
    let difficulty = app
        .work(&exchange, move |solver, pace| Difficulty::find(&board, steps, solver, pace))
        .await?;
    exchange.set_rows(1);
    Ok(Json(difficulty))
}
