//! Finds the fewest changes that give a mistyped or misread board one solution.

mod budget;
mod complete;
mod correct;
#[cfg(test)]
mod tests;

use super::solver::Solver;
use crate::model::{Answer, Board, Cell, Change, Repair, Repairs, Status};
use crate::pace::{Cancelled, Pace};
use budget::{Budget, with_digit};

/// The most clues that a repair corrects or removes.
const MOST_CHANGES: usize = 3;

/// The most repairs in an answer.
const MOST_REPAIRS: usize = 100;

/// Repaired boards, by their status.
#[derive(Default)]
struct Found {
    unique: Vec<Board>,
    multiple: Vec<Board>,
    /// Not every repair of this size was looked for.
    is_greedy: bool,
    /// The clues that may not be touched have no solution.
    has_bad_givens: bool,
}

/// Every repair keeps the clues of `givens`, and puts back any that `board` has changed.
pub fn repair(
    board: &Board,
    givens: &Board,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<Repairs, Cancelled> {
    let clues = differences(givens, &Board::EMPTY);
    let start = clues.fold(*board, |board, cell| with_digit(board, cell, givens.get(cell)));
    let answer = solver.solve(&start, pace)?;
    let mut budget = Budget::new(solver.backend(), pace);
    let found = match &answer {
        Answer::Unique(_) if start != *board => Found { unique: vec![start], ..Found::default() },
        Answer::Unique(_) | Answer::Undecided => Found::default(),
        Answer::Multiple(solutions) => complete::additions(&start, solutions, &mut budget)?,
        // Solving the empty board would take longer than most repairs do.
        Answer::Unsolvable | Answer::Invalid if *givens == Board::EMPTY => {
            correct::corrections(&start, givens, &mut budget)?
        }
        Answer::Unsolvable | Answer::Invalid => match solver.solve(givens, pace)? {
            Answer::Unique(solution) => correct::towards(&solution, &start),
            Answer::Multiple(_) | Answer::Undecided => {
                correct::corrections(&start, givens, &mut budget)?
            }
            Answer::Unsolvable | Answer::Invalid => {
                Found { has_bad_givens: true, ..Found::default() }
            }
        },
    };
    let status = if start == *board { answer } else { solver.solve(board, pace)? }.status();
    let total = found.unique.len() + found.multiple.len();
    let (stopped_early, detail) = if found.has_bad_givens {
        (false, Some("the givens have no solution, and a repair may not touch them".to_owned()))
    } else if status == Status::Unique && start == *board {
        (false, Some("the board has one solution and needs no repair".to_owned()))
    } else if status == Status::Undecided {
        (true, Some("the work limit ran out before the board's status was known".to_owned()))
    } else if budget.has_gaps {
        (true, Some("the search reached its work limit and may have missed repairs".to_owned()))
    } else if total > MOST_REPAIRS {
        (true, Some(format!("there are more than the {MOST_REPAIRS} repairs listed")))
    } else if found.is_greedy {
        (true, Some("each added clue is needed, but as few or fewer elsewhere might do".to_owned()))
    } else if total == 0 {
        (false, Some(format!("no change to {MOST_CHANGES} clues or fewer gives a solution")))
    } else {
        (false, None)
    };
    Ok(Repairs { status, repairs: list(board, found), stopped_early, detail, warnings: Vec::new() })
}

fn list(board: &Board, mut found: Found) -> Vec<Repair> {
    // Small repairs that leave several solutions must not crowd out those that leave one.
    found.multiple.truncate(MOST_REPAIRS - found.unique.len().min(MOST_REPAIRS / 2));
    let multiple = found.multiple.into_iter().map(|repaired| (repaired, Status::Multiple));
    let unique = found.unique.into_iter().map(|repaired| (repaired, Status::Unique));
    let repairs = multiple.chain(unique).take(MOST_REPAIRS).map(|(repaired, status)| {
        let changes = differences(board, &repaired).map(|cell| Change {
            row: cell.row,
            col: cell.col,
            from: board.get(cell),
            to: repaired.get(cell),
        });
        Repair { changes: changes.collect(), board: repaired, status }
    });
    repairs.collect()
}

fn differences(one: &Board, other: &Board) -> impl Iterator<Item = Cell> {
    Cell::all().filter(|&cell| one.get(cell) != other.get(cell))
}
