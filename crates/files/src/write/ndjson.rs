//! The lines of an NDJSON answer.

use ninefold_core::unstable::Named;
use ninefold_core::{Board, Conflict, Grid, ReadError, Status};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{push_json, push_number};
use crate::check::Check;
use crate::outcome::Outcome;
use crate::puzzle::{RowGrid, RowPuzzle};
use crate::rows::{FieldName, Row};
use crate::{Fault, Summary};

/// The answer for one puzzle of the file.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RowLine<'a> {
    /// The puzzle's place in the file, from 1.
    index: u64,
    /// The line on which it starts.
    line: u64,
    #[cfg_attr(feature = "schema", schema(value_type = Option<Grid>))]
    puzzle: Option<RowGrid<'a>>,
    /// As from `/solve`, or `error` for a row that can't be read.
    status: &'static str,
    #[cfg_attr(feature = "schema", schema(value_type = Option<Grid>))]
    solution: Option<RowGrid<'a>>,
    #[cfg_attr(feature = "schema", schema(value_type = Option<Grid>))]
    other_solution: Option<RowGrid<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<Conflict>,
    error: Option<&'a ReadError>,
    /// The start of what could not be read.
    text: Option<&'a str>,
    check: Option<Check>,
    /// The file's solution, when it is wrong.
    given_solution: Option<&'a str>,
    /// Why it is wrong.
    check_detail: Option<&'a str>,
    /// With `rate=true`, on a unique row.
    rating: Option<f64>,
    level: Option<&'static str>,
    /// True when the puzzle needed trial and error, and so is at least this hard.
    lower_bound: Option<bool>,
    /// With `canonical=true`: the least of the puzzle's rearrangements, the same in every release.
    canonical: Option<&'a Board>,
    /// With `duplicates`: the `index` of the first such row.
    duplicate_of: Option<u64>,
    /// With the command line's `--against`: the `index` of the first equivalent row in that file.
    leak_of: Option<u64>,
    /// With `prediction_column`: `correct` for any legal completion of the puzzle.
    grade: Option<Check>,
    /// The share of the puzzle's blanks that the prediction fills rightly.
    cell_accuracy: Option<f64>,
    /// The grid that was graded. It is left out where the prediction gives no answer.
    predicted: Option<&'a Grid>,
    /// With `steps=true`, on a unique row: the way to its solution.
    #[cfg_attr(feature = "schema", schema(value_type = Option<Vec<ninefold_core::Step>>))]
    steps: Option<&'a RawValue>,
    /// The row's other columns, as text.
    #[cfg_attr(feature = "schema", schema(value_type = Option<std::collections::BTreeMap<String, String>>))]
    fields: Option<Fields<'a>>,
}

/// A line that is no row.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Notice<'a> {
    /// The last line of a whole answer.
    Summary(&'a Summary),
    /// Sent after a silence, to keep the connection open.
    Progress(&'a Summary),
    /// The last line of an answer that could not be finished.
    Aborted(&'a Fault),
}

impl Notice<'_> {
    pub fn write(&self, text: &mut Vec<u8>) {
        push_json(self, text);
        text.push(b'\n');
    }
}

#[inline]
pub fn row(outcome: &Outcome<'_>, columns: &[String], text: &mut Vec<u8>) {
    let is_unique = outcome.answer.is_some_and(|answer| answer.status() == Status::Unique);
    match (outcome.row.puzzle, outcome.solution(), &outcome.flaw, outcome.findings) {
        (Ok(puzzle), Some(solution), None, None) if is_unique => {
            ordinary_row(outcome, [puzzle.grid(), solution], columns, text);
        }
        _ => push_json(&RowLine::new(outcome, columns), text),
    }
    text.push(b'\n');
}

/// Writes what [`RowLine`] would. Through serde, such a row takes longer to write than to solve.
#[inline]
fn ordinary_row(outcome: &Outcome, boards: [RowGrid; 2], columns: &[String], text: &mut Vec<u8>) {
    text.extend_from_slice(b"{\"index\":");
    push_number(outcome.index, text);
    text.extend_from_slice(b",\"line\":");
    push_number(outcome.row.line, text);
    text.extend_from_slice(b",\"puzzle\":\"");
    boards[0].write(text);
    text.extend_from_slice(b"\",\"status\":\"unique\",\"solution\":\"");
    boards[1].write(text);
    text.push(b'"');
    if outcome.row.solution.is_some() {
        text.extend_from_slice(b",\"check\":\"correct\"");
    }
    if let Some(fields) = Fields::of(&outcome.row, columns) {
        text.extend_from_slice(b",\"fields\":");
        push_json(&fields, text);
    }
    text.push(b'}');
}

impl<'a> RowLine<'a> {
    fn new(outcome: &'a Outcome<'a>, columns: &'a [String]) -> Self {
        let findings = outcome.findings;
        let rating = findings.and_then(|it| it.rating);
        let grade = findings.and_then(|it| it.grade);
        Self {
            index: outcome.index,
            line: outcome.row.line,
            puzzle: outcome.row.puzzle.ok().map(RowPuzzle::grid),
            status: outcome.status(),
            solution: outcome.solution(),
            other_solution: outcome.answer.and_then(|answer| answer.solution(1)),
            conflicts: outcome.conflicts(),
            error: outcome.row.puzzle.err(),
            text: outcome.row.unread_text(),
            check: outcome.check(),
            given_solution: outcome.flaw.as_ref().map(|flaw| flaw.given.as_str()),
            check_detail: outcome.flaw.as_ref().map(|flaw| flaw.detail.as_str()),
            rating: rating.and_then(|rating| rating.rating),
            level: rating.map(|rating| rating.level.name()),
            lower_bound: rating.and_then(|rating| rating.lower_bound.then_some(true)),
            canonical: findings.and_then(|it| it.canonical.as_ref()),
            duplicate_of: findings.and_then(|it| it.duplicate_of),
            leak_of: findings.and_then(|it| it.leak_of),
            grade: grade.map(|grade| grade.verdict),
            cell_accuracy: grade.map(|grade| grade.cell_accuracy),
            predicted: findings.and_then(|it| it.predicted.as_ref()),
            steps: findings.and_then(|it| it.steps.as_deref()),
            fields: Fields::of(&outcome.row, columns),
        }
    }
}

struct Fields<'a> {
    row: &'a Row<'a>,
    columns: &'a [String],
}

impl<'a> Fields<'a> {
    #[inline]
    fn of(row: &'a Row<'a>, columns: &'a [String]) -> Option<Self> {
        (row.fields().len() > 0).then_some(Self { row, columns })
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.row.fields().map(|(name, value)| match name {
            FieldName::Column(column) => (self.columns[column].as_str(), value),
            FieldName::Extra(name) => (name, value),
        }))
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Answer;

    use super::*;
    use crate::puzzle::RowAnswer;
    use crate::rows::Rows;

    #[test]
    fn the_quick_writer_agrees_with_serde() {
        let solution = Board::from_digits([7; 81]).unwrap();
        let answer = Answer::Unique(solution);
        let columns = ["a \"name\"".to_owned()];
        let mut rows = Rows::default();
        rows.push(1, Ok(Board::EMPTY));
        rows.push(20, Ok(Board::EMPTY));
        rows.set_solution(Ok(solution.into()));
        rows.push_field(FieldName::Column(0), "two\nlines");
        rows.push_field(FieldName::Extra("more"), "é");
        for file_row in rows.iter() {
            let outcome = Outcome::new(3, file_row, Some(RowAnswer::Classic(&answer)), None);
            let mut quick = Vec::new();
            row(&outcome, &columns, &mut quick);
            let by_serde = serde_json::to_string(&RowLine::new(&outcome, &columns)).unwrap();
            assert_eq!(String::from_utf8(quick).unwrap(), by_serde + "\n");
        }
    }
}
