//! Holds the solver to the plain backtracker, on every back end that this CPU can run.

mod control;
mod properties;
mod random_boards;
mod shared_sets;

use super::{Backend, Marks, Solver, is_legal_grid, reference};
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{Answer, Board, Cell, Count, Status};
use crate::pace::Unhurried;
use properties::{assert_right, boards_of, count, solve, solve_all, with_properties};
use random_boards::{COUNT_LIMIT, Case, cases, random_cases};

macro_rules! tests {
    ($($property:ident),*) => {
        $(#[test]
        fn $property() {
            for backend in Backend::available().into_iter().chain([Backend::PLAIN]) {
                println!("on the {} back end", backend.name());
                properties::$property(Solver::new(backend, DEFAULT_WORK_LIMIT));
            }
        })*
    };
}

with_properties!(tests);

/// Boards that have misled or slowed solvers, each with its status.
fn awkward_boards() -> impl Iterator<Item = (Board, &'static str)> {
    let lines = include_str!("boards.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (Board::of(&line[..81]), &line[82..]))
}

#[test]
fn awkward_boards_are_decided_in_few_guesses() {
    let solver = Solver::new(Backend::best(), 3_000);
    for (board, status) in awkward_boards() {
        let answer = solve(solver, &board);
        assert_eq!(answer.status().as_str(), status, "{board}");
        assert_right(&board, &answer, answer.status());
    }
}

#[test]
fn counts_of_loose_boards_are_those_of_a_full_list() {
    let solver = Solver::default();
    for case in cases().iter().filter(|case| case.status == Status::Unique).take(12) {
        // Digits that no clue shows are twins all over the board.
        let grid = reference::solutions(&case.board, 1)[0];
        let board =
            Board::from_valid_digits(grid.digits().map(|digit| digit * u8::from(digit > 3)));
        let expected = reference::solutions(&board, usize::MAX).len() as u64;
        assert_eq!(count(solver, &board, u64::MAX), Count { found: expected, exact: true });
        assert_eq!(count(solver, &board, 5), Count { found: 5, exact: false });
    }
}

#[test]
fn the_sieve_solves_easy_boards_and_only_those_that_are_unique() {
    let unique = cases().iter().filter(|case| case.status == Status::Unique);
    let mut cases: Vec<_> = cases().iter().chain(unique.cycle()).take(512).collect();
    // The easy boards go first, or the sieve would give up.
    cases.reverse();
    let boards: Vec<_> = cases.iter().map(|case| case.board).collect();
    for backend in Backend::available().into_iter().chain([Backend::PLAIN]) {
        let (answers, scratch) = (&mut vec![Answer::Undecided; 512], &mut Default::default());
        let sieve = super::Sieve { boards: &boards, answers, pace: &Unhurried, scratch };
        backend.run(sieve).unwrap();
        let decided = cases.iter().zip(answers).filter(|it| *it.1 != Answer::Undecided);
        let checked =
            decided.inspect(|(case, answer)| assert_right(&case.board, answer, case.status));
        assert!(checked.count() >= 256, "{backend:?}");
    }
}

#[test]
fn clashing_clues_need_no_guess() {
    for (first, second) in [(0, 1), (0, 8), (0, 9), (0, 10), (0, 72), (80, 79), (80, 8), (40, 50)] {
        let mut digits = [0; 81];
        (digits[first], digits[second]) = (9, 9);
        let board = Board::from_valid_digits(digits);
        assert_eq!(solve(Solver::new(Backend::best(), 0), &board), Answer::Invalid, "{board}");
    }
}

#[test]
fn a_board_that_outruns_its_lane_is_still_decided() {
    let slow = Board::of(
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    );
    let solver = Solver::default();
    assert_eq!(solver.search_in_one_lane(&slow, &Unhurried), Ok(Answer::Undecided));
    let answers = solve_all(solver, &[Board::EMPTY, slow, Board::EMPTY]);
    let statuses: Vec<_> = answers.iter().map(Answer::status).collect();
    assert_eq!(statuses, [Status::Multiple, Status::Unsolvable, Status::Multiple]);
}

/// In so short a batch, every board spreads from its first dead end.
#[test]
fn spreading_changes_no_answer_at_any_budget() {
    let sparse = cases().iter().map(|case| case.board).filter(|board| board.clue_count() < 32);
    let boards: Vec<_> = awkward_boards().map(|(board, _)| board).chain(sparse).collect();
    for backend in [Backend::best(), Backend::PLAIN] {
        for work_limit in [2, 5, 40] {
            let solver = Solver::new(backend, work_limit);
            let mut in_own_lanes = vec![Answer::Undecided; boards.len()];
            solver.search_separately(&boards, &mut in_own_lanes, false, &Unhurried).unwrap();
            for (boards, expected) in boards.chunks(3).zip(in_own_lanes.chunks(3)) {
                let mut answers = vec![Answer::Undecided; boards.len()];
                solver.search_separately(boards, &mut answers, true, &Unhurried).unwrap();
                for ((board, answer), expected) in boards.iter().zip(answers).zip(expected) {
                    // Spread, a board may use up its budget on branches after its second solution.
                    let is_left = answer == Answer::Undecided && expected.solutions().len() == 2;
                    assert!(answer == *expected || is_left, "{board} within {work_limit}");
                }
            }
        }
    }
}

fn every_solver() -> impl Iterator<Item = Solver> {
    let backends = Backend::available().into_iter().chain([Backend::PLAIN]);
    backends.map(|backend| Solver::new(backend, DEFAULT_WORK_LIMIT))
}

#[test]
fn the_cases_cover_every_status() {
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
        let found = cases().iter().filter(|case| case.status == status).count();
        assert!(found >= 20, "only {found} are {status:?}");
    }
}

#[test]
fn the_careful_search_agrees_with_the_oracle() {
    assert_careful_search_agrees(&cases()[..80]);
}

fn assert_careful_search_agrees(cases: &[Case]) {
    for Case { board, status, solutions } in cases {
        let findings =
            Solver::default().search_shared(board, COUNT_LIMIT, 2, true, &Unhurried).unwrap();
        assert_eq!(findings.count.found, *solutions, "{board}");
        assert_right(board, &findings.answer(board), *status);
    }
}

#[test]
#[ignore = "needs an optimised build"]
fn many_more_boards_agree_with_the_oracle() {
    let cases = random_cases(2, 20_001);
    assert_careful_search_agrees(&cases);
    let boards = boards_of(&cases);
    let expected = solve_all(Solver::default(), &boards);
    for solver in every_solver() {
        assert!(solve_all(solver, &boards) == expected, "{solver:?}");
        for (Case { board, status, solutions }, expected) in cases.iter().zip(&expected) {
            assert_right(board, expected, *status);
            assert_eq!(solve(solver, board), *expected, "{board}");
            assert_eq!(count(solver, board, COUNT_LIMIT).found, *solutions, "{board}");
        }
    }
}
