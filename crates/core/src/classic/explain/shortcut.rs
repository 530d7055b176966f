//! Places singles in bulk, for a rating that needs no steps.
//!
//! Most steps of any puzzle are singles. Placing one never takes another away, so a run of them
//! ends in the same position in whatever order it is made. That lets this go through the cells as
//! they come, and ask of each only whether its digit in the solution is a single yet.

use super::position::Position;
use super::sets::{CellSet, DigitSet, cells_of, peers, units_of};
use super::technique::Tenths;
use crate::classic::Board;

/// The singles up to some rating, which is the discriminant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Singles {
    /// Full houses too.
    InBox = 12,
    Hidden = 15,
    Naked = 23,
}

impl Singles {
    pub fn rating(self) -> Tenths {
        self as Tenths
    }
}

/// The least that singles need to know of a position.
pub struct Outline {
    pub open: CellSet,
    /// By digit. Cells that are no longer open mean nothing.
    places: [CellSet; 10],
}

impl Outline {
    pub fn of_board(board: &Board) -> Self {
        let (mut open, mut places) = (CellSet::NONE, [CellSet::ALL; 10]);
        for (cell, &digit) in board.digits().iter().enumerate().rev() {
            places[usize::from(digit)] = places[usize::from(digit)] - peers(cell);
            open |= if digit == 0 { CellSet::of(cell) } else { CellSet::NONE };
        }
        Self { open, places }
    }

    pub fn of(position: &Position) -> Self {
        Self { open: position.open(), places: std::array::from_fn(|digit| position.places(digit)) }
    }

    /// Places `singles` until none is left, and says whether that filled the board.
    pub fn fill(&mut self, singles: Singles, solution: &Board) -> bool {
        loop {
            let before = self.open;
            let naked = if singles == Singles::Naked { self.naked() } else { CellSet::NONE };
            for cell in before.iter() {
                let digit = usize::from(solution.digits()[cell]);
                let others = self.open - CellSet::of(cell);
                let rivals = self.places[digit] & others;
                let in_lines = if singles == Singles::InBox { others } else { rivals };
                let [row, column, square] = units_of(cell).map(cells_of);
                let is_single = (rivals & square).is_empty()
                    | (in_lines & row).is_empty()
                    | (in_lines & column).is_empty()
                    | naked.has(cell);
                if is_single {
                    self.open = others;
                    self.places[digit] = rivals - peers(cell);
                }
            }
            if self.open.is_empty() || self.open == before {
                return self.open.is_empty();
            }
        }
    }

    fn naked(&self) -> CellSet {
        let (mut one, mut two) = (CellSet::NONE, CellSet::NONE);
        for digit in DigitSet::DIGITS.iter() {
            two |= one & self.places[digit];
            one |= self.places[digit];
        }
        one - two
    }

    /// The solution's digits in the cells that are filled.
    pub fn board(&self, solution: &Board) -> Board {
        let mut digits = *solution.digits();
        self.open.iter().for_each(|cell| digits[cell] = 0);
        Board::from_valid_digits(digits)
    }
}
