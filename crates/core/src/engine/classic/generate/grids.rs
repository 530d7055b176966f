//! Random full grids.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::model::Board;

/// The number of ways to fill a row.
pub const ROWS: u64 = 362_880;

/// A random grid under the first row that has this `number`. The solver would be quicker, but it
/// would always finish a grid in the same way.
pub fn random_grid(mut number: u64, random: &mut ChaCha8Rng) -> Board {
    let mut filling = Filling { digits: [0; 81], rows: [0; 9], columns: [0; 9], boxes: [0; 9] };
    for cell in 0..9 {
        let choices = 9 - cell as u64;
        filling.toggle(cell, nth_digit(filling.free(cell), (number % choices) as u8));
        number /= choices;
    }
    // Backtracking in reading order. Every first row is part of some grid, so it never gets there.
    let (mut untried, mut cell) = ([0; 81], 9);
    untried[cell] = filling.free(cell);
    loop {
        if untried[cell] == 0 {
            cell -= 1;
            filling.toggle(cell, filling.digits[cell]);
            continue;
        }
        let digit = random_digit(untried[cell], random);
        untried[cell] ^= 1 << (digit - 1);
        filling.toggle(cell, digit);
        cell += 1;
        if cell == 81 {
            return Board::from_valid_digits(filling.digits);
        }
        untried[cell] = filling.free(cell);
    }
}

/// A grid in the making, with the digits in each unit as bits 0 to 8.
struct Filling {
    digits: [u8; 81],
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
}

impl Filling {
    fn free(&self, cell: usize) -> u16 {
        !(self.rows[cell / 9] | self.columns[cell % 9] | self.boxes[box_of(cell)]) & 0x1ff
    }

    /// Puts `digit` in a blank cell, or takes it out again.
    fn toggle(&mut self, cell: usize, digit: u8) {
        let bit = 1 << (digit - 1);
        self.digits[cell] ^= digit;
        self.rows[cell / 9] ^= bit;
        self.columns[cell % 9] ^= bit;
        self.boxes[box_of(cell)] ^= bit;
    }
}

fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// For each set of digits, its size and then its members. Counting through a set's bits would cost
/// a mispredicted branch for each cell.
static MEMBERS: [[u8; 10]; 512] = {
    let mut members = [[0; 10]; 512];
    let mut step = 0;
    while step < 512 * 9 {
        let (set, bit) = (step / 9, step % 9);
        if set >> bit & 1 == 1 {
            members[set][0] += 1;
            members[set][members[set][0] as usize] = bit as u8 + 1;
        }
        step += 1;
    }
    members
};

fn nth_digit(digits: u16, n: u8) -> u8 {
    MEMBERS[usize::from(digits)][1 + usize::from(n)]
}

fn random_digit(digits: u16, random: &mut ChaCha8Rng) -> u8 {
    let size = u64::from(MEMBERS[usize::from(digits)][0]);
    nth_digit(digits, ((u64::from(random.random::<u32>()) * size) >> 32) as u8)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;
    use crate::engine::classic::solver::is_legal_grid;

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
