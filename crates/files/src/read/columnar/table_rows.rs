//! The decoder's side of a typed table: it makes rows of the fields, as of any other table's.

use std::num::NonZeroUsize;

use super::LENGTH_BYTES;
use crate::Fault;
use crate::read::parser::TableStart;
use crate::read::{CellCoding, ColumnChoice, Columns, DecodeOptions, DetectedFormat, Slot, faults};
use crate::rows::Rows;

pub struct TableRows {
    columns: Columns,
    rows_read: u64,
}

impl TableRows {
    pub fn new(
        start: &TableStart,
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) -> Result<Self, Fault> {
        let options = with_gathered_positions(options, start)?;
        let columns = Columns::new(&start.names, &start.sample, &options, detected)?;
        let table = Self { columns, rows_read: 0 };
        if table.is_passed().zip(&start.counts_from_one).any(|(passed, &it)| it && !passed) {
            detected.cells = Some(CellCoding::FromOne);
        }
        Ok(table)
    }

    /// Whether each column passes through to the answer.
    pub fn is_passed(&self) -> impl Iterator<Item = bool> {
        self.columns.slots().iter().map(|slot| matches!(slot, Slot::Column(_)))
    }

    /// Takes the body of a `Message::Rows`. `None` if it is not as the message says.
    pub fn read(
        &mut self,
        body: &[u8],
        text_bytes: usize,
        fields: usize,
        rows: &mut Rows,
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) -> Option<()> {
        let (text, rest) = body.split_at_checked(text_bytes)?;
        let (lengths, typed) = rest.split_at_checked(fields * LENGTH_BYTES)?;
        let (mut text, mut values) = (str::from_utf8(text).ok()?, Vec::new());
        for lengths in lengths.as_chunks().0.chunks(self.columns.slots().len()) {
            values.clear();
            for &length in lengths {
                let (value, rest) = text.split_at_checked(u32::from_le_bytes(length) as usize)?;
                values.push(value);
                text = rest;
            }
            self.rows_read += 1;
            self.columns.push(self.rows_read, &values, rows, options, detected);
        }
        rows.typed.extend_from_slice(typed);
        Some(())
    }
}

/// A position counts the file's own columns, of which a spread board takes many.
fn with_gathered_positions(
    options: &DecodeOptions,
    start: &TableStart,
) -> Result<DecodeOptions, Fault> {
    let mut options = options.clone();
    let choices = [
        ("puzzle_column", &mut options.asked.puzzle_column),
        ("solution_column", &mut options.asked.solution_column),
        ("prediction_column", &mut options.asked.prediction_column),
    ];
    for (option, choice) in choices {
        let Some(ColumnChoice::Position(wanted)) = choice else { continue };
        let index = start.positions.iter().position(|position| position + 1 == wanted.get());
        *wanted = index.and_then(|index| NonZeroUsize::new(index + 1)).ok_or_else(|| {
            let names: Vec<_> = start.names.iter().map(String::as_str).collect();
            faults::unknown_column(option, &ColumnChoice::Position(*wanted), &names)
        })?;
    }
    Ok(options)
}
