//! Places singles in bulk, for a rating that needs no steps.
//!
//! Most steps of any puzzle are singles. Placing one never takes another away, so a run of them
//! ends in the same position in whatever order it is made. That lets this go through the digits in
//! turn, and ask only which of a digit's cells in the solution are singles yet.

use super::bands::{Bands, bands_of, boxes_without, cells_in, columns_without, rows_without};
use super::position::Position;
use super::sets::CellSet;
use crate::model::{Board, Tenths};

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
    open: Bands,
    /// For each digit, its cells in the solution.
    homes: [Bands; 9],
    /// Where each digit can go. Cells that are no longer open mean nothing.
    places: [Bands; 9],
}

impl Outline {
    pub fn of_board(board: &Board, solution: &Board) -> Self {
        let (open, homes) = (bands_of(CellSet::holding(board, 0)), homes_in(solution));
        Self { open, homes, places: homes.map(|homes| out_of_sight(homes & !open)) }
    }

    pub fn of(position: &Position, solution: &Board) -> Self {
        let places = std::array::from_fn(|index| bands_of(position.places(index + 1)));
        Self { open: bands_of(position.open()), homes: homes_in(solution), places }
    }

    pub fn open(&self) -> CellSet {
        cells_in(self.open)
    }

    /// Places `singles` until none is left, and says whether that filled the board.
    pub fn fill(&mut self, singles: Singles) -> bool {
        loop {
            let before = self.open;
            let naked = if singles == Singles::Naked { self.naked() } else { Bands::ZERO };
            for (&homes, places) in self.homes.iter().zip(&mut self.places) {
                let others = self.open & !homes;
                let rivals = *places & others;
                let in_lines = if singles == Singles::InBox { others } else { rivals };
                let alone =
                    boxes_without(rivals) | rows_without(in_lines) | columns_without(in_lines);
                let found = homes & (alone | naked);
                self.open &= !found;
                *places &= out_of_sight(found);
            }
            if self.open == Bands::ZERO || self.open == before {
                return self.open == Bands::ZERO;
            }
        }
    }

    fn naked(&self) -> Bands {
        let (mut one, mut two) = (Bands::ZERO, Bands::ZERO);
        for &places in &self.places {
            two |= one & places;
            one |= places;
        }
        one & !two & self.open
    }
}

fn homes_in(solution: &Board) -> [Bands; 9] {
    std::array::from_fn(|index| bands_of(CellSet::holding(solution, index as u8 + 1)))
}

/// The cells that share no unit with any of `cells`.
#[inline(always)]
fn out_of_sight(cells: Bands) -> Bands {
    rows_without(cells) & columns_without(cells) & boxes_without(cells)
}
