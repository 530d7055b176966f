//! `POST /generate` and `GET /generate`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use futures_util::TryStreamExt;
use ninefold_core::unstable::Series;
use ninefold_core::{GenerateRequest, Generated};

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

pub async fn generate(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Json<Generated>, Problem> {
    make(&app, &exchange, &read_question(&app, &exchange, request).await?).await
}

async fn make(
    app: &App,
    exchange: &Exchange,
    asked: &GenerateRequest,
) -> Result<Json<Generated>, Problem> {
    let series = Series::new(asked)?;
    let mut pieces = std::pin::pin!(app.pool.generate(&exchange.flow, &series, app.setup.solver));
    let mut puzzles = Vec::new();
    while let Some(piece) = pieces.try_next().await? {
        puzzles.extend(piece?);
    }
    exchange.set_rows(series.count);
    Ok(Json(series.reply(puzzles)))
}

pub async fn generate_from_query(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<impl IntoResponse, Problem> {
    let asked: GenerateRequest = read_question(&app, &exchange, request).await?;
    // A cache would repeat a random seed. It must not keep a seed's puzzles far into the next release.
    let caching = if asked.seed.is_some() { "max-age=3600" } else { "no-store" };
    Ok(([(CACHE_CONTROL, caching)], make(&app, &exchange, &asked).await?))
}
