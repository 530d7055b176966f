//! A sheet or an archive's member, on its way from the parser through a decoder of its own.

use std::collections::{HashMap, VecDeque};

use super::parser::{LineJump, PartKind};
use super::parts::{ALL, has_no_puzzles};
use super::table::roles::distinct_names;
use super::{DecodeOptions, Decoder, DetectedFormat, MOST_NAMES};
use crate::rows::{FieldName, Rows};
use crate::{Fault, Format};

/// More than the lines that a decoder holds back.
const MOST_JUMPS: usize = 16 << 10;

pub struct PartRows {
    kind: PartKind,
    name: String,
    others: Vec<String>,
    is_one_of_all: bool,
    /// Whether it has been read to its end, or has shown that it has no puzzles.
    is_done: bool,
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
        is_one_of_all: bool,
        options: &DecodeOptions,
    ) -> Result<Self, Fault> {
        let depth = options.depth + 1;
        let mut options = DecodeOptions { content_encoding: None, depth, ..options.clone() };
        options.asked.member = None;
        // Parts may differ in their columns' types, so those pass through as text.
        if is_one_of_all {
            options.asked.format = Format::Csv;
        }
        let (decoder, bytes, jumps) = (Decoder::new(options)?, Vec::new(), VecDeque::new());
        Ok(Self {
            kind,
            name,
            others,
            is_one_of_all,
            is_done: false,
            decoder,
            bytes,
            fed: 0,
            has_ended: false,
            jumps,
        })
    }

    pub fn needs_bytes(&self) -> bool {
        self.is_done || self.fed == self.bytes.len() && !self.has_ended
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

    pub fn read(&mut self, rows: &mut Rows, detected: &mut DetectedFormat) -> Result<(), Fault> {
        let (first_row, mut own) = (rows.len(), Rows::default());
        let into = if self.is_one_of_all { &mut own } else { &mut *rows };
        let is_done = match &self.bytes[self.fed..] {
            [] => self.decoder.finish(into),
            unfed => self.decoder.feed(unfed, into).map(|taken| self.fed += taken).map(|()| false),
        };
        self.is_done = is_done != Ok(false);
        if self.is_one_of_all {
            self.join(&own, rows, detected);
        } else if self.is_done || rows.len() > first_row {
            *detected = self.described(detected);
        }
        rows.renumber(first_row, |line| self.row_of(line));
        match is_done {
            Err(fault)
                if self.is_one_of_all
                    && self.decoder.counts.rows == 0
                    && has_no_puzzles(&fault) =>
            {
                detected.members_skipped.push(self.name.clone());
                detected.members_skipped.truncate(MOST_NAMES);
                Ok(())
            }
            result => result.map(drop),
        }
    }

    /// Adds its rows to those of the parts before. The first with rows gives the answer its columns,
    /// after one for the part's name.
    fn join(&self, own: &Rows, rows: &mut Rows, detected: &mut DetectedFormat) {
        let (found, noun) = (self.decoder.reading(), self.kind.noun());
        let titles = found.columns.iter().map(String::as_str).enumerate();
        let names = distinct_names([(0, noun)].into_iter().chain(titles));
        if detected.columns.is_empty() && !own.is_empty() {
            let (columns, members_skipped) = (names.clone(), detected.members_skipped.clone());
            let (lines_skipped, header_line) = (0, None);
            *detected = DetectedFormat {
                columns,
                members_skipped,
                lines_skipped,
                header_line,
                ..self.described(detected)
            };
        }
        if self.is_done && self.decoder.counts.rows > 0 {
            detected.lines_skipped += found.lines_skipped;
            found.warnings.into_iter().for_each(|warning| detected.warn(warning));
        }
        let columns: HashMap<_, _> = detected.columns.iter().map(String::as_str).zip(0..).collect();
        for (index, row) in own.iter().enumerate() {
            own.copy_row(index, rows);
            rows.push_field(FieldName::Column(0), &self.name);
            for (name, value) in row.fields() {
                let name = match name {
                    FieldName::Column(column) => &*names[column + 1],
                    FieldName::Extra(name) if name == noun => &format!("{noun}_"),
                    FieldName::Extra(name) => name,
                };
                rows.push_field(
                    columns.get(name).map_or(FieldName::Extra(name), |&it| FieldName::Column(it)),
                    value,
                );
            }
        }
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

    fn described(&self, detected: &DetectedFormat) -> DetectedFormat {
        let mut found = self.decoder.reading();
        found.header_line = found.header_line.map(|line| self.row_of(line));
        found.compression = detected.compression.or(found.compression);
        let name = Some(if self.is_one_of_all { ALL } else { &self.name }.to_owned());
        match self.kind {
            PartKind::Member => found.member = name,
            PartKind::Sheet => {
                found.sheet = name;
                found.separator.take_if(|separator| *separator == ',');
            }
        }
        found.members_skipped.extend_from_slice(&self.others);
        found.members_skipped.truncate(MOST_NAMES);
        found
    }
}
