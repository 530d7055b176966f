//! `GET /metrics`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use crate::http::App;
use crate::http::problem::Problem;
use crate::telemetry::Gauges;

pub async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, Problem> {
    let pool = &app.pool;
    let gauges = Gauges {
        workers: pool.threads(),
        busy_workers: pool.busy_workers(),
        queue_depth: pool.queue_depth(),
        batches: app.admission.batches(),
        connections: app.connections.load(Relaxed),
        memory_bytes: app.setup.memory.used(),
        spool_bytes: app.spool_budget.used(),
    };
    let text = app.metrics.render(&gauges).map_err(|_| Problem::internal())?;
    Ok(([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text))
}
