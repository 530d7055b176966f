//! Sudoku: boards and their written forms, solving with proof, hints, ratings, new puzzles and
//! repairs. It does no I/O.

mod classic;
mod general;
mod named;
mod pace;
mod reply;
mod text;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(test)]
mod shared_sets;

pub use classic::{Board, Cell, Conflict, Unit, UnitKind, conflicts};
pub use named::Named;
pub use text::{ReadError, Warning};
