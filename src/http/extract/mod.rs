//! Reads a request's body and options.

pub mod accept;
pub mod body;
pub mod question;
