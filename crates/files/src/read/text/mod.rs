//! Shows a layout's reader the text in one piece, however it arrived.
//!
//! A reader takes a whole record or nothing, so it never has to stop in the middle of one. What it
//! leaves is kept here, and shown again with more behind it.

mod delimited;
pub mod free_text;
pub mod layout;
pub mod lines;
pub mod pattern;

use crate::fault::Fault;
use crate::read::json::JsonReader;
use crate::read::table::sink::{BITE, Sink};
use delimited::TableReader;
use free_text::FreeTextReader;
use layout::Sample;
use lines::Cursor;

/// Enough to end most records, so that little is copied before the input is read in place again.
pub const SMALLEST_REFILL: usize = 1024;

/// While less than this is held, a line end is always worth another look.
const SHORT_RECORD: usize = 64 << 10;

pub enum Reader {
    Undecided(Sample),
    Table(Box<TableReader>),
    FreeText(Box<FreeTextReader>),
    Json(Box<JsonReader>),
}

pub struct TextStage {
    reader: Reader,
    held: Vec<u8>,
    /// How much was held when the reader last asked for more.
    too_little: usize,
    line: u64,
    is_skipping: bool,
}

impl Default for TextStage {
    fn default() -> Self {
        let reader = Reader::Undecided(Sample::default());
        Self { reader, held: Vec::new(), too_little: 0, line: 1, is_skipping: false }
    }
}

impl TextStage {
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        while !sink.is_full() && (!input.is_empty() || self.held.len() > self.too_little) {
            if self.held.is_empty() {
                let bite = &input[..input.len().min(BITE)];
                let rest = self.read(bite, false, sink)?;
                if self.held.is_empty() && !has_more_to_read(rest.len(), bite.len(), sink) {
                    self.held.extend_from_slice(rest);
                    self.too_little = rest.len();
                    *input = &input[bite.len()..];
                } else {
                    *input = &input[bite.len() - rest.len()..];
                }
                continue;
            }
            let wanted =
                if self.too_little == 0 { 0 } else { self.held.len().clamp(SMALLEST_REFILL, BITE) };
            let (refill, is_after_cr) =
                (&input[..input.len().min(wanted)], self.held.ends_with(b"\r"));
            self.held.extend_from_slice(refill);
            // Each look starts over, so a record that trickles in gets few of them.
            let has_line = is_after_cr || memchr::memchr2(b'\n', b'\r', refill).is_some();
            let has_grown = self.held.len() > self.too_little + self.too_little / 4;
            let mut taken = refill.len();
            if has_grown || has_line && self.held.len() < SHORT_RECORD {
                let left = self.read_held(false, sink)?;
                if left <= taken && left == self.held.len() {
                    (taken, self.held, self.too_little) = (taken - left, Vec::new(), 0);
                }
            } else if taken == 0 {
                break;
            }
            *input = &input[taken..];
        }
        Ok(())
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        if matches!(self.reader, Reader::Undecided(_)) {
            self.read_held(true, sink)?;
        }
        self.read_held(true, sink)?;
        Ok(!sink.is_full())
    }

    pub fn memory(&self) -> usize {
        self.held.capacity()
            + if let Reader::Undecided(it) = &self.reader { it.text.capacity() } else { 0 }
    }

    /// Returns how much of the held text is left.
    fn read_held(&mut self, is_all: bool, sink: &mut Sink) -> Result<usize, Fault> {
        let mut held = std::mem::take(&mut self.held);
        let left = self.read(&held, is_all, sink)?.len();
        let is_replay = !self.held.is_empty();
        let has_more = has_more_to_read(left, held.len(), sink);
        held.splice(..held.len() - left, self.held.drain(..));
        self.too_little = if is_replay || has_more { 0 } else { left };
        self.held = held;
        Ok(left)
    }

    /// Reads what it can and returns the rest. When the layout becomes clear it stops, with the lines
    /// that showed it in `held`.
    fn read<'a>(
        &mut self,
        text: &'a [u8],
        is_all: bool,
        sink: &mut Sink,
    ) -> Result<&'a [u8], Fault> {
        let mut cursor =
            Cursor { rest: text, line: self.line, is_all, is_skipping: self.is_skipping };
        while !sink.is_full() && (!cursor.is_skipping || cursor.skip_line(sink)) {
            let has_read = match &mut self.reader {
                Reader::Table(table) => table.read(&mut cursor, sink),
                Reader::FreeText(free_text) => free_text.read(&mut cursor, sink),
                Reader::Json(json) => json.read(&mut cursor, sink)?,
                Reader::Undecided(sample) => {
                    if let Some(reader) = sample.read(&mut cursor, sink)? {
                        (self.held, cursor.line) =
                            (std::mem::take(&mut sample.text), sample.first_line);
                        (self.reader, self.too_little) = (reader, 0);
                        self.held.is_empty()
                    } else {
                        false
                    }
                }
            };
            if !has_read {
                break;
            }
        }
        (self.line, self.is_skipping) = (cursor.line, cursor.is_skipping);
        Ok(cursor.rest)
    }
}

/// Whether a reader that has `left` bytes of those it was `shown` stopped only for its turn's end.
/// One that spent a whole turn and took nothing needs more text, or it would do that for ever.
fn has_more_to_read(left: usize, shown: usize, sink: &Sink) -> bool {
    sink.is_full() && left < shown
}
