//! A fast sudoku library that proves its answers.
//!
//! ```
//! use ninefold_core::{Board, Status};
//!
//! let board: Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let answer = ninefold_core::solve(board);
//! assert_eq!(answer.status, Status::Unique);
//! println!("{}", answer.solution.unwrap());
//! # Ok::<(), ninefold_core::ReadError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a puzzle | [`Board`] for classic 9×9; [`Sudoku`] and [`Terms`] for other sizes and rules |
//! | solve it | [`solve`], [`solve_many`], [`count`]; [`Solver`] for another work limit |
//! | help a player | [`validate`], [`hint`], [`rate`], [`repair`], with a [`Game`] for their digits and marks |
//! | make puzzles | [`generate`]; [`analyze`] for one of your own |
//! | draw them | [`render`] |
//! | compare and disguise them | [`canonical`], [`Shuffle`] |
//!
//! It does no I/O and starts no thread. Rows, columns and digits count from 1.
//!
//! The feature `serde` reads puzzles from JSON and f-puzzles links, and writes each answer as the
//! ninefold service does. The feature `schema` adds their OpenAPI schemas, for utoipa.

// With `internals`, the project's other crates reach much that is no part of the public API.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

/// A method that trusts its arguments, and so is public only with the feature `internals`.
macro_rules! internal {
    ($(#[$attribute:meta])* fn $($method:tt)*) => {
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        $(#[$attribute])* pub fn $($method)*

        #[cfg(not(feature = "internals"))]
        $(#[$attribute])* pub(crate) fn $($method)*
    };
}

mod api;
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

pub use api::{
    Game, RenderOptions, Solver, analyze, count, generate, hint, rate, render, repair, solve,
    solve_many, validate,
};
pub use classic::explain::{CellDigit, Level, Link, Step, Technique};
pub use classic::generate::Symmetry;
pub use classic::repair::{Change, Repair, Repairs};
pub use classic::solver::{Answer, Count, Status};
pub use classic::{Board, Cell, Shuffle, canonical};
pub use general::{Along, Conflict, ConflictUnit, Diagonal, Grid, Rule, Sudoku, Terms, Variant};
pub use reply::{
    Analysis, Difficulty, GenerateRequest, Generated, GeneratedPuzzle, Hint, Picture, Solution,
    Validation,
};
pub use text::{ReadError, Warning};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(not(feature = "internals"))]
use named::Named;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use {classic::conflicts, named::Named};
