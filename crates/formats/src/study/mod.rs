//! What options ask to know of a row besides its solution.

mod grade;
mod other_file;
mod seen;

pub use grade::{Grade, Grades, read_prediction};
pub use other_file::{other_file_options, other_file_warnings};
pub use seen::{Fingerprint, Seen};

use ninefold_core::internals::explain::{self, Rating};
use ninefold_core::internals::pace::{Cancelled, Pace};
use ninefold_core::internals::solver::Answer;
use ninefold_core::{Board, canonical};
use serde_json::value::{RawValue, to_raw_value};

use crate::check::find_flaw;
use crate::rows::{Row, Written};
use crate::{AnswerOptions, Sameness};

/// Each is there only if its option asks for it.
#[derive(Default)]
pub struct Findings {
    pub rating: Option<Rating>,
    pub canonical: Option<Board>,
    /// What the puzzle's duplicates have in common.
    pub fingerprint: Option<Fingerprint>,
    /// The index of the first row with that fingerprint, if that is an earlier one.
    pub duplicate_of: Option<u64>,
    /// The index of the first equivalent row in the other file.
    pub leak_of: Option<u64>,
    pub grade: Option<Grade>,
    pub steps: Option<Box<RawValue>>,
}

/// Finds all but `duplicate_of`, which has to wait for the rows before this one.
pub fn study(
    row: &Row<'_>,
    puzzle: &Board,
    answer: &Answer,
    options: &AnswerOptions,
    other_file: Option<&Seen>,
    pace: &dyn Pace,
) -> Result<Findings, Cancelled> {
    let mut findings = Findings::default();
    if let (Answer::Unique(solution), true) = (answer, options.steps) {
        let analysis = explain::analyse(puzzle, solution, true, pace)?;
        findings.rating = options.rate.then_some(analysis.rating);
        findings.steps = to_raw_value(&analysis.steps).ok();
    } else if let (Answer::Unique(solution), true) = (answer, options.rate) {
        findings.rating = Some(explain::rate(puzzle, solution, pace)?);
    }

    let form = std::cell::LazyCell::new(|| canonical(puzzle));
    findings.canonical = options.canonical.then(|| *form);
    findings.leak_of = other_file.and_then(|seen| seen.find(Fingerprint::of(form.digits())));
    findings.fingerprint = options.duplicates.map(|sameness| match sameness {
        Sameness::Exact => Fingerprint::of(puzzle.digits()),
        Sameness::Equivalent => Fingerprint::of(form.digits()),
    });

    if options.grade {
        let prediction = read_prediction(row.written(Written::Prediction));
        // Of several solutions, the file's own is the one that a model was taught.
        let given = row.solution.and_then(Result::ok);
        let given = given.filter(|given| find_flaw(puzzle, answer.solution(), Ok(given)).is_none());
        let solutions = answer.solutions().iter().chain(given);
        findings.grade = Some(Grade::of(puzzle, prediction.as_ref(), solutions));
    }
    Ok(findings)
}
