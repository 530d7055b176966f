//! A sheet's cells as lines of CSV.

use std::iter::Peekable;

use super::blocks::{Bands, has_cells};
use super::{Cells, Row};
use crate::read::parser::{LineJump, PartBytes, Result, damaged, piece_bytes};

/// The size of a sheet in Excel and in LibreOffice.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;
/// The first rows show how wide the sheet is, and whether it has blocks.
const SAMPLE_ROWS: usize = 128;
/// A longer run of empty rows says nothing more.
const MOST_EMPTY_ROWS: u64 = 20;
/// A cell beyond this column would give its row thousands of empty fields, so it moves to the left.
const NEAR_COLUMNS: usize = 2048;
/// A block, and as many titles above it.
const MOST_ROWS_IN_STRIPE: usize = 24;

/// Its row and column count from 0.
pub struct Cell {
    pub row: u32,
    pub column: u32,
    pub text: String,
}

pub struct Sheet<'a> {
    rows: Box<dyn Iterator<Item = Result<Row>> + 'a>,
    bands: Option<Bands>,
    /// Blocks that stand side by side, with their titles, until they can be written one by one.
    stripe: Vec<Row>,
    lines: Lines,
    bytes_sent: usize,
}

#[derive(Default)]
struct Lines {
    piece: PartBytes,
    /// Rows are padded to this many fields, as an export pads them.
    width: usize,
    /// The columns that have moved, in the order of their places after `width`.
    moved: Vec<usize>,
    count: u64,
    last_row: u64,
    last_jump: LineJump,
}

/// The next row that is not empty.
fn next_row(cells: &mut Peekable<impl Iterator<Item = Result<Cell>>>) -> Result<Option<Row>> {
    let mut row = Row::default();
    let is_in =
        |row: &Row, cell: &Cell| row.cells.is_empty() || row.number == u64::from(cell.row) + 1;
    while let Some(cell) =
        cells.next_if(|cell| cell.as_ref().map_or(true, |cell| is_in(&row, cell)))
    {
        let Cell { row: index, column, text } = cell?;
        if index >= MOST_ROWS || column >= MOST_COLUMNS {
            return Err(damaged("a cell lies outside any sheet"));
        } else if row.cells.last().is_some_and(|last| last.0 >= column as usize) {
            return Err(damaged(format!("the cells of row {} are out of order", row.number)));
        }
        row.number = u64::from(index) + 1;
        row.cells.push((column as usize, text));
    }
    Ok((!row.cells.is_empty()).then_some(row))
}

impl<'a> Sheet<'a> {
    pub fn pieces(cells: Cells<'a>) -> Result<impl Iterator<Item = Result<PartBytes>>> {
        let mut cells =
            cells.filter(|cell| !cell.as_ref().is_ok_and(|it| it.text.is_empty())).peekable();
        let mut rows = std::iter::from_fn(move || next_row(&mut cells).transpose());
        let sample = rows.by_ref().take(SAMPLE_ROWS).collect::<Result<Vec<_>>>()?;
        let bands = Bands::of(sample.iter());
        let columns = sample.iter().flat_map(|row| &row.cells).map(|(column, _)| *column);
        let (near, mut moved): (Vec<_>, Vec<_>) = columns.partition(|&it| it < NEAR_COLUMNS);
        moved.sort_unstable();
        moved.dedup();
        let width = near.into_iter().max().map_or(0, |last| last + 1);
        let mut lines = match &bands {
            Some(bands) => Lines { width: bands.side, ..Lines::default() },
            None => Lines { width, moved, ..Lines::default() },
        };
        // Whatever the first cell holds, it is not the signature of a file.
        lines.piece.bytes.extend_from_slice("\u{feff}".as_bytes());
        let rows = Box::new(sample.into_iter().map(Ok).chain(rows));
        let mut sheet = Self { rows, bands, stripe: Vec::new(), lines, bytes_sent: 0 };
        Ok(std::iter::from_fn(move || sheet.next_piece().transpose()))
    }

    fn next_piece(&mut self) -> Result<Option<PartBytes>> {
        while self.lines.piece.bytes.len() < piece_bytes(self.bytes_sent) {
            let Some(row) = self.rows.next() else {
                self.write_stripe();
                break;
            };
            self.write(row?);
        }
        let piece = std::mem::take(&mut self.lines.piece);
        self.bytes_sent += piece.bytes.len();
        Ok((!piece.bytes.is_empty()).then_some(piece))
    }

    fn write(&mut self, row: Row) {
        match &self.bands {
            None => self.lines.write(row),
            Some(bands) if bands.count() == 1 => self.lines.write(bands.cut(&row, 0)),
            Some(bands) => {
                let top = self.stripe.iter().find(|row| has_cells(row));
                if top.is_some_and(|top| row.number >= top.number + bands.side as u64)
                    || self.stripe.len() >= MOST_ROWS_IN_STRIPE
                {
                    self.write_stripe();
                }
                self.stripe.push(row);
            }
        }
    }

    fn write_stripe(&mut self) {
        let stripe = std::mem::take(&mut self.stripe);
        let (Some(bands), [first, ..]) = (&self.bands, &stripe[..]) else { return };
        for band in 0..bands.count() {
            let rows: Vec<_> = stripe.iter().map(|row| bands.cut(row, band)).collect();
            if rows.iter().any(|row| !row.cells.is_empty()) {
                self.lines.piece.bytes.push(b'\n');
                self.lines.count += 1;
                self.lines.last_row = first.number - 1;
                rows.into_iter().for_each(|row| self.lines.write(row));
            }
        }
    }
}

impl Lines {
    /// Writes a row, after the empty ones before it.
    fn write(&mut self, mut row: Row) {
        let first_empty = (self.last_row + 1).max(row.number.saturating_sub(MOST_EMPTY_ROWS));
        for number in first_empty..row.number {
            self.write_line(&Row { number, ..Row::default() });
        }
        if !self.moved.is_empty() {
            row.cells.iter_mut().for_each(|(column, _)| *column = self.place_of(*column));
            row.cells.sort_by_key(|(place, _)| *place);
        }
        self.write_line(&row);
    }

    fn place_of(&mut self, column: usize) -> usize {
        if column < self.width {
            return column;
        }
        let known = self.moved.iter().position(|&moved| moved == column);
        self.moved.extend(known.is_none().then_some(column));
        self.width + known.unwrap_or(self.moved.len() - 1)
    }

    fn write_line(&mut self, row: &Row) {
        self.count += 1;
        self.last_row = row.number;
        if self.last_jump.row + (self.count - self.last_jump.line) != row.number {
            self.last_jump = LineJump { line: self.count, row: row.number };
            self.piece.jumps.push(self.last_jump);
        }
        let (text, mut written) = (&mut self.piece.bytes, 0);
        for (column, cell) in &row.cells {
            text.extend(std::iter::repeat_n(b',', column - written));
            written = *column;
            if cell.bytes().any(|byte| matches!(byte, b',' | b'"' | ..b' ')) {
                let cell = cell.replace("\r\n", "\n").replace('\r', "\n").replace('"', "\"\"");
                self.count += cell.matches('\n').count() as u64;
                text.extend([b"\"", cell.as_bytes(), b"\""].concat());
            } else {
                text.extend_from_slice(cell.as_bytes());
            }
        }
        let padding = (self.width + self.moved.len()).saturating_sub(written + 1);
        text.extend(std::iter::repeat_n(b',', padding));
        text.push(b'\n');
    }
}
