//! Files with one puzzle on each line, alone or among other columns.

mod header;
mod regular;
mod split;
mod spread;
mod survey;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

use ninefold_core::ReadError;
use ninefold_core::unstable::{AnyBoard, Code, run_of_cells};
pub use survey::{Split, Survey};

use super::{Cursor, Line};
use crate::read::table::{Columns, Record, Slot, Value, ValueKind};
use crate::read::table::{distinct_names, is_comment, resembles_board};
use crate::read::{Fault, Sink, fast_path};
use header::{Heading, gist, used_width};
use regular::Regular;
use split::{Field, Separator, Splitter, merge};
use spread::Spread;
use survey::{commonest, is_rule};

/// Any further fields pass through without a column.
const MOST_COLUMNS: usize = 1024;

/// The columns are judged on no more values than this.
const MOST_VALUES: usize = 64 << 10;

#[derive(Clone)]
pub struct TableReader {
    splitter: Splitter,
    spread: Spread,
    columns: Columns,
    /// The index of the puzzle's column.
    puzzle: usize,
    /// The columns of the last row that had too many fields or its puzzle out of place.
    irregular: Columns,
    is_padded: bool,
    /// How many fields most rows have.
    usual_width: usize,
    /// Whether a column of boards is left over, so that a board out of place may be that one's.
    has_rival: bool,
    /// Records that start on an earlier line are no rows.
    first_row_line: u64,
    /// The gist of each line above the first row, since joined files repeat them.
    headings: HashSet<String>,
    /// Made once the plan is settled.
    regular: OnceCell<Option<Arc<Regular>>>,
}

impl TableReader {
    pub fn new(survey: &Survey, sink: &mut Sink) -> Result<Self, Fault> {
        let heading = Heading::of(survey, &sink.options);
        let width = width_of(survey, &heading);
        let rows: Vec<_> = survey.rows().take(MOST_VALUES / width).collect();
        let title = |index| (survey.spread.position(index), heading.title(index, &survey.spread));
        let whole = rows.iter().filter(|row| row.kinds.len() == row.values.len());
        let value = |text| Value::of(String::as_str(text), &sink.options);
        let values: Vec<Vec<_>> = whole.map(|row| row.values.iter().map(value).collect()).collect();
        let columns = Columns::of_table(&(0..width).map(title).collect::<Vec<_>>(), &values, sink)?;

        let is_list = width == 1 && survey.spread.is_empty();
        let separator = if is_list { Separator::None } else { survey.separator };

        sink.detected.separator = separator.symbol();
        sink.detected.header_line = heading.header.map(|header| header.line);
        let boards = |at: usize| {
            rows.iter().filter(|row| row.kinds.get(at).is_some_and(|it| it.is_board())).count()
        };
        let is_rival = |(at, slot): (_, &Slot)| {
            !matches!(slot, Slot::Puzzle | Slot::Solution) && boards(at) * 2 > rows.len()
        };
        Ok(Self {
            splitter: Splitter::new(separator),
            spread: survey.spread.clone(),
            is_padded: survey.is_padded,
            usual_width: commonest(rows.iter().map(|row| row.values.len())).unwrap_or(width),
            has_rival: columns.slots.iter().enumerate().any(is_rival),
            first_row_line: heading.records.last().map_or(0, |record| record.line + 1),
            headings: heading.gists(),
            regular: OnceCell::new(),
            puzzle: columns.place(Slot::Puzzle).unwrap_or(0),
            irregular: Columns::default(),
            columns,
        })
    }

    /// Returns false if it needs more text, or the file has ended.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> bool {
        let regular = self.regular.get_or_init(|| Regular::of(self, sink).map(Arc::new));
        if let Some(regular) = regular.as_ref().filter(|_| cursor.line >= self.first_row_line) {
            fast_path::read(regular, cursor, sink);
        }
        !sink.is_full()
            && self.splitter.next(cursor, sink).map(|it| self.read_record(&it, sink)).is_some()
    }

    fn read_record(&mut self, record: &Line, sink: &mut Sink) {
        let (text, Splitter { separator, fields, .. }) = (&*record.text, &mut self.splitter);
        let (separator, is_above) = (*separator, record.number < self.first_row_line);
        let has_puzzle = |fields: &[Field]| {
            fields.get(self.puzzle).is_some_and(|it| run_of_cells(&it.text(text)).is_some())
        };
        let is_whole =
            |fields: &[Field]| fields.len() == self.usual_width && separator != Separator::Spaces;
        // RFC 4180 has no comments, so a whole record is one whatever it starts with.
        let is_comment = is_comment(text) && !(is_whole(fields) && has_puzzle(fields));
        if record.is_too_long && !is_comment {
            return sink.push_too_long(record.number, text);
        }
        let is_header = sink.detected.header_line == Some(record.number);
        if is_comment || is_above && !is_header {
            sink.note_text(text);
        }
        let shape = self.spread.gather(text, fields);
        let is_repeated = || !has_puzzle(fields) && self.headings.contains(&gist(text));
        if is_above || is_comment || is_blank(text, separator) || is_rule(text) || is_repeated() {
            sink.detected.lines_skipped += u64::from(!is_header);
            return;
        } else if let Err(error) = shape {
            return sink.push(record.number, Err(error), text);
        }

        let may_move = !is_whole(fields) && !self.has_rival;
        let moved = may_move.then(|| moved_puzzle(text, fields, self.puzzle, sink)).flatten();
        let puzzle_at = moved.unwrap_or(self.puzzle);
        // Where spaces separate, the words in the last column are one value.
        let last = (self.columns.slots.len() - 1 + puzzle_at).saturating_sub(self.puzzle);
        let (cells, lacks_solutions) =
            (sink.notation.cell_count(), sink.detected.solution_column.is_none());
        if separator == Separator::Spaces
            && matches!(self.columns.slots.last(), Some(Slot::Column(_)))
            && !fields.iter().skip(last).any(|it| lacks_solutions && it.span.len() == cells)
        {
            merge(fields, last..fields.len());
        }

        let puzzle = fields.get(puzzle_at).filter(|it| !it.is_quoted);
        let flaw = puzzle.filter(|it| it.text(text).matches('"').count() % 2 == 1);
        let flaw = flaw.map(|_| ReadError::new(Code::BrokenRecord, "the puzzle has a stray quote"));
        // The spaces around a board may be its blanks.
        let value = |it: &Field| it.value(text, self.is_padded && it.span.len() < cells);
        let mut values: Vec<_> =
            fields.iter().map(|it| Value::of(value(it), &sink.options)).collect();
        // Another program's line that only looks like a table's says more than its board does.
        if let Some(puzzle) =
            values.get_mut(puzzle_at).filter(|_| separator == Separator::Byte(b':'))
            && AnyBoard::is_described(text)
        {
            *puzzle = Value::of(text, &sink.options);
        }
        let columns = self.columns_for(values.len(), puzzle_at, sink);
        columns.read(Record { line: record.number, text, values: &values, flaw, outer: &[] }, sink);
    }

    /// The fields after a puzzle that is out of place have moved with it.
    fn columns_for(&mut self, fields: usize, puzzle_at: usize, sink: &mut Sink) -> &Columns {
        if puzzle_at == self.puzzle && fields <= self.columns.names.len() {
            return &self.columns;
        }
        if self.irregular.names.len() != fields
            || self.irregular.place(Slot::Puzzle) != Some(puzzle_at)
        {
            let name = |index: usize| match index.checked_sub(puzzle_at) {
                Some(after) => self.columns.names.get(self.puzzle + after),
                None => self.columns.names[..self.puzzle].get(index),
            };
            // The fields that are left over get numbers that no column has.
            let known = self.columns.names.iter().map(String::as_str).enumerate();
            let spare = distinct_names(known.chain((0..fields).map(|index| (index, ""))));
            let spare = &spare[self.columns.names.len()..];
            let names = (0..fields).map(|index| name(index).unwrap_or(&spare[index]).clone());
            self.irregular = Columns::named(names.collect(), sink);
        }
        &self.irregular
    }
}

/// Nothing but separators, empty quotes and brackets.
fn is_blank(text: &str, separator: Separator) -> bool {
    let is_filler =
        |it: char| it.is_whitespace() || ",;\"\0[]".contains(it) || Some(it) == separator.symbol();
    text.chars().all(is_filler)
}

/// Where the puzzle is, in a row whose earlier text has a separator too many or too few.
fn moved_puzzle(text: &str, fields: &[Field], expected: usize, sink: &Sink) -> Option<usize> {
    if fields.get(expected).is_some_and(|it| resembles_board(&sink.notation, &it.text(text))) {
        return None;
    }
    let is_unsolved = |&index: &usize| {
        let value = fields[index].text(text);
        sink.options.is_searched(&value) && ValueKind::of(&sink.notation, &value).is_unsolved()
    };
    let mut unsolved = (0..fields.len()).filter(is_unsolved);
    unsolved.next().filter(|_| unsolved.next().is_none())
}

fn width_of(survey: &Survey, heading: &Heading) -> usize {
    let rows = || survey.rows().filter(|row| row.kinds.len() == row.values.len());
    let widest = rows().map(|row| row.values.len()).max().unwrap_or(1);
    let last_boards =
        rows().filter_map(|row| row.kinds.iter().rposition(|kind| kind.is_meant_as_board()));
    let boards_end = commonest(last_boards).map_or(1, |index| index + 1);
    // Words after the boards are one note, unless they are figures in columns.
    let has_note = rows().any(|row| {
        let words = row.kinds.iter().skip(boards_end).filter(|it| **it == ValueKind::Other);
        row.values.len() != widest || words.count() > 1
    });
    let width = match (heading.header, survey.separator) {
        (Some(header), Separator::Spaces) => used_width(header).max(boards_end),
        (Some(header), _) => header.values.len().max(boards_end),
        (None, Separator::Spaces) if has_note => widest.min(boards_end + 1),
        (None, _) => widest,
    };
    width.clamp(1, MOST_COLUMNS)
}
