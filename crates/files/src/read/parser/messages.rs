//! What a decoder and its parser say to each other.
//!
//! The decoder sends one [`Job`] as a line of JSON. The parser sends frames: a [`Prefix`], a
//! [`Message`] as JSON, and a body of raw bytes.

use std::io::{self, Read};

use ninefold_core::Terms;
use serde::{Deserialize, Serialize};

use crate::read::{DecodeOptions, FileType};
use crate::{BatchOptions, Fault, Limits};

/// The options that bear on parsing.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub file_type: FileType,
    asked: BatchOptions,
    /// All that a parser needs of the terms.
    size: Option<usize>,
    symbols: Option<String>,
    limits: Limits,
}

impl Job {
    pub fn new(file_type: FileType, options: &DecodeOptions) -> Self {
        let (asked, limits) = (options.asked.clone(), options.limits);
        let symbols =
            asked.terms.alphabet().unwrap_or_default().map(|it| it.text(1..=it.size() as u8));
        let size = options.stated_notation().map(|notation| notation.size());
        Self { file_type, asked, size, symbols, limits }
    }

    pub fn into_options(self) -> DecodeOptions {
        let terms = self.size.into_iter().fold(Terms::new(), Terms::size);
        let terms = self.symbols.into_iter().fold(terms, Terms::symbols);
        DecodeOptions { limits: self.limits, ..BatchOptions { terms, ..self.asked }.into() }
    }
}

/// A file is one table and its rows, or parts and their bytes.
#[derive(Serialize, Deserialize)]
pub enum Message {
    FileType(FileType),
    /// Arrays that are not in the table, each with whether it may hold boards.
    Skipped(Vec<(String, bool)>),
    Table(TableStart),
    /// The body is the text of all the fields, each one's length as a `u32`, and `Rows::typed`.
    Rows {
        text_bytes: usize,
        fields: usize,
    },
    Part(PartStart),
    /// The body is the part's next bytes.
    Bytes(Vec<LineJump>),
    PartEnd,
    End,
    Failed(Fault),
}

#[derive(Serialize, Deserialize)]
pub struct PartStart {
    pub kind: PartKind,
    pub name: String,
    pub others: Vec<String>,
    /// Whether every part is sent.
    pub is_one_of_all: bool,
}

#[derive(Serialize, Deserialize)]
pub struct TableStart {
    pub names: Vec<String>,
    /// Where each column starts among the file's own, from 0. A board may take 81 of those.
    pub positions: Vec<usize>,
    /// Whether each column's cells count from 1 to 10 in the file.
    pub counts_from_one: Vec<bool>,
    /// The first rows.
    pub sample: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartKind {
    Member,
    Sheet,
}

impl PartKind {
    /// Also the option that chooses one.
    pub fn noun(self) -> &'static str {
        if self == Self::Member { "member" } else { "sheet" }
    }

    pub fn place(self, name: &str) -> String {
        format!("the {} {name:?}", self.noun())
    }
}

/// A line of a sheet's text and its row on the sheet, wherever the two stop rising together.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct LineJump {
    pub line: u64,
    pub row: u64,
}

/// It is made without allocating, so that the allocator can send one.
pub enum Prefix {
    Frame {
        message_bytes: u64,
        body_bytes: u64,
        file_bytes_read: u64,
    },
    /// The parser waits for one byte, which lets it hold this many in all.
    MemoryWanted(u64),
}

impl Prefix {
    pub fn to_bytes(&self) -> [[u8; 8]; 3] {
        let numbers = match *self {
            Self::Frame { message_bytes, body_bytes, file_bytes_read } => {
                [message_bytes, body_bytes, file_bytes_read]
            }
            Self::MemoryWanted(bytes) => [0, bytes, 0],
        };
        numbers.map(u64::to_le_bytes)
    }

    pub fn read(mut socket: impl Read) -> io::Result<Self> {
        let mut bytes = [[0; 8]; 3];
        socket.read_exact(bytes.as_flattened_mut())?;
        Ok(match bytes.map(u64::from_le_bytes) {
            [0, bytes, _] => Self::MemoryWanted(bytes),
            [message_bytes, body_bytes, file_bytes_read] => {
                Self::Frame { message_bytes, body_bytes, file_bytes_read }
            }
        })
    }
}
