//! A stronger and far slower deduction than the sweep's: digits matched to the cells of each unit.
//!
//! The sweep cannot see that five digits have only four cells of a box between them, or that they
//! have five and so leave those to no other digit. A search may fill the rest of the board in
//! millions of ways before it finds out.
//!
//! A solution matches each unit's digits to its cells one to one, so a candidate that is in no
//! such matching can go, and a unit that has none is a dead end.

use super::lanes::{Cells, Position, ROW, ROW_STRIDE, in_each_row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Dead,
    Narrowed,
    Unchanged,
}

static UNITS: [Cells; 27] = {
    let mut units = [[0; 3]; 27];
    let mut unit = 0;
    while unit < 9 {
        let band = unit as u32 / 3 * ROW_STRIDE;
        units[unit][unit % 3] = ROW << band;
        units[9 + unit] = [in_each_row(1 << unit); 3];
        units[18 + unit] = [0b111 << (band + unit as u32 % 3 * 3); 3];
        unit += 1;
    }
    units
};

/// Turned by these, the three words of any unit fit in one without overlap.
const TURNS: [u32; 3] = [0, 3, 6];

/// Removes the candidates that no matching of their row, column or box can use.
pub fn narrow_by_matching(position: &mut Position) -> Verdict {
    let mut verdict = Verdict::Unchanged;
    for unit in &UNITS {
        let places = position.places.map(|cells| {
            (0..3).fold(0, |all, word| all | (cells[word] & unit[word]).rotate_left(TURNS[word]))
        });
        let Some(seats) = Matching::seats(places) else { return Verdict::Dead };
        let usable = usable_places(places, seats);
        if usable != places {
            verdict = Verdict::Narrowed;
            for (cells, usable) in position.places.iter_mut().zip(usable) {
                for word in 0..3 {
                    cells[word] &= !unit[word] | usable.rotate_right(TURNS[word]);
                }
            }
        }
    }
    verdict
}

/// A digit can take another's seat only if a chain of moves leads that one back to its own.
fn usable_places(places: [u32; 9], seats: [u32; 9]) -> [u32; 9] {
    let mut reach = places;
    for via in 0..9 {
        let onward = reach[via];
        for reach in &mut reach {
            *reach |= if *reach & seats[via] == 0 { 0 } else { onward };
        }
    }
    let mut usable = [0; 9];
    for other in 0..9 {
        for digit in 0..9 {
            let leads_back = reach[other] & seats[digit] != 0;
            usable[digit] |= if leads_back { places[digit] & seats[other] } else { 0 };
        }
    }
    usable
}

/// Digits matched to the cells of one unit.
struct Matching {
    places: [u32; 9],
    /// Each digit's cell.
    seats: [u32; 9],
    held: u32,
}

impl Matching {
    /// A different cell for each digit, if there is such a thing.
    fn seats(places: [u32; 9]) -> Option<[u32; 9]> {
        let mut matching = Self { places, seats: [0; 9], held: 0 };
        (0..9).all(|digit| matching.seat(digit, &mut 0)).then_some(matching.seats)
    }

    /// Finds the digit a cell, if need be by moving the holder of one that is not yet `tried`.
    fn seat(&mut self, digit: usize, tried: &mut u32) -> bool {
        let free = self.places[digit] & !self.held;
        if free != 0 {
            self.seats[digit] = free & free.wrapping_neg();
            self.held |= self.seats[digit];
            return true;
        }
        for holder in 0..9 {
            let cell = self.seats[holder];
            if cell & self.places[digit] & !*tried != 0 {
                *tried |= cell;
                if self.seat(holder, tried) {
                    self.seats[digit] = cell;
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::classic::solver::lanes::ALL_CELLS;
    use crate::classic::{Cell, Unit};

    const OPEN: Position = Position { places: [[ALL_CELLS; 3]; 9], settled: [0; 3] };

    fn close(places: &mut [Cells], cells: &[Cell]) {
        for cell in cells {
            let (row, col) = (u32::from(cell.row - 1), u32::from(cell.col - 1));
            for places in &mut *places {
                places[row as usize % 3] &= !(1 << (row / 3 * ROW_STRIDE + col));
            }
        }
    }

    #[test]
    fn five_digits_fill_five_cells_of_any_unit_and_overflow_four() {
        for unit in (0..27).map(Unit::at) {
            let (cells, mut position) = (unit.cells(), OPEN);
            close(&mut position.places[4..], &cells[5..]);
            let mut expected = position;
            close(&mut expected.places[..4], &cells[..5]);
            assert_eq!(narrow_by_matching(&mut position), Verdict::Narrowed, "{unit}");
            assert_eq!(position.places, expected.places, "{unit}");
            assert_eq!(narrow_by_matching(&mut position), Verdict::Unchanged, "{unit}");

            close(&mut position.places[4..], &cells[4..]);
            assert_eq!(narrow_by_matching(&mut position), Verdict::Dead, "{unit}");
        }
    }

    /// Tries every matching, and marks the places that any of them uses.
    fn mark_used(places: &[u32], held: u32, used: &mut [u32]) -> bool {
        let Some((own, later)) = places.split_first() else { return true };
        let mut any = false;
        for cell in (0..9).map(|bit| 1 << bit).filter(|cell| own & !held & cell != 0) {
            if mark_used(later, held | cell, &mut used[1..]) {
                used[0] |= cell;
                any = true;
            }
        }
        any
    }

    #[test]
    fn keeps_exactly_the_places_that_some_matching_uses() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..1_000 {
            let places =
                [(); 9].map(|()| (0..4).fold(0, |all, _| all | 1 << random.random_range(0..9)));
            let mut used = [0; 9];
            let expected = mark_used(&places, 0, &mut used).then_some(used);
            let found = Matching::seats(places).map(|seats| usable_places(places, seats));
            assert_eq!(found, expected, "{places:?}");
        }
    }
}
