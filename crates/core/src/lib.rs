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
//! The feature `serde` reads puzzles from JSON and from the links of f-puzzles and SudokuMaker,
//! adds `share`, which writes links, and writes each answer as the ninefold service does.
//! The feature `schema` adds their OpenAPI schemas, for utoipa.

#![warn(missing_docs)]

// Each group imports only from the groups after it, and `tests/layers.rs` holds them to that.
#[doc(hidden)]
pub mod unstable;

mod ask;

#[cfg(feature = "serde")]
mod share;

mod drawing;
mod engine;
mod read;

mod model;
mod pace;

#[cfg(test)]
mod shared_sets;

pub use ask::{
    Analysis, Difficulty, GenerateRequest, Generated, Hint, Picture, RenderOptions, Solution,
    Validation, analyze, count, generate, hint, rate, render, repair, solve, solve_many, validate,
};
#[cfg(feature = "serde")]
pub use ask::{Links, ShareOptions, share};
pub use drawing::Style;
pub use engine::{Shuffle, Solver, canonical};
pub use model::{
    Along, Answer, Board, Cell, CellDigit, Change, Conflict, ConflictUnit, Count, Diagonal, Game,
    GeneratedPuzzle, Grid, Level, Link, Move, ReadError, Relation, Repair, Repairs, Rule, Status,
    Step, Sudoku, Symmetry, Technique, Variant, Warning,
};
pub use read::Terms;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
