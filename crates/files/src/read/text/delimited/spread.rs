//! Boards that are spread over many columns: 81 of one cell each, or 9 of one row each.

use std::ops::Range;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Code, Notation, Role, is_wrapping};

use super::split::{Field, merge};
use super::survey::{commonest, counts_up};
use crate::read::table::read_board;

/// The most one-digit columns, such as a row number, that may touch a board's.
const MOST_SPARE: usize = 4;

#[derive(Clone, Default)]
pub struct Spread {
    /// The columns of each board.
    boards: Vec<Range<usize>>,
    /// How many fields a record has.
    width: usize,
}

/// A record and its fields.
type Split<'a> = (&'a str, &'a [Field]);

/// How many columns a board takes, and the test of what each holds.
type Parts<'a> = (usize, &'a dyn Fn(&str) -> bool);

fn word<'a>((text, fields): &Split<'a>, index: usize) -> &'a str {
    text[fields[index].span.clone()].trim_matches(|it: char| it == ' ' || is_wrapping(it))
}

impl Spread {
    pub fn find(notation: &Notation, records: &[Split]) -> Self {
        let (size, cells) = (notation.size(), notation.cell_count());
        let is_cell = |word: &str| notation.code_of_word(word).is_some();
        let is_row = |word: &str| word.len() == size && notation.longest_run(word) == size;
        let of_cells = Self::of_parts(notation, records, (cells, &is_cell));
        of_cells.or_else(|| Self::of_parts(notation, records, (size, &is_row))).unwrap_or_default()
    }

    fn of_parts(notation: &Notation, records: &[Split], (parts, is_part): Parts) -> Option<Self> {
        // A damaged row still has eight of every nine parts, and a column is right in two rows of three.
        let is_data = |record: &&Split| {
            let words = || (0..record.1.len()).map(|index| word(record, index));
            record.1.len() >= parts
                && words().filter(|word| is_part(word)).count() * 9 >= parts * 8
                && words().any(|word| !word.is_empty())
        };
        let mut rows: Vec<_> = records.iter().filter(is_data).collect();
        let width = commonest(rows.iter().map(|row| row.1.len()))?;
        rows.retain(|row| row.1.len() == width);
        let header = records.iter().take_while(|it| !is_data(it)).find(|it| it.1.len() == width);

        let fitting = |index| rows.iter().filter(|row| is_part(word(row, index))).count();
        let (mut boards, mut start) = (Vec::new(), 0);
        while start < width {
            let length = (start..width).take_while(|&it| fitting(it) * 3 >= rows.len() * 2).count();
            if (1..=2).contains(&(length / parts)) && length % parts <= MOST_SPARE {
                let first = first_column(notation, &rows, header, start..start + length, parts)?;
                let starts = (first..).step_by(parts).take(length / parts);
                boards.extend(starts.map(|start| start..start + parts));
            }
            start += length + 1;
        }
        (!boards.is_empty()).then_some(Self { boards, width })
    }

    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// Whether a record is this many boards of a column for each cell, in this many `slots`.
    pub fn is_by_cell(&self, boards: usize, slots: usize) -> bool {
        self.boards.len() == boards && self.width == slots + 80 * boards
    }

    /// Where the column `index` of a gathered record starts in the file.
    pub fn position(&self, index: usize) -> usize {
        let widen =
            |at, board: &Range<usize>| if at > board.start { at + board.len() - 1 } else { at };
        self.boards.iter().fold(index, widen)
    }

    /// Makes one field of each board. A field too many or too few would shift the cells unseen.
    pub fn gather(&self, text: &str, fields: &mut Vec<Field>) -> Result<(), ReadError> {
        let Some(last) = self.boards.last() else { return Ok(()) };
        let is_empty = |index| word(&(text, fields), index).is_empty();
        let differs_in_last_separator = fields.len() >= last.end
            && last.end + 1 >= self.width
            && (last.end..fields.len()).all(is_empty)
            && !last.clone().any(is_empty);
        if fields.len() != self.width && !differs_in_last_separator {
            let (found, width) = (fields.len(), self.width);
            let detail = match width == last.len() {
                true if width == 81 => format!("the puzzle has {found} cells; it needs 81"),
                _ => format!("the row has {found} fields; it needs {width}, like the others"),
            };
            return Err(ReadError::new(Code::WrongLength, detail));
        }
        self.boards.iter().rev().for_each(|board| merge(fields, board.clone()));
        Ok(())
    }
}

/// Where the boards start in a `run` of columns that may have a few too many.
fn first_column(
    notation: &Notation,
    rows: &[&Split],
    header: Option<&Split>,
    run: Range<usize>,
    parts: usize,
) -> Option<usize> {
    let spare = run.len() % parts;
    let starts = run.start..=run.start + spare;
    let is_numbered =
        |at| header.is_some_and(|it| word(it, at).contains(|it: char| it.is_ascii_digit()));
    let fits = |&start: &usize| spare == 0 || (start..start + run.len() - spare).all(is_numbered);
    if let [start] = starts.clone().filter(fits).collect::<Vec<_>>()[..] {
        return Some(start);
    }
    let sound_boards = |start: usize| {
        let is_sound = |(text, fields): &&&Split| {
            let cells = &text[fields[start].span.start..fields[start + parts - 1].span.end];
            read_board(notation, cells, Role::Board).is_ok_and(|board| board.is_lawful())
        };
        rows.iter().filter(is_sound).count()
    };
    let counts: Vec<_> = starts.map(sound_boards).collect();
    let most = *counts.iter().max()?;
    let empties = |at| rows.iter().filter(|row| word(row, at).is_empty()).count();
    let ends_empty = (run.end - spare..run.end).all(|at| empties(at) == rows.len());
    let has_empty_blanks = (run.start..run.start + parts).any(|at| empties(at) > 0);
    let has_row_numbers = counts_up(rows.iter().map(|row| word(row, run.start)));
    if ends_empty && counts[0] == most && !(has_row_numbers && has_empty_blanks) {
        return Some(run.start);
    }
    // A board that is read from the wrong column breaks the rules, but one row proves little.
    let is_clear = most >= 2 && counts.iter().filter(|&&count| count == most).count() == 1;
    counts.iter().position(|&count| is_clear && count == most).map(|lead| run.start + lead)
}
