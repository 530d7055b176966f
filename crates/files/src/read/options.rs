//! What a decoder is told of its file.

use std::ffi::OsString;
use std::sync::Arc;

use ninefold_core::unstable::Notation;

use super::host::{Host, Stream};
use crate::memory::Budget;
use crate::{BatchOptions, ColumnChoice, Limits};

#[derive(Clone, Default)]
pub struct DecodeOptions {
    pub asked: BatchOptions,
    pub limits: Limits,
    pub host: Option<Arc<dyn Host>>,
    /// A program that calls `run_parser_process`, and its arguments. If it is empty, a file that is
    /// not text is parsed on a thread, with no limit on memory.
    pub parser_command: Vec<OsString>,
    /// A file that is read by seeking reserves from it, beyond what `Decoder::memory` says.
    pub memory: Budget,
    /// How many archives and workbooks the file is inside.
    pub depth: usize,
    /// The value of the `Content-Encoding` header.
    pub content_encoding: Option<String>,
}

impl From<BatchOptions> for DecodeOptions {
    fn from(asked: BatchOptions) -> Self {
        Self { asked, ..Self::default() }
    }
}

impl DecodeOptions {
    pub(super) fn host(&self) -> &dyn Host {
        self.host.as_deref().unwrap_or(&Stream)
    }

    /// What `size` or `symbols` says that the boards are.
    pub(crate) fn stated_notation(&self) -> Option<Notation> {
        super::table::terms::notation_of(&self.asked.terms)
    }

    /// The three options that choose a column, each with the column if it names one.
    pub(crate) fn choices(&self) -> [(&'static str, Option<&ColumnChoice>); 3] {
        [
            ("puzzle_column", &self.asked.puzzle_column),
            ("solution_column", &self.asked.solution_column),
            ("prediction_column", &self.asked.prediction_column),
        ]
        .map(|(option, choice)| (option, choice.as_ref().filter(|&it| *it != ColumnChoice::None)))
    }

    /// A limit on text, raised by the room for a reply if the file has them.
    #[inline]
    pub(super) fn with_room_for_reply(&self, bytes: usize) -> usize {
        bytes
            .saturating_add(self.limits.max_reply_bytes * usize::from(self.asked.has_predictions()))
    }

    #[inline]
    pub(crate) fn longest_record(&self) -> usize {
        self.with_room_for_reply(self.limits.max_record_bytes)
    }

    /// Whether a value may be searched for boards.
    pub(crate) fn is_searched(&self, value: &str) -> bool {
        value.len() <= self.limits.max_record_bytes
    }

    pub(super) fn chooses(&self, name: &str) -> bool {
        self.choices().iter().any(|(_, choice)| choice.is_some_and(|it| it.is_name(name)))
    }

    pub(super) fn chooses_columns(&self) -> bool {
        self.choices().iter().any(|(_, choice)| choice.is_some())
    }

    /// Whether a solution may be picked by what it holds.
    pub(super) fn seeks_solution(&self) -> bool {
        self.asked.solution_column.is_none()
    }
}
