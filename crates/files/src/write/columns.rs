//! The columns of an answer that is a table: one list for CSV and Parquet.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use ninefold_core::unstable::Named;

use crate::BatchOptions;
use crate::check::Check;
use crate::outcome::Outcome;
use crate::puzzle::RowGrid;
use crate::rows::{FieldName, Row, Written};

/// Follows the file's own columns, and holds the fields that have no column.
pub const LAST_COLUMN: &str = "extra";

/// Shows `visitor` the columns that come before the file's own. Programs read them by position,
/// so a new one goes at the end, under an option.
#[inline(always)]
pub fn visit(options: &BatchOptions, visitor: &mut impl Visitor) {
    visitor.count("index", |it| Some(it.index));
    visitor.count("line", |it| Some(it.row.line));
    visitor.board("puzzle", |it| Some(it.row.puzzle.ok()?.grid()));
    visitor.word("status", |it| Some(it.status()));
    visitor.board("solution", |it| it.solution());
    visitor.word("check", |it| it.check().map(check_name));
    visitor.text("error", |it| it.is_problem().then(|| problem(it).into()));
    if options.rate {
        visitor.number("rating", |it| it.findings?.rating?.rating);
        visitor.word("level", |it| Some(it.findings?.rating?.level.name()));
        visitor.flag("lower_bound", |it| Some(it.findings?.rating?.lower_bound));
    }
    if options.keep_input {
        visitor.text("input_puzzle", |it| written(it, Written::Puzzle));
        visitor.text("input_solution", |it| written(it, Written::Solution));
    }
    if options.canonical {
        visitor.board("canonical", |it| it.findings?.canonical.as_ref().map(RowGrid::Classic));
    }
    if options.duplicates.is_some() {
        visitor.count("duplicate_of", |it| it.findings?.duplicate_of);
    }
    if options.other_file.is_some() {
        visitor.count("leak_of", |it| it.findings?.leak_of);
    }
    if options.has_predictions() {
        visitor.word("grade", |it| Some(check_name(it.findings?.grade?.verdict)));
        visitor.number("cell_accuracy", |it| Some(it.findings?.grade?.cell_accuracy));
    }
    if options.steps {
        visitor.text("steps", |it| Some(it.findings?.steps.as_ref()?.get().into()));
    }
}

/// Is told each column's name, its type, and how to get its value. The calls are inlined, so a
/// row is written as quickly as by a function made for it.
pub trait Visitor {
    fn count(&mut self, name: &'static str, value: impl FnOnce(&Outcome) -> Option<u64>);
    fn number(&mut self, name: &'static str, value: impl FnOnce(&Outcome) -> Option<f64>);
    fn flag(&mut self, name: &'static str, value: impl FnOnce(&Outcome) -> Option<bool>);
    fn board(&mut self, name: &'static str, value: impl BoardOf);
    /// One of our own few words, which never needs quotes.
    fn word(&mut self, name: &'static str, value: impl FnOnce(&Outcome) -> Option<&'static str>);
    /// Any text, the user's too.
    fn text(&mut self, name: &'static str, value: impl TextOf);
}

pub trait BoardOf: for<'a> FnOnce(&'a Outcome<'a>) -> Option<RowGrid<'a>> {}
impl<F: for<'a> FnOnce(&'a Outcome<'a>) -> Option<RowGrid<'a>>> BoardOf for F {}

pub trait TextOf: for<'a> FnOnce(&'a Outcome<'a>) -> Option<Cow<'a, str>> {}
impl<F: for<'a> FnOnce(&'a Outcome<'a>) -> Option<Cow<'a, str>>> TextOf for F {}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Count,
    Number,
    Flag,
    Text,
}

/// The names and kinds of the columns that [`visit`] shows.
pub fn list(options: &BatchOptions) -> Vec<(&'static str, Kind)> {
    let mut columns = Vec::new();
    visit(options, &mut columns);
    columns
}

impl Visitor for Vec<(&'static str, Kind)> {
    fn count(&mut self, name: &'static str, _: impl FnOnce(&Outcome) -> Option<u64>) {
        self.push((name, Kind::Count));
    }

    fn number(&mut self, name: &'static str, _: impl FnOnce(&Outcome) -> Option<f64>) {
        self.push((name, Kind::Number));
    }

    fn flag(&mut self, name: &'static str, _: impl FnOnce(&Outcome) -> Option<bool>) {
        self.push((name, Kind::Flag));
    }

    fn board(&mut self, name: &'static str, _: impl BoardOf) {
        self.push((name, Kind::Text));
    }

    fn word(&mut self, name: &'static str, _: impl FnOnce(&Outcome) -> Option<&'static str>) {
        self.push((name, Kind::Text));
    }

    fn text(&mut self, name: &'static str, _: impl TextOf) {
        self.push((name, Kind::Text));
    }
}

/// What the file's own columns are called in the answer, where some of their names are taken.
pub fn passed_names(options: &BatchOptions, columns: &[String]) -> Vec<String> {
    let ours: Vec<_> = list(options).iter().map(|(name, _)| *name).chain([LAST_COLUMN]).collect();
    let mut taken: HashSet<String> = columns.iter().cloned().collect();
    taken.extend(ours.iter().map(|name| name.to_string()));
    let free_name = |column: &String| {
        let mut name = column.clone();
        if ours.contains(&column.as_str()) {
            while !taken.insert(name.clone()) {
                name.insert_str(0, "input_");
            }
        }
        name
    };
    columns.iter().map(free_name).collect()
}

/// The value of [`LAST_COLUMN`]: a JSON object.
#[inline]
pub fn extra(row: &Row<'_>) -> Option<String> {
    let extra = row.fields().filter_map(|(name, value)| match name {
        FieldName::Extra(name) => Some((name, value)),
        FieldName::Column(_) => None,
    });
    extra.clone().next()?;
    serde_json::to_string(&extra.collect::<BTreeMap<_, _>>()).ok()
}

fn written<'a>(outcome: &Outcome<'a>, which: Written) -> Option<Cow<'a, str>> {
    Some(outcome.row.written(which)).filter(|text| !text.is_empty()).map(Cow::Borrowed)
}

#[inline]
fn check_name(check: Check) -> &'static str {
    match check {
        Check::Correct => "correct",
        Check::Wrong => "wrong",
    }
}

/// The `error` column: why the row can't be read, its conflicts, or why its solution is wrong.
fn problem(outcome: &Outcome<'_>) -> String {
    let unread = outcome.row.puzzle.err().map(|error| format!("{}: {}", error.code, error.detail));
    let conflicts = outcome.conflicts().into_iter().map(|conflict| conflict.to_string());
    let flaw = outcome.flaw.as_ref().map(|flaw| flaw.detail.clone());
    unread.into_iter().chain(conflicts).chain(flaw).collect::<Vec<_>>().join("; ")
}
