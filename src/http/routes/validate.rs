//! `POST /validate`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use ninefold_core::Validation;
use ninefold_core::unstable::ValidateRequest;

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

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
    answer(&app, &exchange, request).await
}

pub async fn answer(
    app: &App,
    exchange: &Exchange,
    request: Request,
) -> Result<Json<Validation>, Problem> {
    let asked: ValidateRequest = read_question(app, exchange, request).await?;
    let validation = if asked.is_quick() {
        app.at_once(exchange, move |solver, pace| solver.ask(&asked, pace)).await??
    } else {
        // Boxed, or every request would copy a future of this size.
        Box::pin(app.reply(exchange, asked)).await?
    };
    exchange.set_rows(1);
    Ok(Json(validation))
}
