//! `GET /openapi.yaml`.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

/// The committed copy. A test holds it to the code.
const DOCUMENT: &str = include_str!("../../../openapi.yaml");

/// This description
#[utoipa::path(
    get,
    path = "/openapi.yaml",
    tag = "operations",
    responses((status = 200, description = "An OpenAPI 3.1 document.", content_type = "application/yaml",
        body = Object, example = json!({"openapi": "3.1.0", "info": {"title": "ninefold"}}))),
)]
pub async fn openapi() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], DOCUMENT)
}
