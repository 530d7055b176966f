//! Limits, pauses and statuses.

use std::cell::Cell;
use std::sync::Arc;

use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::engine::general::Solver;
use crate::model::{Count, Digits, Rule, Rulebook, Shape, Status};
use crate::pace::{Cancelled, Pace, Unhurried};

/// Cancels at its last pause.
struct Pauses(Cell<u32>);

impl Pace for Pauses {
    fn pause(&self) -> Result<(), Cancelled> {
        self.0.set(self.0.get().checked_sub(1).ok_or(Cancelled)?);
        Ok(())
    }
}

fn solver(size: usize, rules: Vec<Rule>, work_limit: u64) -> Solver {
    Solver::new(Arc::new(Rulebook::new(Shape::new(size).unwrap(), rules).unwrap()), work_limit)
}

fn grid(text: &str) -> Vec<u8> {
    text.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u8).collect()
}

/// An x-sum at the start of every row, each with a value of its own.
fn costly_rules() -> Vec<Rule> {
    let rows = Shape::new(25).unwrap().units().into_iter().take(25);
    rows.zip(200..).map(|((_, cells), value)| Rule::XSum { cells, value }).collect()
}

#[test]
fn one_solver_gives_each_status_in_turn() {
    let mut solver = solver(4, vec![], DEFAULT_WORK_LIMIT);
    for (clues, status, solutions) in [
        ("1234341221434...", Status::Unique, 1),
        ("1...............", Status::Multiple, 2),
        ("12....3.........", Status::Unsolvable, 0),
        ("11..............", Status::Invalid, 0),
    ] {
        assert_eq!(solver.solve(&grid(clues), None, &Unhurried), Ok(status), "{clues}");
        assert_eq!(solver.solutions().len(), solutions);
    }
    let no_ones = [Digits(0b1110); 16];
    assert_eq!(solver.solve(&[0; 16], Some(&no_ones), &Unhurried), Ok(Status::Unsolvable));
}

#[test]
fn a_count_stops_at_its_limit() {
    let mut solver = solver(9, vec![], DEFAULT_WORK_LIMIT);
    assert_eq!(solver.count(&[0; 81], None, 50, &Unhurried), Ok(Count { found: 50, exact: false }));
    assert_eq!(solver.solutions().len(), 2);
    assert_eq!(solver.list(&[0; 81], None, 50, &Unhurried), Ok(Count { found: 50, exact: false }));
    assert_eq!(solver.solutions().len(), 50);
}

#[test]
fn searching_and_compiling_both_end_at_the_work_limit() {
    let mut counting = solver(9, vec![], 500);
    let count = counting.count(&[0; 81], None, u64::MAX, &Unhurried).unwrap();
    assert!(count.found > 0 && !count.exact);
    let mut compiling = solver(25, costly_rules(), 500);
    assert_eq!(compiling.solve(&[0; 625], None, &Unhurried), Ok(Status::Undecided));
    assert!(counting.work_done().max(compiling.work_done()) < 520);
}

#[test]
fn searching_and_compiling_can_both_be_cancelled() {
    let mut counting = solver(9, vec![], u64::MAX);
    assert_eq!(counting.count(&[0; 81], None, u64::MAX, &Pauses(Cell::new(5))), Err(Cancelled));
    assert_eq!(counting.solve(&[0; 81], None, &Unhurried), Ok(Status::Multiple));
    let mut compiling = solver(25, costly_rules(), u64::MAX);
    assert_eq!(compiling.solve(&[0; 625], None, &Pauses(Cell::new(5))), Err(Cancelled));
}

#[test]
fn many_tiny_puzzles_pause_too() {
    let (mut solver, pace) = (solver(4, vec![], DEFAULT_WORK_LIMIT), Pauses(Cell::new(1)));
    let clues = grid("1234341221434...");
    assert!((0..20_000).any(|_| solver.solve(&clues, None, &pace).is_err()));
}

#[test]
fn an_answer_does_not_depend_on_the_puzzles_before() {
    for work_limit in 1..60 {
        let mut solver = solver(9, vec![Rule::AntiKing], work_limit);
        let mut count = || solver.count(&[0; 81], None, u64::MAX, &Unhurried);
        assert_eq!(count(), count());
    }
}

/// The lower limit is too low for the light model.
#[test]
fn a_killer_has_one_status_in_both_models_and_the_same_solutions_each_time() {
    let shape = Shape::new(9).unwrap();
    let cage = |row: usize, value| Rule::Cage {
        cells: vec![shape.cell(9 * row), shape.cell(9 * row + 1)],
        value: Some(value),
    };
    // Two columns add up to 90.
    for (values, status) in [([9, 10, 11], Status::Multiple), ([9, 10, 10], Status::Unsolvable)] {
        for work_limit in [DEFAULT_WORK_LIMIT, 1_000] {
            let rules = (0..9).map(|row| cage(row, values[row % 3])).collect();
            let mut solver = solver(9, rules, work_limit);
            let mut solve = || {
                assert_eq!(solver.solve(&[0; 81], None, &Unhurried), Ok(status));
                (solver.solutions().map(Vec::from).collect::<Vec<_>>(), solver.work_done())
            };
            let (first, second) = (solve(), solve());
            assert_eq!(first.0, second.0);
            assert!(second.1 < first.1, "it was compiled again");
        }
    }
}
