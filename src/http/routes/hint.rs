//! `POST /hint`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Hint;
use ninefold_core::unstable::HintRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

/// Explain the next step
///
/// Points out the player's mistakes, or else gives the reasoning that the next digit needs.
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
        "candidates": [
            "5", "3", "124", "26", "7", "8", "149", "1249", "24",
            "6", "247", "247", "1", "9", "5", "3478", "234", "2478",
            "12", "9", "8", "23", "34", "24", "13457", "6", "247",
            "8", "125", "1259", "579", "6", "147", "4579", "2459", "3",
            "4", "25", "2569", "8", "5", "3", "579", "259", "1",
            "7", "15", "1359", "59", "2", "14", "4589", "459", "6",
            "139", "6", "134579", "357", "35", "7", "2", "8", "4",
            "23", "278", "237", "4", "1", "9", "36", "3", "5",
            "123", "1245", "12345", "2356", "8", "26", "1346", "7", "9",
        ],
    }))),
)]
pub async fn hint(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Hint>, Problem> {
    let asked: HintRequest = read_question(&app, &exchange, request).await?;
    let reply = app.reply(&exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(reply))
}
