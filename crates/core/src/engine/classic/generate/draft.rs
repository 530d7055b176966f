//! A full grid on its way to becoming a puzzle, one clue at a time.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::grids::random_grid;
use crate::engine::classic::explain::{Stuck, rate_up_to};
use crate::engine::classic::solver::Rival;
use crate::model::{Board, Cell, Symmetry, Tenths};
use crate::pace::{Cancelled, Pace};

pub struct Draft {
    pub index: u64,
    /// The grids that have been tried for this index, and the clues tried for [`Self::pad`].
    pub attempts: u32,
    pub solution: Board,
    pub puzzle: Board,
    random: ChaCha8Rng,
    first_row: u64,
    symmetry: Symmetry,
    /// The order in which clues are tried for removal. Each goes with its twin, or not at all.
    turns: Vec<Cell>,
    turns_taken: usize,
    /// Whether this turn's clue is gone, and its twin is next.
    is_at_twin: bool,
    clues: usize,
    /// The number of clues to end with, if it can be had.
    aim: usize,
    /// The draft stops losing clues at this many.
    fewest_clues: usize,
    /// The digits among the clues of each unit, as bits 1 to 9.
    shown: [u16; 27],
}

const ALL_DIGITS: u16 = 0b11_1111_1110;

impl Draft {
    pub fn new(index: u64, random: ChaCha8Rng, first_row: u64, symmetry: Symmetry) -> Self {
        Self {
            index,
            attempts: 0,
            solution: Board::EMPTY,
            puzzle: Board::EMPTY,
            random,
            first_row,
            symmetry,
            turns: Cell::all().filter(|&cell| cell <= symmetry.twin(cell)).collect(),
            turns_taken: 0,
            is_at_twin: false,
            clues: 0,
            aim: 0,
            fewest_clues: 0,
            shown: [0; 27],
        }
    }

    /// Starts on a new grid, aiming at one of the numbers of `clues`, or else at the fewest. If it
    /// `will_pad`, it first loses all that it can.
    pub fn restart(&mut self, clues: Option<&RangeInclusive<u8>>, will_pad: bool) {
        self.attempts += 1;
        self.solution = random_grid(self.first_row, &mut self.random);
        self.turns.shuffle(&mut self.random);
        self.aim = clues.map_or(0, |clues| self.random.random_range(clues.clone()).into());
        self.fewest_clues = if will_pad { 0 } else { self.aim };
        (self.puzzle, self.clues, self.shown) = (self.solution, 81, [ALL_DIGITS; 27]);
        (self.turns_taken, self.is_at_twin) = (0, false);
    }

    /// Settles the clues that plainly can go or must stay, up to one that needs the solver.
    /// `None` means that every clue has had its turn.
    pub fn next_question(&mut self) -> Option<Rival> {
        loop {
            let first = *self.turns.get(self.turns_taken)?;
            let twin = self.symmetry.twin(first);
            let leaving = if first == twin { 1 } else { 2 };
            if !self.is_at_twin && self.clues < self.fewest_clues + leaving {
                self.turns_taken += 1;
                continue;
            }
            let cell = if self.is_at_twin { twin } else { first };
            self.toggle(cell);
            if self.is_single(cell) {
                self.answer(false);
            } else if self.frees_an_exchange(cell) {
                self.answer(true);
            } else {
                return Some(Rival { board: self.puzzle, cell, digit: self.solution.get(cell) });
            }
        }
    }

    /// Takes the answer to the last question, and puts back what must stay.
    pub fn answer(&mut self, has_rival: bool) {
        let first = self.turns[self.turns_taken];
        let twin = self.symmetry.twin(first);
        if has_rival {
            self.toggle(first);
            if self.is_at_twin {
                self.toggle(twin);
            }
        }
        self.is_at_twin = !has_rival && !self.is_at_twin && first != twin;
        self.turns_taken += usize::from(!self.is_at_twin);
    }

    /// Gives back clues until the steps up to `ceiling` go on from `stuck` to the end. Each is the last
    /// that went of those that are still blank, since a clue that the steps find is no help.
    pub fn ease(
        &mut self,
        ceiling: Tenths,
        stuck: Stuck,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        let mut outcome = Err(stuck);
        while let Err(Stuck(board)) = outcome {
            let is_blank =
                |cell: Cell| board.get(cell) == 0 || board.get(self.symmetry.twin(cell)) == 0;
            let cell = self.turns.iter().copied().rfind(|&cell| is_blank(cell)).expect("a blank");
            self.puzzle = self.with_clue(self.puzzle, cell);
            outcome = rate_up_to(ceiling, &self.with_clue(board, cell), &self.solution, pace)?;
        }
        Ok(())
    }

    /// Gives back clues up to the aim, but none that lets the steps up to the `easier` rating solve the
    /// puzzle. Says whether it gave any.
    pub fn pad(&mut self, easier: Tenths, pace: &dyn Pace) -> Result<bool, Cancelled> {
        let before = self.puzzle;
        for &cell in &self.turns {
            if self.puzzle.clue_count() >= self.aim {
                break;
            }
            let padded = self.with_clue(self.puzzle, cell);
            if padded != self.puzzle && padded.clue_count() <= self.aim {
                self.attempts += 1;
                if rate_up_to(easier, &padded, &self.solution, pace)?.is_err() {
                    self.puzzle = padded;
                }
            }
        }
        Ok(self.puzzle != before)
    }

    fn with_clue(&self, mut board: Board, cell: Cell) -> Board {
        for cell in [cell, self.symmetry.twin(cell)] {
            board.set(cell, self.solution.get(cell));
        }
        board
    }

    /// Removes a clue, or puts it back.
    fn toggle(&mut self, cell: Cell) {
        let digit = self.solution.get(cell);
        self.clues = if self.puzzle.get(cell) == 0 { self.clues + 1 } else { self.clues - 1 };
        self.puzzle.set(cell, self.puzzle.get(cell) ^ digit);
        cell.units().iter().for_each(|unit| self.shown[unit.slot()] ^= 1 << digit);
    }

    /// Whether two rows of a band, or columns of a stack, can now exchange some digits with no clue
    /// among them. That is a second solution.
    fn frees_an_exchange(&self, cell: Cell) -> bool {
        let (row, column) = (usize::from(cell.row - 1), usize::from(cell.col - 1));
        let beside = |line: usize, step: usize| line / 3 * 3 + (line + step) % 3;
        [1, 2].into_iter().any(|step| {
            self.can_exchange([row, beside(row, step)], column, |line, at| 9 * line + at)
                || self.can_exchange([column, beside(column, step)], row, |line, at| 9 * at + line)
        })
    }

    /// Exchanging the cells at `start` gives the first line a digit that it has already, so that
    /// one must be exchanged too, and so on until the line gets back the digit that it gave.
    fn can_exchange(
        &self,
        [one, other]: [usize; 2],
        start: usize,
        cell_at: impl Fn(usize, usize) -> usize,
    ) -> bool {
        let (clues, digits) = (self.puzzle.digits(), self.solution.digits());
        let mut at = start;
        while clues[cell_at(one, at)] | clues[cell_at(other, at)] == 0 {
            let gained = digits[cell_at(other, at)];
            at = (0..9).map(|at| at * usize::from(digits[cell_at(one, at)] == gained)).sum();
            if at == start {
                return true;
            }
        }
        false
    }

    /// Whether the clues leave a blank no other digit, or its digit no other place in the box.
    fn is_single(&self, cell: Cell) -> bool {
        let [row, column, square] = cell.units().map(|unit| unit.slot());
        let digit = 1 << self.solution.get(cell);
        if self.shown[row] | self.shown[column] | self.shown[square] | digit == ALL_DIGITS {
            return true;
        }
        let (top, left) = (row / 3 * 3, column % 9 / 3 * 3);
        let mut places = 0;
        for row in top..top + 3 {
            for column in left..left + 3 {
                let is_free = (self.shown[row] | self.shown[9 + column]) & digit == 0;
                places += u8::from(is_free & (self.puzzle.digits()[9 * row + column] == 0));
            }
        }
        places == 1
    }
}
