//! Sudoku of any size, with pencil marks and further rules.
//!
//! A [`Shape`] and a list of [`Rule`]s make a [`Rulebook`], whose constructor checks that they
//! are well formed. A [`Puzzle`] adds clues and candidates. A grid is a slice of digits in reading
//! order, with 0 for a blank.

mod digits;
mod generate;
mod grid;
mod hints;
#[cfg(feature = "serde")]
mod json;
mod probe;
mod puzzle;
mod read;
mod rules;
mod shape;
mod solver;
mod sudoku;
mod unapplied;
mod verdict;

pub use digits::Digits;
pub use generate::{Accept, Fit, GENERATED_SIZES, Generated, Order, Variant};
pub use grid::Grid;
pub use hints::{Attempt, Path};
pub use probe::{Prober, Unanswered};
pub use puzzle::Puzzle;
pub use read::*;
pub use rules::{
    Along, BadRule, Conflict, ConflictUnit, Diagonal, Group, MAX_RULE_CELLS, MAX_RULES, Rule,
    RuleKind, Rulebook, Source,
};
pub use shape::{MAX_SIZE, MIN_SIZE, Shape};
pub use solver::{RuleNarrower, Solver};
pub use sudoku::{Form, Sudoku};
pub use unapplied::Unapplied;
pub use verdict::{AnySolver, Verdict};
