//! A sheet or an archive's member, on its way from the parser through a decoder of its own.

use std::collections::{HashMap, VecDeque};

use super::parser::{LineJump, PartKind, PartStart};
use super::parts::{ALL, has_no_puzzles};
use super::table::distinct_names;
use super::{DecodeOptions, Decoder, DetectedFormat, MOST_NAMES};
use crate::rows::{FieldName, Rows};
use crate::{Fault, Format};

/// More than the lines that a decoder holds back.
const MOST_JUMPS: usize = 16 << 10;

pub struct PartRows {
    pub start: PartStart,
    /// Whether it has been read to its end, or has shown that it has no puzzles.
    is_done: bool,
    pub decoder: Decoder,
    bytes: Vec<u8>,
    /// How many of `bytes` the decoder has had.
    fed: usize,
    pub has_ended: bool,
    jumps: VecDeque<LineJump>,
}

impl PartRows {
    pub fn new(start: PartStart, options: &DecodeOptions) -> Result<Self, Fault> {
        let depth = options.depth + 1;
        let mut options = DecodeOptions { content_encoding: None, depth, ..options.clone() };
        options.asked.member = None;
        // Parts may differ in their columns' types, so those pass through as text.
        if start.is_one_of_all {
            options.asked.format = Format::Csv;
        }
        let (decoder, bytes, jumps) = (Decoder::new(options)?, Vec::new(), VecDeque::new());
        Ok(Self { start, is_done: false, decoder, bytes, fed: 0, has_ended: false, jumps })
    }

    pub fn needs_bytes(&self) -> bool {
        self.is_done || self.fed == self.bytes.len() && !self.has_ended
    }

    pub fn add(&mut self, bytes: Vec<u8>, jumps: Vec<LineJump>) {
        (self.bytes, self.fed) = (bytes, 0);
        self.jumps.drain(..self.jumps.len().saturating_sub(MOST_JUMPS));
        self.jumps.extend(jumps);
    }

    pub fn memory(&self) -> usize {
        self.decoder.memory() + self.jumps.capacity() * size_of::<LineJump>()
    }

    pub fn read(&mut self, rows: &mut Rows, detected: &mut DetectedFormat) -> Result<(), Fault> {
        let (first_row, mut own) = (rows.len(), Rows::default());
        let into = if self.start.is_one_of_all { &mut own } else { &mut *rows };
        let is_done = match &self.bytes[self.fed..] {
            [] => self.decoder.finish(into),
            unfed => self.decoder.feed(unfed, into).map(|taken| self.fed += taken).map(|()| false),
        };
        self.is_done = is_done != Ok(false);
        if self.start.is_one_of_all {
            self.join(&own, rows, detected);
        } else if self.is_done || rows.len() > first_row {
            *detected = self.described(detected);
        }
        rows.renumber(first_row, |line| self.row_of(line));
        let may_be_other = self.start.is_one_of_all && self.decoder.counts.rows == 0;
        match is_done {
            Err(fault) if may_be_other && has_no_puzzles(&fault) => {
                detected.members_skipped.push(self.start.name.clone());
                detected.members_skipped.truncate(MOST_NAMES);
                Ok(())
            }
            result => result.map(drop),
        }
    }

    /// Adds its rows to those of the parts before. The first with rows gives the answer its columns,
    /// after one for the part's name.
    fn join(&self, own: &Rows, rows: &mut Rows, detected: &mut DetectedFormat) {
        let (found, noun) = (self.decoder.reading(), self.start.kind.noun());
        let titles = found.columns.iter().map(String::as_str).enumerate();
        let names = distinct_names([(0, noun)].into_iter().chain(titles));
        if detected.columns.is_empty() && !own.is_empty() {
            let members_skipped = std::mem::take(&mut detected.members_skipped);
            *detected = DetectedFormat { members_skipped, ..self.described(detected) };
            (detected.columns, detected.lines_skipped, detected.header_line) =
                (names.clone(), 0, None);
        }
        if self.is_done && self.decoder.counts.rows > 0 {
            detected.lines_skipped += found.lines_skipped;
            found.warnings.into_iter().for_each(|warning| detected.warn(warning));
        }
        let columns: HashMap<_, _> = detected.columns.iter().map(String::as_str).zip(0..).collect();
        for (index, row) in own.iter().enumerate() {
            own.copy_row(index, rows);
            rows.push_field(FieldName::Column(0), &self.start.name);
            for (name, value) in row.fields() {
                let name = match name {
                    FieldName::Column(column) => &*names[column + 1],
                    FieldName::Extra(name) if name == noun => &format!("{noun}_"),
                    FieldName::Extra(name) => name,
                };
                let column = columns.get(name).map(|&column| FieldName::Column(column));
                rows.push_field(column.unwrap_or(FieldName::Extra(name)), value);
            }
        }
    }

    /// What the user calls a line of the part's bytes.
    fn row_of(&self, line: u64) -> u64 {
        let before = self.jumps.partition_point(|jump| jump.line <= line);
        let jump = before.checked_sub(1).map(|last| self.jumps[last]).unwrap_or_default();
        jump.row + (line - jump.line)
    }

    fn described(&self, detected: &DetectedFormat) -> DetectedFormat {
        let mut found = self.decoder.reading();
        found.header_line = found.header_line.map(|line| self.row_of(line));
        found.compression = detected.compression.or(found.compression);
        let name = Some(if self.start.is_one_of_all { ALL } else { &self.start.name }.to_owned());
        match self.start.kind {
            PartKind::Member => found.member = name,
            PartKind::Sheet => {
                found.sheet = name;
                found.separator.take_if(|separator| *separator == ',');
            }
        }
        found.members_skipped.extend_from_slice(&self.start.others);
        found.members_skipped.truncate(MOST_NAMES);
        found
    }
}
