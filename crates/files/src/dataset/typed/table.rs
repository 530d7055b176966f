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
use super::values::{self, BYTES_PER_CALL, Values};
use crate::dataset::trouble::Result;
use crate::dataset::{CellCoding, Output};
use crate::decode::{ColumnChoice, DecodeOptions, faults};
use crate::decode::{Columns, Slot};

/// As many as a chunk of a text file has.
const FIELDS_PER_CALL: usize = 32 << 10;

pub struct Table {
    columns: Vec<Column>,
    roles: Columns,
    /// Whether each column passes through, once that is known.
    is_passed: Vec<bool>,
    text: Text,
    /// Of the values that the last call read.
    pub text_bytes: usize,
}

impl Table {
    pub fn new(sample: &[RecordBatch], output: &mut Output) -> Result<Self> {
        let mut columns = plan::columns(sample, output.options)?;
        for column in &mut columns {
            column.blank = counts_from_one(column, sample)?.into();
        }
        let mut text = Text::default();
        let mut values: Vec<Vec<String>> = Vec::new();
        for batch in sample {
            let rows = 0..batch.num_rows().min(FIELDS_PER_CALL / columns.len() + 1);
            let arrays = arrays_of(&columns, batch)?;
            let run = values_of(&columns, &arrays, &[], &rows);
            let run = values::of_rows(&run, rows, output.options.longest_record(), &mut text)?;
            let searched = |&value: &&str| {
                if output.options.is_searched(value) { value } else { "long" }.to_owned()
            };
            let row = |row: &[&str]| row.iter().map(searched).collect();
            values.extend(run.chunks(columns.len()).map(row));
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
        let table = Self { columns, roles, is_passed, text, text_bytes: 0 };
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
        let Self { columns, roles, is_passed, text, text_bytes } = self;
        let Output { rows: read, detected, options } = output;
        let arrays = arrays_of(columns, batch)?;
        let rows = rows.start..rows.end.min(rows.start + FIELDS_PER_CALL / columns.len() + 1);
        let run = values_of(columns, &arrays, is_passed, &rows);
        let values = values::of_rows(&run, rows.clone(), options.longest_record(), text)?;
        *text_bytes = values.iter().map(|value| value.len()).sum();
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

fn values_of<'a>(
    columns: &[Column],
    arrays: &'a [Vec<ArrayRef>],
    is_passed: &[bool],
    rows: &Range<usize>,
) -> Vec<Values<'a>> {
    let values = |index: usize| {
        Values::new(
            &columns[index],
            &arrays[index],
            is_passed.get(index) == Some(&true),
            rows.clone(),
        )
    };
    (0..columns.len()).map(values).collect()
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
