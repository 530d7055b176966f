//! Turns the bytes of a puzzle file into rows.
//!
//! ```text
//!                                    ┌─ text ──▶ text/ ──────────────────┬─▶ table/ ─▶ rows
//! bytes ─▶ pipe (gzip, zstd, UTF-16) ┤                                   │
//!                                    └─ other ─▶ parser/ ─┬─▶ columnar/ ─┘
//!                                                         └─▶ workbook/, zip ─▶ parts ─▶ bytes again
//! ```
//!
//! [`Decoder`] tells text from other files by their first bytes, and [`FileType::parse`] picks the
//! reader for those. Text is read as it comes, with no I/O and in flat memory.
//!
//! A file's plan is settled once, by reading its start on trial (see [`table::plan`]), and every
//! record is then read by that plan. Its content alone marks out that start, so the rows never
//! depend on how the input was cut into pieces.

mod binary;
mod columnar;
mod detected;
mod fast_path;
pub(crate) mod faults;
mod file_type;
mod host;
mod options;
mod parser;
mod part_rows;
mod parts;
mod pipe;
mod sniff;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod workbook;
mod zip;

use ninefold_core::unstable::Code;

pub(crate) use detected::MOST_NAMES;
pub use detected::{CellCoding, DetectedFormat, Layout};
pub use fast_path::{AheadParser, Prepared};
pub use file_type::FileType;
pub use host::Host;
pub use options::DecodeOptions;
pub use parser::run_parser_process;
pub(crate) use table::ValueKind;

use crate::rows::Rows;
use crate::{ColumnChoice, Fault};
use binary::BinaryFile;
use detected::RowCounts;
use fast_path::FastPath;
use pipe::Pipe;
use table::Sink;

/// Reads one file, a piece at a time.
pub struct Decoder {
    pipe: Pipe,
    sink: Sink,
    /// The last byte was taken but not reported, so that the caller comes back for waiting rows.
    withheld: bool,
    counts: RowCounts,
    end: Option<Result<(), Fault>>,
}

impl Decoder {
    pub fn new(options: DecodeOptions) -> Result<Self, Fault> {
        if options.asked.puzzle_column == Some(ColumnChoice::None) {
            let detail = "puzzle_column cannot be none; for a column of that name, write name:none";
            return Err(Fault::new(Code::BadColumn, detail));
        }
        let mut sink = Sink::new(options.into());
        let pipe = Pipe::new(&mut sink)?;
        table::terms::check(&sink.options.asked.terms)?;
        Ok(Self { pipe, sink, withheld: false, counts: RowCounts::default(), end: None })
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

    /// Gives the next call what an [`AheadParser`] made of its very input.
    pub fn expect(&mut self, prepared: Option<Prepared>) {
        self.sink.prepared = prepared;
    }

    /// There is one while the file is plain text whose records are written alike.
    pub fn ahead_parser(&self) -> Option<AheadParser> {
        AheadParser::of(&self.sink).filter(|_| self.pipe.is_plain_text())
    }

    /// The input has ended. Bounded like [`Self::feed`]: call until it returns true.
    pub fn finish(&mut self, rows: &mut Rows) -> Result<bool, Fault> {
        let is_done = !self.run(rows, Pipe::finish)? && self.end.is_some();
        // Whatever the layout, an answer with no rows would pass for a file with no problems.
        if is_done && self.counts.rows == 0 {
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

    /// The names for `FieldName::Column`: distinct, and fixed once the first row is out.
    pub fn columns(&self) -> &[String] {
        &self.sink.detected.columns
    }

    /// Roughly how many bytes it holds now. A zstd window or a large JSON value takes megabytes.
    pub fn memory(&self) -> usize {
        self.pipe.memory() + self.sink.rows.memory()
    }

    pub fn reading(&self) -> DetectedFormat {
        let mut detected = self.sink.detected.clone();
        self.counts.complete(&mut detected);
        detected
    }

    /// Does `work`, which says whether the file is done. Returns whether more rows may be waiting.
    fn run(
        &mut self,
        rows: &mut Rows,
        work: impl FnOnce(&mut Pipe, &mut Sink) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let (rows_before, mut has_more, sink) = (rows.len(), false, &mut self.sink);
        if self.end.is_none() {
            sink.begin_turn(rows);
            self.end = work(&mut self.pipe, sink).map(|done| done.then_some(())).transpose();
            has_more = sink.is_full();
            sink.end_turn(rows, self.end.is_some());
        }
        if self.counts.rows == 0 && rows.len() > rows_before {
            binary::check_choices(sink).inspect_err(|_| rows.clear())?;
        }
        self.counts.count(rows, rows_before);
        self.end.clone().map_or(Ok(has_more), |end| end.map(|()| false))
    }
}
