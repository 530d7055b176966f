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
use crate::read::json::{ColumnSpool, JsonReader, Replay};
use crate::read::table::sink::{BITE, Sink};
use delimited::TableReader;
use free_text::FreeTextReader;
use layout::Sampler;
use lines::Cursor;

/// Enough to end most records, so that little is copied before the input is read in place again.
pub const SMALLEST_REFILL: usize = 1024;

/// While less than this is held, a line end is always worth another look.
const SHORT_RECORD: usize = 64 << 10;

#[derive(Clone)]
pub enum Reader {
    Table(Box<TableReader>),
    FreeText(Box<FreeTextReader>),
    Json(Box<JsonReader>),
}

impl Reader {
    /// Returns false if it needs more text, or the file has ended.
    fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        match self {
            Self::Table(table) => Ok(table.read(cursor, sink)),
            Self::FreeText(free_text) => Ok(free_text.read(cursor, sink)),
            Self::Json(json) => json.read(cursor, sink),
        }
    }
}

pub enum Phase {
    /// The text is left where it is until its start has shown the file's plan.
    Sampling(Sampler),
    Reading(Reader),
    Spooling(Box<ColumnSpool>),
}

pub struct TextStage {
    phase: Phase,
    held: Vec<u8>,
    /// How much was held when the reader last asked for more.
    too_little: usize,
    line: u64,
    is_skipping: bool,
    /// What is read in place of a file that was spooled.
    replay: Option<Replay>,
}

impl Default for TextStage {
    fn default() -> Self {
        let phase = Phase::Sampling(Sampler::default());
        Self { phase, held: Vec::new(), too_little: 0, line: 1, is_skipping: false, replay: None }
    }
}

impl TextStage {
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if let Phase::Reading(Reader::Json(json)) = &mut self.phase {
            json.give_waiting(sink);
        }
        while !sink.is_full() && (!input.is_empty() || self.held.len() > self.too_little) {
            if self.held.is_empty() {
                let bite = &input[..input.len().min(BITE)];
                let rest = self.read(bite, false, sink)?;
                if !has_more_to_read(rest.len(), bite.len(), sink) {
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
        while let Some(replay) = self.replay.as_mut().filter(|_| !sink.is_full()) {
            match replay.next().transpose()? {
                Some(piece) => self.held.extend(piece),
                None => self.replay = None,
            }
            self.read_held(false, sink)?;
        }
        self.read_held(true, sink)?;
        if let Phase::Spooling(spool) = &self.phase {
            let (line, replay) = spool.replay(sink)?;
            (self.phase, self.line) = (Phase::Sampling(Sampler::after_spool()), line);
            (self.replay, sink.bytes_left) = (Some(replay), 0);
        }
        Ok(!sink.is_full())
    }

    pub fn memory(&self) -> usize {
        self.held.capacity()
            + if let Phase::Reading(Reader::Json(json)) = &self.phase { json.memory() } else { 0 }
    }

    /// Returns how much of the held text is left.
    fn read_held(&mut self, is_all: bool, sink: &mut Sink) -> Result<usize, Fault> {
        let mut held = std::mem::take(&mut self.held);
        let was_full = sink.is_full();
        let left = self.read(&held, is_all, sink)?.len();
        let has_more = was_full || has_more_to_read(left, held.len(), sink);
        held.drain(..held.len() - left);
        (self.held, self.too_little) = (held, if has_more { 0 } else { left });
        Ok(left)
    }

    /// Reads what it can and returns the rest.
    fn read<'a>(
        &mut self,
        text: &'a [u8],
        is_all: bool,
        sink: &mut Sink,
    ) -> Result<&'a [u8], Fault> {
        let mut cursor =
            Cursor { rest: text, line: self.line, is_all, is_skipping: self.is_skipping };
        while !sink.is_full() && (!cursor.is_skipping || cursor.skip_line(sink)) {
            let has_read = match &mut self.phase {
                Phase::Reading(reader) => reader.read(&mut cursor, sink)?,
                Phase::Spooling(spool) => spool.read(&mut cursor, sink)?,
                Phase::Sampling(sampler) => {
                    sampler.read(&mut cursor, sink)?.map(|next| self.phase = next).is_some()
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
