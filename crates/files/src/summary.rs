//! The totals that end a batch.

use std::fmt;
use std::ops::AddAssign;

use ninefold_core::{Status, Warning};
use serde::Serialize;

use crate::BatchOptions;
use crate::batch::study::Grades;
use crate::check::Check;
use crate::outcome::Outcome;
use crate::read::DetectedFormat;

/// How many rows there were, by status and by check.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Totals {
    pub rows: u64,
    pub unique: u64,
    pub multiple: u64,
    pub unsolvable: u64,
    pub invalid: u64,
    pub undecided: u64,
    /// Rows that could not be read, or whose status depends on a rule that was not applied.
    pub error: u64,
    /// Rows whose given solution is right.
    pub correct: u64,
    /// Rows whose given solution is not.
    pub wrong: u64,
    /// With `duplicates`: rows that repeat an earlier one.
    pub duplicates: Option<u64>,
    /// With the command line's `--against`: rows that the other file has.
    pub leaks: Option<u64>,
    /// With `prediction_column`.
    pub grades: Option<Grades>,
    /// Rows that are not classic, and so got no numeric rating, and no canonical form.
    #[serde(skip)]
    pub without_number: u64,
    #[serde(skip)]
    pub without_form: u64,
    /// Rows that are not unique, and have rules in words.
    #[serde(skip)]
    pub missing_words: u64,
}

/// The totals so far or at the end, with the time taken.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Summary {
    #[serde(flatten)]
    pub totals: Totals,
    /// Readable rows that have no solution, in a file that has solutions.
    pub unchecked: u64,
    /// Since the request began, upload included.
    pub elapsed_ms: f64,
    /// How the file was read. A progress line leaves it out.
    pub input: Option<DetectedFormat>,
    /// What the file holds that was neither solved nor checked, and what else was left undone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

impl Summary {
    /// The warnings move out of `input`.
    pub fn new(totals: Totals, elapsed_ms: f64, mut input: Option<DetectedFormat>) -> Self {
        let mut warnings =
            input.as_mut().map(|it| std::mem::take(&mut it.warnings)).unwrap_or_default();
        warnings.extend(totals.left_undone());
        let checked = totals.correct + totals.wrong;
        let has_solutions =
            checked > 0 || input.as_ref().is_some_and(|it| it.solution_column.is_some());
        let unchecked = if has_solutions { totals.rows - totals.error - checked } else { 0 };
        Self { totals, unchecked, elapsed_ms, input, warnings }
    }
}

impl Totals {
    /// Zero of everything that the options ask to have counted.
    pub fn new(options: &BatchOptions) -> Self {
        Self {
            duplicates: options.duplicates.map(|_| 0),
            leaks: options.other_file.is_some().then_some(0),
            grades: options.has_predictions().then(Grades::default),
            ..Self::default()
        }
    }

    #[inline]
    pub fn count(&mut self, outcome: &Outcome<'_>) {
        self.rows += 1;
        *match outcome.answer.map(|answer| answer.status()) {
            Some(Status::Unique) => &mut self.unique,
            Some(Status::Multiple) => &mut self.multiple,
            Some(Status::Unsolvable) => &mut self.unsolvable,
            Some(Status::Invalid) => &mut self.invalid,
            Some(Status::Undecided) => &mut self.undecided,
            None => &mut self.error,
        } += 1;
        match outcome.check() {
            Some(Check::Correct) => self.correct += 1,
            Some(Check::Wrong) => self.wrong += 1,
            None => {}
        }
        if let Some(findings) = outcome.findings {
            add(&mut self.duplicates, findings.duplicate_of.map(|_| 1));
            add(&mut self.leaks, findings.leak_of.map(|_| 1));
            add(&mut self.grades, findings.grade.map(Grades::from));
            self.without_number += u64::from(findings.lacks_number);
            self.without_form += u64::from(findings.lacks_form);
        }
    }

    /// Counts a unique row without findings, whose solution is right if it has one.
    #[inline]
    pub(crate) fn count_clean(&mut self, has_solution: bool) {
        self.rows += 1;
        self.unique += 1;
        self.correct += u64::from(has_solution);
    }

    fn left_undone(&self) -> impl Iterator<Item = Warning> {
        let no_number = "not classic 9×9 have a `level` and no `rating`";
        let no_form = "not classic 9×9 have no canonical form, and match only their exact copies";
        let in_words = "not unique have rules in words, which were not applied";
        let lacks = [
            (self.without_number, "classic_only", no_number),
            (self.without_form, "classic_only", no_form),
            (self.missing_words, "not_applied", in_words),
        ];
        let lacks = lacks.into_iter().filter(|&(rows, ..)| rows > 0).map(|(rows, code, what)| {
            Warning::new(code, format!("rows that are {what}; there are {rows}"))
        });
        let Self { rows, error, grades, .. } = self;
        let detail = format!("{error} of {rows} rows can't be read, and so are not in `grades`");
        lacks.chain(
            (grades.is_some() && *error > 0).then(|| Warning::new("rows_not_graded", detail)),
        )
    }

    pub fn by_status(&self) -> [(&'static str, u64); 6] {
        [
            ("unique", self.unique),
            ("multiple", self.multiple),
            ("unsolvable", self.unsolvable),
            ("invalid", self.invalid),
            ("undecided", self.undecided),
            ("error", self.error),
        ]
    }

    pub fn has_problems(&self) -> bool {
        let marks = [self.duplicates, self.leaks, self.grades.map(|grades| grades.wrong)];
        self.unique < self.rows || self.wrong > 0 || marks.iter().any(|&count| count > Some(0))
    }
}

fn add<T: AddAssign + Default>(total: &mut Option<T>, more: Option<T>) {
    if let Some(more) = more {
        *total.get_or_insert_default() += more;
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.rows += more.rows;
        self.unique += more.unique;
        self.multiple += more.multiple;
        self.unsolvable += more.unsolvable;
        self.invalid += more.invalid;
        self.undecided += more.undecided;
        self.error += more.error;
        self.correct += more.correct;
        self.wrong += more.wrong;
        add(&mut self.duplicates, more.duplicates);
        add(&mut self.leaks, more.leaks);
        add(&mut self.grades, more.grades);
        self.without_number += more.without_number;
        self.without_form += more.without_form;
        self.missing_words += more.missing_words;
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} rows", self.rows)?;
        let checks = [("correct", self.correct), ("wrong", self.wrong)];
        let mut counts = self.by_status().into_iter().chain(checks).filter(|&(_, count)| count > 0);
        counts.try_for_each(|(name, count)| write!(formatter, ", {count} {name}"))?;
        for (name, count) in [("duplicates", self.duplicates), ("leaks", self.leaks)] {
            count.map_or(Ok(()), |count| write!(formatter, ", {count} {name}"))?;
        }
        let Some(Grades { correct, wrong, cell_accuracy }) = self.grades else { return Ok(()) };
        let percent = 100.0 * cell_accuracy.value();
        write!(formatter, "; predictions: {correct} correct, {wrong} wrong, {percent:.1}% of cells")
    }
}
