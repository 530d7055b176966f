//! Turns the bytes of a puzzle file into rows, with no I/O and in flat memory.
//!
//! ```text
//! bytes -> pipe (gzip, zstd, UTF-16) -> text -> layout -> table, json or free_text -> sink -> rows
//! ```
//!
//! Every choice is made from a part of the file that its content alone marks out, so the rows never
//! depend on how the input was cut into pieces.

mod abridged;
mod columns;
mod detected;
mod fast_path;
pub(crate) mod faults;
mod free_text;
mod json;
mod layout;
mod lines;
mod options;
mod pattern;
mod pipe;
mod roles;
mod row_terms;
mod sink;
mod size;
mod sniff;
mod stated;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod value;

use std::sync::Arc;

pub use columns::{Columns, Slot};
pub(crate) use detected::MOST_NAMES;
pub use detected::{CellCoding, DetectedFormat, Layout};
pub use fast_path::{Forerunner, Prepared};
pub use options::{ColumnChoice, DecodeOptions};
pub(crate) use value::ValueKind;

use crate::fault::Fault;
use crate::read::{self, BinaryFile};
use crate::rows::Rows;
use detected::Census;
use fast_path::FastPath;
use pipe::Pipe;
use row_terms::RowTerms;
use sink::{Backlog, Sink};

/// Reads one file, a piece at a time.
pub struct Decoder {
    pipe: Pipe,
    options: Arc<DecodeOptions>,
    /// The one that read records in the last call.
    fast_path: Option<Arc<dyn FastPath>>,
    detected: DetectedFormat,
    backlog: Backlog,
    terms: RowTerms,
    /// The last byte was taken but not reported, so that the caller comes back for waiting rows.
    withheld: bool,
    census: Census,
    /// Reported once the backlog is out.
    end: Option<Result<(), Fault>>,
}

impl Decoder {
    pub fn new(options: DecodeOptions) -> Result<Self, Fault> {
        if options.puzzle_column == Some(ColumnChoice::None) {
            return Err(faults::no_puzzle_column());
        }
        let (mut detected, backlog, census) = Default::default();
        let pipe = Pipe::new(&options, &mut detected)?;
        detected.notation = options.stated_notation().unwrap_or_default();
        let terms = RowTerms::new(&options.terms)?;
        let (options, fast_path) = (Arc::new(options), None);
        Ok(Self {
            pipe,
            options,
            fast_path,
            detected,
            backlog,
            terms,
            withheld: false,
            census,
            end: None,
        })
    }

    /// Decodes a prefix of `input`, appends its rows, and returns how many bytes it took.
    ///
    /// Work and memory per call are bounded, so call again with the rest. A call may take nothing
    /// while it works through text that it has already unpacked. Rows appended before an error are
    /// good.
    pub fn feed(&mut self, input: &[u8], rows: &mut Rows) -> Result<usize, Fault> {
        let Some(mut rest) = input.get(usize::from(self.withheld)..) else { return Ok(0) };
        let has_more = self.run(rows, |pipe, sink| pipe.feed(&mut rest, sink).map(|()| false))?;
        self.withheld = has_more && rest.is_empty() && !input.is_empty();
        Ok(input.len() - rest.len() - usize::from(self.withheld))
    }

    /// The same, with what a [`Forerunner`] made of this very `input`.
    pub fn feed_prepared(
        &mut self,
        input: &[u8],
        prepared: Option<Prepared>,
        rows: &mut Rows,
    ) -> Result<usize, Fault> {
        self.backlog.prepared = prepared;
        let taken = self.feed(input, rows);
        self.backlog.prepared = None;
        taken
    }

    /// There is one while the file is plain text whose records are written alike.
    pub fn forerunner(&self) -> Option<Forerunner> {
        let path = Arc::clone(self.fast_path.as_ref().filter(|_| self.pipe.is_plain_text())?);
        Some(Forerunner {
            path,
            options: Arc::clone(&self.options),
            notation: self.detected.notation,
        })
    }

    /// The input has ended. Bounded like [`Self::feed`]: call until it returns true.
    pub fn finish(&mut self, rows: &mut Rows) -> Result<bool, Fault> {
        let is_done = !self.run(rows, Pipe::finish)? && self.end.is_some();
        // Whatever the layout, an answer with no rows would pass for a file with no problems.
        if is_done && self.census.rows == 0 {
            return Err(faults::no_puzzles("the file"));
        }
        Ok(is_done)
    }

    /// False once it will seek in the host's file, so that the rest of that need not be fed to it.
    pub fn needs_input(&self) -> bool {
        self.pipe.binary_file().is_none_or(BinaryFile::needs_input)
    }

    /// Whether [`Self::finish`] can do nothing until the host's waker is woken.
    pub fn is_waiting(&self) -> bool {
        self.pipe.binary_file().is_some_and(BinaryFile::is_waiting)
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.pipe.binary_file().is_some()
    }

    /// The names for `FieldName::Column`: distinct, and fixed once the first row is out.
    pub fn columns(&self) -> &[String] {
        &self.detected.columns
    }

    /// Roughly how many bytes it holds now. A zstd window or a large JSON value takes megabytes.
    pub fn memory(&self) -> usize {
        self.pipe.memory() + self.backlog.memory()
    }

    pub fn reading(&self) -> DetectedFormat {
        let mut detected = DetectedFormat { size: self.census.size(), ..self.detected.clone() };
        self.census.warning(&detected).into_iter().for_each(|warning| detected.warn(warning));
        detected
    }

    /// Gives waiting rows, or else does `work`, which says whether the file is done. Returns whether
    /// more rows may be waiting.
    fn run(
        &mut self,
        rows: &mut Rows,
        work: impl FnOnce(&mut Pipe, &mut Sink) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let rows_before = rows.len();
        let mut has_more = true;
        if !self.backlog.give(rows) && self.end.is_none() {
            let mut sink = Sink::new(rows, &mut self.backlog, &mut self.detected, &self.options);
            self.end = work(&mut self.pipe, &mut sink).map(|done| done.then_some(())).transpose();
            (has_more, self.fast_path) = (sink.is_full(), sink.fast_path.take());
            sink.close(self.end.is_some());
        }
        if self.census.rows == 0 && rows.len() > rows_before {
            read::check_choices(&self.options, &self.detected).inspect_err(|_| rows.clear())?;
        }
        self.terms.apply(rows, rows_before, &mut self.detected);
        self.census.count(rows, rows_before);
        match &self.end {
            Some(end) if self.backlog.is_empty() => end.clone().map(|()| false),
            end => Ok(has_more || end.is_some()),
        }
    }
}
