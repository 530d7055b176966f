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
const LAST_COLUMN: &str = "extra";

/// One value, with its column's type.
pub enum Cell<'a> {
    Count(Option<u64>),
    Number(Option<f64>),
    Flag(Option<bool>),
    Board(Option<RowGrid<'a>>),
    /// One of our own few words, which never needs quotes.
    Word(Option<&'static str>),
    /// Any text, the user's too.
    Text(Option<Cow<'a, str>>),
}

/// Gives `put` the columns that come before the file's own, each with the row's value if there is a
/// row. Programs read them by position, so a new one goes at the end, under an option.
///
/// With `put` inlined, a row is written as quickly as by a function made for it.
#[inline(always)]
pub fn visit<'a>(
    options: &BatchOptions,
    row: Option<&'a Outcome<'a>>,
    mut put: impl FnMut(&'static str, Cell<'a>),
) {
    use Cell::*;

    let found = row.and_then(|it| it.findings);
    put("index", Count(row.map(|it| it.index)));
    put("line", Count(row.map(|it| it.row.line)));
    put("puzzle", Board(row.and_then(|it| Some(it.row.puzzle.ok()?.grid()))));
    put("status", Word(row.map(Outcome::status)));
    put("solution", Board(row.and_then(Outcome::solution)));
    put("check", Word(row.and_then(Outcome::check).map(Check::name)));
    put("error", Text(row.filter(|it| it.is_problem()).map(|it| problem(it).into())));
    if options.rate {
        let rating = found.and_then(|it| it.rating);
        put("rating", Number(rating.and_then(|it| it.rating)));
        put("level", Word(rating.map(|it| it.level.name())));
        put("lower_bound", Flag(rating.map(|it| it.lower_bound)));
    }
    if options.keep_input {
        put("input_puzzle", Text(row.map(|it| it.row.written(Written::Puzzle).into())));
        put("input_solution", Text(row.map(|it| it.row.written(Written::Solution).into())));
    }
    if options.canonical {
        put("canonical", Board(found.and_then(|it| it.canonical.as_ref()).map(RowGrid::Classic)));
    }
    if options.duplicates.is_some() {
        put("duplicate_of", Count(found.and_then(|it| it.duplicate_of)));
    }
    if options.other_file.is_some() {
        put("leak_of", Count(found.and_then(|it| it.leak_of)));
    }
    if options.has_predictions() {
        let grade = found.and_then(|it| it.grade);
        put("grade", Word(grade.map(|it| it.verdict.name())));
        put("cell_accuracy", Number(grade.map(|it| it.cell_accuracy)));
    }
    if options.steps {
        put("steps", Text(found.and_then(|it| Some(it.steps.as_ref()?.get().into()))));
    }
}

/// The names of all the columns. Those of the file's own are changed where they are taken.
pub fn names(options: &BatchOptions, passed: &[String]) -> Vec<String> {
    let mut ours = Vec::new();
    visit(options, None, |name, _| ours.push(name.to_owned()));
    ours.push(LAST_COLUMN.to_owned());
    let mut taken: HashSet<String> = ours.iter().chain(passed).cloned().collect();
    let mut theirs = passed.to_vec();
    for name in theirs.iter_mut().filter(|name| ours.contains(name)) {
        while !taken.insert(name.clone()) {
            name.insert_str(0, "input_");
        }
    }
    ours.splice(ours.len() - 1..ours.len() - 1, theirs);
    ours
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

/// The `error` column: why the row can't be read, its conflicts, or why its solution is wrong.
fn problem(outcome: &Outcome<'_>) -> String {
    let unread = outcome.row.puzzle.err().map(|error| format!("{}: {}", error.code, error.detail));
    let conflicts = outcome.conflicts().into_iter().map(|conflict| conflict.to_string());
    let flaw = outcome.flaw.as_ref().map(|flaw| flaw.detail.clone());
    unread.into_iter().chain(conflicts).chain(flaw).collect::<Vec<_>>().join("; ")
}
