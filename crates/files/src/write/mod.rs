//! Writes outcomes as NDJSON, CSV or Parquet.

mod columns;
mod csv;
mod ndjson;
#[cfg(feature = "parquet")]
mod parquet;

use std::sync::OnceLock;

use crate::memory::Budget;
use crate::outcome::Outcome;
use crate::rows::Rows;
use crate::{BatchOptions, Fault, Format, Only};
pub use ndjson::{Notice, RowLine};

/// Turns the rows of one file into bytes. Workers share it.
pub struct Encoder {
    pub options: BatchOptions,
    /// Those that pass through, once the first rows have shown them.
    pub columns: OnceLock<Vec<String>>,
    #[cfg(feature = "parquet")]
    parquet: Option<parquet::ParquetFile>,
}

/// Writes one piece of the answer.
pub struct PieceWriter<'a> {
    options: &'a BatchOptions,
    columns: &'a [String],
    text: &'a mut Vec<u8>,
    #[cfg(feature = "parquet")]
    parquet: Option<parquet::ParquetRows<'a>>,
}

#[cfg_attr(not(feature = "parquet"), expect(unused_variables, clippy::ptr_arg))]
impl Encoder {
    pub fn new(options: BatchOptions, budget: &Budget) -> Result<Self, Fault> {
        Ok(Self {
            #[cfg(feature = "parquet")]
            parquet: options
                .keeps_types()
                .then(|| parquet::ParquetFile::new(budget))
                .transpose()?,
            options,
            columns: OnceLock::new(),
        })
    }

    fn columns(&self) -> &[String] {
        self.columns.get().map_or(&[], Vec::as_slice)
    }

    pub fn header(&self, text: &mut Vec<u8>) {
        if self.options.format == Format::Csv {
            csv::header(&self.options, self.columns(), text);
        }
    }

    /// Parquet leaves `text` empty, until [`Self::before_sending`].
    pub fn piece<'a>(&'a self, text: &'a mut Vec<u8>) -> PieceWriter<'a> {
        let (options, columns) = (&self.options, self.columns());
        PieceWriter {
            options,
            columns,
            text,
            #[cfg(feature = "parquet")]
            parquet: self
                .parquet
                .as_ref()
                .map(|it| parquet::ParquetRows::new(it, options, columns)),
        }
    }

    /// Parquet's offsets count the heartbeats, so its bytes are given out only as they are sent.
    pub fn before_sending(&self, piece: &mut Vec<u8>) {
        #[cfg(feature = "parquet")]
        self.parquet.iter().for_each(|file| file.take_bytes(piece));
    }

    /// Where a format has no line for progress, it has harmless bytes that keep a connection open.
    pub fn notice(&self, notice: Notice<'_>, text: &mut Vec<u8>) -> Result<(), Fault> {
        #[cfg(feature = "parquet")]
        if let Some(file) = &self.parquet {
            return file.notice(notice).map(|bytes| *text = bytes);
        }
        match (self.options.format, notice) {
            (Format::Csv, Notice::Progress(_)) => text.push(b'\n'),
            (Format::Csv, Notice::Summary(_)) => {}
            (Format::Csv, Notice::Aborted(fault)) => {
                csv::aborted(fault, &self.options, self.columns().len(), text)
            }
            (Format::Summary, Notice::Progress(_)) => text.push(b' '),
            (_, notice) => notice.write(text),
        }
        Ok(())
    }
}

#[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
impl PieceWriter<'_> {
    /// `place` is the row's among the chunk's rows. Returns roughly how many bytes the piece has.
    #[inline]
    pub fn row(&mut self, outcome: &Outcome<'_>, place: usize) -> usize {
        let Self { options, columns, .. } = *self;
        if options.only.is_some_and(|only| outcome.is_clean() != (only == Only::Clean)) {
            return 0;
        }
        #[cfg(feature = "parquet")]
        if let Some(parquet) = &mut self.parquet {
            parquet.row(outcome, place);
            return parquet.bytes;
        }
        match options.format {
            Format::Ndjson => ndjson::row(outcome, columns, self.text),
            Format::Csv => csv::row(outcome, options, columns.len(), self.text),
            Format::Summary | Format::Parquet => {}
        }
        self.text.len()
    }

    pub fn finish(self, rows: &Rows) -> Result<(), Fault> {
        #[cfg(feature = "parquet")]
        self.parquet.into_iter().try_for_each(|parquet| parquet.finish(rows))?;
        Ok(())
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
