//! The HTTP API.

mod app;
mod assets;
mod extract;
mod json;
mod middleware;
mod problem;
mod router;
pub mod routes;

pub use app::App;
pub use extract::question::read_board;
pub use middleware::service::Service;
