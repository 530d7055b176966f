//! The built-in set of easy puzzles that `ninefold challenge` solves when it is given no file.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::engine::classic::solver::{Solver, is_legal_grid};
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{Answer, Board, Cell, Unit};
use crate::pace::Unhurried;

const SEED: u64 = 9;
const FEWEST_CLUES: usize = 30;
const MOST_CLUES: usize = 36;

/// Puzzles made side by side. It is fixed, so that a smaller set is the start of a larger one.
const ROUND: usize = 256;

/// `count` different puzzles, each with its only solution. They are the same on every machine.
///
/// A solution is made and checked against the rules before its puzzle exists, so comparing an
/// answer with it does not rest on solving that puzzle.
pub fn challenge_set(solver: Solver, count: usize) -> Vec<(Board, Board)> {
    // A low work limit would change the set, or never let it fill.
    let solver = Solver::new(solver.backend(), DEFAULT_WORK_LIMIT);
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut seen = HashSet::with_capacity(count);
    let mut set = Vec::with_capacity(count + ROUND);
    while set.len() < count {
        let solutions = random_grids(solver, &mut random);
        let puzzles = puzzles_for(solver, solutions, &mut random);
        set.extend(puzzles.into_iter().filter(|&(puzzle, _)| seen.insert(puzzle)));
    }
    set.truncate(count);
    set
}

/// Shuffles the three boxes on the diagonal, which share no row or column, and fills the rest.
fn random_grids(solver: Solver, random: &mut ChaCha8Rng) -> Vec<Board> {
    let mut starts = vec![Board::EMPTY; ROUND];
    for start in &mut starts {
        for diagonal_box in [18, 22, 26].map(Unit::at) {
            let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            digits.shuffle(random);
            for (cell, digit) in diagonal_box.cells().into_iter().zip(digits) {
                start.set(cell, digit);
            }
        }
    }
    let answers = solve_all(solver, &starts);
    answers.iter().filter_map(Answer::solution).copied().filter(is_legal_grid).collect()
}

/// Blanks most of each solution, then gives back clues that rule out rivals until none is left.
fn puzzles_for(
    solver: Solver,
    solutions: Vec<Board>,
    random: &mut ChaCha8Rng,
) -> Vec<(Board, Board)> {
    let mut drafts: Vec<_> =
        solutions.into_iter().map(|solution| (thinned(solution, random), solution)).collect();
    let mut finished = Vec::new();
    while !drafts.is_empty() {
        let puzzles: Vec<_> = drafts.iter().map(|&(puzzle, _)| puzzle).collect();
        for (answer, (mut puzzle, solution)) in
            solve_all(solver, &puzzles).into_iter().zip(std::mem::take(&mut drafts))
        {
            match answer {
                Answer::Unique(_) => finished.push((puzzle, solution)),
                Answer::Multiple(rivals) if puzzle.clue_count() < MOST_CLUES => {
                    let disputed = |&cell: &Cell| rivals[0].get(cell) != rivals[1].get(cell);
                    if let Some(cell) = Cell::all().filter(disputed).choose(random) {
                        puzzle.set(cell, solution.get(cell));
                        drafts.push((puzzle, solution));
                    }
                }
                _ => {}
            }
        }
    }
    // They finished in order of their number of clues.
    finished.shuffle(random);
    finished
}

fn thinned(solution: Board, random: &mut ChaCha8Rng) -> Board {
    let mut cells: [Cell; 81] = std::array::from_fn(Cell::at);
    let clues = random.random_range(FEWEST_CLUES..FEWEST_CLUES + 3);
    let mut puzzle = Board::EMPTY;
    for &mut cell in cells.partial_shuffle(random, clues).0 {
        puzzle.set(cell, solution.get(cell));
    }
    puzzle
}

fn solve_all(solver: Solver, boards: &[Board]) -> Vec<Answer> {
    let mut answers = Vec::new();
    solver.solve_all(boards, &mut answers, &Unhurried).expect("unhurried work is never cancelled");
    answers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::classic::solver::{Backend, reference};

    #[test]
    fn puzzles_are_distinct_and_have_only_their_given_solution() {
        let set = challenge_set(Solver::default(), 300);
        assert_eq!(set.iter().map(|(puzzle, _)| puzzle).collect::<HashSet<_>>().len(), 300);
        for (puzzle, solution) in set {
            assert!((FEWEST_CLUES..=MOST_CLUES).contains(&puzzle.clue_count()), "{puzzle}");
            assert_eq!(reference::solutions(&puzzle, 2), [solution]);
        }
    }

    #[test]
    fn the_set_depends_on_no_setting() {
        let expected = challenge_set(Solver::default(), 40);
        for backend in Backend::available() {
            assert_eq!(challenge_set(Solver::new(backend, 0), 20), expected[..20], "{backend:?}");
        }
    }
}
