//! Small pieces of the explanations.

use std::fmt::Display;

use crate::classic::{Cell, Unit};

/// "r4c2": the notation that players use for row 4, column 2.
pub fn cell(index: usize) -> String {
    let Cell { row, col } = Cell::at(index);
    format!("r{row}c{col}")
}

/// "row 4", "box 9".
pub fn unit(slot: usize) -> Unit {
    Unit::at(slot)
}

/// "a, b and c".
pub fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
