//! Classic 9×9 sudoku.

mod board;
mod canonical;
mod cell;
mod conflicts;
pub mod explain;
pub mod generate;
pub mod repair;
pub mod solver;

pub use board::Board;
pub use canonical::{Shuffle, canonical};
pub use cell::{Cell, Unit, UnitKind};
pub use conflicts::{Conflict, conflicts, has_conflicts};
