//! A quick test that spares the one-digit techniques most of their work.
//!
//! A layout gives a digit one place in each row, column and box. No reasoning about that digit
//! alone can rule out a place that is part of some layout.
//!
//! A band's part of a layout picks one column in each of its three boxes. The 27 such *picks* are
//! the bits of a word, numbered in base 3 with the left box's column as the lowest digit.

use std::array::from_fn;

use crate::engine::classic::explain::bands::{Bands, bands_of, boxes_without, cells_in, next_band};
use crate::engine::classic::explain::sets::CellSet;

/// The picks that take the first column of each box.
const FIRST_COLUMN: [u32; 3] = [0o111_111_111, 0o007_007_007, 0o000_000_777];
/// How far apart the picks are that differ by one column in that box alone.
const STRIDES: [u32; 3] = [1, 3, 9];

/// The places that are part of no layout.
pub fn dead_places(places: CellSet) -> CellSet {
    // Where a box has its digit already, the other boxes' places keep clear of its lines.
    let cells = bands_of(places) | boxes_without(bands_of(places));

    // By row and box: the picks that have a place there, and those with which the other two rows
    // can share out the other two boxes.
    let mut here = [[Bands::ZERO; 3]; 3];
    for_each_cell(|row, square, cell, picks| {
        here[row][square] |= picks & (cells & cell).simd_eq(cell)
    });
    let around: [[Bands; 3]; 3] = from_fn(|row| {
        let (one, other) = (here[(row + 1) % 3], here[(row + 2) % 3]);
        [(1, 2), (2, 0), (0, 1)]
            .map(|(next, last)| one[next] & other[last] | one[last] & other[next])
    });
    let possible = (0..3).fold(Bands::ZERO, |all, row| all | here[row][0] & around[row][0]);

    // In each stack, one of the other bands must have the next column, and one the column after.
    let second = in_other_columns(next_band(possible));
    let third = in_other_columns(next_band(next_band(possible)));
    let completed = (0..8).fold(Bands::ZERO, |all, way| all | second[way] & third[7 - way]);

    let mut dead = Bands::ZERO;
    for_each_cell(|row, square, cell, picks| {
        dead |= cell & (completed & around[row][square] & picks).simd_eq(Bands::ZERO);
    });
    places & cells_in(dead)
}

/// Gives each cell of a band: its row, its box, its bit, and the picks that take its column.
#[inline(always)]
fn for_each_cell(mut visit: impl FnMut(usize, usize, Bands, Bands)) {
    for row in 0..3 {
        for square in 0..3 {
            for column in 0..3 {
                let cell = 1 << (9 * row + 3 * square) << column;
                let picks = FIRST_COLUMN[square] << (column * STRIDES[square]);
                visit(row, square, Bands::splat(cell), Bands::splat(picks));
            }
        }
    }
}

/// The picks moved one or two columns along in each box, in all eight ways.
#[inline(always)]
fn in_other_columns(picks: Bands) -> [Bands; 8] {
    let mut ways = [picks; 8];
    for square in 0..3 {
        let (first, stride) = (Bands::splat(FIRST_COLUMN[square]), STRIDES[square]);
        let turn = |picks: Bands| (picks & !first) >> stride | (picks & first) << (2 * stride);
        for way in 0..1 << square {
            ways[way] = turn(ways[way]);
            ways[way + (1 << square)] = turn(ways[way]);
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::classic::explain::sets::{ROWS, cells_of, peers};

    /// The places in any layout of the rows that have some, by trying them all.
    fn in_layouts(places: CellSet, rows: &[usize]) -> Option<CellSet> {
        let Some((&row, later)) = rows.split_first() else { return Some(CellSet::NONE) };
        let with = |cell| Some(in_layouts(places - peers(cell), later)? | CellSet::of(cell));
        (places & cells_of(row)).iter().filter_map(with).reduce(|all, more| all | more)
    }

    #[test]
    fn exactly_the_places_in_no_layout_are_dead() {
        let (mut random, mut with_dead) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..500 {
            let density = random.random_range(0.1..0.7);
            let mut places: CellSet = (0..81).filter(|_| random.random_bool(density)).collect();
            let layout = [0, 12, 24, 28, 40, 52, 56, 68, 80];
            places |= CellSet::from_iter(layout);
            for placed in layout.into_iter().filter(|_| random.random_bool(0.3)) {
                places = places - peers(placed) - CellSet::of(placed);
            }
            let rows: Vec<_> = ROWS.filter(|&row| (places & cells_of(row)).any()).collect();
            let expected = places - in_layouts(places, &rows).unwrap();
            assert_eq!(dead_places(places), expected, "{places}");
            with_dead += usize::from(expected.any());
        }
        assert!((100..450).contains(&with_dead), "{with_dead}");
    }
}
