//! A stronger and far slower deduction than the sweep's: digits matched to the cells of each unit.
//!
//! The sweep cannot see that five digits have only four cells of a box between them, or that they
//! have five and so leave those to no other digit. A search may fill the rest of the board in
//! millions of ways before it finds out.
//!
//! A solution matches each unit's digits to its cells one to one, so a candidate that is in no
//! such matching can go, and a unit that has none is a dead end.

use super::lanes::{Position, Spot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Dead,
    Narrowed,
    Unchanged,
}

static UNITS: [[Spot; 9]; 27] = {
    let (mut units, mut cell) = ([[Spot(0); 9]; 27], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let spot = Spot::at(row, column);
        units[row][column] = spot;
        units[9 + column][row] = spot;
        units[18 + row / 3 * 3 + column / 3][row % 3 * 3 + column % 3] = spot;
        cell += 1;
    }
    units
};

/// Removes the candidates that no matching of their row, column or box can use.
pub fn narrow_by_matching(position: &mut Position) -> Verdict {
    let mut verdict = Verdict::Unchanged;
    for unit in &UNITS {
        let options = unit.map(|spot| position.candidates(spot));
        let Some(chosen) = Matching::of(options) else { return Verdict::Dead };
        let usable = usable_options(options, chosen);
        if usable != options {
            verdict = Verdict::Narrowed;
            for (cell, &spot) in unit.iter().enumerate() {
                position.remove(spot, options[cell] & !usable[cell]);
            }
        }
    }
    verdict
}

/// A cell can take another's digit only if a chain of exchanges leads that one back to its own.
fn usable_options(options: [u32; 9], chosen: [u32; 9]) -> [u32; 9] {
    let mut reach = options;
    for via in 0..9 {
        let onward = reach[via];
        for reach in &mut reach {
            *reach |= if *reach & chosen[via] == 0 { 0 } else { onward };
        }
    }
    let mut usable = [0; 9];
    for other in 0..9 {
        for cell in 0..9 {
            let leads_back = reach[other] & chosen[cell] != 0;
            usable[cell] |= if leads_back { options[cell] & chosen[other] } else { 0 };
        }
    }
    usable
}

/// The cells of one unit matched to digits.
struct Matching {
    options: [u32; 9],
    /// Each cell's digit.
    chosen: [u32; 9],
    held: u32,
}

impl Matching {
    /// A different digit for each cell, if there is such a thing.
    fn of(options: [u32; 9]) -> Option<[u32; 9]> {
        let mut matching = Self { options, chosen: [0; 9], held: 0 };
        (0..9).all(|cell| matching.choose(cell, &mut 0)).then_some(matching.chosen)
    }

    /// Finds the cell a digit, if need be by moving the holder of one that is not yet `tried`.
    fn choose(&mut self, cell: usize, tried: &mut u32) -> bool {
        let free = self.options[cell] & !self.held;
        if free != 0 {
            self.chosen[cell] = free & free.wrapping_neg();
            self.held |= self.chosen[cell];
            return true;
        }
        for holder in 0..9 {
            let digit = self.chosen[holder];
            if digit & self.options[cell] & !*tried != 0 {
                *tried |= digit;
                if self.choose(holder, tried) {
                    self.chosen[cell] = digit;
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::classic::solver::lanes::ALL;
    use crate::model::{Cell, Unit};

    const OPEN: Position = Position { stacks: [[ALL; 9]; 3], open: [ALL; 3] };
    const FIRST_FOUR: u32 = 0b0_0000_1111;
    const LAST_FIVE: u32 = 0b1_1111_0000;

    fn close(position: &mut Position, digits: u32, cells: &[Cell]) {
        for cell in cells {
            position.remove(Spot::at(cell.index() / 9, cell.index() % 9), digits);
        }
    }

    #[test]
    fn five_digits_fill_five_cells_of_any_unit_and_overflow_four() {
        for unit in (0..27).map(Unit::at) {
            let (cells, mut position) = (unit.cells(), OPEN);
            close(&mut position, LAST_FIVE, &cells[5..]);
            let mut expected = position;
            close(&mut expected, FIRST_FOUR, &cells[..5]);
            assert_eq!(narrow_by_matching(&mut position), Verdict::Narrowed, "{unit}");
            assert_eq!(position.stacks, expected.stacks, "{unit}");
            assert_eq!(narrow_by_matching(&mut position), Verdict::Unchanged, "{unit}");

            close(&mut position, LAST_FIVE, &cells[4..]);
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
            let found = Matching::of(places).map(|chosen| usable_options(places, chosen));
            assert_eq!(found, expected, "{places:?}");
        }
    }
}
