//! Finds guesses with equally many solutions in two branches, so that a count needs only one.
//!
//! Take a cell with the candidates `a` and `b`, and a set of cells around it that all have both.
//! Suppose that in the rows, columns and boxes of the set, no other cell has either. Exchanging
//! `a` and `b` throughout the set then turns any solution into another, and exchanging them again
//! undoes that. So it pairs off the solutions of one branch with those of the other.
//!
//! The smallest such set is a rectangle over two boxes. Most solutions of a loose board differ
//! by a few of these. The largest is every open cell, for two digits that no clue shows.

use super::guess::{Spot, candidates_at};
use super::lanes::{ALL_CELLS, Cells, Lanes, ROW, ROW_STRIDE, cells_of, in_each_row};

/// A cell's second candidate, counted from 0, if it leads to as many solutions as its first.
#[inline(always)]
pub fn twin_of_first(lanes: &Lanes, lane: usize, spot: Spot) -> Option<usize> {
    let digits = candidates_at(lanes, lane, spot);
    let second = (digits & (digits - 1)).trailing_zeros() as usize;
    let places = &lanes.positions.places;
    let one = cells_of(&places[digits.trailing_zeros() as usize], lane);
    let other = cells_of(&places[second], lane);
    let both = [0, 1, 2].map(|word| one[word] & other[word]);
    let just_one = [0, 1, 2].map(|word| one[word] ^ other[word]);

    let (mut in_reach, mut set) = (*spot.peers(), [0; 3]);
    loop {
        if (0..3).fold(0, |any, word| any | in_reach[word] & just_one[word]) != 0 {
            return None;
        }
        let wider = [0, 1, 2].map(|word| in_reach[word] & both[word]);
        if (0..3).fold(0, |new, word| new | wider[word] & !set[word]) == 0 {
            return Some(second);
        }
        set = wider;
        in_reach = units_of(set);
    }
}

/// Every cell of the rows, columns and boxes that hold any of `cells`.
#[inline(always)]
fn units_of(cells: Cells) -> Cells {
    let in_bands = cells[0] | cells[1] | cells[2];
    let columns = (in_bands | in_bands >> ROW_STRIDE | in_bands >> (2 * ROW_STRIDE)) & ROW;
    let boxes = (in_bands | in_bands >> 1 | in_bands >> 2) & in_each_row(0b001_001_001);
    cells.map(|word| {
        let rows = (word + ALL_CELLS) >> 9 & in_each_row(1);
        (rows * ROW) | in_each_row(columns) | (boxes * 0b111)
    })
}
