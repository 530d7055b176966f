//! The decoder's side of a typed table: it makes rows of the fields, as of any other table's.

use super::LENGTH_BYTES;
use crate::read::parser::TableStart;
use crate::read::table::{Columns, Record, Slot, Value, plan::best_trial};
use crate::read::{CellCoding, Fault, Sink, faults};
use crate::rows::FieldName;

pub struct TableRows {
    columns: Columns,
    /// The indexes of the puzzle's column and the solution's.
    boards: [Option<usize>; 2],
    /// Those of the others, each with its column in the answer if it has one.
    others: Vec<(usize, Option<usize>)>,
    rows_read: u64,
    unread: Unread,
}

/// The body of a `Message::Rows`, and what is left of it.
#[derive(Default)]
struct Unread {
    body: Vec<u8>,
    text: std::ops::Range<usize>,
    lengths: std::ops::Range<usize>,
    rows_read: u32,
}

impl TableRows {
    pub fn new(start: &TableStart, sink: &mut Sink) -> Result<Self, Fault> {
        let titles = start.positions.iter().copied().zip(start.names.iter().map(String::as_str));
        let titles: Vec<_> = titles.collect();
        let options = sink.options.clone();
        let value = |text| Value::of(String::as_str(text), &options);
        let rows: Vec<Vec<_>> =
            start.sample.iter().map(|row| row.iter().map(value).collect()).collect();
        let read = |sink: &mut Sink| {
            let bytes = rows.first().map_or(0, |row| row.iter().map(|it| it.text.len()).sum());
            let most = 1 + sink.bytes_left / bytes.max(256);
            let rows = &rows[..rows.len().min(most)];
            let is_board = |value: &Value| value.kind(&sink.notation).is_meant_as_board();
            if !rows.iter().flatten().any(is_board) && options.asked.puzzle_column.is_none() {
                return Err(faults::no_puzzles("the table's first rows"));
            }
            // Each row of the file is one of the answer.
            let columns = Columns { pairs: false, ..Columns::of_table(&titles, rows, sink)? };
            for values in rows {
                if !sink.is_full() {
                    columns.read(Record { values, ..Record::default() }, sink);
                }
            }
            Ok(columns)
        };
        let columns = best_trial(sink, usize::MAX, &read)?.adopt(sink)?;
        let boards = [Slot::Puzzle, Slot::Solution].map(|slot| columns.place(slot));
        let column =
            |at: usize| if let Slot::Column(it) = columns.slots[at] { Some(it) } else { None };
        let others = (0..columns.slots.len()).filter(|&at| !boards.contains(&Some(at)));
        let others = others.map(|at| (at, column(at))).collect();
        let table = Self { columns, boards, others, rows_read: 0, unread: Unread::default() };
        if table.is_passed().zip(&start.counts_from_one).any(|(passed, &it)| it && !passed) {
            sink.detected.cells = Some(CellCoding::FromOne);
        }
        Ok(table)
    }

    /// Whether each column passes through to the answer.
    pub fn is_passed(&self) -> impl Iterator<Item = bool> {
        self.columns.slots.iter().map(|slot| matches!(slot, Slot::Column(_)))
    }

    pub fn needs_rows(&self) -> bool {
        self.unread.lengths.is_empty()
    }

    /// Takes the body of a `Message::Rows`.
    pub fn add(&mut self, body: Vec<u8>, text_bytes: usize, fields: usize) {
        let (text, lengths) = (0..text_bytes, text_bytes..text_bytes + fields * LENGTH_BYTES);
        self.unread = Unread { body, text, lengths, rows_read: 0 };
    }

    /// Makes as many rows of it as the sink has room for. `None` if it is not as its message said.
    pub fn read(&mut self, sink: &mut Sink) -> Option<()> {
        let mut unread = std::mem::take(&mut self.unread);
        let mut text = simdutf8::basic::from_utf8(unread.body.get(unread.text.clone())?).ok()?;
        let (lengths, width) = (unread.body.get(unread.lengths.clone())?, self.columns.slots.len());
        if sink.rows.is_empty() {
            sink.rows.typed_before = unread.rows_read;
        }
        if unread.rows_read == 0 || sink.rows.is_empty() {
            sink.rows.typed.extend_from_slice(&unread.body[unread.lengths.end..]);
        }
        let has_room = width * 81 <= sink.options.limits.max_record_bytes;
        let may_be_plain = has_room && sink.has_fast_paths() && sink.notation.is_nine();
        let mut values = vec![""; width];
        for lengths in lengths.as_chunks().0.chunks_exact(width) {
            for (value, &length) in values.iter_mut().zip(lengths) {
                (*value, text) = text.split_at_checked(u32::from_le_bytes(length) as usize)?;
            }
            (self.rows_read, unread.rows_read) = (self.rows_read + 1, unread.rows_read + 1);
            unread.lengths.start += size_of_val(lengths);
            if !may_be_plain || self.push_plain(&values, sink).is_none() {
                self.push(&values, sink);
            }
            if sink.is_full() {
                break;
            }
        }
        unread.text.start = unread.text.end - text.len();
        self.unread = unread;
        Some(())
    }

    #[inline(never)]
    fn push(&self, values: &[&str], sink: &mut Sink) {
        let line = self.rows_read;
        if values.iter().map(|value| value.len()).sum::<usize>() > sink.options.longest_record() {
            return sink.push_too_long(line, self.boards[0].map_or("", |index| values[index]));
        }
        let values: Vec<_> = values.iter().map(|&text| Value::of(text, &sink.options)).collect();
        self.columns.read(Record { line, values: &values, ..Record::default() }, sink);
    }

    /// A short cut for boards of 81 characters beside values that are too short to be boards.
    #[inline]
    fn push_plain(&self, values: &[&str], sink: &mut Sink) -> Option<()> {
        let board = |index: usize| values[index].as_bytes().as_array();
        let solution = self.boards[1].map_or(Some(None), |index| board(index).map(Some))?;
        let terms = self.columns.terms.iter().map(|(index, term)| (&**term, values[*index]));
        let is_short =
            |&(at, column): &(usize, Option<_>)| values[at].len() < column.map_or(1, |_| 81);
        let fits = self.others.iter().all(is_short) && sink.is_classic_with(terms);
        (fits && sink.rows.push_text(self.rows_read, board(self.boards[0]?)?, solution))
            .then_some(())?;
        for (at, column) in self.others.iter().filter_map(|&(at, column)| Some((at, column?))) {
            sink.rows.push_field(FieldName::Column(column), values[at]);
        }
        Some(())
    }
}
