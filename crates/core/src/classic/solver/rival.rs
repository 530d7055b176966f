//! Asks whether a puzzle needs one of its clues.

use super::answer::Answer;
use super::lanes::{Lanes, ROW_STRIDE};
use super::puzzle::Puzzle;
use super::transfer::Dock;
use super::vector::Vector;
use crate::classic::{Board, Cell};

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
    fn put<V: Vector>(&self, dock: &mut Dock, _: &mut Lanes, lane: usize) {
        dock.put::<V>(lane, &self.board);
    }

    #[inline(always)]
    fn amend(&self, lanes: &mut Lanes, lane: usize) {
        let (row, col) = (u32::from(self.cell.row - 1), u32::from(self.cell.col - 1));
        let places = &mut lanes.positions.places[usize::from(self.digit - 1)];
        places[row as usize % 3].0[lane] &= !(1 << (row / 3 * ROW_STRIDE + col));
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
