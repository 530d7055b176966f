//! Reads a request's body and options.

pub mod intake;
pub mod question;
