//! Parquet files. The `parquet` crate decodes the values and puts nested ones together; the footer
//! and the pages reach it through checks of ours, a page at a time.

mod codecs;
mod footer;
mod header;
mod pages;
mod snappy;
mod thrift;
mod weight;

use std::sync::{Arc, Mutex};

use arrow_schema::{DataType, Fields};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowGroups};
use parquet::arrow::{FieldLevels, ProjectionMask, parquet_to_arrow_field_levels};
use parquet::column::page::{PageIterator, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{FileMetaData, ParquetMetaData, RowGroupMetaData};

use super::allowance::Allowance;
use super::arrow;
use super::span::Span;
use super::trouble::{Result, Trouble, asserting, damaged};
use super::typed::{BATCH_ROWS, Batches, MAX_BATCH_BYTES, Next};
use footer::Footer;
use pages::{Pages, Scales};

/// Most writers end a dictionary and a page at 1 MiB. Two pages are held while one is replaced.
const USUAL_COLUMN_BYTES: u64 = 3 << 20;

pub struct ParquetFile {
    file: Span,
    footer: Footer,
    levels: FieldLevels,
    /// The bytes that a row takes in lists of a fixed size, even where it is null.
    padding: usize,
    /// The library wants it, but reads only the schema.
    metadata: ParquetMetaData,
    allowance: Allowance,
    batch_rows: usize,
    next_group: usize,
    rows_left: u64,
    scales: Arc<Mutex<Scales>>,
    reader: Option<ParquetRecordBatchReader>,
}

pub fn open(file: &Span, allowance: &Allowance) -> Result<ParquetFile> {
    let footer = Footer::read(file, allowance)?;
    let largest = |column: usize| {
        let sizes = footer.row_groups.iter().map(|group| group.columns[column].unpacked_size);
        sizes.max().unwrap_or(0).min(USUAL_COLUMN_BYTES) as usize
    };
    allowance.expect((0..footer.schema.num_columns()).map(largest).sum())?;

    let levels_with = |hint: Option<&Fields>| {
        asserting(|| {
            Ok(parquet_to_arrow_field_levels(&footer.schema, ProjectionMask::all(), hint)?)
        })
    };
    // Without the writer's own types, only such details as time zones are lost.
    let hinted = footer.arrow_schema.as_deref().and_then(|message| {
        let fields = arrow::fields_of_message(message).ok()?;
        let padding = padding(&DataType::Struct(fields.clone()))?;
        Some((levels_with(Some(&fields)).ok()?, padding))
    });
    let (levels, padding) = hinted.map_or_else(|| levels_with(None).map(|it| (it, 0)), Ok)?;
    let description = FileMetaData::new(1, 0, None, None, Arc::clone(&footer.schema), None);
    Ok(ParquetFile {
        file: file.clone(),
        footer,
        levels,
        padding,
        metadata: ParquetMetaData::new(description, Vec::new()),
        allowance: allowance.clone(),
        batch_rows: BATCH_ROWS,
        next_group: 0,
        rows_left: 0,
        scales: Arc::default(),
        reader: None,
    })
}

/// `None` where it has no bound, or where the type is one that we don't show as text.
fn padding(data_type: &DataType) -> Option<usize> {
    match data_type {
        DataType::FixedSizeList(item, size) => {
            let own = match item.data_type() {
                DataType::FixedSizeBinary(size) => size.unsigned_abs() as usize,
                other => other.primitive_width().unwrap_or(size_of::<u128>()),
            };
            padding(item.data_type())?.max(own).checked_mul(usize::try_from(*size).ok()?)
        }
        DataType::List(item) | DataType::LargeList(item) | DataType::Map(item, _) => {
            padding(item.data_type()).filter(|&bytes| bytes == 0)
        }
        DataType::Struct(fields) => {
            fields.iter().try_fold(0, |sum, field| padding(field.data_type())?.checked_add(sum))
        }
        DataType::Dictionary(_, values) => (!values.is_nested()).then_some(0),
        other => (!other.is_nested() && !matches!(other, DataType::RunEndEncoded(..))).then_some(0),
    }
}

impl Batches for ParquetFile {
    fn next(&mut self) -> Result<Next> {
        let Some(reader) = &mut self.reader else { return self.begin_group() };
        let padding = self.padding.saturating_mul(self.batch_rows);
        if padding > MAX_BATCH_BYTES {
            return Err(Trouble::Heavy);
        }
        Scales::of(&self.scales).begin_batch(padding);
        let batch = asserting(|| Ok(reader.next().transpose()?));
        let batch =
            batch.map_err(|told| Scales::of(&self.scales).trouble.take().unwrap_or(told))?;
        match batch {
            Some(batch) if batch.num_rows() as u64 <= self.rows_left => {
                self.rows_left -= batch.num_rows() as u64;
                Ok(Next::Batch(batch))
            }
            None if self.rows_left == 0 => {
                self.reader = None;
                Ok(Next::Later)
            }
            _ => Err(damaged("a row group does not have the rows that it claims")),
        }
    }

    fn restart(&mut self, batch_rows: usize) {
        (self.batch_rows, self.next_group, self.reader) = (batch_rows, 0, None);
    }
}

impl ParquetFile {
    fn begin_group(&mut self) -> Result<Next> {
        let Some(group) = self.footer.row_groups.get(self.next_group) else { return Ok(Next::End) };
        self.rows_left = group.rows;
        self.scales = Scales::for_columns(self.footer.schema.num_columns());
        if group.rows > 0 {
            let (levels, rows) = (&self.levels, self.batch_rows);
            let open =
                || Ok(ParquetRecordBatchReader::try_new_with_row_groups(levels, self, rows, None)?);
            self.reader = Some(asserting(open)?);
        }
        self.next_group += 1;
        Ok(Next::Later)
    }
}

/// Shows the library the next row group alone.
impl RowGroups for ParquetFile {
    fn num_rows(&self) -> usize {
        self.rows_left as usize
    }

    fn column_chunks(&self, index: usize) -> parquet::errors::Result<Box<dyn PageIterator>> {
        let chunk = self.footer.row_groups[self.next_group].columns[index];
        let span = self.file.part(chunk.start, chunk.size);
        let span = span.map_err(|trouble| ParquetError::General(trouble.to_string()))?;
        let column = self.footer.schema.column(index);
        let pages =
            Pages::new(span, chunk.codec, column, self.batch_rows, &self.scales, &self.allowance);
        Ok(Box::new(OneChunk(Some(pages))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(self.metadata.row_groups().iter())
    }

    fn metadata(&self) -> &ParquetMetaData {
        &self.metadata
    }
}

struct OneChunk(Option<Pages>);

impl Iterator for OneChunk {
    type Item = parquet::errors::Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Ok(Box::new(self.0.take()?)))
    }
}

impl PageIterator for OneChunk {}
