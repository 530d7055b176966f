//! Tables of typed columns, which Parquet, Arrow and NumPy files all come down to.
//!
//! In the parser, a format's reader gives batches of [`Array`]s, and [`send`] writes each value as
//! the text that a CSV file would have for it. In the decoder, [`TableRows`] makes rows of those.

mod array;
#[cfg(feature = "parquet")]
pub mod arrow;
#[cfg(feature = "parquet")]
mod arrow_arrays;
mod cells;
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
mod plan;
mod table_rows;

use std::ops::RangeInclusive;

use array::{Array, Text, Values};
use cells::Cells;
use plan::Column;
pub use table_rows::TableRows;

use super::parser::{Message, Output, Result, TableStart, piece_bytes, refusal};
use super::{Code, DecodeOptions, Sink, faults};

/// Enough to spread the cost of each column's set-up, and few enough to stay in a core's cache.
const BATCH_ROWS: usize = 1024;
/// The sizes of board that an array's shape may stand for.
const SIDES: RangeInclusive<usize> = 4..=25;
/// Two boards of 25×25 a cell to a column, and a few more. The decoder weighs every column.
const MOST_COLUMNS: usize = 2048;
/// The columns are judged on at least this many rows, unless they are very large.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_BYTES: usize = 256 << 10;
/// A row that takes no room in the file, as a repeated one does, counts as its board's text.
const LEAST_ROW_BYTES: usize = 81;
const LENGTH_BYTES: usize = size_of::<u32>();

/// The file's columns with their names, for at least one row.
type Batch = Vec<(String, Array)>;

fn send(batches: impl Iterator<Item = Result<Batch>>, output: &mut Output) -> Result<()> {
    let mut batches = batches.fuse();
    let mut sample: Vec<Batch> = Vec::new();
    while sample.iter().map(row_count).sum::<usize>() < SAMPLE_ROWS {
        let Some(batch) = batches.next() else { break };
        sample.push(batch?);
    }
    if sample.first().is_none_or(Vec::is_empty) {
        return Err(faults::no_puzzles("the file, which has no rows,").into());
    }
    let mut table = Table::start(&sample, output)?;
    for batch in sample.into_iter().map(Ok).chain(batches) {
        table.send(&batch?, output)?;
    }
    table.flush(output)
}

fn row_count(batch: &Batch) -> usize {
    batch.first().map_or(0, |(_, array)| array.len)
}

/// The parser's side of a table.
#[derive(Default)]
struct Table {
    columns: Vec<Column>,
    counts_from_one: Vec<bool>,
    /// Whether each column passes through to the answer.
    is_passed: Vec<bool>,
    unsent: Fields,
    bytes_sent: usize,
}

/// The body of a [`Message::Rows`].
#[derive(Default)]
struct Fields {
    text: Text,
    lengths: Vec<[u8; LENGTH_BYTES]>,
    typed: Vec<u8>,
    /// What they count for, towards a piece and towards the limit on unpacked bytes.
    weight: usize,
}

impl Table {
    fn start(sample: &[Batch], output: &mut Output) -> Result<Self> {
        let columns = plan::columns(sample, &output.options);
        if columns.len() > MOST_COLUMNS {
            let detail = format!("the table has over {MOST_COLUMNS} columns");
            return Err(refusal(Code::NeedsTooMuchMemory, detail));
        }
        let counts_from_one = columns.iter().map(|it| it.counts_from_one(sample)).collect();
        let is_passed = vec![false; columns.len()];
        let mut table = Self { columns, counts_from_one, is_passed, ..Self::default() };
        let start = TableStart {
            names: table.columns.iter().map(|column| column.name.clone()).collect(),
            positions: table.columns.iter().map(Column::position).collect(),
            counts_from_one: table.counts_from_one.clone(),
            sample: table.first_rows(sample, &output.options),
        };
        // The decoder chooses the same roles, or else reports why it can't.
        if let Ok(rows) = TableRows::new(&start, &mut Sink::new(output.options.clone())) {
            table.is_passed = rows.is_passed().collect();
        }
        output.send(&Message::Table(start), &[])?;
        Ok(table)
    }

    fn first_rows(&self, sample: &[Batch], options: &DecodeOptions) -> Vec<Vec<String>> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for batch in sample {
            let columns = self.writers(batch);
            for row in 0..row_count(batch) {
                if bytes >= SAMPLE_BYTES && rows.len() >= SAMPLE_ROWS {
                    break;
                }
                let mut text = Text::up_to(options.longest_record());
                let value = |column: &ColumnWriter| {
                    let start = text.bytes.len();
                    column.write(row, &mut text);
                    let value = String::from_utf8_lossy(&text.bytes[start..]);
                    if options.is_searched(&value) { &value } else { "long" }.to_owned()
                };
                rows.push(columns.iter().map(value).collect());
                bytes += text.bytes.len() + columns.len() * size_of::<String>();
            }
        }
        rows
    }

    fn writers<'a>(&self, batch: &'a Batch) -> Vec<ColumnWriter<'a>> {
        let writer = |(index, column): (usize, &Column)| {
            let (arrays, is_passed) = (column.arrays(batch), self.is_passed[index]);
            let cells = if is_passed && arrays.len() == 1 { None } else { Cells::of(&arrays) };
            ColumnWriter { arrays, cells, blank: self.counts_from_one[index].into(), is_passed }
        };
        self.columns.iter().enumerate().map(writer).collect()
    }

    fn send(&mut self, batch: &Batch, output: &mut Output) -> Result<()> {
        let (columns, rows) = (self.writers(batch), row_count(batch));
        // The rows since the last flush, with `None` for each that is too long to have fields.
        let mut places = Vec::new();
        for row in 0..rows {
            let is_whole = self.unsent.add(&columns, row, output.options.longest_record());
            places.push(is_whole.then_some(row as u32));
            let is_full = self.unsent.weight >= piece_bytes(self.bytes_sent);
            if is_full || row + 1 == rows {
                #[cfg(feature = "parquet")]
                if output.options.asked.keeps_types() {
                    let passed = columns.iter().filter(|column| column.is_passed);
                    let passed = passed.map(|column| &column.arrays[..]);
                    arrow::write_typed(passed, &places, &mut self.unsent.typed)?;
                }
                places.clear();
            }
            if is_full || self.unsent.typed.len() >= piece_bytes(usize::MAX) {
                self.flush(output)?;
            }
        }
        Ok(())
    }

    fn flush(&mut self, output: &mut Output) -> Result<()> {
        let Fields { text, lengths, typed, weight } = &mut self.unsent;
        output.count_unpacked(*weight)?;
        let message = Message::Rows { text_bytes: text.bytes.len(), fields: lengths.len() };
        output.send(&message, &[&text.bytes, lengths.as_flattened(), typed])?;
        self.bytes_sent += std::mem::take(weight);
        text.bytes.clear();
        lengths.clear();
        typed.clear();
        Ok(())
    }
}

impl Fields {
    /// Returns false if the row is longer than `limit`, and so may have been cut.
    #[inline]
    fn add(&mut self, columns: &[ColumnWriter], row: usize, limit: usize) -> bool {
        let row_start = self.text.bytes.len();
        self.text.limit = row_start.saturating_add(limit);
        for column in columns {
            let start = self.text.bytes.len();
            column.write(row, &mut self.text);
            self.lengths.push(((self.text.bytes.len() - start) as u32).to_le_bytes());
        }
        let bytes = self.text.bytes.len() - row_start;
        self.weight += bytes.max(LEAST_ROW_BYTES).max(columns.len() * LENGTH_BYTES);
        bytes <= limit
    }
}

/// One column of one batch.
struct ColumnWriter<'a> {
    arrays: Vec<&'a Array>,
    cells: Option<Cells<'a>>,
    /// The number that stands for a blank.
    blank: u8,
    /// If so, a list or a record is shown as JSON, and not as the board that it may be.
    is_passed: bool,
}

impl ColumnWriter<'_> {
    #[inline(always)]
    fn write(&self, row: usize, text: &mut Text) {
        match (&self.cells, &self.arrays[..]) {
            _ if text.is_over() => {}
            (_, [Array { values: Values::Strings(show), nulls, .. }]) if nulls.is_empty() => {
                show(row, text)
            }
            (Some(cells), _) if cells.write(row, self.blank, text) => {}
            (_, [array]) if self.is_passed => text.value(array, row),
            (_, [array]) => text.contents(array, row),
            (_, parts) if parts.iter().all(|part| part.is_null(row)) => {}
            (_, parts) => text.each(0..parts.len(), b',', |text, at| text.value(parts[at], row)),
        }
    }
}
