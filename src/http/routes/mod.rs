//! The handlers.

pub mod batch;
pub mod operations;
pub mod questions;

use std::sync::Arc;

use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use ninefold_files::Fault;

use super::App;
use super::middleware::exchange::Exchange;

/// What a handler is given besides its request: what all requests share, and what is this one's.
pub type Shared = axum::extract::State<Arc<App>>;
pub type Own = axum::Extension<Arc<Exchange>>;

type Reply = Result<Response, super::problem::Problem>;

fn json(value: &impl serde::Serialize) -> Reply {
    Ok(written_json(serde_json::to_vec(value).map_err(|_| Fault::internal())?))
}

fn written_json(text: Vec<u8>) -> Response {
    /// Room for the headers that every reply gets.
    const HEADERS: usize = 4;
    let mut reply = Response::new(text.into());
    reply.headers_mut().reserve(HEADERS);
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    reply
}
