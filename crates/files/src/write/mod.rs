//! Writes outcomes as NDJSON, CSV or Parquet.

mod columns;
mod csv;
mod ndjson;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;

use crate::outcome::Outcome;
use crate::read::DetectedFormat;
use crate::rows::Rows;
use crate::{BatchOptions, Fault, Format, Only, Summary};
pub use ndjson::{Notice, RowLine};
pub use parquet::ParquetFile;
use parquet::ParquetRows;

/// Turns the rows of one file into text. Workers share it.
pub struct Encoder {
    options: BatchOptions,
    columns: Vec<String>,
}

/// Writes one piece of the answer.
pub struct PieceWriter<'a> {
    encoder: &'a Encoder,
    text: &'a mut Vec<u8>,
    parquet: Option<ParquetRows<'a>>,
}

impl Encoder {
    /// `file` has the columns that pass through, once its first row is out.
    pub fn new(options: BatchOptions, file: DetectedFormat) -> Self {
        Self { options, columns: file.columns }
    }

    pub fn header(&self, text: &mut Vec<u8>) {
        if self.options.format == Format::Csv {
            csv::header(&self.options, &self.columns, text);
        }
    }

    /// The rows go to `parquet` if there is one, and else to `text`.
    pub fn piece<'a>(
        &'a self,
        text: &'a mut Vec<u8>,
        parquet: Option<&'a ParquetFile>,
    ) -> PieceWriter<'a> {
        let parquet = parquet.map(|file| ParquetRows::new(file, &self.options, &self.columns));
        PieceWriter { encoder: self, text, parquet }
    }

    /// Something harmless that keeps a silent connection open.
    pub fn heartbeat(&self, progress: &Summary, text: &mut Vec<u8>) {
        match self.options.format {
            Format::Ndjson => Notice::Progress(progress).write(text),
            Format::Csv => text.push(b'\n'),
            Format::Summary => text.push(b' '),
            Format::Parquet => {}
        }
    }

    pub fn summary(&self, summary: &Summary, text: &mut Vec<u8>) {
        if matches!(self.options.format, Format::Ndjson | Format::Summary) {
            Notice::Summary(summary).write(text);
        }
    }

    pub fn aborted(&self, fault: &Fault, text: &mut Vec<u8>) {
        match self.options.format {
            Format::Csv => csv::aborted(fault, &self.options, self.columns.len(), text),
            Format::Ndjson | Format::Summary => Notice::Aborted(fault).write(text),
            // No reader opens a file without its footer, but a person can look at its last line.
            Format::Parquet => {
                text.push(b'\n');
                Notice::Aborted(fault).write(text);
            }
        }
    }
}

impl PieceWriter<'_> {
    /// `place` is the row's among the chunk's rows.
    #[inline]
    pub fn row(&mut self, outcome: &Outcome<'_>, place: usize) {
        let Encoder { options, columns } = self.encoder;
        if options.only.is_some_and(|only| outcome.is_clean() != (only == Only::Clean)) {
            return;
        }
        match options.format {
            Format::Ndjson => ndjson::row(outcome, columns, self.text),
            Format::Csv => csv::row(outcome, options, columns.len(), self.text),
            Format::Parquet => self.parquet.iter_mut().for_each(|it| it.row(outcome, place)),
            Format::Summary => {}
        }
    }

    /// Roughly how many bytes it has taken.
    #[inline]
    pub fn size(&self) -> usize {
        self.parquet.as_ref().map_or(self.text.len(), ParquetRows::size)
    }

    pub fn finish(self, rows: &Rows) -> Result<(), Fault> {
        self.parquet.map_or(Ok(()), |parquet| parquet.finish(rows))
    }
}

#[inline]
fn push_number(number: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn push_json(value: &(impl serde::Serialize + ?Sized), text: &mut Vec<u8>) {
    // Our types have only string keys, and a vector takes every write.
    let _ = serde_json::to_writer(text, value);
}
