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
    let validation = app.reply(exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(validation))
}
