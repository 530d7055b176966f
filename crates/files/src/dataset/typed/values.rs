//! The values of a run of rows, as the text that a CSV file would have for them.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, LargeStringArray, StringArray};

use super::cells::Cells;
use super::display::Text;
use super::plan::Column;
use crate::Fault;
use crate::dataset::trouble::Result;

/// As much text as a chunk of a text file has.
pub const BYTES_PER_CALL: usize = 192 << 10;

/// One column of the run.
pub struct Values<'a> {
    arrays: &'a [ArrayRef],
    blank: u8,
    /// Whether a list or a struct is shown as JSON, and not as the board that it may be.
    is_shown_whole: bool,
    cells: Option<Cells<'a>>,
    ready: Ready<'a>,
}

/// Text that is there already, and so need not be written row by row.
enum Ready<'a> {
    Strings(&'a StringArray),
    LargeStrings(&'a LargeStringArray),
    Digits(String),
    Nothing,
}

impl<'a> Values<'a> {
    pub fn new(
        column: &Column,
        arrays: &'a [ArrayRef],
        is_passed: bool,
        rows: Range<usize>,
    ) -> Self {
        let is_shown_whole = is_passed && arrays.len() == 1;
        let cells = if is_shown_whole { None } else { Cells::of(arrays, rows) };
        let ready = match (&cells, arrays) {
            (Some(cells), _) => cells.digits(column.blank).map(Ready::Digits),
            (None, [array]) if array.null_count() == 0 => {
                let large = || array.as_string_opt().map(Ready::LargeStrings);
                array.as_string_opt().map(Ready::Strings).or_else(large)
            }
            _ => None,
        };
        Self {
            arrays,
            blank: column.blank,
            is_shown_whole,
            cells,
            ready: ready.unwrap_or(Ready::Nothing),
        }
    }

    #[inline]
    fn ready(&self, row: usize) -> Option<&str> {
        match &self.ready {
            Ready::Strings(strings) => Some(strings.value(row)),
            Ready::LargeStrings(strings) => Some(strings.value(row)),
            Ready::Digits(digits) => self.cells.as_ref()?.board_in(digits, row),
            Ready::Nothing => None,
        }
    }

    fn write(&self, row: usize, text: &mut Text) {
        match (&self.cells, self.arrays) {
            _ if text.is_over() => {}
            (Some(cells), _) if cells.write(row, self.blank, text) => {}
            (_, [array]) if self.is_shown_whole => text.value(array, row),
            (_, [array]) => text.contents(array, row),
            (_, parts) => text.joined(parts, row),
        }
    }
}

/// The values of some of the rows, and of at least one, row after row. A row that is longer than
/// `limit` may be cut soon after it.
pub fn of_rows<'a>(
    columns: &'a [Values<'_>],
    rows: Range<usize>,
    limit: usize,
    text: &'a mut Text,
) -> Result<Vec<&'a str>> {
    let mut values = Vec::with_capacity(rows.len() * columns.len());
    let (mut written, mut ready_bytes) = (Vec::new(), 0);
    text.bytes.clear();
    for row in rows {
        text.limit = text.bytes.len().saturating_add(limit);
        for column in columns {
            let ready = column.ready(row).filter(|value| value.len() <= limit);
            if ready.is_none() {
                let start = text.bytes.len();
                column.write(row, text);
                written.push((values.len(), start..text.bytes.len()));
            }
            ready_bytes += ready.map_or(0, str::len);
            values.push(ready.unwrap_or_default());
        }
        if ready_bytes + text.bytes.len() >= BYTES_PER_CALL {
            break;
        }
    }
    let text = str::from_utf8(&text.bytes).map_err(|_| Fault::internal())?;
    for (index, span) in written {
        values[index] = &text[span];
    }
    Ok(values)
}
