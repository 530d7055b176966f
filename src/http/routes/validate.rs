//! `POST /validate`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::internals::solver::Answer;
use ninefold_core::{Board, Cell, Conflict, conflicts};
use serde::Serialize;
use utoipa::ToSchema;

use super::openapi::BoardInput;
use super::solve_queue;
use crate::http::App;
use crate::http::extract::question::Question;
use crate::http::json::Json;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;

#[derive(ToSchema)]
struct ValidateRequest {
    #[schema(value_type = BoardInput)]
    board: Board,
    /// The puzzle that the player began from.
    #[schema(value_type = Option<BoardInput>)]
    givens: Option<Board>,
}

#[derive(Serialize, ToSchema)]
pub struct Validation {
    /// The board as it was read.
    pub board: Board,
    /// No rule is broken. That does not mean that the board can be solved.
    pub valid: bool,
    /// There are no blanks.
    pub complete: bool,
    /// How many cells are filled.
    pub clues: usize,
    /// One for each unit and digit that repeats in it.
    pub conflicts: Vec<Conflict>,
    /// With `givens`: the givens that were changed or erased.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub changed_givens: Option<Vec<Cell>>,
    /// With `givens` that have one solution: the filled cells that differ from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub mistakes: Option<Vec<Cell>>,
}

impl Validation {
    pub fn of(board: &Board) -> Self {
        let (conflicts, clues) = (conflicts(board), board.clue_count());
        let (valid, complete) = (conflicts.is_empty(), board.is_complete());
        Self {
            board: *board,
            valid,
            complete,
            clues,
            conflicts,
            changed_givens: None,
            mistakes: None,
        }
    }

    /// Compares the board with the puzzle that it began from, whose answer is `answer`.
    pub fn compare(&mut self, board: &Board, givens: &Board, answer: &Answer) {
        // The cells that `filled` has a digit in, and `other` does not have that digit in.
        let differences = |filled: &Board, other: &Board| {
            Cell::all().filter(|&cell| ![0, other.get(cell)].contains(&filled.get(cell))).collect()
        };
        self.changed_givens = Some(differences(givens, board));
        if let Answer::Unique(solution) = answer {
            self.mistakes = Some(differences(board, solution));
        }
    }
}

/// Check a board against the rules
///
/// Lists every conflict, without solving. With `givens`, also finds a player's mistakes.
#[utoipa::path(
    post,
    path = "/validate",
    tag = "boards",
    request_body(content = ValidateRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77",
    })),
    responses((status = 200, description = "The board could be read.", body = Validation, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77",
        "valid": false, "complete": false, "clues": 30,
        "conflicts": [
            {"unit": "row", "index": 9, "digit": 7, "cells": [{"row": 9, "col": 8}, {"row": 9, "col": 9}]},
            {"unit": "box", "index": 9, "digit": 7, "cells": [{"row": 9, "col": 8}, {"row": 9, "col": 9}]},
        ],
    }))),
)]
pub async fn validate(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Validation>, Problem> {
    let question = Question::read(&app, request, &["givens"]).await?;
    let asked =
        ValidateRequest { board: question.board()?, givens: question.other_board("givens")? };
    let mut validation = Validation::of(&asked.board);
    if let Some(givens) = asked.givens {
        let answer = solve_queue::solve(&app, &exchange, givens).await?;
        validation.compare(&asked.board, &givens, &answer);
    }
    exchange.set_rows(1);
    Ok(Json(validation))
}
