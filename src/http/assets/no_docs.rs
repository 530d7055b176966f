//! Stands in for `docs/` in a build without the feature `explorer`.

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use ninefold_core::unstable::Code;

use crate::http::App;
use crate::http::problem::Problem;

pub const PATH: &str = "/docs";

pub fn routes() -> Router<Arc<App>> {
    let detail = "this needs the feature `explorer`, which this build lacks; see /openapi.yaml";
    Router::new().route(PATH, get(Problem::new(StatusCode::NOT_FOUND, Code::NotFound, detail)))
}
