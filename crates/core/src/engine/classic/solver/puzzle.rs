//! What a search can start from, and the last check of what it finds.

use super::lanes::{ALL, Position, Spot};
use super::marks::Marks;
use super::transfer::position_of;
use crate::engine::common::record_failed_check;
use crate::model::{Answer, Board};

pub trait Puzzle: Sized {
    /// Whether the separate search may stop at the first solution, and call it unique.
    const ONE_IS_ENOUGH: bool = false;

    /// The puzzles as boards, if they are plain boards.
    fn as_boards(_: &[Self]) -> Option<&[Board]> {
        None
    }

    fn position(&self) -> Position;

    fn is_kept_by(&self, grid: &Board) -> bool;

    /// The last guard before a solution leaves the solver.
    #[inline(always)]
    fn passes(&self, solution: &Board) -> bool {
        let fits = self.is_kept_by(solution);
        if !fits {
            record_failed_check(solution);
        }
        fits
    }

    #[inline(always)]
    fn withdraw_unless_it_fits(&self, answer: &mut Answer) {
        let fits = match answer {
            Answer::Unique(solution) => self.passes(solution),
            Answer::Multiple([first, second]) => self.passes(first) && self.passes(second),
            Answer::Unsolvable | Answer::Invalid | Answer::Undecided => true,
        };
        if !fits {
            *answer = Answer::Undecided;
        }
    }

    /// The answer once it is proved that there is no solution.
    fn without_solution(&self) -> Answer;
}

impl Puzzle for Board {
    fn as_boards(boards: &[Self]) -> Option<&[Board]> {
        Some(boards)
    }

    #[inline(always)]
    fn position(&self) -> Position {
        position_of(self)
    }

    #[inline(always)]
    fn is_kept_by(&self, grid: &Board) -> bool {
        grid.keeps_clues_of(self)
    }

    fn without_solution(&self) -> Answer {
        if self.has_conflicts() { Answer::Invalid } else { Answer::Unsolvable }
    }
}

impl Puzzle for Marks {
    fn position(&self) -> Position {
        let mut position = Position { stacks: [[ALL; 9]; 3], open: [ALL; 3] };
        for (cell, &mask) in self.masks().iter().enumerate() {
            position.remove(Spot::at(cell / 9, cell % 9), (Self::ANY & !mask).into());
        }
        position
    }

    fn is_kept_by(&self, grid: &Board) -> bool {
        self.allow(grid)
    }

    fn without_solution(&self) -> Answer {
        self.clues().without_solution()
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::engine::common::failed_checks;
    use crate::model::Cell;

    fn assert_misfits_are_caught(puzzle: &impl Puzzle) {
        let (fitting, other) =
            (Board::from_valid_digits([1; 81]), Board::from_valid_digits([2; 81]));
        for (mut answer, fits) in [
            (Answer::Unique(fitting), true),
            (Answer::Unique(other), false),
            (Answer::Multiple([fitting, other]), false),
            (Answer::Multiple([other, fitting]), false),
        ] {
            let before = failed_checks();
            let check = AssertUnwindSafe(|| puzzle.withdraw_unless_it_fits(&mut answer));
            let panicked = catch_unwind(check).is_err();
            assert_eq!(failed_checks() - before, u64::from(!fits));
            assert_eq!(panicked, !fits && cfg!(debug_assertions));
            assert!(panicked || (answer == Answer::Undecided) != fits);
        }
    }

    #[test]
    fn a_solution_that_does_not_fit_is_counted_and_withheld() {
        let mut board = Board::EMPTY;
        board.set(Cell::at(80), 1);
        assert_misfits_are_caught(&board);
        let mut masks = [Marks::ANY; 81];
        masks[80] = Marks::ANY & !0b10;
        assert_misfits_are_caught(&Marks::new(masks));
    }
}
