//! Checks a classic board against the rules in one pass.

use super::{Board, Conflict, Unit};

/// Four bits for each digit, which count how often a unit holds it. Blanks are in the lowest four.
#[derive(Clone, Copy, Default)]
struct Mask(u64);

impl Mask {
    fn add(&mut self, digit: u8) {
        self.0 += 1 << (4 * digit);
    }

    fn count(self, digit: u8) -> u64 {
        self.0 >> (4 * digit) & 0xf
    }

    fn has_repeats(self) -> bool {
        self.0 & 0xee_eeee_eee0 != 0
    }
}

fn count_digits(board: &Board) -> [Mask; 27] {
    let mut masks = [Mask::default(); 27];
    let (rows, rest) = masks.split_at_mut(9);
    let (columns, boxes) = rest.split_at_mut(9);
    for (row, digits) in board.digits().as_chunks::<9>().0.iter().enumerate() {
        for (col, &digit) in digits.iter().enumerate() {
            rows[row].add(digit);
            columns[col].add(digit);
            boxes[row / 3 * 3 + col / 3].add(digit);
        }
    }
    masks
}

impl Board {
    /// Whether [`Self::conflicts`] would find any, without allocating.
    #[doc(hidden)]
    pub fn has_conflicts(&self) -> bool {
        count_digits(self).into_iter().any(Mask::has_repeats)
    }

    /// Every conflict on the board: rows, then columns, then boxes.
    #[doc(hidden)]
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut found = Vec::new();
        let masks = count_digits(self).into_iter().enumerate();
        for (slot, mask) in masks.filter(|(_, mask)| mask.has_repeats()) {
            let unit = Unit::at(slot);
            for digit in (1..=9).filter(|&digit| mask.count(digit) > 1) {
                let cells = unit.cells().into_iter().filter(|&cell| self.get(cell) == digit);
                found.push(Conflict::of_repeat(unit, digit, cells.collect()));
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::model::Cell;

    #[test]
    fn lists_a_conflict_in_each_kind_of_unit() {
        let board = Board::of(
            ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6..",
        );
        let found: Vec<_> = board.conflicts().iter().map(Conflict::to_string).collect();
        let expected =
            ["row 1", "column 2", "box 1"].map(|unit| format!("9 stands 2 times in {unit}"));
        assert_eq!(found, expected);
    }

    #[test]
    fn agrees_with_counting_each_digit_in_each_unit() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let mut board = Board::EMPTY;
            for _ in 0..random.random_range(0..60) {
                board.set(Cell::at(random.random_range(0..81)), random.random_range(1..=9));
            }
            let mut expected = Vec::new();
            for unit in (0..27).map(Unit::at) {
                for digit in 1..=9 {
                    let holds =
                        |cell: &Cell| cell.units().contains(&unit) && board.get(*cell) == digit;
                    let cells: Vec<_> = Cell::all().filter(holds).collect();
                    if cells.len() > 1 {
                        expected.push(Conflict::of_repeat(unit, digit, cells));
                    }
                }
            }
            assert_eq!(board.conflicts(), expected, "{board}");
        }
    }
}
