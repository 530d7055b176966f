//! Turns the bytes of a puzzle file into rows.
//!
//! ```text
//!                                    ┌─ text ──▶ text/ or json/ ─────────────────────┬─▶ table/ ─▶ rows
//! bytes ─▶ pipe (gzip, zstd, UTF-16) ┤                                               │
//!                                    └─ other ─▶ parser/ ─▶ parse() ─┬─▶ columnar/ ──┘
//!                                                                    └─▶ workbook/, zip/ ─▶ bytes again
//! ```
//!
//! [`Decoder`] tells text from other files by their first bytes, and [`parse`] picks the reader for
//! those. Text is read as it comes, with no I/O and in flat memory.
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
mod json;
mod options;
mod parser;
mod part_rows;
mod parts;
mod pipe;
mod row_terms;
mod sniff;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod workbook;
mod zip;

use std::sync::Arc;

pub(crate) use detected::MOST_NAMES;
pub use detected::{CellCoding, DetectedFormat, Layout};
pub use fast_path::{AheadParser, Prepared};
pub use file_type::FileType;
pub use host::{Host, Stream};
pub use options::DecodeOptions;
pub use parser::MeteredAllocator;
pub(crate) use table::value::ValueKind;

use crate::ColumnChoice;
use crate::fault::Fault;
use crate::rows::Rows;
use binary::BinaryFile;
use detected::RowCounts;
use fast_path::FastPath;
use parser::{Input, Output};
use pipe::Pipe;
use table::sink::{Backlog, Sink};

/// Reads one file, a piece at a time.
pub struct Decoder {
    pipe: Pipe,
    options: Arc<DecodeOptions>,
    /// The one that read records in the last call.
    fast_path: Option<Arc<dyn FastPath>>,
    detected: DetectedFormat,
    backlog: Backlog,
    /// The last byte was taken but not reported, so that the caller comes back for waiting rows.
    withheld: bool,
    counts: RowCounts,
    end: Option<Result<(), Fault>>,
}

impl Decoder {
    pub fn new(options: DecodeOptions) -> Result<Self, Fault> {
        if options.asked.puzzle_column == Some(ColumnChoice::None) {
            return Err(faults::no_puzzle_column());
        }
        let (mut detected, backlog, counts) = Default::default();
        let pipe = Pipe::new(&options, &mut detected)?;
        detected.notation = options.stated_notation().unwrap_or_default();
        row_terms::check(&options.asked.terms)?;
        let (options, fast_path) = (Arc::new(options), None);
        Ok(Self { pipe, options, fast_path, detected, backlog, withheld: false, counts, end: None })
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

    /// The same, with what an [`AheadParser`] made of this very `input`.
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
    pub fn ahead_parser(&self) -> Option<AheadParser> {
        let path = Arc::clone(self.fast_path.as_ref().filter(|_| self.pipe.is_plain_text())?);
        Some(AheadParser {
            path,
            options: Arc::clone(&self.options),
            notation: self.detected.notation,
            solutions_follow: self.detected.solutions_follow,
        })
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

    pub(crate) fn is_binary(&self) -> bool {
        self.pipe.binary_file().is_some()
    }

    /// The names for `FieldName::Column`: distinct, and fixed once the first row is out.
    pub fn columns(&self) -> &[String] {
        &self.detected.columns
    }

    /// Roughly how many bytes it holds now. A zstd window or a large JSON value takes megabytes.
    pub fn memory(&self) -> usize {
        self.pipe.memory() + self.backlog.held.memory()
    }

    pub fn reading(&self) -> DetectedFormat {
        let mut detected = DetectedFormat { size: self.counts.size(), ..self.detected.clone() };
        self.counts.warning(&detected).into_iter().for_each(|warning| detected.warn(warning));
        detected
    }

    /// Does `work`, which says whether the file is done. Returns whether more rows may be waiting.
    fn run(
        &mut self,
        rows: &mut Rows,
        work: impl FnOnce(&mut Pipe, &mut Sink) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let rows_before = rows.len();
        let mut has_more = false;
        if self.end.is_none() {
            let mut sink = Sink::new(rows, &mut self.backlog, &mut self.detected, &self.options);
            self.end = work(&mut self.pipe, &mut sink).map(|done| done.then_some(())).transpose();
            (has_more, self.fast_path) = (sink.is_full(), sink.fast_path.take());
            sink.close(self.end.is_some());
        }
        if self.counts.rows == 0 && rows.len() > rows_before {
            binary::check_choices(&self.options, &self.detected).inspect_err(|_| rows.clear())?;
        }
        self.counts.count(rows, rows_before);
        self.end.clone().map_or(Ok(has_more), |end| end.map(|()| false))
    }
}

/// Sends a file that is not text to its reader. It runs in the file's parser.
fn parse(file_type: FileType, input: Input, output: &mut Output) -> parser::Result<()> {
    output.set_file_type(file_type)?;
    match file_type {
        #[cfg(feature = "parquet")]
        FileType::Parquet => columnar::parquet::read(input, output),
        #[cfg(feature = "parquet")]
        FileType::Arrow => columnar::arrow::read(input, output),
        #[cfg(not(feature = "parquet"))]
        FileType::Parquet | FileType::Arrow => Err(parser::unsupported(
            "Parquet and Arrow need the feature `parquet`, which this build lacks; send CSV",
        )),
        FileType::Npy => columnar::numpy::read_npy(input, output),
        FileType::Npz => columnar::numpy::read_npz(&zip::Archive::open(input)?, output),
        FileType::Xls => parts::read(workbook::open_xls(input)?, output),
        FileType::Xlsx => parts::read(workbook::open_xlsx(input, output)?, output),
        FileType::Ods => parts::read(workbook::open_ods(input, output)?, output),
        FileType::Zip => {
            let archive = zip::Archive::open(input.clone())?;
            match archive.file_type(&output.options)? {
                FileType::Zip => parts::read(archive, output),
                other => parse(other, input, output),
            }
        }
    }
}

/// All that a process started by `DecodeOptions::parser_command` has to do. Its global allocator
/// must be [`MeteredAllocator`].
pub fn run_parser_process() -> std::io::Result<()> {
    parser::run_process(parse)
}
