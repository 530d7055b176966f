//! What a caller may say about a file.

use std::ffi::OsString;
use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use ninefold_core::Terms;
use ninefold_core::unstable::{Notation, Size};
use serde::{Deserialize, Serialize};

use super::{Host, Stream};
use crate::memory::Budget;

#[derive(Debug, Clone)]
pub struct DecodeOptions {
    pub puzzle_column: Option<ColumnChoice>,
    pub solution_column: Option<ColumnChoice>,
    /// Its text goes to each row as it is, and is never taken as the puzzle or the solution.
    pub prediction_column: Option<ColumnChoice>,
    /// Whether every row keeps the text of its puzzle and its solution.
    pub keep_input: bool,
    /// The size and rules of every puzzle, unless its record has its own.
    pub terms: Terms,
    /// A workbook's sheet, and an archive's member: a name, or a position from 1.
    pub sheet: Option<String>,
    pub member: Option<String>,
    /// Whether rows keep their typed columns, for an answer that has types too.
    pub keeps_types: bool,
    pub host: Arc<dyn Host>,
    /// A program that calls `run_parser_process`, and its arguments. If it is empty, a file that is
    /// not text is parsed on a thread, with no limit on memory.
    pub parser_command: Vec<OsString>,
    /// A file that is read by seeking reserves from it, beyond what `Decoder::memory` says.
    pub memory: Budget,
    /// How many archives and workbooks the file is inside.
    pub depth: usize,
    /// The value of the `Content-Encoding` header.
    pub content_encoding: Option<String>,
    pub max_record_bytes: usize,
    /// With a prediction column, what a record may have beyond that. Its values that are over
    /// `max_record_bytes` pass through, and are not searched for boards.
    pub max_reply_bytes: usize,
    pub max_unpacked_bytes: u64,
    /// For the tests that hold the fast paths to the general ones.
    pub is_general_only: bool,
}

impl Default for DecodeOptions {
    fn default() -> Self {
        Self {
            puzzle_column: None,
            solution_column: None,
            prediction_column: None,
            keep_input: false,
            terms: Terms::new(),
            sheet: None,
            member: None,
            keeps_types: false,
            host: Arc::new(Stream),
            parser_command: Vec::new(),
            memory: Budget::default(),
            depth: 0,
            content_encoding: None,
            max_record_bytes: 64 << 10,
            max_reply_bytes: 16 << 20,
            max_unpacked_bytes: 8 << 30,
            is_general_only: false,
        }
    }
}

impl DecodeOptions {
    /// What `size` or `symbols` says that the boards are.
    pub(crate) fn stated_notation(&self) -> Option<Notation> {
        let symbols = self.terms.alphabet().unwrap_or_default();
        match self.terms.stated_size() {
            Some(Size::Fixed(size)) => Some(Notation::new(size, symbols)),
            _ => symbols.map(|symbols| Notation::new(symbols.size(), Some(symbols))),
        }
    }

    pub(super) fn leaves_size_open(&self) -> bool {
        self.stated_notation().is_none()
    }

    /// The three options that choose a column, each with the column if it names one.
    pub(crate) fn choices(&self) -> [(&'static str, Option<&ColumnChoice>); 3] {
        [
            ("puzzle_column", &self.puzzle_column),
            ("solution_column", &self.solution_column),
            ("prediction_column", &self.prediction_column),
        ]
        .map(|(option, choice)| (option, choice.as_ref().filter(|&it| *it != ColumnChoice::None)))
    }

    pub(super) fn has_predictions(&self) -> bool {
        self.prediction_column.as_ref().is_some_and(|it| *it != ColumnChoice::None)
    }

    /// A limit on text, raised by the room for a reply if the file has them.
    #[inline]
    pub(super) fn with_room_for_reply(&self, bytes: usize) -> usize {
        bytes.saturating_add(if self.has_predictions() { self.max_reply_bytes } else { 0 })
    }

    #[inline]
    pub(crate) fn longest_record(&self) -> usize {
        self.with_room_for_reply(self.max_record_bytes)
    }

    /// Whether a value may be searched for boards.
    pub(crate) fn is_searched(&self, value: &str) -> bool {
        value.len() <= self.max_record_bytes
    }

    /// The fast paths keep no text.
    pub(super) fn has_fast_paths(&self) -> bool {
        !self.is_general_only && !self.keep_input && self.prediction_column.is_none()
    }

    /// Whether a solution may be picked by what it holds.
    pub(super) fn seeks_solution(&self) -> bool {
        self.solution_column.is_none()
    }
}

/// A column of a table, or a member of a JSON record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnChoice {
    Name(String),
    /// Counted from 1.
    Position(NonZeroUsize),
    None,
}

impl ColumnChoice {
    pub(crate) fn is_name(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if own.eq_ignore_ascii_case(name))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a column is a header name, a position from 1, name:NAME or none")]
pub struct BadColumnChoice;

impl FromStr for ColumnChoice {
    type Err = BadColumnChoice;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("name:") {
            Some("") => Err(BadColumnChoice),
            Some(name) => Ok(Self::Name(name.to_owned())),
            None if text.eq_ignore_ascii_case("none") => Ok(Self::None),
            None if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                text.parse().map(Self::Position).map_err(|_| BadColumnChoice)
            }
            None => Ok(Self::Name(text.to_owned())),
        }
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => formatter.write_str(name),
            Self::Position(position) => position.fmt(formatter),
            Self::None => formatter.write_str("none"),
        }
    }
}
