//! The crate's public functions. Each fills in a request of [`crate::reply`], from values that
//! can't disagree with each other, and gives its reply.

mod game;
mod generate;
mod render;
mod solver;

pub use game::Game;
pub use generate::generate;
pub use render::{RenderOptions, render};
pub use solver::Solver;

use crate::{
    Analysis, Answer, Board, Count, Difficulty, Hint, ReadError, Repairs, Solution, Sudoku,
    Validation,
};

/// Solves a puzzle, and proves whether the solution is the only one.
///
/// A puzzle that states a rule which can't be applied, and is not unique without it, is
/// [undecided](crate::Status::Undecided) with the warning `bad_rule`, here and in the other
/// functions. See [`Terms::ignore_unknown_rules`](crate::Terms::ignore_unknown_rules).
///
/// ```
/// use ninefold_core::{Board, Status, solve};
///
/// let answer = solve(Board::EMPTY);
/// assert_eq!(answer.status, Status::Multiple);
/// assert_ne!(answer.solution, answer.other_solution);
/// ```
pub fn solve(puzzle: impl Into<Sudoku>) -> Solution {
    Solver::new().solve(puzzle)
}

/// Replaces `answers` with one answer for each board, in order.
///
/// The boards share the CPU's vector lanes, which on easy ones is several times as fast as
/// [`solve`]. Nothing is allocated for a board, so keep `answers` from call to call. For several
/// cores, give each thread about a thousand boards at a time.
///
/// ```
/// use ninefold_core::{Answer, Board, solve_many};
///
/// let clash = Board::EMPTY.with_digit(1, 1, 7)?.with_digit(1, 2, 7)?;
/// let mut answers = Vec::new();
/// solve_many(&[Board::EMPTY, clash], &mut answers);
/// assert!(matches!(answers[..], [Answer::Multiple(_), Answer::Invalid]));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn solve_many(boards: &[Board], answers: &mut Vec<Answer>) {
    Solver::new().solve_many(boards, answers);
}

/// Counts a puzzle's solutions, and stops at `limit` of them.
///
/// ```
/// use ninefold_core::{Terms, count};
///
/// let count = count(Terms::new().size(4).read("")?, 1000);
/// assert_eq!((count.found, count.exact), (288, true));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn count(puzzle: impl Into<Sudoku>, limit: u64) -> Count {
    Solver::new().count(puzzle, limit)
}

/// Finds the digits that each cell has in some solution, and the clues that are not needed.
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let analysis = ninefold_core::analyze(board);
/// assert_eq!(analysis.minimal, Some(false));
/// assert_eq!(analysis.true_candidates.unwrap()[2], "4");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn analyze(puzzle: impl Into<Sudoku>) -> Analysis {
    Solver::new().analyze(puzzle)
}

/// Checks a board against the rules. For a [`Game`], it also finds the player's mistakes.
///
/// ```
/// use ninefold_core::{Board, validate};
///
/// let report = validate(Board::EMPTY.with_digit(1, 1, 7)?.with_digit(1, 9, 7)?);
/// assert_eq!(report.conflicts[0].to_string(), "7 stands 2 times in row 1");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn validate(board: impl Into<Game>) -> Validation {
    Solver::new().validate(board)
}

/// Explains the easiest way to the next digit of a puzzle or a [`Game`].
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let steps = ninefold_core::hint(board).steps.unwrap();
/// assert_eq!(steps[0].explanation, "In box 2, 8 can only go in row 1, column 6.");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn hint(board: impl Into<Game>) -> Hint {
    Solver::new().hint(board)
}

/// Rates a puzzle by its hardest step. [`Solver::explain`] also gives the steps.
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert_eq!(ninefold_core::rate(board).level, Some(ninefold_core::Level::Easy));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn rate(puzzle: impl Into<Game>) -> Difficulty {
    Solver::new().rate(puzzle)
}

/// Finds the fewest changes that give a board one solution. In a [`Game`], none touches a clue.
/// Any puzzle but classic 9×9 is an error.
///
/// ```
/// # let mistyped: ninefold_core::Board = "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let change = ninefold_core::repair(mistyped)?.repairs[0].changes[0];
/// assert_eq!((change.row, change.col, change.from), (4, 3, 2));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn repair(board: impl Into<Game>) -> Result<Repairs, ReadError> {
    Solver::new().repair(board)
}
