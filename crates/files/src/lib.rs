//! Puzzle files: bytes to rows, and answered rows to bytes.
//!
//! It serves the `ninefold` program and the Python package, and may change in any release.

pub mod check;
pub mod chunk;
pub mod compress;
pub mod fault;
pub mod memory;
pub mod options;
pub mod outcome;
pub mod output;
pub mod puzzle;
pub mod read;
pub mod reader;
pub mod rows;
pub mod study;
pub mod summary;
pub mod write;

pub use compress::Coding;
pub use fault::{Choices, Fault, FaultKind};
pub use options::{AnswerOptions, Format, Only, Sameness};
pub use read::ColumnChoice;
pub use summary::{Summary, Totals};
pub use write::{Notice, RowLine};

/// A thread that panics fails its whole file, so what it leaves behind is never part of an answer.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
