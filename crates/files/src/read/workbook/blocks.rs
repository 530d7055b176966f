//! Finds where the boards stand, on a sheet that has them as blocks of cells.

use ninefold_core::unstable::Notation;

use super::Row;
use crate::read::ValueKind;

const NINE: usize = 9;
/// Sixteen or 25 columns may as well be a small board in each row, so they are left to the decoder.
const OTHER_SIDES: [usize; 5] = [4, 6, 8, 10, 12];
/// A lone puzzle may leave two of its columns without a clue.
const MOST_UNUSED_COLUMNS: usize = 2;

/// Columns of blocks, with a gap between any two.
pub struct Bands {
    pub side: usize,
    /// The first column of each, from left to right.
    firsts: Vec<usize>,
}

fn is_cell(text: &str) -> bool {
    let word = text.trim();
    text.len() <= 3 && Notation::NINE.code_of_word(word).is_some()
        || matches!(word, "10" | "11" | "12")
}

/// Whether a row is one of a block's, and not a title.
pub fn has_cells(row: &Row) -> bool {
    row.cells.iter().any(|(_, text)| is_cell(text))
}

impl Bands {
    /// `None` if the sheet is laid out in any other way.
    pub fn of<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<Self> {
        let cells = rows.clone().flat_map(|row| &row.cells);
        // Nine columns of small counts may stand beside a table's boards.
        if cells.clone().any(|(_, text)| ValueKind::of(&Notation::NINE, text).is_meant_as_board()) {
            return None;
        }
        let mut used: Vec<_> = cells.filter(|(_, text)| is_cell(text)).map(|cell| cell.0).collect();
        used.sort_unstable();
        used.dedup();
        // Four such columns are common enough that nothing else may stand beside them.
        let is_bare = |row: &Row| row.cells.iter().all(|(_, text)| is_cell(text));
        let are_bare = rows.filter(|row| has_cells(row)).all(is_bare);
        let mut sides = [NINE].into_iter().chain(OTHER_SIDES.into_iter().filter(|_| are_bare));
        sides.find_map(|side| Self::with_side(side, &used))
    }

    fn with_side(side: usize, mut used: &[usize]) -> Option<Self> {
        let fewest = if side == NINE { side - MOST_UNUSED_COLUMNS } else { side };
        let mut firsts = Vec::new();
        while let Some(&first) = used.first() {
            let band = used.split_off(..used.partition_point(|&it| it < first + side))?;
            let is_whole = band.len() >= fewest && band.last() == Some(&(first + side - 1));
            if !is_whole || used.first() == Some(&(first + side)) {
                return None;
            }
            firsts.push(first);
        }
        (!firsts.is_empty()).then_some(Self { side, firsts })
    }

    pub fn count(&self) -> usize {
        self.firsts.len()
    }

    /// The part of a row that lies in a band, or between it and the band before, as a title may.
    pub fn cut(&self, row: &Row, band: usize) -> Row {
        let first = self.firsts[band];
        let from = if band == 0 { 0 } else { self.firsts[band - 1] + self.side };
        let to = if band + 1 == self.count() { usize::MAX } else { first + self.side };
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
}
