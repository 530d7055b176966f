//! Turns a run of outcomes into the arrays of a Parquet answer.

use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, BooleanBuilder, Float64Builder, Int64Builder};
use arrow_array::{ArrayRef, RecordBatch, StringArray, UInt32Array};
use arrow_ipc::reader::StreamReader;
use arrow_schema::ArrowError;
use arrow_select::concat::concat;
use arrow_select::take::take;

use super::types::{can_be_written, in_parquets_units};
use super::{ParquetFile, unwritten};
use crate::outcome::Outcome;
use crate::puzzle::RowGrid;
use crate::rows::{FieldName, Rows};
use crate::write::columns::{self, Cell};
use crate::{BatchOptions, Fault};

pub struct ParquetRows<'a> {
    file: &'a ParquetFile,
    options: &'a BatchOptions,
    /// The names of the file's own columns.
    passed: &'a [String],
    ours: Vec<Builder>,
    /// Each written row's place in the chunk.
    places: Vec<u32>,
    /// Roughly how much has been added.
    pub bytes: usize,
}

enum Builder {
    Count(Int64Builder),
    Number(Float64Builder),
    Flag(BooleanBuilder),
    /// It is checked as UTF-8 once, and not for each board.
    Text(BinaryBuilder),
}

impl<'a> ParquetRows<'a> {
    pub fn new(file: &'a ParquetFile, options: &'a BatchOptions, passed: &'a [String]) -> Self {
        let mut ours = Vec::new();
        columns::visit(options, None, |_, cell| ours.push(Builder::of(&cell)));
        Self { file, options, passed, ours, places: Vec::new(), bytes: 0 }
    }

    pub fn row(&mut self, outcome: &Outcome<'_>, place: usize) {
        let mut builders = self.ours.iter_mut();
        columns::visit(self.options, Some(outcome), |_, cell| {
            self.bytes += builders.next().map_or(0, |builder| builder.add(cell))
        });
        self.bytes += outcome.row.fields().map(|(_, value)| value.len()).sum::<usize>();
        self.bytes += size_of::<i32>() * self.passed.len();
        self.places.push(place as u32);
    }

    pub fn finish(self, rows: &Rows) -> Result<(), Fault> {
        let file = self.file;
        file.write(&self.into_batch(rows).map_err(unwritten)?)
    }

    fn into_batch(self, rows: &Rows) -> Result<RecordBatch, ArrowError> {
        let typed = typed_runs(rows)?;
        let places: UInt32Array =
            self.places.iter().map(|place| rows.typed_before + place).collect();
        let theirs = self.texts(rows).into_iter().enumerate().map(|(column, texts)| {
            let runs = typed.iter().filter_map(|run| run.column_by_name(&column.to_string()));
            match runs.map(AsRef::as_ref).collect::<Vec<_>>() {
                runs if runs.first().is_some_and(|run| can_be_written(run.data_type())) => {
                    Ok(in_parquets_units(&take(&concat(&runs)?, &places, None)?))
                }
                _ => Builder::Text(texts).finish(),
            }
        });
        let arrays = self.ours.into_iter().map(Builder::finish).chain(theirs);
        let arrays = arrays.collect::<Result<Vec<_>, _>>()?;
        let columns = columns::names(self.options, self.passed).into_iter().zip(arrays);
        RecordBatch::try_from_iter_with_nullable(columns.map(|(name, array)| (name, array, true)))
    }

    /// The file's own columns as text, and then the last column.
    fn texts(&self, rows: &Rows) -> Vec<BinaryBuilder> {
        let last = self.passed.len();
        let mut texts: Vec<_> = (0..=last).map(|_| BinaryBuilder::with_capacity(0, 0)).collect();
        for (count, &place) in (1..).zip(&self.places) {
            let row = rows.get(place as usize);
            for (name, value) in row.fields() {
                if let FieldName::Column(column) = name {
                    texts[column].append_value(value);
                }
            }
            texts[last].append_option(columns::extra(&row));
            let unfilled = texts.iter_mut().filter(|text| text.offsets_slice().len() <= count);
            unfilled.for_each(BinaryBuilder::append_null);
        }
        texts
    }
}

fn typed_runs(rows: &Rows) -> Result<Vec<RecordBatch>, ArrowError> {
    let (mut streams, mut runs) = (&rows.typed[..], Vec::new());
    while !streams.is_empty() {
        for run in StreamReader::try_new(&mut streams, None)? {
            runs.push(run?);
        }
    }
    Ok(runs)
}

impl Builder {
    fn of(cell: &Cell<'_>) -> Self {
        match cell {
            Cell::Count(_) => Self::Count(Int64Builder::new()),
            Cell::Number(_) => Self::Number(Float64Builder::new()),
            Cell::Flag(_) => Self::Flag(BooleanBuilder::new()),
            _ => Self::Text(BinaryBuilder::with_capacity(0, 0)),
        }
    }

    /// Returns the bytes of text that it added.
    #[inline]
    fn add(&mut self, cell: Cell<'_>) -> usize {
        match (self, cell) {
            (Self::Count(all), Cell::Count(count)) => {
                all.append_option(count.map(u64::cast_signed))
            }
            (Self::Number(all), Cell::Number(number)) => all.append_option(number),
            (Self::Flag(all), Cell::Flag(flag)) => all.append_option(flag),
            (Self::Text(all), cell) => {
                let before = all.values_slice().len();
                match cell {
                    Cell::Board(Some(RowGrid::Classic(board))) => all.append_value(board.to_text()),
                    Cell::Board(Some(grid)) => all.append_value(grid.to_string()),
                    Cell::Word(word) => all.append_option(word),
                    Cell::Text(Some(text)) if !text.is_empty() => all.append_value(&*text),
                    _ => all.append_null(),
                }
                return all.values_slice().len() - before;
            }
            _ => unreachable!("a column keeps its type"),
        }
        0
    }

    fn finish(self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Count(mut counts) => Arc::new(counts.finish()),
            Self::Number(mut numbers) => Arc::new(numbers.finish()),
            Self::Flag(mut flags) => Arc::new(flags.finish()),
            Self::Text(mut bytes) => Arc::new(StringArray::try_from_binary(bytes.finish())?),
        })
    }
}
