//! A sudoku service: validate, solve, and stream files of millions of puzzles.
//!
//! The product is the `ninefold` program and its HTTP API. This library is only its entry point.

// A module imports only from those in the groups below its own.
mod cli;

mod server;

mod http;

mod pool;

mod config;
mod heap;
mod telemetry;

pub use cli::run;

/// Runs the manual's Rust.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/libraries.md"))]
struct Manual;
