//! Repairs for a board with several solutions: clues to add.

use super::budget::{Budget, unique, with_digit};
use super::{Found, MOST_REPAIRS, differences};
use crate::model::{Answer, Board, Cell};
use crate::pace::Cancelled;

/// If a greedy search needs more clues than this, two are too unlikely to do to try every pair.
const WORTH_TRYING_PAIRS: usize = 5;

/// Every single clue that makes `board` unique, else every pair, else a few clues.
pub fn additions(
    board: &Board,
    solutions: &[Board; 2],
    budget: &mut Budget,
) -> Result<Found, Cancelled> {
    let blanks = Cell::all().filter(|&cell| board.get(cell) == 0);
    let tries = blanks.flat_map(|cell| (1..=9).map(move |digit| with_digit(*board, cell, digit)));
    let singles = budget.solvable(tries)?;
    let mut found = Found { unique: unique(&singles).collect(), ..Found::default() };
    if !found.unique.is_empty() {
        return Ok(found);
    }

    let mut greedy = Vec::new();
    for solution in solutions {
        if let Some(pinned) = pin_down(board, solution, budget)? {
            greedy.push(trim(board, pinned, budget)?);
        }
    }
    let greedy = greedy.into_iter().min_by_key(Board::clue_count);
    let added = greedy.map_or(usize::MAX, |greedy| greedy.clue_count() - board.clue_count());
    if added <= WORTH_TRYING_PAIRS {
        found.unique = pairs(board, &singles, budget)?;
    }
    if found.unique.is_empty() {
        found.unique.extend(greedy);
        found.is_greedy = greedy.is_some();
    }
    Ok(found)
}

fn pairs(
    board: &Board,
    singles: &[(Board, Answer)],
    budget: &mut Budget,
) -> Result<Vec<Board>, Cancelled> {
    let clues: Vec<_> = singles
        .iter()
        .flat_map(|(single, _)| differences(board, single).map(|cell| (cell, single.get(cell))))
        .collect();
    let mut found = Vec::new();
    for &(first, digit) in &clues {
        let start = with_digit(*board, first, digit);
        let later = clues.iter().filter(|&&(cell, _)| cell > first);
        found.extend(unique(
            &budget.solvable(later.map(|&(cell, digit)| with_digit(start, cell, digit)))?,
        ));
        if found.len() > MOST_REPAIRS {
            break;
        }
    }
    Ok(found)
}

/// Adds clues of `solution` until it is the only one, each time the clue that rules out the most
/// of the other solutions seen so far.
fn pin_down(
    board: &Board,
    solution: &Board,
    budget: &mut Budget,
) -> Result<Option<Board>, Cancelled> {
    let mut board = *board;
    let mut rivals: Vec<Board> = Vec::new();
    loop {
        let blanks = Cell::all().filter(move |&cell| board.get(cell) == 0);
        let tries = blanks.clone().map(|cell| with_digit(board, cell, solution.get(cell)));
        let solved = budget.solvable(tries)?;
        if solved.is_empty() || unique(&solved).next().is_some() {
            return Ok(unique(&solved).next());
        }
        for (_, answer) in solved {
            if let Answer::Multiple(solutions) = answer {
                rivals.extend(solutions);
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        let ruled_out = |&cell: &Cell| {
            rivals.iter().filter(|rival| rival.get(cell) != solution.get(cell)).count()
        };
        let Some(cell) = blanks.max_by_key(ruled_out) else { return Ok(None) };
        board.set(cell, solution.get(cell));
        rivals.retain(|rival| rival.get(cell) == solution.get(cell));
    }
}

/// Takes back the added clues that later ones made needless.
fn trim(board: &Board, mut pinned: Board, budget: &mut Budget) -> Result<Board, Cancelled> {
    loop {
        let tries = differences(board, &pinned).map(|cell| with_digit(pinned, cell, 0));
        let solved = budget.solvable(tries)?;
        let Some(leaner) = unique(&solved).next() else { return Ok(pinned) };
        pinned = leaner;
    }
}
