//! Random full grids.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::classic::{Board, Cell};

/// The number of ways to fill a row.
pub const ROWS: u64 = 362_880;

/// A random grid under the first row that has this `number`. The solver would be quicker, but it
/// would always finish a grid in the same way.
pub fn random_grid(mut number: u64, random: &mut ChaCha8Rng) -> Board {
    let mut filling = Filling { grid: Board::EMPTY, used: [0; 27] };
    for cell in (0..9).map(Cell::at) {
        let free = filling.free(cell);
        let choices = u64::from(free.count_ones());
        filling.toggle(cell, nth_digit(free, (number % choices) as u32));
        number /= choices;
    }
    assert!(filling.fill_from(9, random), "every row is part of some grid");
    filling.grid
}

struct Filling {
    grid: Board,
    /// The digits in each unit, as bits 1 to 9.
    used: [u16; 27],
}

impl Filling {
    fn free(&self, cell: Cell) -> u16 {
        cell.units().iter().fold(0b11_1111_1110, |free, unit| free & !self.used[unit.slot()])
    }

    /// Puts `digit` in a blank cell, or takes it out again.
    fn toggle(&mut self, cell: Cell, digit: u8) {
        self.grid.set(cell, self.grid.get(cell) ^ digit);
        cell.units().iter().for_each(|unit| self.used[unit.slot()] ^= 1 << digit);
    }

    fn fill_from(&mut self, index: usize, random: &mut ChaCha8Rng) -> bool {
        if index == 81 {
            return true;
        }
        let cell = Cell::at(index);
        let mut untried = self.free(cell);
        while untried != 0 {
            let digit = nth_digit(untried, random.random_range(0..untried.count_ones()));
            self.toggle(cell, digit);
            if self.fill_from(index + 1, random) {
                return true;
            }
            self.toggle(cell, digit);
            untried ^= 1 << digit;
        }
        false
    }
}

fn nth_digit(digits: u16, n: u32) -> u8 {
    (0..n).fold(digits, |rest, _| rest & (rest - 1)).trailing_zeros() as u8
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;
    use crate::classic::solver::is_legal_grid;

    #[test]
    fn each_number_gives_a_legal_grid_with_its_own_first_row() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut rows = HashSet::new();
        for number in (0..ROWS).step_by(181) {
            let grid = random_grid(number, &mut random);
            assert!(is_legal_grid(&grid) && rows.insert(grid.to_rows()[0]));
        }
    }
}
