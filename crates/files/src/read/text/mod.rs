//! Shows a layout's reader the text in one piece, however it arrived.
//!
//! A reader takes a whole record or nothing, so it never has to stop in the middle of one. What it
//! leaves is kept here, and shown again with more behind it.

mod delimited;
mod free_text;
mod json;
mod layout;
mod lines;
mod pattern;

pub use free_text::{Finding, scan_text};
#[cfg(test)]
pub use json::parse_whole;
pub use lines::{BOM, Cursor};
pub use pattern::LONGEST_RECORD;

use super::table::BITE;
use super::{Fault, Sink};
use delimited::TableReader;
use free_text::FreeTextReader;
use json::{ColumnSpool, JsonReader, Replay};
use layout::Sampler;
use lines::{Line, text_of};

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

#[derive(Default)]
pub struct TextStage {
    phase: Phase,
    held: Vec<u8>,
    /// How much was held when the reader last asked for more.
    too_little: usize,
    lines_read: u64,
    is_skipping: bool,
    /// What is read in place of a file that was spooled.
    replay: Option<Replay>,
}

impl Default for Phase {
    fn default() -> Self {
        Self::Sampling(Sampler::default())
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
                let (rest, has_more) = self.read(bite, false, sink)?;
                let kept = if has_more { &[] } else { rest };
                (self.held, self.too_little) = (kept.to_vec(), kept.len());
                *input = &input[bite.len() - rest.len() + kept.len()..];
                continue;
            }
            let wanted = self.held.len().clamp(SMALLEST_REFILL, BITE).min(input.len());
            let refill = if self.too_little == 0 { &[] } else { &input[..wanted] };
            let is_after_cr = self.held.ends_with(b"\r");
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
            if !replay(&mut self.held)? {
                self.replay = None;
            }
            self.read_held(false, sink)?;
        }
        self.read_held(true, sink)?;
        if let Phase::Spooling(spool) = &self.phase {
            let (line, replay) = spool.replay(sink)?;
            let sampler = Sampler { doublings: 0, was_spooled: true };
            (self.phase, self.lines_read) = (Phase::Sampling(sampler), line - 1);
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
        let (mut held, was_full) = (std::mem::take(&mut self.held), sink.is_full());
        let (rest, has_more) = self.read(&held, is_all, sink)?;
        let (left, has_more) = (rest.len(), has_more || was_full);
        held.drain(..held.len() - left);
        (self.held, self.too_little) = (held, if has_more { 0 } else { left });
        Ok(left)
    }

    /// Gives the rest, and whether it stopped only for its turn's end. A reader that spent a whole
    /// turn and took nothing needs more text, or it would do that for ever.
    fn read<'a>(
        &mut self,
        text: &'a [u8],
        is_all: bool,
        sink: &mut Sink,
    ) -> Result<(&'a [u8], bool), Fault> {
        let (line, is_skipping) = (self.lines_read + 1, self.is_skipping);
        let mut cursor = Cursor { rest: text, line, is_all, is_skipping };
        while !sink.is_full() && (!cursor.is_skipping || cursor.skip_line(sink)) {
            let has_read = match &mut self.phase {
                Phase::Reading(reader) => reader.read(&mut cursor, sink)?,
                Phase::Spooling(spool) => spool.read(&mut cursor, sink)?,
                Phase::Sampling(it) => {
                    it.read(&mut cursor, sink)?.map(|it| self.phase = it).is_some()
                }
            };
            if !has_read {
                break;
            }
        }
        (self.lines_read, self.is_skipping) = (cursor.line - 1, cursor.is_skipping);
        Ok((cursor.rest, sink.is_full() && cursor.rest.len() < text.len()))
    }
}
