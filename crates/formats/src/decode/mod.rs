//! Turns the bytes of a puzzle file into rows, with no I/O and in flat memory.
//!
//! ```text
//! bytes -> pipe (gzip, zstd, UTF-16) -> text -> lines -> table or grids
//!                                    -> json
//! ```
//!
//! Every choice is made from a part of the file that its content alone marks out, so the rows never
//! depend on how the input was cut into pieces.

mod charset;
pub mod columns;
mod detected;
pub(crate) mod faults;
mod grids;
mod json;
mod lines;
mod options;
mod pipe;
mod sink;
mod sniff;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
pub(crate) mod value;

pub use detected::{DetectedFormat, Layout};
pub use options::{ColumnChoice, DecodeOptions};
pub use value::ValueKind;

use crate::dataset::{self, Wants};
use crate::fault::Fault;
use crate::rows::Rows;
use pipe::Pipe;
use sink::Sink;

/// Reads one file, a piece at a time.
pub struct Decoder {
    pipe: Pipe,
    options: DecodeOptions,
    reading: DetectedFormat,
    /// The last byte was taken but not reported, so that the caller comes back for waiting rows.
    withheld: bool,
    has_rows: bool,
}

impl Decoder {
    pub fn new(options: DecodeOptions) -> Result<Self, Fault> {
        if options.puzzle_column == Some(ColumnChoice::None) {
            return Err(faults::no_puzzle_column());
        }
        let mut reading = DetectedFormat::default();
        let pipe = Pipe::new(&options, &mut reading)?;
        Ok(Self { pipe, options, reading, withheld: false, has_rows: false })
    }

    /// Decodes a prefix of `input`, appends its rows, and returns how many bytes it took.
    ///
    /// Work and memory per call are bounded, so call again with the rest. A call may take nothing
    /// while it works through text that it has already unpacked. Rows appended before an error are
    /// good.
    pub fn feed(&mut self, input: &[u8], rows: &mut Rows) -> Result<usize, Fault> {
        let Some(mut rest) = input.get(usize::from(self.withheld)..) else { return Ok(0) };
        let rows_before = rows.len();
        let mut sink = Sink::new(rows, &mut self.reading, &self.options);
        self.pipe.feed(&mut rest, &mut sink)?;
        self.withheld = sink.is_full() && rest.is_empty() && !input.is_empty();
        self.note(rows, rows_before)?;
        Ok(input.len() - rest.len() - usize::from(self.withheld))
    }

    /// The input has ended. Bounded like [`Self::feed`]: call until it returns true.
    pub fn finish(&mut self, rows: &mut Rows) -> Result<bool, Fault> {
        let rows_before = rows.len();
        let is_done = self.pipe.finish(&mut Sink::new(rows, &mut self.reading, &self.options))?;
        self.note(rows, rows_before)?;
        // Whatever the layout, an answer with no rows would pass for a file with no problems.
        if is_done && !self.has_rows {
            return Err(faults::no_puzzles("the file"));
        }
        Ok(is_done)
    }

    fn note(&mut self, rows: &mut Rows, rows_before: usize) -> Result<(), Fault> {
        if !self.has_rows && rows.len() > rows_before {
            dataset::check_choices(&self.options, &self.reading).inspect_err(|_| rows.clear())?;
            self.has_rows = true;
        }
        self.reading.note_rows(rows);
        Ok(())
    }

    /// A caller whose [`DecodeOptions::host`] has the whole file asks this before each call.
    pub fn wants(&self) -> Wants {
        self.pipe.wants(&self.options)
    }

    /// The names for `FieldName::Column`: distinct, and fixed once the first row is out.
    pub fn columns(&self) -> &[String] {
        &self.reading.columns
    }

    /// Roughly how many bytes it holds now. A zstd window or a large JSON value takes megabytes.
    pub fn memory(&self) -> usize {
        self.pipe.memory()
    }

    pub fn reading(&self) -> DetectedFormat {
        self.reading.clone()
    }
}
