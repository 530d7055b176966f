//! Repairs for a board with no solution: clues to correct or remove.
//!
//! If correcting some clues gives a solution, then so does removing them. So sets of clues are
//! removed first, and other digits are tried only in the sets whose removal helps.

use super::budget::{Budget, unique, with_digit};
use super::{Found, MOST_CHANGES, MOST_REPAIRS, differences};
use crate::model::{Board, Cell, Conflict};
use crate::pace::Cancelled;

/// No board with fewer clues has just one solution.
const FEWEST_CLUES: usize = 17;

/// The smallest repairs that make `board` unique; and if fewer removals make it solvable, or
/// nothing makes it unique, the fewest such removals. None touches `givens`, which `board` must hold.
pub fn corrections(board: &Board, givens: &Board, budget: &mut Budget) -> Result<Found, Cancelled> {
    let clues: Vec<_> = differences(board, givens).collect();
    let conflicts = board.conflicts();
    let mut found = Found::default();
    let mut sets = vec![Vec::new()];
    for size in 1..=MOST_CHANGES {
        let mut larger = Vec::new();
        for set in &sets {
            budget.pause()?;
            let later = clues.iter().filter(|&cell| set.last() < Some(cell));
            let grown = later.map(|&cell| [&set[..], &[cell]].concat());
            larger.extend(grown.filter(|set| can_clear(&conflicts, set, MOST_CHANGES - size)));
        }
        sets = larger;

        let without =
            |set: &Vec<Cell>| set.iter().fold(*board, |board, &cell| with_digit(board, cell, 0));
        let removals = budget
            .solvable(sets.iter().filter(|set| can_clear(&conflicts, set, 0)).map(without))?;
        for (removal, _) in &removals {
            found.unique.extend(refills(board, removal, budget)?);
            if found.unique.len() > MOST_REPAIRS {
                break;
            }
        }
        found.unique.extend(unique(&removals));
        if !found.unique.is_empty() {
            break;
        }
        if found.multiple.is_empty() {
            found.multiple = removals.into_iter().map(|(removal, _)| removal).collect();
        }
        if !found.multiple.is_empty() && board.clue_count() < FEWEST_CLUES {
            break;
        }
    }
    Ok(found)
}

/// The repairs of a game whose solution is known: its wrong digits corrected, or else removed.
pub fn towards(solution: &Board, board: &Board) -> Found {
    let wrong = || differences(board, solution).filter(|&cell| board.get(cell) != 0);
    let corrected = wrong().fold(*board, |board, cell| with_digit(board, cell, solution.get(cell)));
    let removed = wrong().fold(*board, |board, cell| with_digit(board, cell, 0));
    Found { unique: vec![corrected, removed], ..Found::default() }
}

/// Whether each conflict could be cleared by removing `set` and `spare` more clues.
fn can_clear(conflicts: &[Conflict], set: &[Cell], spare: usize) -> bool {
    conflicts.iter().all(|conflict| {
        conflict.cells.iter().filter(|cell| !set.contains(cell)).count() <= spare + 1
    })
}

/// The unique boards that have new digits in some of the cells that `removal` has blanked.
fn refills(board: &Board, removal: &Board, budget: &mut Budget) -> Result<Vec<Board>, Cancelled> {
    let mut refilled = Vec::new();
    for cell in differences(board, removal) {
        let starts = refilled.iter().map(|(start, _)| start).chain([removal]);
        let tries = starts.flat_map(|&start| {
            let digits = (1..=9).filter(move |&digit| digit != board.get(cell));
            digits.map(move |digit| with_digit(start, cell, digit))
        });
        let solvable = budget.solvable(tries)?;
        refilled.extend(solvable);
    }
    Ok(unique(&refilled).collect())
}
