//! Turns batches of typed columns into rows, by the rules of every other table.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, UInt32Array};
use arrow_schema::DataType;
use arrow_select::dictionary::garbage_collect_any_dictionary;
use arrow_select::take::take;

use super::cells::Cells;
use super::display::Text;
use super::plan::{self, Column};
use crate::Fault;
use crate::dataset::trouble::Result;
use crate::dataset::{CellCoding, Output};
use crate::decode::{ColumnChoice, DecodeOptions, faults};
use crate::decode::{Columns, Slot};

/// As much text as a chunk of a text file has, and no more fields.
const BYTES_PER_CALL: usize = 192 << 10;
const FIELDS_PER_CALL: usize = 32 << 10;

pub struct Table {
    columns: Vec<Column>,
    roles: Columns,
    /// Whether each column passes through, once that is known.
    is_passed: Vec<bool>,
    text: Text,
    /// Where each value ends in `text`, row after row.
    ends: Vec<usize>,
}

impl Table {
    pub fn new(sample: &[RecordBatch], output: &mut Output) -> Result<Self> {
        let mut columns = plan::columns(sample, output.options)?;
        for column in &mut columns {
            column.blank = counts_from_one(column, sample)?.into();
        }
        let (mut text, mut ends) = (Text::default(), Vec::new());
        let mut values: Vec<Vec<String>> = Vec::new();
        for batch in sample {
            let rows = 0..batch.num_rows().min(FIELDS_PER_CALL / columns.len() + 1);
            let arrays = arrays_of(&columns, batch)?;
            write(&columns, &arrays, &[], rows, output.options, &mut text, &mut ends);
            let row = |row: &[&str]| row.iter().map(|&value| value.to_owned()).collect();
            values.extend(split(&text, &ends)?.chunks(columns.len()).map(row));
        }

        let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        let options = with_gathered_positions(output.options, &columns)?;
        let roles = Columns::new(&names, &values, &options, output.detected)?;
        let is_passed: Vec<_> =
            roles.slots().iter().map(|it| matches!(it, Slot::Column(_))).collect();
        if columns.iter().zip(&is_passed).any(|(column, is_passed)| column.blank > 0 && !is_passed)
        {
            output.detected.cells = Some(CellCoding::FromOne);
        }
        let table = Self { columns, roles, is_passed, text, ends };
        let passed = table.passed(&arrays_of(&table.columns, &sample[0])?, 0..0);
        let types = passed.iter().map(|array| array.as_ref().map(|it| it.data_type().clone()));
        output.detected.column_types = types.collect();
        Ok(table)
    }

    /// Reads the first of these rows, or more, and says how many. `line` is the first one's number.
    pub fn read(
        &mut self,
        batch: &RecordBatch,
        rows: Range<usize>,
        line: u64,
        output: &mut Output,
    ) -> Result<usize> {
        let Self { columns, roles, is_passed, text, ends } = self;
        let Output { rows: read, detected, options } = output;
        let arrays = arrays_of(columns, batch)?;
        let rows = rows.start..rows.end.min(rows.start + FIELDS_PER_CALL / columns.len() + 1);
        write(columns, &arrays, is_passed, rows.clone(), options, text, ends);
        let values = split(text, ends)?;
        for (line, row) in (line..).zip(values.chunks(columns.len())) {
            roles.push(line, row, read, options, detected);
        }
        let count = values.len() / columns.len();
        if options.keeps_types {
            let passed = self.passed(&arrays, rows.start..rows.start + count).into_iter();
            read.push_typed(passed.map(|it| it.map(detached).transpose()).collect::<Result<_>>()?);
        }
        Ok(count)
    }

    /// The bytes of text that the last call made.
    pub fn text_bytes(&self) -> usize {
        self.text.bytes.len()
    }

    /// The columns that pass through. One that was gathered from several has only its text.
    fn passed(&self, arrays: &[Vec<ArrayRef>], rows: Range<usize>) -> Vec<Option<ArrayRef>> {
        let passed = arrays.iter().zip(&self.is_passed).filter(|(_, is_passed)| **is_passed);
        let slice = |arrays: &[ArrayRef]| match arrays {
            [array] => Some(array.slice(rows.start, rows.len())),
            _ => None,
        };
        passed.map(|(arrays, _)| slice(arrays)).collect()
    }
}

/// Rows wait for their turn outside the file's allowance, so they may not keep a large batch, a
/// dictionary or the text behind views alive.
fn detached(rows: ArrayRef) -> Result<ArrayRef> {
    if rows.get_array_memory_size() <= BYTES_PER_CALL {
        return Ok(rows);
    }
    Ok(match rows.data_type() {
        DataType::Dictionary(..) => garbage_collect_any_dictionary(rows.as_any_dictionary())?,
        DataType::Utf8View => Arc::new(rows.as_string_view().gc()),
        DataType::BinaryView => Arc::new(rows.as_binary_view().gc()),
        _ => take(&rows, &UInt32Array::from_iter_values(0..rows.len() as u32), None)?,
    })
}

fn arrays_of(columns: &[Column], batch: &RecordBatch) -> Result<Vec<Vec<ArrayRef>>> {
    columns.iter().map(|column| column.arrays(batch)).collect()
}

/// Writes the values of some of the rows, and of at least one.
fn write(
    columns: &[Column],
    arrays: &[Vec<ArrayRef>],
    is_passed: &[bool],
    rows: Range<usize>,
    options: &DecodeOptions,
    text: &mut Text,
    ends: &mut Vec<usize>,
) {
    let is_shown_whole =
        |index: usize| is_passed.get(index) == Some(&true) && arrays[index].len() == 1;
    let cells_of =
        |index| (!is_shown_whole(index)).then(|| Cells::of(&arrays[index], rows.clone()))?;
    let cells: Vec<_> = (0..columns.len()).map(cells_of).collect();
    text.bytes.clear();
    ends.clear();
    for row in rows {
        text.limit = text.bytes.len().saturating_add(options.max_record_bytes);
        for (index, column) in columns.iter().enumerate() {
            match (&cells[index], &arrays[index][..]) {
                _ if text.is_over() => {}
                (Some(cells), _) if cells.write(row, column.blank, text) => {}
                (_, [array]) if is_shown_whole(index) => text.value(array, row),
                (_, [array]) => text.contents(array, row),
                (_, parts) => text.joined(parts, row),
            }
            ends.push(text.bytes.len());
        }
        if text.bytes.len() >= BYTES_PER_CALL {
            break;
        }
    }
}

fn split<'a>(text: &'a Text, ends: &[usize]) -> Result<Vec<&'a str>> {
    let text = str::from_utf8(&text.bytes).map_err(|_| Fault::internal())?;
    let mut start = 0;
    Ok(ends.iter().map(|&end| &text[std::mem::replace(&mut start, end)..end]).collect())
}

/// Whether most of a column's first boards have cells from 1 to 10.
fn counts_from_one(column: &Column, sample: &[RecordBatch]) -> Result<bool> {
    let (mut from_one, mut all) = (0, 0);
    for batch in sample {
        let (arrays, rows) = (column.arrays(batch)?, 0..batch.num_rows());
        let Some(cells) = Cells::of(&arrays, rows.clone()) else { return Ok(false) };
        all += rows.len() - if arrays.len() == 1 { arrays[0].null_count() } else { 0 };
        from_one += rows.filter(|&row| cells.counts_from_one(row)).count();
    }
    Ok(2 * from_one > all)
}

/// A position counts the file's own columns, of which a spread board takes many.
fn with_gathered_positions(options: &DecodeOptions, columns: &[Column]) -> Result<DecodeOptions> {
    let mut options = options.clone();
    let DecodeOptions { puzzle_column, solution_column, prediction_column, .. } = &mut options;
    let choices = [
        ("puzzle", puzzle_column),
        ("solution", solution_column),
        ("prediction", prediction_column),
    ];
    for (noun, choice) in choices {
        let Some(ColumnChoice::Position(wanted)) = choice else { continue };
        let index = columns.iter().position(|column| column.position + 1 == wanted.get());
        let Some(position) = index.and_then(|index| NonZeroUsize::new(index + 1)) else {
            let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
            return Err(
                faults::unknown_column(noun, &ColumnChoice::Position(*wanted), &names).into()
            );
        };
        *wanted = position;
    }
    Ok(options)
}
