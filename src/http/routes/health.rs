//! `GET /healthz` and `GET /readyz`.

use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;

use crate::http::App;
use crate::http::problem::Problem;
use axum::Json;

#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

pub async fn healthz() -> Json<Health> {
    Json(Health { status: "ok" })
}

pub async fn readyz(State(app): State<Arc<App>>) -> Result<Json<Health>, Problem> {
    if app.is_draining() {
        return Err(crate::http::app::shutting_down().into());
    }
    Ok(healthz().await)
}
