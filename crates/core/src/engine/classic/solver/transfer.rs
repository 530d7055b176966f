//! Turns boards into positions, and solved lanes into grids.
//!
//! A word has the cells 27 apart in reading order, so both ways are plain loops over the first 27,
//! which the compiler does eight at a time.

use super::lanes::{ALL, BAND_STRIDE, GUARDS, Lanes, NINE, Position};
use crate::model::Board;

/// Where the cell at `place` of a stack's first box is in reading order.
#[inline(always)]
const fn cell_at(stack: usize, place: usize) -> usize {
    place / 3 * 9 + stack * 3 + place % 3
}

/// A blank can hold any digit that its box does not show.
#[inline(always)]
pub fn position_of(board: &Board) -> Position {
    let digits = board.digits();
    let (mut clues, mut blanks) = ([0; 27], [0; 27]);
    for cell in 0..27 {
        let clue = |band: usize| 1 << digits[27 * band + cell] >> 1 << (band as u32 * BAND_STRIDE);
        clues[cell] = clue(0) | clue(1) | clue(2);
        blanks[cell] = (((clues[cell] + ALL) & GUARDS) >> 9) + ALL;
    }
    let mut position = Position { open: [ALL; 3], ..Position::default() };
    for (stack, words) in position.stacks.iter_mut().enumerate() {
        let missing = (0..9).fold(ALL, |missing, place| missing & !clues[cell_at(stack, place)]);
        for (place, word) in words.iter_mut().enumerate() {
            *word = clues[cell_at(stack, place)] | blanks[cell_at(stack, place)] & missing;
        }
    }
    position
}

/// Every cell of the lane must have exactly one candidate.
#[inline(always)]
pub fn grid_in(lanes: &Lanes, lane: usize) -> Board {
    let mut words = [0; 27];
    for (stack, places) in lanes.positions.stacks.iter().enumerate() {
        for (place, word) in places.iter().enumerate() {
            words[cell_at(stack, place)] = word.0[lane];
        }
    }
    let mut digits = [0; 81];
    for (cell, word) in words.into_iter().enumerate() {
        for band in 0..3 {
            digits[27 * band + cell] = digit_of(word >> (band as u32 * BAND_STRIDE) & NINE);
        }
    }
    Board::from_valid_digits(digits)
}

/// A float's exponent shows which bit is set, and vectors can convert where they can't count zeros.
#[inline(always)]
fn digit_of(bit: u32) -> u8 {
    const EXPONENT_OF_ONE: u32 = 127;
    ((bit.cast_signed() as f32).to_bits() >> 23).wrapping_sub(EXPONENT_OF_ONE - 1) as u8
}
