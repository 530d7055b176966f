//! Finds where the boards stand, on a sheet that has them as blocks of 9×9 cells.

use ninefold_core::internals::text::syntax::cell_of_word;

use ninefold_core::internals::text::Side;

use super::Row;
use crate::decode::ValueKind;

pub const SIDE: usize = 9;
/// A lone puzzle may leave two of its columns without a clue.
const FEWEST_COLUMNS_USED: usize = 7;

fn is_cell(text: &str) -> bool {
    text.len() <= 3 && cell_of_word(text.trim()).is_some()
}

/// Whether a row is one of a block's, and not a title.
pub fn has_cells(row: &Row) -> bool {
    row.cells.iter().any(|(_, text)| is_cell(text))
}

/// The first column of each band of blocks, from left to right, with a gap between any two. There
/// are none if the sheet is laid out in any other way.
pub fn bands<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<usize> {
    let cells = rows.flat_map(|row| &row.cells);
    // Nine columns of small counts may stand beside a table's boards.
    if cells.clone().any(|(_, text)| ValueKind::of(&Side::NINE, text).is_meant_as_board()) {
        return Vec::new();
    }
    let mut used: Vec<_> = cells.filter(|(_, text)| is_cell(text)).map(|cell| cell.0).collect();
    used.sort_unstable();
    used.dedup();
    let (mut bands, mut rest) = (Vec::new(), &used[..]);
    while let Some(&first) = rest.first() {
        let (band, after) = rest.split_at(rest.partition_point(|&it| it < first + SIDE));
        let is_whole =
            band.len() >= FEWEST_COLUMNS_USED && band.last() == Some(&(first + SIDE - 1));
        if !is_whole || after.first() == Some(&(first + SIDE)) {
            return Vec::new();
        }
        bands.push(first);
        rest = after;
    }
    bands
}

/// The part of a row that lies in a band, or between it and the band before, as a title may.
pub fn cut(row: &Row, bands: &[usize], band: usize) -> Row {
    let first = bands[band];
    let from = if band == 0 { 0 } else { bands[band - 1] + SIDE };
    let to = if band + 1 == bands.len() { usize::MAX } else { first + SIDE };
    let mut cells: Vec<_> =
        row.cells.iter().filter(|it| (from..to).contains(&it.0)).cloned().collect();
    if cells.iter().any(|(column, text)| *column >= first && is_cell(text)) {
        // Words to the left of a block are its labels.
        cells.retain(|(column, text)| *column >= first || !text.contains(char::is_alphabetic));
    }
    // Anything else out there stays, and makes the row too long to pass for one of a board.
    let start = cells.first().map_or(first, |&(column, _)| column.min(first));
    cells.iter_mut().for_each(|cell| cell.0 -= start);
    Row { cells, ..*row }
}
