//! The handlers.

pub mod batch;
pub mod operations;
pub mod questions;

use std::sync::Arc;

use super::App;
use super::middleware::exchange::Exchange;

/// What a handler is given besides its request: what all requests share, and what is this one's.
pub type Shared = axum::extract::State<Arc<App>>;
pub type Own = axum::Extension<Arc<Exchange>>;

type Reply = Result<axum::response::Response, super::problem::Problem>;
