//! The vocabulary that the readers, both engines and the questions share. It imports none of them.
//!
//! A [`Shape`] and a list of [`Rule`]s make a [`Rulebook`], whose constructor checks that they are
//! well formed. A [`Sudoku`] adds clues and pencil marks, and [`SudokuRef`] borrows the same. A
//! [`Board`] is just the 81 cells of a classic puzzle, and a [`Game`] is a puzzle in play. Cells
//! are a slice of digits in reading order, with 0 for a blank.

mod about;
mod alphabet;
mod board;
mod cell;
mod code;
mod conflicts;
mod digits;
mod error;
mod game;
mod generated;
mod grid;
mod named;
mod repair;
mod rules;
mod shape;
mod status;
mod step;
mod sudoku;
mod sudoku_ref;
mod technique;
mod unapplied;
mod warning;
mod words;

pub use about::About;
pub use alphabet::{Alphabet, cell_of_byte, cell_of_char};
pub use board::Board;
pub use cell::{Cell, Unit, UnitKind};
pub use code::Code;
pub use digits::{Digits, bits};
pub use error::ReadError;
pub use game::{Game, mistakes};
pub use generated::{GeneratedPuzzle, Symmetry, Variant, Wishes};
pub use grid::Grid;
pub use named::Named;
pub use repair::{Change, Repair, Repairs};
#[cfg(any(feature = "serde", test))]
pub use rules::Fields;
#[cfg(feature = "serde")]
pub use rules::Grouping;
#[cfg(any(feature = "schema", all(test, feature = "serde")))]
pub use rules::MAX_RULES;
pub use rules::{
    Along, CellIndex, Conflict, ConflictUnit, Demands, Diagonal, Equation, Field, Group,
    GroupOrigin, Pattern, Relation, Rule, RuleKind, Rulebook, Table, Wording, picture,
};
pub use shape::{MAX_SIZE, MIN_SIZE, Shape, labels_in};
pub use status::{Answer, Answers, Count, Status, Verdict};
pub use step::{Advice, CellDigit, Link, Move, Rating, Step, Walkthrough};
pub use sudoku::Sudoku;
pub use sudoku_ref::SudokuRef;
pub use technique::{Level, Technique, Tenths};
pub use unapplied::Unapplied;
pub use warning::Warning;
pub use words::{and, capital, excerpt, or};
