//! Checks a finished grid without the solver.

use crate::model::Board;

/// Whether every row, column and box holds each of 1 to 9.
pub fn is_legal_grid(board: &Board) -> bool {
    const ALL_DIGITS: u16 = 0b11_1111_1110;
    let bits = board.digits().map(|digit| 1u16 << (digit & 15));
    let mut in_every_unit = ALL_DIGITS;
    let mut columns = [0; 9];
    for band in bits.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (col, bit) in row.iter().enumerate() {
                in_row |= bit;
                columns[col] |= bit;
                boxes[col / 3] |= bit;
            }
            in_every_unit &= in_row;
        }
        in_every_unit &= boxes[0] & boxes[1] & boxes[2];
    }
    columns.iter().fold(in_every_unit, |all, column| all & column) == ALL_DIGITS
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::model::Cell;

    pub const GRID: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    #[test]
    fn any_change_to_one_cell_is_seen() {
        let grid = Board::of(GRID);
        for (cell, digit) in Cell::all().flat_map(|cell| (0..=9).map(move |digit| (cell, digit))) {
            let mut changed = grid;
            changed.set(cell, digit);
            assert_eq!(is_legal_grid(&changed), changed == grid, "{changed}");
        }
    }

    pub fn grids_that_break_one_rule() -> [Board; 3] {
        let (mut bad_rows, mut bad_columns, mut bad_boxes) = [*Board::of(GRID).digits(); 3].into();
        bad_rows.swap(0, 9);
        bad_columns.swap(0, 1);
        (0..9).for_each(|col| bad_boxes.swap(col, 27 + col));
        [bad_rows, bad_columns, bad_boxes].map(Board::from_valid_digits)
    }

    #[test]
    fn rows_columns_and_boxes_are_each_checked() {
        for board in grids_that_break_one_rule() {
            let conflicts = board.conflicts();
            assert!(conflicts.iter().all(|conflict| conflict.unit == conflicts[0].unit));
            assert!(!is_legal_grid(&board), "{board}");
        }
    }
}
