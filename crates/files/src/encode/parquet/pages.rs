//! Turns a run of outcomes into Parquet pages.

use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, BooleanBuilder, Float64Builder, Int64Builder};
use arrow_array::{ArrayRef, RecordBatch, StringArray, UInt32Array};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::basic::Compression;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::Layout;
use crate::encode::columns::{self, BoardOf, Kind, TextOf, Visitor};
use crate::outcome::Outcome;
use crate::puzzle::RowGrid;
use crate::rows::{FieldName, Rows};
use crate::{AnswerOptions, Fault};

/// Every reader has it, and it is several times quicker to write than zstd.
pub const CODEC: Compression = Compression::SNAPPY;

pub struct PageWriter<'a> {
    layout: &'a Layout,
    ours: Vec<Builder>,
    /// The file's own columns, for those that are text, and then the last column.
    theirs: Vec<BinaryBuilder>,
    /// Each written row's place in the chunk, or `None` for one whose fields were not read.
    places: Vec<Option<u32>>,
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

impl<'a> PageWriter<'a> {
    pub fn new(layout: &'a Layout, options: &AnswerOptions) -> Self {
        let text = || BinaryBuilder::with_capacity(0, 0);
        let builder = |(_, kind)| match kind {
            Kind::Count => Builder::Count(Int64Builder::new()),
            Kind::Number => Builder::Number(Float64Builder::new()),
            Kind::Flag => Builder::Flag(BooleanBuilder::new()),
            Kind::Text => Builder::Text(text()),
        };
        let ours = columns::list(options).into_iter().map(builder).collect();
        let theirs = (0..=layout.is_typed.len()).map(|_| text()).collect();
        Self { layout, ours, theirs, places: Vec::new(), bytes: 0 }
    }

    pub fn row(&mut self, outcome: &Outcome<'_>, place: usize, options: &AnswerOptions) {
        let builders = self.ours.iter_mut();
        columns::visit(options, &mut RowWriter { outcome, builders, bytes: &mut self.bytes });
        self.places.push((outcome.row.fields().len() > 0).then_some(place as u32));
        for (name, value) in outcome.row.fields() {
            self.bytes += value.len();
            if let FieldName::Column(column) = name
                && !self.layout.is_typed[column]
            {
                self.theirs[column].append_value(value);
            }
        }
        if let (Some(extra), Some(last)) = (columns::extra(&outcome.row), self.theirs.last_mut()) {
            last.append_value(extra);
        }
        for builder in &mut self.theirs {
            if builder.offsets_slice().len() <= self.places.len() {
                builder.append_null();
            }
        }
        self.bytes += size_of::<i32>() * self.theirs.len();
    }

    /// Appends the pages to `piece`, as [`super::ParquetFile::add`] takes them: the count of rows,
    /// and for each Parquet column its count of values, its two sizes and its bytes.
    pub fn finish(self, rows: &Rows, piece: &mut Vec<u8>) -> std::result::Result<(), Fault> {
        if self.places.is_empty() {
            return Ok(());
        }
        self.write(rows, piece).map_err(super::unwritten)
    }

    fn write(self, rows: &Rows, piece: &mut Vec<u8>) -> Result<()> {
        let schema = Arc::clone(&self.layout.schema);
        let batch = RecordBatch::try_new(Arc::clone(&schema), self.arrays(rows)?)?;
        let properties = WriterProperties::builder()
            .set_compression(CODEC)
            .set_dictionary_enabled(false)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true);
        let options = ArrowWriterOptions::new().with_properties(properties.build());
        let (mut file, options) = (Vec::new(), options.with_skip_arrow_metadata(true));
        let mut writer = ArrowWriter::try_new_with_options(&mut file, schema, options)?;
        writer.write(&batch)?;
        let metadata = writer.close()?;

        piece.extend((batch.num_rows() as i64).to_le_bytes());
        for column in metadata.row_group(0).columns() {
            let sizes = [column.num_values(), column.uncompressed_size(), column.compressed_size()];
            piece.extend(sizes.into_iter().flat_map(i64::to_le_bytes));
            let (start, size) = column.byte_range();
            piece.extend_from_slice(&file[start as usize..(start + size) as usize]);
        }
        Ok(())
    }

    fn arrays(self, rows: &Rows) -> Result<Vec<ArrayRef>> {
        let text = |mut bytes: BinaryBuilder| -> Result<ArrayRef> {
            Ok(Arc::new(StringArray::try_from_binary(bytes.finish())?))
        };
        let ours = self.ours.into_iter().map(|builder| match builder {
            Builder::Count(mut counts) => Ok(Arc::new(counts.finish()) as ArrayRef),
            Builder::Number(mut numbers) => Ok(Arc::new(numbers.finish()) as ArrayRef),
            Builder::Flag(mut flags) => Ok(Arc::new(flags.finish()) as ArrayRef),
            Builder::Text(bytes) => text(bytes),
        });
        let places = UInt32Array::from(self.places);
        let theirs = self.theirs.into_iter().enumerate().map(|(column, bytes)| {
            if self.layout.is_typed.get(column) != Some(&true) {
                return text(bytes);
            }
            let runs: Option<Vec<_>> = rows.typed(column).collect();
            let runs =
                runs.ok_or_else(|| ParquetError::General("a column lost its type".into()))?;
            let all = arrow_select::concat::concat(&runs)?;
            Ok(super::in_parquets_units(&arrow_select::take::take(&all, &places, None)?))
        });
        ours.chain(theirs).collect()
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
