//! Holds each back end, by name, to the plain backtracker.

mod control;
mod random_boards;
mod shared_sets;

use super::backend::BackendError;
use super::{Answer, Backend, Count, DEFAULT_WORK_LIMIT, Solver, Status, is_legal_grid, reference};
use crate::classic::Board;
use crate::pace::Unhurried;
use random_boards::{COUNT_LIMIT, Case, cases};

/// Makes a test of each property for each back end. Where the CPU lacks the back end, the test
/// says so and runs no other in its place.
macro_rules! on_each_back_end {
    ($($name:ident = $backend:expr),*; $properties:tt) => {
        $(mod $name { on_each_back_end!(@tests $backend, $properties); })*
    };
    (@tests $backend:expr, [$($property:ident),*]) => {
        use super::*;
        $(#[test]
        fn $property() {
            match $backend {
                Ok(backend) => super::$property(Solver::new(backend, DEFAULT_WORK_LIMIT)),
                Err(error @ BackendError::Unsupported(_)) => eprintln!("not run: {error}"),
                Err(error) => panic!("{error}"),
            }
        })*
    };
}

on_each_back_end! {
    avx512 = Backend::named("avx512"),
    avx2 = Backend::named("avx2"),
    portable = Backend::named("portable"),
    plain = Ok(Backend::PLAIN);
    [
        answers_agree_with_the_oracle,
        counts_agree_with_the_oracle,
        answers_depend_on_neither_neighbours_nor_back_end,
        a_low_work_limit_gives_the_same_honest_answers_on_every_route
    ]
}

fn solve(solver: Solver, board: &Board) -> Answer {
    solver.solve(board, &Unhurried).unwrap()
}

fn solve_all(solver: Solver, boards: &[Board]) -> Vec<Answer> {
    let mut answers = vec![Answer::Invalid];
    solver.solve_all(boards, &mut answers, &Unhurried).unwrap();
    assert_eq!(answers.len(), boards.len());
    answers
}

fn count(solver: Solver, board: &Board, limit: u64) -> Count {
    solver.count(board, limit, &Unhurried).unwrap()
}

fn boards_of(cases: &[Case]) -> Vec<Board> {
    cases.iter().map(|case| case.board).collect()
}

#[track_caller]
fn assert_right(board: &Board, answer: &Answer, status: Status) {
    assert_eq!(answer.status(), status, "{board}");
    let solutions = match answer {
        Answer::Unique(solution) => vec![*solution],
        Answer::Multiple(two) => two.to_vec(),
        _ => Vec::new(),
    };
    assert!(solutions.len() < 2 || solutions[0] != solutions[1], "{board}");
    for solution in solutions {
        assert!(is_legal_grid(&solution) && solution.keeps_clues_of(board), "{board}: {solution}");
    }
}

fn answers_agree_with_the_oracle(solver: Solver) {
    for (case, answer) in cases().iter().zip(solve_all(solver, &boards_of(cases()))) {
        assert_right(&case.board, &answer, case.status);
    }
}

fn counts_agree_with_the_oracle(solver: Solver) {
    for (Case { board, solutions, .. }, limit) in
        cases()[..60].iter().zip([COUNT_LIMIT, 2, COUNT_LIMIT, 1, 7].into_iter().cycle())
    {
        let expected = Count { found: limit.min(*solutions), exact: *solutions < limit };
        assert_eq!(count(solver, board, limit), expected, "{board} up to {limit}");
    }
}

fn answers_depend_on_neither_neighbours_nor_back_end(solver: Solver) {
    let boards = boards_of(&cases()[..81]);
    let expected = solve_all(Solver::default(), &boards);
    let mut start = 0;
    for length in [0, 1, 2, 3, 5, 7, 13, 17, 33] {
        let part = start..start + length;
        assert_eq!(solve_all(solver, &boards[part.clone()]), expected[part]);
        start += length;
    }
    for (board, expected) in boards.iter().zip(&expected).take(24) {
        assert_eq!(solve(solver, board), *expected, "{board}");
    }
}

fn a_low_work_limit_gives_the_same_honest_answers_on_every_route(solver: Solver) {
    let cases = &cases()[..30];
    let mut undecided = 0;
    for work_limit in [0, 3, 9] {
        let best = Solver::new(Backend::best(), work_limit);
        let solver = Solver::new(solver.backend(), work_limit);
        for (Case { board, status, .. }, answer) in
            cases.iter().zip(solve_all(solver, &boards_of(cases)))
        {
            assert_eq!(answer, solve(best, board), "{board} within {work_limit}");
            let counted = count(solver, board, 3);
            assert_eq!(counted, count(best, board, 3), "{board} within {work_limit}");
            assert_eq!(answer == Answer::Undecided, !counted.exact && counted.found < 2, "{board}");
            if answer == Answer::Undecided {
                undecided += 1;
            } else {
                assert_right(board, &answer, *status);
            }
        }
    }
    assert!(undecided >= 5, "the limit was met only {undecided} times");
}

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

fn every_solver() -> impl Iterator<Item = Solver> {
    let backends = Backend::available().into_iter().chain([Backend::PLAIN]);
    backends.map(|backend| Solver::new(backend, DEFAULT_WORK_LIMIT))
}
