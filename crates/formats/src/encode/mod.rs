//! Writes outcomes as NDJSON or CSV.

mod columns;
mod csv;
mod ndjson;

use crate::outcome::Outcome;
use crate::{AnswerOptions, Fault, Format, Only, Summary};
pub use ndjson::{Notice, RowLine};

/// Turns the rows of one file into text. Workers share it.
pub struct Encoder {
    options: AnswerOptions,
    columns: Vec<String>,
}

impl Encoder {
    /// `columns` are the file's other columns, which pass through.
    pub fn new(options: AnswerOptions, columns: &[String]) -> Self {
        Self { options, columns: columns.to_vec() }
    }

    pub fn header(&self, text: &mut Vec<u8>) {
        if self.options.format == Format::Csv {
            csv::header(&self.options, &self.columns, text);
        }
    }

    #[inline]
    pub fn row(&self, outcome: &Outcome<'_>, text: &mut Vec<u8>) {
        if self.options.only.is_some_and(|only| outcome.is_clean() != (only == Only::Clean)) {
            return;
        }
        match self.options.format {
            Format::Ndjson => ndjson::row(outcome, &self.columns, text),
            Format::Csv => csv::row(outcome, &self.options, self.columns.len(), text),
            Format::Summary => {}
        }
    }

    /// Something harmless that keeps a silent connection open.
    pub fn heartbeat(&self, progress: &Summary, text: &mut Vec<u8>) {
        match self.options.format {
            Format::Ndjson => Notice::Progress(progress).write(text),
            Format::Csv => text.push(b'\n'),
            Format::Summary => text.push(b' '),
        }
    }

    pub fn summary(&self, summary: &Summary, text: &mut Vec<u8>) {
        if self.options.format != Format::Csv {
            Notice::Summary(summary).write(text);
        }
    }

    pub fn aborted(&self, fault: &Fault, text: &mut Vec<u8>) {
        match self.options.format {
            Format::Csv => csv::aborted(fault, &self.options, self.columns.len(), text),
            Format::Ndjson | Format::Summary => Notice::Aborted(fault).write(text),
        }
    }
}

#[inline]
fn push_number(number: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn push_json(value: &(impl serde::Serialize + ?Sized), text: &mut Vec<u8>) {
    // Our types have only string keys, and a vector takes every write.
    let _ = serde_json::to_writer(text, value);
}
