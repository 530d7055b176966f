//! The HTTP API.

mod app;
mod assets;
#[cfg(test)]
mod description;
mod extract;
mod middleware;
mod problem;
mod router;
mod routes;

pub use app::App;
pub use middleware::exchange::Connection;
pub use middleware::service::Service;
