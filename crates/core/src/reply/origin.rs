//! The puzzle that a player is solving.

use std::borrow::Cow;

use crate::classic::solver::{Solver, Status};
use crate::general::{Digits, Sudoku, Verdict};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

/// Solves `givens`. Pencil marks are a player's notes, and may be wrong. Only where the clues leave
/// several solutions are they part of the puzzle, which then comes back with them.
pub fn solve_origin<'a>(
    givens: &'a Sudoku,
    marks: Option<&[Digits]>,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<(Cow<'a, Sudoku>, Verdict), Cancelled> {
    let verdict = givens.solve(solver, pace)?;
    let is_open = matches!(verdict.status, Status::Multiple | Status::Undecided);
    let Some(marks) = marks.filter(|_| is_open) else {
        return Ok((Cow::Borrowed(givens), verdict));
    };
    let marked = givens.with_cells(givens.digits(), Some(marks));
    let verdict = marked.solve(solver, pace)?;
    Ok((Cow::Owned(marked), verdict))
}

/// What was not applied, for a reply that gives no status and so is never refused. `known` is the
/// puzzle's verdict, if it has been solved already.
pub fn warning_without_verdict(
    puzzle: &Sudoku,
    known: Option<&Verdict>,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<Option<Warning>, Cancelled> {
    let Some(unapplied) = puzzle.unapplied() else { return Ok(None) };
    let status = match known {
        Some(verdict) => verdict.status,
        None if unapplied.has_words() => puzzle.solve(solver, pace)?.status,
        None => Status::Undecided,
    };
    Ok(unapplied.warning(status))
}

/// The marks that `masks` stand for, where bit `d - 1` is the digit `d`, on a `board` in play. A
/// cell without a mask is unmarked, and a filled cell has its digit alone.
pub fn marks_on(board: &Sudoku, masks: &[u32]) -> Vec<Digits> {
    let all = Digits::all(board.size());
    let marks = |(cell, &digit): (usize, &u8)| match masks.get(cell).filter(|_| digit == 0) {
        Some(&mask) => Digits(mask) & all,
        None if digit == 0 => all,
        None => Digits::only(digit),
    };
    board.digits().iter().enumerate().map(marks).collect()
}
