//! A sheet's rows as lines of CSV.

use std::collections::VecDeque;

use super::blocks::{Bands, has_cells};
use super::{Row, SheetRows, Step, for_a_while};
use crate::dataset::allowance::Allowance;
use crate::dataset::parts::Part;
use crate::dataset::trouble::Result;
use crate::decode::DetectedFormat;

/// The first rows show how wide the sheet is, and whether it has blocks.
const SAMPLE_ROWS: usize = 128;
const SAMPLE_BYTES: usize = 256 << 10;
/// A longer run of empty rows says nothing more.
const MOST_EMPTY_ROWS: u64 = 20;
/// Rows are padded to the sample's width, as an export pads them, but not past this.
const WIDEST_PADDING: usize = 2048;
/// More than the lines that a decoder holds back.
const MOST_JUMPS: usize = 16 << 10;
/// A block, and as many titles above it.
const MOST_ROWS_IN_STRIPE: usize = 24;

pub struct Sheet {
    rows: Box<dyn SheetRows>,
    allowance: Allowance,
    has_ended: bool,
    /// Rows that were read and not yet written, each with how many times it stands.
    waiting: VecDeque<(Row, u64)>,
    waiting_bytes: usize,
    text_bytes: u64,
    lines: Option<Lines>,
    bands: Option<Bands>,
    /// Blocks that stand side by side, with their titles, until they can be written one by one.
    stripe: Vec<Row>,
}

struct Lines {
    width: usize,
    count: u64,
    last_row: u64,
    /// A line and its row, wherever the two stop rising together.
    jumps: VecDeque<(u64, u64)>,
}

impl Sheet {
    pub fn new(rows: Box<dyn SheetRows>, allowance: &Allowance) -> Self {
        Self {
            rows,
            allowance: allowance.clone(),
            has_ended: false,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            text_bytes: 0,
            lines: None,
            bands: None,
            stripe: Vec::new(),
        }
    }

    /// True once all is written.
    fn step(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        let is_sampled = self.waiting.len() >= SAMPLE_ROWS || self.waiting_bytes >= SAMPLE_BYTES;
        if self.lines.is_none() && (is_sampled || self.has_ended) {
            self.survey();
        }
        if self.lines.is_some()
            && let Some((row, repeats)) = self.waiting.pop_front()
        {
            if repeats > 1 {
                self.waiting
                    .push_front((Row { number: row.number + 1, ..row.clone() }, repeats - 1));
            }
            self.write(row, text);
        } else if self.has_ended {
            self.write_stripe(text);
            return Ok(true);
        } else {
            match self.rows.step()? {
                Step::Busy => {}
                Step::Row(row, repeats) => {
                    self.waiting_bytes +=
                        row.bytes + row.cells.len() * size_of::<(usize, String)>();
                    self.waiting.push_back((row, repeats));
                }
                Step::End => self.has_ended = true,
            }
        }
        Ok(false)
    }

    fn survey(&mut self) {
        let rows = || self.waiting.iter().map(|(row, _)| row);
        self.bands = Bands::of(rows());
        let widest = rows().filter_map(|row| row.cells.last()).map(|cell| cell.0 + 1).max();
        let width = self.bands.as_ref().map_or(widest.unwrap_or(1), |bands| bands.side);
        let width = width.min(WIDEST_PADDING);
        self.lines = Some(Lines { width, count: 0, last_row: 0, jumps: VecDeque::new() });
    }

    fn write(&mut self, row: Row, text: &mut Vec<u8>) {
        let Some(side) = self.bands.as_ref().filter(|it| it.count() > 1).map(|it| it.side) else {
            let row = self.bands.as_ref().map(|bands| bands.cut(&row, 0)).unwrap_or(row);
            return self.lines.iter_mut().for_each(|lines| lines.write(&row, text));
        };
        let top = self.stripe.iter().find(|row| has_cells(row));
        if top.is_some_and(|top| row.number >= top.number + side as u64)
            || self.stripe.len() >= MOST_ROWS_IN_STRIPE
        {
            self.write_stripe(text);
        }
        self.stripe.push(row);
    }

    fn write_stripe(&mut self, text: &mut Vec<u8>) {
        let stripe = std::mem::take(&mut self.stripe);
        let (Some(lines), Some(bands), [first, ..]) = (&mut self.lines, &self.bands, &stripe[..])
        else {
            return;
        };
        for band in 0..bands.count() {
            let rows: Vec<_> = stripe.iter().map(|row| bands.cut(row, band)).collect();
            if rows.iter().any(|row| !row.cells.is_empty()) {
                text.push(b'\n');
                lines.count += 1;
                lines.last_row = first.number - 1;
                rows.iter().for_each(|row| lines.write(row, text));
            }
        }
    }
}

impl Lines {
    /// Writes a row, after the empty ones before it.
    fn write(&mut self, row: &Row, text: &mut Vec<u8>) {
        let first_empty = (self.last_row + 1).max(row.number.saturating_sub(MOST_EMPTY_ROWS));
        for number in first_empty..row.number {
            self.write_line(&Row { number, ..Row::default() }, text);
        }
        self.write_line(row, text);
    }

    fn write_line(&mut self, row: &Row, text: &mut Vec<u8>) {
        self.count += 1;
        self.last_row = row.number;
        if self.row_of(self.count) != row.number {
            if self.jumps.len() == MOST_JUMPS {
                self.jumps.pop_front();
            }
            self.jumps.push_back((self.count, row.number));
        }
        let mut written = 0;
        for (column, cell) in &row.cells {
            text.extend(std::iter::repeat_n(b',', column - written));
            written = *column;
            if cell.bytes().any(|byte| matches!(byte, b',' | b'"' | ..b' ')) {
                let cell = cell.replace("\r\n", "\n").replace('\r', "\n").replace('"', "\"\"");
                self.count += cell.matches('\n').count() as u64;
                text.extend([b"\"", cell.as_bytes(), b"\""].concat());
            } else {
                text.extend_from_slice(cell.as_bytes());
            }
        }
        text.extend(std::iter::repeat_n(b',', (self.width - 1).saturating_sub(written)));
        text.push(b'\n');
    }

    fn row_of(&self, line: u64) -> u64 {
        let before = self.jumps.partition_point(|&(jump, _)| jump <= line);
        let (jump, row) = before.checked_sub(1).map_or((0, 0), |last| self.jumps[last]);
        row + (line - jump)
    }
}

impl Part for Sheet {
    fn fill(&mut self, text: &mut Vec<u8>, wanted: usize) -> Result<bool> {
        if self.text_bytes == 0 {
            // Whatever the first cell holds, it is not the signature of a file.
            text.extend_from_slice("\u{feff}".as_bytes());
        }
        let mut is_done = false;
        for_a_while(&self.allowance.clone(), || {
            is_done = self.step(text)?;
            Ok(is_done || text.len() >= wanted)
        })?;
        // Shared strings and repeats make far more text than the file unpacks to.
        self.text_bytes += text.len() as u64;
        self.allowance.check_claim(self.text_bytes)?;
        Ok(is_done)
    }

    fn line(&self, line: u64) -> u64 {
        self.lines.as_ref().map_or(line, |lines| lines.row_of(line))
    }

    fn amend(&self, detected: &mut DetectedFormat) {
        detected.separator = detected.separator.filter(|&separator| separator != ',');
    }
}
