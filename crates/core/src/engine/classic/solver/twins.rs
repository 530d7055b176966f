//! Finds guesses with equally many solutions in two branches, so that a count needs only one.
//!
//! Take a cell with the candidates `a` and `b`, and a set of cells around it that all have both.
//! Suppose that in the rows, columns and boxes of the set, no other cell has either. Exchanging
//! `a` and `b` throughout the set then turns any solution into another, and exchanging them again
//! undoes that. So it pairs off the solutions of one branch with those of the other.
//!
//! The smallest such set is a rectangle over two boxes. Most solutions of a loose board differ
//! by a few of these. The largest is every open cell, for two digits that no clue shows.

use super::lanes::{BAND_STRIDE, Cells, Lanes, NINE, Spot, in_each_band};

/// The first place of each box.
const BOXES: u32 = in_each_band(1);
/// The first place of each row of a box.
const ROWS: u32 = in_each_band(0b001_001_001);

/// A cell's second candidate, as its bit, if it leads to as many solutions as its first.
#[inline(always)]
pub fn twin_of_first(lanes: &Lanes, lane: usize, spot: Spot) -> Option<u32> {
    let digits = lanes.candidates(lane, spot);
    let later = Some(digits & digits.wrapping_sub(1)).filter(|&later| later != 0)?;
    let (first, second) = (digits.trailing_zeros(), later.trailing_zeros());
    let stacks = &lanes.positions.stacks;
    // Most guesses fail in their own box, which is quick to see.
    let differ = |word: u32| word ^ word >> (second - first);
    let in_box = stacks[spot.stack()].iter().fold(0, |any, words| any | differ(words.0[lane]));
    if in_box >> spot.shift() >> first & 1 == 1 {
        return None;
    }

    let places = |digit: u32| {
        stacks.each_ref().map(|stack| {
            stack.iter().rev().fold(0, |cells, words| 2 * cells + (words.0[lane] >> digit & BOXES))
        })
    };
    let (one, other) = (places(first), places(second));
    let mut set = [0; 3];
    set[spot.stack()] = 1 << spot.place() << spot.shift();
    loop {
        let in_reach = units_of(set);
        if (0..3).fold(0, |any, at| any | in_reach[at] & (one[at] ^ other[at])) != 0 {
            return None;
        }
        let wider = [0, 1, 2].map(|stack| in_reach[stack] & one[stack]);
        if wider == set {
            return Some(1 << second);
        }
        set = wider;
    }
}

/// Every cell of the rows, columns and boxes that hold any of `cells`.
#[inline(always)]
fn units_of(cells: Cells) -> Cells {
    let in_bands = cells[0] | cells[1] | cells[2];
    let rows = (in_bands | in_bands >> 1 | in_bands >> 2) & ROWS;
    cells.map(|word| {
        let in_boxes = word | word >> BAND_STRIDE | word >> (2 * BAND_STRIDE);
        let columns = (in_boxes | in_boxes >> 3 | in_boxes >> 6) & 0b111;
        let boxes = (word + in_each_band(NINE)) >> 9 & BOXES;
        (rows * 0b111) | (columns * ROWS) | (boxes * NINE)
    })
}
