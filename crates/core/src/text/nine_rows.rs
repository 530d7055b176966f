//! Reads a board from its nine rows.

use super::cells::{Cells, EMPTY, STRAY, is_decoration, plain_cells};
use super::drawing::{Blanks, row_text};
use super::{ReadError, spaced};
use crate::classic::{Board, Cell};

/// Reads nine lines of cells, which may have labels, notes or empty columns beside them.
pub fn parse_rows(lines: [&str; 9], blanks: Blanks) -> Result<Board, ReadError> {
    let plain = lines.map(plain_cells::<9>);
    if !plain.contains(&None) {
        let mut digits = [0; 81];
        digits.copy_from_slice(plain.map(Option::unwrap_or_default).as_flattened());
        return Ok(Board::from_valid_digits(digits));
    }
    let lines = lines.map(row_text);
    if blanks.are_spaces()
        && let Some(board) = spaced::parse_rows(lines)
    {
        return board;
    }
    let block = Block::new(lines);
    let start = block.first_column()?;
    let mut board = Board::EMPTY;
    for cell in Cell::all() {
        let row = block.rows[usize::from(cell.row) - 1].values();
        board.set(cell, row[start + usize::from(cell.col) - 1] % EMPTY);
    }
    Ok(board)
}

/// Whether the values number nine rows: one by one upwards, or down from 9.
pub fn are_row_numbers(values: [Option<u64>; 9]) -> bool {
    let values = || values.into_iter().flatten();
    let first = values().next().unwrap_or(0);
    values().eq(first..first.saturating_add(9)) || values().eq((1..=9).rev())
}

/// Nine rows, of which nine columns are the board.
struct Block<'a> {
    rows: [Cells<'a>; 9],
    /// How many columns are empty at the left.
    margin: usize,
    has_labels: bool,
    has_empty_blanks: bool,
    /// How many cells most rows have.
    usual: usize,
}

impl<'a> Block<'a> {
    fn new(lines: [&'a str; 9]) -> Self {
        let rows = lines.map(Cells::of);
        let column = |index: usize| rows.each_ref().map(|row| row.values().get(index).copied());
        let margin = (0..).take_while(|&index| column(index) == [Some(EMPTY); 9]).count();
        let has_empty_blanks = rows.iter().any(|row| {
            let pairs = row.values().windows(2).skip(margin);
            pairs.into_iter().any(|pair| pair[0] == EMPTY && pair[1] < EMPTY)
        });
        let is_wide = |row: &&Cells| {
            let tenth = row.values().get(margin + 9);
            tenth.is_some_and(|&value| value < EMPTY || value == EMPTY && has_empty_blanks)
        };
        // A label may also be the board's own name or number, on each of its rows.
        let first = column(margin);
        let has_labels = rows.iter().filter(is_wide).count() > 4
            && (are_row_numbers(lines.map(leading_number))
                || first == [first[0]; 9] && (first[0] != Some(0) || has_empty_blanks));
        let widths = rows.each_ref().map(|row| row.count);
        let usual = widths.into_iter().max_by_key(|it| widths.iter().filter(|&w| w == it).count());
        Self { rows, margin, has_labels, has_empty_blanks, usual: usual.unwrap_or(9) }
    }

    fn first_column(&self) -> Result<usize, ReadError> {
        let mut starts = match self.has_labels {
            true => self.margin + 1..=self.margin + 1,
            false if !self.has_empty_blanks && self.usual > 9 => self.margin..=self.margin,
            false => 0..=self.margin,
        };
        let check = |start| (0..9).try_for_each(|row| self.check_row(row, start)).map(|()| start);
        let likeliest = check(starts.next().unwrap_or(0));
        match (likeliest, starts.find_map(|start| check(start).ok())) {
            (likeliest, None) => likeliest,
            (Err(_), Some(start)) if starts.all(|start| check(start).is_err()) => Ok(start),
            _ => Err(ReadError::ambiguous(
                "the rows have spare empty cells at both ends, so their start is unclear",
            )),
        }
    }

    fn check_row(&self, index: usize, start: usize) -> Result<(), ReadError> {
        let row = &self.rows[index];
        let mut cells = row.values().get(start..).unwrap_or_default();
        if let Some(place) = cells.iter().position(|&value| value == STRAY) {
            if place < 9 || !row.is_worded {
                let written = row.stray_at(start + place);
                let place = format_args!("row {}, column {}", index + 1, place + 1);
                return Err(ReadError::bad_character(written, place));
            }
            cells = &cells[..place];
        }
        if self.has_labels && cells.len() == 10 && cells[9] == row.values()[self.margin] {
            cells = &cells[..9];
        }
        // Where blanks are empty, only a separator that the other rows have too is spare.
        let spare = if self.has_empty_blanks { self.usual.saturating_sub(start + 9) } else { 99 };
        let empty = cells.iter().rev().take_while(|&&value| value == EMPTY).count();
        let has_note = start + cells.len() < row.values().len();
        let count = match cells.len() {
            9 if index == 8 || self.usual == start + 9 || has_note => 9,
            count => count - empty.min(spare) + (row.count - row.values().len()),
        };
        if count == 9 { Ok(()) } else { Err(ReadError::wrong_row(index, count)) }
    }
}

fn leading_number(line: &str) -> Option<u64> {
    line.split(is_decoration).find(|word| !word.is_empty())?.parse().ok()
}
