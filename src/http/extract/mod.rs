//! Reads a request's body and options.

pub mod accept;
pub mod intake;
pub mod question;
