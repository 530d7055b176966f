//! A sheet or an archive's member, on its way from the parser through a decoder of its own.

use std::collections::VecDeque;

use super::parser::{LineJump, PartKind};
use super::{DecodeOptions, Decoder, DetectedFormat, MOST_NAMES};
use crate::Fault;
use crate::rows::Rows;

/// More than the lines that a decoder holds back.
const MOST_JUMPS: usize = 16 << 10;

pub struct PartRows {
    kind: PartKind,
    name: String,
    others: Vec<String>,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// How many of `bytes` the decoder has had.
    fed: usize,
    has_ended: bool,
    jumps: VecDeque<LineJump>,
}

impl PartRows {
    pub fn new(
        kind: PartKind,
        name: String,
        others: Vec<String>,
        options: &DecodeOptions,
    ) -> Result<Self, Fault> {
        let depth = options.depth + 1;
        let mut options = DecodeOptions { content_encoding: None, depth, ..options.clone() };
        options.asked.member = None;
        let (decoder, bytes, jumps) = (Decoder::new(options)?, Vec::new(), VecDeque::new());
        Ok(Self { kind, name, others, decoder, bytes, fed: 0, has_ended: false, jumps })
    }

    pub fn needs_bytes(&self) -> bool {
        self.fed == self.bytes.len() && !self.has_ended
    }

    pub fn add(&mut self, bytes: Vec<u8>, jumps: Vec<LineJump>) {
        (self.bytes, self.fed) = (bytes, 0);
        self.jumps.drain(..self.jumps.len().saturating_sub(MOST_JUMPS));
        self.jumps.extend(jumps);
    }

    pub fn end(&mut self) {
        self.has_ended = true;
    }

    pub fn is_waiting(&self) -> bool {
        self.decoder.is_waiting()
    }

    pub fn memory(&self) -> usize {
        self.decoder.memory() + self.jumps.capacity() * size_of::<LineJump>()
    }

    /// Returns true at the end of the part.
    pub fn read(&mut self, rows: &mut Rows, detected: &mut DetectedFormat) -> Result<bool, Fault> {
        let first_row = rows.len();
        let is_done = match &self.bytes[self.fed..] {
            [] => self.decoder.finish(rows),
            unfed => self.decoder.feed(unfed, rows).map(|taken| self.fed += taken).map(|()| false),
        };
        rows.renumber(first_row, |line| self.row_of(line));
        if is_done == Ok(true) || rows.len() > first_row {
            self.describe(detected);
        }
        is_done
    }

    /// Says in a fault's detail which part it is about.
    pub fn place(&self, fault: Fault) -> Fault {
        let detail = format!("in the {} {:?}, {}", self.kind.noun(), self.name, fault.detail);
        Fault { detail, ..fault }
    }

    /// What the user calls a line of the part's bytes.
    fn row_of(&self, line: u64) -> u64 {
        let before = self.jumps.partition_point(|jump| jump.line <= line);
        let jump = before.checked_sub(1).map(|last| self.jumps[last]).unwrap_or_default();
        jump.row + (line - jump.line)
    }

    fn describe(&self, detected: &mut DetectedFormat) {
        let mut found = self.decoder.reading();
        found.header_line = found.header_line.map(|line| self.row_of(line));
        found.compression = detected.compression.or(found.compression);
        match self.kind {
            PartKind::Member => found.member = Some(self.name.clone()),
            PartKind::Sheet => {
                found.sheet = Some(self.name.clone());
                found.separator.take_if(|separator| *separator == ',');
            }
        }
        found.members_skipped.extend_from_slice(&self.others);
        found.members_skipped.truncate(MOST_NAMES);
        *detected = found;
    }
}
