//! Pauses: they cancel a search, and may start another on the same thread.

use std::cell::Cell;

use super::*;
use crate::pace::{Cancelled, Pace};

impl<F: Fn() -> Result<(), Cancelled>> Pace for OnPause<F> {
    fn pause(&self) -> Result<(), Cancelled> {
        self.0()
    }
}

struct OnPause<F>(F);

fn many_boards() -> Vec<Board> {
    boards_of(cases()).repeat(8)
}

#[test]
fn a_cancelled_search_stops_and_leaves_nothing_behind() {
    let (solver, boards) = (Solver::default(), boards_of(&cases()[..20]));
    let before = solve_all(solver, &boards);
    let gone = OnPause(|| Err(Cancelled));
    assert_eq!(solver.count(&Board::EMPTY, u64::MAX, &gone), Err(Cancelled));
    assert_eq!(solve_all(solver, &boards), before);
    assert_eq!(solver.solve_all(&many_boards(), &mut Vec::new(), &gone), Err(Cancelled));
    assert_eq!(solve_all(solver, &boards), before);
}

#[test]
fn a_search_during_a_pause_disturbs_neither() {
    let (solver, boards) = (Solver::default(), many_boards());
    let expected = solve_all(solver, &boards[..cases().len()]);
    let pauses = Cell::new(0);
    let busy = OnPause(|| {
        pauses.set(pauses.get() + 1);
        assert_eq!(solve_all(solver, &boards[..20]), expected[..20]);
        assert_eq!(solve(solver, &boards[0]), expected[0]);
        Ok(())
    });
    let mut answers = Vec::new();
    solver.solve_all(&boards, &mut answers, &busy).unwrap();
    assert!(answers.chunks(expected.len()).all(|answers| answers == expected));
    assert!(pauses.take() > 0);

    let loose = Board::of(
        ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.",
    );
    assert_eq!(solver.count(&loose, 20_000, &busy), Ok(Count { found: 10_106, exact: true }));
    assert!(pauses.take() > 0);
}
