//! One file for each route.

pub mod analyze;
pub mod batch;
pub mod generate;
pub mod health;
pub mod hint;
pub mod metrics;
pub mod openapi;
#[cfg(test)]
mod openapi_document;
pub mod rate;
pub mod render;
pub mod repair;
pub mod solve;
pub mod validate;
