//! The one form that all rearrangements of a board share.
//!
//! Trying all 3,359,232 arrangements is too slow, so the form is built a row at a time, keeping
//! only the [`Arrangement`]s that give the least rows so far. Digits are relabelled in order of
//! first appearance, which is always least. Columns that have held the same digits so far stay
//! *tied*: their order is left open, and one arrangement stands for all their orders.

mod arrangement;
mod shuffle;
#[cfg(test)]
mod tests;
mod view;

pub use shuffle::Shuffle;

use std::cell::Cell;

use crate::model::Board;
use arrangement::{Arrangement, RowKey};
use view::{Row, View};

/// With more arrangements than this for a row, they are followed to the last row before more
/// are made. That bounds the memory for boards with many symmetries.
const MAX_WAITING: usize = 1024;

/// The least string, with a blank below 1, over all reorderings of bands, stacks, rows and
/// columns, transposition and relabelling: the *minlex* form. It is the same in every release.
///
/// Any board has one, solvable or not.
///
/// ```
/// use ninefold_core::{Board, Shuffle, canonical};
///
/// let board = Board::from_text(b"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79").unwrap();
/// assert_eq!(canonical(&Shuffle::new(7).apply(&board)), canonical(&board));
/// ```
pub fn canonical(board: &Board) -> Board {
    let (mut rows, mut columns) = ([Row::default(); 9], [Row::default(); 9]);
    for (row, digits) in board.digits().as_chunks::<9>().0.iter().enumerate() {
        rows[row][..9].copy_from_slice(digits);
        (0..9).for_each(|column| columns[column][row] = digits[column]);
    }
    let mut search = Search {
        views: [View::new(rows), View::new(columns)],
        first_rows: [0; 2],
        least: [RowKey::MAX; 9],
        arrangements: Vec::with_capacity(64),
    };
    search.arrangements.extend([0, 1].map(Arrangement::of_view));
    search.choose_first_rows();
    search.place_row(0, 0);
    Board::from_valid_digits(std::array::from_fn(|cell| search.least[cell / 9].label(cell % 9)))
}

struct Search {
    /// The board, and its transpose.
    views: [View; 2],
    /// For each view, a bit for each row that is worth trying in first place.
    first_rows: [u16; 2],
    /// The least rows found so far.
    least: [RowKey; 9],
    /// A stack: those that wait for each row follow those of the row before.
    arrangements: Vec<Arrangement>,
}

impl Search {
    fn choose_first_rows(&mut self) {
        let keys: [_; 18] =
            std::array::from_fn(|line| self.views[line / 9].least_as_first(line % 9));
        let least = keys.iter().flatten().copied().min().unwrap_or(RowKey::MAX);
        for (line, key) in keys.into_iter().enumerate() {
            self.first_rows[line / 9] |=
                u16::from(key.is_none_or(|key| key == least)) << (line % 9);
        }
        self.least[0] = least;
    }

    /// Gives row `place` to the arrangements from `first` on, then all later rows.
    fn place_row(&mut self, place: usize, first: usize) {
        if place == 9 || first == self.arrangements.len() {
            return;
        }
        let end = self.arrangements.len();
        for index in first..end {
            let arrangement = self.arrangements[index];
            let view = &self.views[arrangement.view()];
            let least = Cell::new(self.least[place]);
            let mut rows = arrangement.next_rows(view);
            if place == 0 {
                rows &= self.first_rows[arrangement.view()];
            }
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                arrangement.add_row(row, view, &least, |longer, is_lesser| {
                    if is_lesser {
                        self.arrangements.truncate(end);
                    }
                    self.arrangements.push(longer);
                });
            }
            if least.get() < self.least[place] {
                self.least[place] = least.get();
                self.least[place + 1..].fill(RowKey::MAX);
            }
            if index + 1 == end || self.arrangements.len() - end > MAX_WAITING {
                self.place_row(place + 1, end);
                self.arrangements.truncate(end);
            }
        }
    }
}
