//! Writes a puzzle as f-puzzles' JSON, which SudokuPad opens too.
//!
//! A rule is [`stated`] if our own reader gets that very rule back from it. Any other goes in a
//! member of our own, which those programs pass over, and players get its [`drawn`] figure.

mod drawn;
mod stated;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::drawing::{RulePainter, Style};
use crate::model::picture::Figure;
use crate::model::{Alphabet, Cell, Digits, Named, Rule, Sudoku};
use crate::pace::{Cancelled, Pace};
use crate::read::fpuzzles::OWN_MEMBER;

pub struct Written {
    pub json: Value,
    /// The types of the rules that are only drawn and described.
    pub unstated: BTreeSet<&'static str>,
}

pub fn write(puzzle: &Sudoku, pace: &dyn Pace) -> Result<Written, Cancelled> {
    let (rulebook, size) = (puzzle.rulebook(), puzzle.size());
    let shape = rulebook.shape();
    let mut json = json!({"size": size, "grid": grid(puzzle)});
    // Those programs have no signs between cells, and shade all extra regions alike.
    let can_show = |figure: &Figure| !matches!(figure, Figure::Sign | Figure::Shade(None));
    let mut painted =
        RulePainter::paint(rulebook, Alphabet::FROM_ONE, Style::Screen, can_show, pace)?;
    // What a negative bars depends on the dots before it.
    painted.figures.sort_by_key(|(rule, _)| rule.cells().is_empty());

    let (mut own, mut canvas) = (Vec::new(), drawn::Canvas::new());
    for (rule, figure) in &painted.figures {
        pace.pause()?;
        let members = stated::members(rule, &json, shape);
        let source = members.as_ref().map_or(Some(OWN_MEMBER), |it| stated::picture_name(it[0].0));
        match members {
            Some(members) => {
                members.into_iter().for_each(|(name, value)| add(&mut json, name, value))
            }
            None => own.push((*rule).clone()),
        }
        if let (Some(figure), Some(source)) = (figure, source) {
            for (name, mut drawing) in canvas.drawings(figure, rule) {
                drawing["fromConstraint"] = source.into();
                add(&mut json, name, json!([drawing]));
            }
        }
    }
    let unstated = own.iter().map(|rule| rule.kind().name()).collect();
    // A cell without given marks may hold anything there, so one that may hold nothing is a rule.
    let marks = shape.cells().zip(puzzle.candidates().unwrap_or_default());
    let cells: Vec<_> = marks.filter(|(_, marks)| marks.is_empty()).map(|(cell, _)| cell).collect();
    own.extend((!cells.is_empty()).then_some(Rule::OneOf { cells, digits: Vec::new() }));
    if !own.is_empty() || !puzzle.binding_rules().is_empty() {
        json[OWN_MEMBER] = json!({"rules": own, "not_applied": puzzle.binding_rules()});
    }
    json["ruleset"] = in_words(puzzle, painted.legend).into();
    Ok(Written { json, unstated })
}

/// Sets a switch, or adds to a list.
fn add(puzzle: &mut Value, name: &str, value: Value) {
    match (&mut puzzle[name], value) {
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (member, value) => *member = value,
    }
}

fn grid(puzzle: &Sudoku) -> Vec<Vec<Value>> {
    let (shape, all) = (puzzle.rulebook().shape(), Digits::all(puzzle.size()));
    let cell = |index: usize| {
        let mut cell = json!({});
        if let digit @ 1.. = puzzle.digits()[index] {
            cell = json!({"value": digit, "given": true});
        }
        if let Some(marks) = puzzle.candidates().map(|it| it[index]).filter(|&it| it != all) {
            // Solvers read the first, and SudokuPad shows only the second.
            for name in ["givenPencilMarks", "centerPencilMarks"] {
                cell[name] = marks.iter().collect();
            }
        }
        if !shape.is_usual() {
            cell["region"] = json!(shape.regions().map(|regions| regions[index]));
        }
        cell
    };
    let size = shape.size();
    (0..size).map(|row| (row * size..(row + 1) * size).map(cell).collect()).collect()
}

/// The setter's own words, and then each of ours that they lack.
fn in_words(puzzle: &Sudoku, legend: Vec<String>) -> String {
    let shape = puzzle.rulebook().shape();
    let units = match (shape.regions(), shape.box_size()) {
        (None, _) => "row and column",
        (_, None) => "row, column and region",
        _ => "row, column and box",
    };
    let usual = format!("Put the digits 1 to {} once in each {units}.", shape.size());
    let marks = puzzle.candidates().map(|_| "A cell with pencil marks holds one of them.".into());
    let own = puzzle.ruleset().unwrap_or_default();
    let ours = [usual].into_iter().chain(marks).chain(legend).filter(|it| !own.contains(it));
    Vec::from_iter(puzzle.ruleset().map(String::from).into_iter().chain(ours)).join("\n")
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", cell.row, cell.col)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The place that would come before the first of some cells that run straight.
fn place_before(cells: &[Cell]) -> Option<Cell> {
    let [first, second, ..] = cells else { return None };
    let before = |first: u8, second: u8| (2 * first).checked_sub(second);
    Some(Cell { row: before(first.row, second.row)?, col: before(first.col, second.col)? })
}
