//! Reads a board from its rows.

use super::drawing::Blanks;
use super::notation::{EMPTY, Notation, STRAY, is_blank};
use super::split::{LineCells, is_decoration, plain_cells};
use super::{spaced, to_board};
use crate::model::{Board, Grid, ReadError};
use crate::read::Role;

/// [`Blanks::read_rows`] for a 9×9 board.
pub fn parse_rows(lines: [&str; 9], blanks: Blanks) -> Result<Board, ReadError> {
    let plain = lines.map(plain_cells::<9>);
    if plain.contains(&None) {
        return to_board(blanks.read_rows(&lines, Role::Board));
    }
    let mut digits = [0; 81];
    digits.copy_from_slice(plain.map(Option::unwrap_or_default).as_flattened());
    Ok(Board::from_valid_digits(digits))
}

impl Blanks {
    /// Reads lines of cells, which may have labels, notes or empty columns beside them.
    pub fn read_rows(&self, lines: &[&str], role: Role) -> Result<Grid, ReadError> {
        let (notation, size) = (self.notation(), self.notation().size());
        if lines.len() != size {
            return Err(notation.wrong_rows(role, lines.len()));
        }
        let lines: Vec<_> = lines.iter().map(|line| notation.row_text(line)).collect();
        if self.are_spaces()
            && let Some(codes) = spaced::read_rows(notation, &lines)
        {
            return notation.grid(codes?);
        }
        let block = Block::new(notation, &lines);
        let start = block.first_column()?;
        notation.grid(
            block.rows.iter().flat_map(|row| &row.values()[start..][..size]).copied().collect(),
        )
    }
}

/// Whether the values, one for each row, number the rows: one by one upwards, or down to 1.
pub fn are_row_numbers(values: impl ExactSizeIterator<Item = Option<u64>> + Clone) -> bool {
    let (rows, values) = (values.len() as u64, values.flatten());
    let first = values.clone().next().unwrap_or(0);
    values.clone().eq(first..first.saturating_add(rows)) || values.eq((1..=rows).rev())
}

/// A board's rows, with whatever columns stand beside it.
struct Block<'a> {
    notation: &'a Notation,
    rows: Vec<LineCells<'a>>,
    /// How many columns are empty at the left.
    margin: usize,
    has_labels: bool,
    has_empty_blanks: bool,
    /// How many cells most rows have.
    usual: usize,
}

impl<'a> Block<'a> {
    fn new(notation: &'a Notation, lines: &[&'a str]) -> Self {
        let size = notation.size();
        let rows: Vec<_> = lines.iter().map(|line| LineCells::on(notation, line)).collect();
        let column = |index: usize| rows.iter().map(move |row| row.values().get(index).copied());
        let margin = (0..).take_while(|&index| column(index).all(|it| it == Some(EMPTY))).count();
        let has_empty_blanks = rows.iter().any(|row| {
            let pairs = row.values().windows(2).skip(margin);
            pairs.into_iter().any(|pair| pair[0] == EMPTY && pair[1] < EMPTY)
        });
        let is_wide = |next: &Option<u8>| {
            next.is_some_and(|value| value < EMPTY || value == EMPTY && has_empty_blanks)
        };
        // A label may also be the board's own name or number, on each of its rows.
        let first = column(margin).next().flatten();
        let is_name = column(margin).all(|label| label == first)
            && (!first.is_some_and(is_blank) || has_empty_blanks);
        let has_labels = column(margin + size).filter(is_wide).count() > size / 2
            && (is_name || are_row_numbers(lines.iter().map(|line| leading_number(line))));
        let widths = rows.iter().map(|row| row.count);
        let usual = widths.clone().max_by_key(|it| widths.clone().filter(|w| w == it).count());
        Self { notation, usual: usual.unwrap_or(size), rows, margin, has_labels, has_empty_blanks }
    }

    fn first_column(&self) -> Result<usize, ReadError> {
        let size = self.notation.size();
        let mut starts = match self.has_labels {
            true => self.margin + 1..=self.margin + 1,
            false if !self.has_empty_blanks && self.usual > size => self.margin..=self.margin,
            false => 0..=self.margin,
        };
        let check =
            |start| (0..size).try_for_each(|row| self.check_row(row, start)).map(|()| start);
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
        let (row, size) = (&self.rows[index], self.notation.size());
        let mut cells = row.values().get(start..).unwrap_or_default();
        if let Some(place) = cells.iter().position(|&value| value == STRAY) {
            if place < size || !row.is_worded {
                let written = row.stray_at(start + place);
                let place = format_args!("row {}, column {}", index + 1, place + 1);
                return Err(self.notation.bad_character(written, place));
            }
            cells = &cells[..place];
        }
        if self.has_labels && cells.len() == size + 1 && cells[size] == row.values()[self.margin] {
            cells = &cells[..size];
        }
        // Where blanks are empty, only a separator that the other rows have too is spare.
        let spare = if self.has_empty_blanks {
            self.usual.saturating_sub(start + size)
        } else {
            usize::MAX
        };
        let empty = cells.iter().rev().take_while(|&&value| value == EMPTY).count();
        let has_note = start + cells.len() < row.values().len();
        let may_end_empty = index + 1 == size || self.usual == start + size || has_note;
        let count = match cells.len() {
            count if count == size && may_end_empty => size,
            count => count - empty.min(spare) + (row.count - row.values().len()),
        };
        match count == size && cells.len() >= size {
            true => Ok(()),
            false => Err(self.notation.wrong_row(index, count)),
        }
    }
}

fn leading_number(line: &str) -> Option<u64> {
    line.split(is_decoration).find(|word| !word.is_empty())?.split('.').next()?.parse().ok()
}
