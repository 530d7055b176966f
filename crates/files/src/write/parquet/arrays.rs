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
use crate::write::columns::{self, BoardOf, Kind, LAST_COLUMN, TextOf, Visitor};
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
    bytes: usize,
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
        let builder = |(_, kind)| match kind {
            Kind::Count => Builder::Count(Int64Builder::new()),
            Kind::Number => Builder::Number(Float64Builder::new()),
            Kind::Flag => Builder::Flag(BooleanBuilder::new()),
            Kind::Text => Builder::Text(BinaryBuilder::with_capacity(0, 0)),
        };
        let ours = columns::list(options).into_iter().map(builder).collect();
        Self { file, options, passed, ours, places: Vec::new(), bytes: 0 }
    }

    pub fn row(&mut self, outcome: &Outcome<'_>, place: usize) {
        let builders = self.ours.iter_mut();
        columns::visit(self.options, &mut RowWriter { outcome, builders, bytes: &mut self.bytes });
        self.bytes += outcome.row.fields().map(|(_, value)| value.len()).sum::<usize>();
        self.bytes += size_of::<i32>() * self.passed.len();
        self.places.push(place as u32);
    }

    pub fn size(&self) -> usize {
        self.bytes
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
        let names = columns::list(self.options).into_iter().map(|(name, _)| name.to_owned());
        let names = names.chain(columns::passed_names(self.options, self.passed));
        let columns = names.chain([LAST_COLUMN.to_owned()]).zip(arrays);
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
    fn finish(self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Count(mut counts) => Arc::new(counts.finish()),
            Self::Number(mut numbers) => Arc::new(numbers.finish()),
            Self::Flag(mut flags) => Arc::new(flags.finish()),
            Self::Text(mut bytes) => Arc::new(StringArray::try_from_binary(bytes.finish())?),
        })
    }
}

/// Gives each of a row's values to the next builder, which [`columns::list`] made of its kind.
struct RowWriter<'a> {
    outcome: &'a Outcome<'a>,
    builders: std::slice::IterMut<'a, Builder>,
    bytes: &'a mut usize,
}

impl RowWriter<'_> {
    #[inline]
    fn put_text(&mut self, value: Option<&[u8]>) {
        if let Some(Builder::Text(builder)) = self.builders.next() {
            *self.bytes += value.map_or(0, <[u8]>::len);
            builder.append_option(value);
        }
    }
}

impl Visitor for RowWriter<'_> {
    fn count(&mut self, _: &str, value: impl FnOnce(&Outcome) -> Option<u64>) {
        if let Some(Builder::Count(builder)) = self.builders.next() {
            builder.append_option(value(self.outcome).map(u64::cast_signed));
        }
    }

    fn number(&mut self, _: &str, value: impl FnOnce(&Outcome) -> Option<f64>) {
        if let Some(Builder::Number(builder)) = self.builders.next() {
            builder.append_option(value(self.outcome));
        }
    }

    fn flag(&mut self, _: &str, value: impl FnOnce(&Outcome) -> Option<bool>) {
        if let Some(Builder::Flag(builder)) = self.builders.next() {
            builder.append_option(value(self.outcome));
        }
    }

    fn board(&mut self, _: &str, value: impl BoardOf) {
        match value(self.outcome) {
            Some(RowGrid::Classic(board)) => self.put_text(Some(&board.to_text())),
            other => {
                self.put_text(other.map(|grid| grid.to_string()).as_deref().map(str::as_bytes))
            }
        }
    }

    fn word(&mut self, _: &str, value: impl FnOnce(&Outcome) -> Option<&'static str>) {
        self.put_text(value(self.outcome).map(str::as_bytes));
    }

    fn text(&mut self, _: &str, value: impl TextOf) {
        let value = value(self.outcome);
        self.put_text(value.as_deref().filter(|text| !text.is_empty()).map(str::as_bytes));
    }
}
