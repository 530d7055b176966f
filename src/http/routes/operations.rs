//! The routes for operators: probes, metrics, and the API's description.

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use ninefold_files::Fault;

use super::{Reply, Shared, json};
use crate::http::app::shutting_down;

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

pub async fn healthz() -> Reply {
    json(&Health { status: "ok" })
}

pub async fn readyz(app: Shared) -> Reply {
    if app.is_draining() { Err(shutting_down().into()) } else { healthz().await }
}

pub async fn metrics(app: Shared) -> Reply {
    let text = app.metrics.render(&[
        ("ninefold_workers", "Worker threads.", app.pool.threads),
        ("ninefold_busy_workers", "Workers that are running a job.", app.pool.busy_workers()),
        ("ninefold_queue_depth", "Jobs waiting for a worker.", app.pool.queue_depth()),
        ("ninefold_batches", "Batches in flight.", app.admission.batches()),
        ("ninefold_connections", "Open connections.", Arc::strong_count(&app.connections) - 1),
        ("ninefold_memory_bytes", "Memory reserved by batches.", app.setup.memory.used()),
        ("ninefold_spool_bytes", "Bytes of uploads held.", app.spool_budget.total.used()),
    ]);
    let text = text.map_err(|_| Fault::internal())?;
    Ok(([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text).into_response())
}

/// A test holds it to the code.
pub async fn openapi() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], include_str!("../../../openapi.yaml"))
}
