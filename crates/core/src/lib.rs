//! Sudoku: boards and their written forms, solving with proof, hints, ratings, new puzzles and
//! repairs. It does no I/O.

// Much is there for the project's other crates alone.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod classic;
mod drawing;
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

pub use classic::{Board, Cell, Conflict, UnitKind, conflicts};
pub use classic::{Shuffle, canonical};
pub use general::{Along, Diagonal, Grid, Rule, Sudoku, Terms, Variant};
pub use named::Named;
pub use text::{ReadError, Warning};
