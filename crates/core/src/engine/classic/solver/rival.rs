//! Asks whether a puzzle needs one of its clues.

use super::lanes::{Position, Spot};
use super::puzzle::Puzzle;
use super::transfer::position_of;
use crate::model::{Answer, Board, Cell};

/// A solution of `board` that does not have `digit` in the blank `cell`.
///
/// If the board is unique with that clue, it stays so without it unless there is such a rival.
/// Looking for one takes about half the work of solving the board and proving it unique.
#[derive(Clone, Copy)]
pub struct Rival {
    pub board: Board,
    pub cell: Cell,
    pub digit: u8,
}

impl Puzzle for Rival {
    const ONE_IS_ENOUGH: bool = true;

    #[inline(always)]
    fn position(&self) -> Position {
        let (mut position, cell) = (position_of(&self.board), self.cell.index());
        position.remove(Spot::at(cell / 9, cell % 9), 1 << (self.digit - 1));
        position
    }

    #[inline(always)]
    fn is_kept_by(&self, grid: &Board) -> bool {
        grid.keeps_clues_of(&self.board) && grid.get(self.cell) != self.digit
    }

    #[inline(always)]
    fn without_solution(&self) -> Answer {
        Answer::Unsolvable
    }
}
