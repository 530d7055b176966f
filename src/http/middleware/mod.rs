//! What is done for every request, whatever its route.

pub mod body;
pub mod exchange;
pub mod service;
