//! Puzzle files: bytes to rows, and answered rows to bytes.
//!
//! A server starts a [`batch`] on its own workers. A program with a file on its disk calls
//! [`local::LocalBatch`]:
//!
//! ```
//! use ninefold_files::local::{LocalBatch, LocalFile, Output};
//!
//! let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/example.csv");
//! let batch = LocalBatch { setup: Default::default(), threads: 2, watch: &mut |_, _| Ok(()) };
//! let options = LocalBatch::no_options();
//! let answered = batch.answer(LocalFile::open(path.as_ref())?, None, Output::Nowhere, &options)?;
//! assert_eq!(answered.summary.totals.rows, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It serves the `ninefold` program and the Python package, and may change in any release.

pub mod batch;
pub mod check;
mod compress;
mod fault;
pub mod local;
pub mod memory;
mod options;
mod outcome;
pub mod puzzle;
pub mod read;
pub mod rows;
mod summary;
mod write;

pub use compress::Coding;
pub use fault::{Choices, Fault};
pub use options::{BatchOptions, ColumnChoice, Format, Limits, Only, Sameness};
pub use summary::{Summary, Totals};
pub use write::{Notice, RowLine};

/// A thread that panics fails its whole file, so what it leaves behind is never part of an answer.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
