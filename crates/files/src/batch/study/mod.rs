//! What options ask to know of a row besides its solution.

mod grade;
mod prediction;
mod seen;

pub use grade::{Grade, Grades};
pub use prediction::read_prediction;
pub use seen::{Fingerprint, Seen};

use ninefold_core::unstable::{Cancelled, Pace, Rating, SudokuRef};
use ninefold_core::{Board, Grid, Status, canonical};
use serde_json::value::{RawValue, to_raw_value};

use crate::puzzle::{RowAnswer, RowGrid, RowPuzzle};
use crate::rows::{Row, Written};
use crate::{BatchOptions, Sameness};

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
    /// The grid that was graded, unless the reply gives none.
    pub predicted: Option<Grid>,
    pub steps: Option<Box<RawValue>>,
    /// The puzzle is not classic, and so lacks the number that `rate` gives.
    pub lacks_number: bool,
    /// It is not classic, and so lacks a canonical form that an option needs.
    pub lacks_form: bool,
}

/// Finds all but `duplicate_of`, which has to wait for the rows before this one.
pub fn study(
    row: &Row<'_>,
    puzzle: RowPuzzle<'_>,
    answer: RowAnswer<'_>,
    options: &BatchOptions,
    pace: &dyn Pace,
) -> Result<Findings, Cancelled> {
    let mut findings = Findings::default();
    let solution = answer.solution(0).filter(|_| answer.status() == Status::Unique);
    if let Some(solution) = solution.filter(|_| options.rate || options.steps) {
        let rating = if options.steps {
            let walkthrough = puzzle.view().walkthrough(solution.digits(), true, pace)?;
            findings.steps = to_raw_value(&walkthrough.steps).ok();
            walkthrough.rating
        } else {
            puzzle.view().rating(solution.digits(), pace)?
        };
        findings.rating = options.rate.then_some(rating);
        findings.lacks_number = options.rate && rating.rating.is_none();
    }

    let by_form = options.duplicates == Some(Sameness::Equivalent);
    let needs_form = options.canonical || by_form || options.other_file.as_deref().is_some();
    let board =
        (needs_form || options.duplicates.is_some()).then(|| puzzle.view().classic()).flatten();
    let form = board.filter(|_| needs_form).map(|board| canonical(&board));
    let SudokuRef { clues, rulebook, candidates, .. } = puzzle.view();
    let of_parts = || Fingerprint::of(&(clues, rulebook, candidates));
    let fingerprint =
        |board: Option<Board>| board.map_or_else(of_parts, |it| Fingerprint::of(it.digits()));
    findings.lacks_form = needs_form && form.is_none();
    findings.canonical = form.filter(|_| options.canonical);
    findings.leak_of = options.other_file.as_deref().and_then(|seen| seen.find(fingerprint(form)));
    findings.fingerprint =
        options.duplicates.map(|_| fingerprint(if by_form { form } else { board }));

    if options.has_predictions() {
        let reply = row.written(Written::Prediction);
        findings.predicted =
            read_prediction(reply, &puzzle.notation(), puzzle.grid().digits(), pace)?;
        let prediction =
            findings.predicted.as_ref().map(|it| RowGrid::Other(it.digits(), it.alphabet()));
        // Of several solutions, the file's own is the one that a model was taught.
        let given =
            row.solution.and_then(Result::ok).filter(|it| puzzle.view().is_solved_by(it.digits()));
        let solutions = [answer.solution(0), answer.solution(1), given].into_iter().flatten();
        findings.grade = Some(Grade::of(puzzle.view(), prediction, solutions));
    }
    Ok(findings)
}
