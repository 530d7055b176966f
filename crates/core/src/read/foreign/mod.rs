//! The JSON of the programs that setters use, which their links hold too.

pub mod fpuzzles;
#[cfg(test)]
mod fpuzzles_tests;
mod sudokumaker;
#[cfg(test)]
mod sudokumaker_tests;
mod unpack;

use std::collections::HashSet;

use serde_json::Value;
pub use unpack::{MAX_UNPACKED_CHARACTERS, unpack};

use super::Described;
use crate::model::{About, Cell, ReadError, Shape, Unapplied, excerpt};

/// Whether this member shows its object to be a puzzle in one of those forms.
pub fn is_foreign(name: &str, value: &Value) -> bool {
    name == "grid" && value[0][0].is_object() || name == "formatVersion"
}

/// `None` for JSON in no such form.
pub fn read(puzzle: &Value) -> Option<Result<Described, ReadError>> {
    let (name, _) = puzzle.as_object()?.iter().find(|(name, value)| is_foreign(name, value))?;
    Some(if name == "grid" { fpuzzles::read(puzzle) } else { sudokumaker::read(puzzle) })
}

/// Takes a title, a setter and rules in words. Those rules are noted as not applied.
fn about(texts: [&Value; 3], name: &str, unapplied: &mut Unapplied) -> About {
    let text =
        |it: &Value| it.as_str().map(str::trim).filter(|it| !it.is_empty()).map(String::from);
    let [title, author, ruleset] = texts.map(text);
    if ruleset.is_some() {
        unapplied.add_words(name);
    }
    About { title, author, ruleset }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// f-puzzles writes most numbers as strings.
fn number(value: &Value) -> Option<u32> {
    value.as_u64().map_or_else(|| value.as_str()?.trim().parse().ok(), |it| it.try_into().ok())
}

fn not(value: &Value, expected: &str) -> String {
    format!("has {}, which is not {expected}", excerpt(&value.to_string()))
}

fn digit(value: &Value, size: usize) -> Result<u8, String> {
    let digit = number(value).filter(|digit| (1..=size as u32).contains(digit));
    digit.map(|digit| digit as u8).ok_or_else(|| not(value, &format!("a digit from 1 to {size}")))
}

/// The cells from a place, which may be outside the board, to its edge.
fn ray(shape: &Shape, start: Cell, (down, right): (i8, i8)) -> Vec<Cell> {
    let step = |cell: &Cell| shape.step(*cell, down, right);
    std::iter::successors(step(&start), step).collect()
}

/// The row or column that a clue outside the board looks along.
fn line_from(shape: &Shape, clue: Cell) -> Option<Vec<Cell>> {
    let lines = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|direction| ray(shape, clue, direction));
    lines.into_iter().find(|line| line.len() == shape.size())
}

fn once_each(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = HashSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}
