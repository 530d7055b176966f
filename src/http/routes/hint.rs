//! `POST /hint`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Board;
use ninefold_core::internals::explain::{self, Step};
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
struct HintRequest {
    #[schema(value_type = BoardInput)]
    board: Board,
}

/// A board that is not `unique` gets its status alone.
#[derive(Serialize, ToSchema)]
pub struct Hint {
    pub status: Status,
    /// The last step places a digit, and any before it eliminate candidates. Empty for a board
    /// with no blanks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub steps: Option<Vec<Step>>,
}

impl Hint {
    pub fn find(board: &Board, solver: Solver, pace: &dyn Pace) -> Result<Self, Cancelled> {
        let answer = solver.solve(board, pace)?;
        let steps = match &answer {
            Answer::Unique(solution) => Some(explain::hint(board, solution, pace)?),
            _ => None,
        };
        Ok(Self { status: answer.status(), steps })
    }
}

/// Explain the next step
///
/// Gives the easiest reasoning up to the next placed digit.
#[utoipa::path(
    post,
    path = "/hint",
    tag = "boards",
    request_body(content = HintRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Hint, example = json!({
        "status": "unique",
        "steps": [{
            "technique": "hidden_single", "rating": 1.2,
            "explanation": "In box 2, 8 can only go in row 1, column 6.",
            "cells": [
                {"row": 1, "col": 4}, {"row": 1, "col": 5}, {"row": 1, "col": 6},
                {"row": 2, "col": 4}, {"row": 2, "col": 5}, {"row": 2, "col": 6},
                {"row": 3, "col": 4}, {"row": 3, "col": 5}, {"row": 3, "col": 6},
            ],
            "placements": [{"row": 1, "col": 6, "digit": 8}], "eliminations": [],
        }],
    }))),
)]
pub async fn hint(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Hint>, Problem> {
    let asked = HintRequest { board: Question::read(&app, request, &[]).await?.board()? };
    let hint =
        app.work(&exchange, move |solver, pace| Hint::find(&asked.board, solver, pace)).await?;
    exchange.set_rows(1);
    Ok(Json(hint))
}
