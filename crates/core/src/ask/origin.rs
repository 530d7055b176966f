//! The puzzle that a player is solving.

use std::borrow::Cow;

use crate::engine::Solver;
use crate::model::{Game, ReadError, Status, Sudoku, Verdict, Warning};
use crate::pace::{Cancelled, Pace};

/// Solves the puzzle of a game. Pencil marks are a player's notes, and may be wrong. Only where
/// the clues leave the verdict open are they part of the puzzle, which then comes back with them.
pub fn solve_origin<'a>(
    game: &'a Game,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<(Cow<'a, Sudoku>, Result<Verdict, ReadError>), Cancelled> {
    let givens = game.puzzle();
    let verdict = solver.verdict(givens, pace)?;
    let is_open = matches!(status_of(&verdict), Status::Multiple | Status::Undecided);
    let Some(marks) = game.marks().filter(|_| is_open) else {
        return Ok((Cow::Borrowed(givens), verdict));
    };
    let marked = givens.with_cells(givens.digits(), Some(&marks));
    let verdict = solver.verdict(&marked, pace)?;
    Ok((Cow::Owned(marked), verdict))
}

pub fn draft_stopped_early() -> Warning {
    Warning::new("stopped_early", "the work ran out, so logic may take this draft further")
}

/// A verdict that is withheld counts as undecided.
pub fn status_of(verdict: &Result<Verdict, ReadError>) -> Status {
    verdict.as_ref().map_or(Status::Undecided, |verdict| verdict.status)
}

/// What was not applied, for a reply that gives no status and so is never refused. `known` is the
/// puzzle's status, if it has been solved already.
pub fn warning_without_verdict(
    puzzle: &Sudoku,
    known: Option<Status>,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<Option<Warning>, Cancelled> {
    let Some(unapplied) = puzzle.unapplied() else { return Ok(None) };
    let status = match known {
        Some(status) => status,
        None if unapplied.has_words() => status_of(&solver.verdict(puzzle, pace)?),
        None => Status::Undecided,
    };
    Ok(unapplied.warning(status))
}
