//! Small pieces of the explanations.

use crate::model::{Cell, Unit};
pub use crate::model::{and, or};

/// "r4c2": the notation that players use for row 4, column 2.
pub fn cell(index: usize) -> String {
    let Cell { row, col } = Cell::at(index);
    format!("r{row}c{col}")
}

/// "row 4", "box 9".
pub fn unit(slot: usize) -> Unit {
    Unit::at(slot)
}
