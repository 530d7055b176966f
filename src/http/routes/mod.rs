//! The handlers. A route that only asks a question needs no file of its own.

pub mod batch;
pub mod generate;
pub mod health;
pub mod metrics;
pub mod render;
pub mod solve;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use ninefold_core::unstable::{FromOptions, Question};

use super::App;
use super::extract::question::read_question;
use super::middleware::exchange::Exchange;
use super::problem::Problem;

/// Reads a question, and gives its reply as JSON.
pub async fn ask<Q: FromOptions + Question<Reply: Send> + Send + 'static>(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Q::Reply>, Problem> {
    answer::<Q>(&app, &exchange, request).await
}

/// [`ask`], for a caller that does not come through the router.
pub async fn answer<Q: FromOptions + Question<Reply: Send> + Send + 'static>(
    app: &App,
    exchange: &Exchange,
    request: Request,
) -> Result<Json<Q::Reply>, Problem> {
    let asked: Q = read_question(app, exchange, request).await?;
    let reply = app.reply(exchange, asked).await?;
    exchange.set_rows(1);
    Ok(Json(reply))
}

/// The committed description. A test holds it to the code.
pub async fn openapi() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], include_str!("../../../openapi.yaml"))
}
