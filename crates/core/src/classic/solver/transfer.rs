//! Moves boards into and out of the lanes.
//!
//! A board travels as bit planes: for each of a digit's four bits, one bit for each cell. Making
//! or reading those is all that is done board by board; the rest is done for many lanes at once.

use super::lanes::{ALL_CELLS, Cells, LaneSet, Lanes, ROW, ROW_STRIDE, Words};
use super::vector::Vector;
use crate::classic::Board;

/// The first cell of each word of a plane. The last two overlap, to end with the board.
const WINDOWS: [usize; 3] = [0, 32, 49];

/// A board for each lane, on its way in or out.
#[derive(Default)]
pub struct Dock {
    /// By bit, then by window.
    planes: [[Words; 3]; 4],
    /// All ones in the lanes that have a board waiting to go in.
    arriving: Words,
}

impl Dock {
    /// Leaves a board for [`Self::load`].
    #[inline(always)]
    pub fn put<V: Vector>(&mut self, lane: usize, board: &Board) {
        for (window, start) in WINDOWS.into_iter().enumerate() {
            let mut bytes = [0; 32];
            bytes.copy_from_slice(&board.digits()[start..start + 32]);
            for (plane, bits) in self.planes.iter_mut().zip(V::bit_planes(&bytes)) {
                plane[window].0[lane] = bits;
            }
        }
        self.arriving.0[lane] = u32::MAX;
    }

    /// Starts the boards that were put in the lanes `fresh`: a digit can go in the blanks and
    /// in its own clues.
    #[inline(always)]
    pub fn load<V: Vector>(&mut self, lanes: &mut Lanes, fresh: LaneSet) {
        for first in V::covering(fresh) {
            let arriving = V::load(&self.arriving, first);
            V::splat(0).store(&mut self.arriving, first);
            let mut bits = [[arriving; 3]; 4];
            for (cells, plane) in bits.iter_mut().zip(&self.planes) {
                let mut windows = [arriving; 3];
                for (window, words) in windows.iter_mut().zip(plane) {
                    *window = V::load(words, first) & arriving;
                }
                *cells = windows_to_cells(windows);
            }
            for row in 0..3 {
                let [one, two, four, eight] =
                    [bits[0][row], bits[1][row], bits[2][row], bits[3][row]];
                let clues = one | two | four | eight;
                let blanks = arriving & V::splat(ALL_CELLS) & !clues;
                let (only_one, only_two, both) = (one & !two, two & !one, one & two);
                let own_clues = [
                    only_one & !(four | eight),
                    only_two & !four,
                    both & !four,
                    four & !(one | two),
                    only_one & four,
                    only_two & four,
                    both & four,
                    eight & !one,
                    eight & one,
                ];
                for (places, own_clues) in lanes.positions.places.iter_mut().zip(own_clues) {
                    let staying = V::load(&places[row], first) & !arriving;
                    (staying | blanks | own_clues).store(&mut places[row], first);
                }
                let settled = &mut lanes.positions.settled[row];
                (V::load(settled, first) & !arriving | clues).store(settled, first);
            }
        }
    }

    /// Leaves the grids of the lanes `solved` for [`Self::take`].
    #[inline(always)]
    pub fn unload<V: Vector>(&mut self, lanes: &Lanes, solved: LaneSet) {
        for first in V::covering(solved) {
            let mut bits = [[V::splat(0); 3]; 4];
            for (digit, places) in (1..10).zip(&lanes.positions.places) {
                for (bit, cells) in bits.iter_mut().enumerate() {
                    for (cells, places) in cells.iter_mut().zip(places) {
                        if digit >> bit & 1 == 1 {
                            *cells = *cells | V::load(places, first);
                        }
                    }
                }
            }
            for (cells, plane) in bits.into_iter().zip(&mut self.planes) {
                for (window, words) in cells_to_windows(cells).into_iter().zip(plane) {
                    window.store(words, first);
                }
            }
        }
    }

    #[inline(always)]
    pub fn take<V: Vector>(&self, lane: usize) -> Board {
        let mut windows = [[0; 32]; 3];
        for (window, bytes) in windows.iter_mut().enumerate() {
            let mut planes = [0; 4];
            for (bits, plane) in planes.iter_mut().zip(&self.planes) {
                *bits = plane[window].0[lane];
            }
            *bytes = V::from_bit_planes(planes);
        }
        let mut digits = [0; 81];
        digits[..32].copy_from_slice(&windows[0]);
        digits[32..64].copy_from_slice(&windows[1]);
        digits[64..].copy_from_slice(&windows[2][64 - WINDOWS[2]..]);
        Board::from_valid_digits(digits)
    }
}

/// Row `r` of the board starts at bit `9 * r` less the window's first cell.
#[inline(always)]
fn windows_to_cells<V: Vector>([first, second, third]: [V; 3]) -> Cells<V> {
    [
        join_rows(first, first >> 27 | second << 5, second >> 22),
        join_rows(first >> 9, second >> 4, third >> 14),
        join_rows(first >> 18, second >> 13, third >> 23),
    ]
}

/// Of the third window, only the last two rows are filled.
#[inline(always)]
fn cells_to_windows<V: Vector>(cells: Cells<V>) -> [V; 3] {
    let [r0, r3, r6] = split_rows(cells[0]);
    let [r1, r4, r7] = split_rows(cells[1]);
    let [r2, r5, r8] = split_rows(cells[2]);
    [
        r0 | r1 << 9 | r2 << 18 | r3 << 27,
        r3 >> 5 | r4 << 4 | r5 << 13 | r6 << 22 | r7 << 31,
        r7 << 14 | r8 << 23,
    ]
}

#[inline(always)]
fn join_rows<V: Vector>(top: V, middle: V, bottom: V) -> V {
    let row = V::splat(ROW);
    top & row | (middle & row) << ROW_STRIDE | (bottom & row) << (2 * ROW_STRIDE)
}

#[inline(always)]
fn split_rows<V: Vector>(word: V) -> [V; 3] {
    let row = V::splat(ROW);
    [word & row, word >> ROW_STRIDE & row, word >> (2 * ROW_STRIDE)]
}
