//! Why a board or a row could not be read.

use std::fmt::{self, Display};

use super::Side;

/// Why a board or a row could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReadError {
    /// A stable name for the cause.
    pub code: &'static str,
    /// What is wrong and where. The wording may change.
    pub detail: String,
}

impl Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail)
    }
}

impl std::error::Error for ReadError {}

#[doc(hidden)]
impl ReadError {
    pub fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into() }
    }

    pub(super) fn wrong_count(what: impl Display, count: usize, unit: &str, need: &str) -> Self {
        let plural = if count == 1 { "" } else { "s" };
        Self::new("wrong_length", format!("{what} has {count} {unit}{plural}; {need}"))
    }

    pub fn wrong_rows(noun: &str, rows: usize) -> Self {
        Side::NINE.wrong_rows(noun, rows)
    }

    pub fn ambiguous(detail: impl Into<String>) -> Self {
        Self::new("ambiguous_board", detail)
    }

    #[cfg(feature = "serde")]
    pub(super) fn not_a_row(index: usize, written: &str) -> Self {
        let (row, written) = (index + 1, excerpt(written));
        Self::new("not_a_board", format!("row {row} is {written}; a row is a string or an array"))
    }

    pub(super) fn spreadsheet_number(noun: &str, written: &str) -> Self {
        let detail = format!(
            "a spreadsheet turned this {noun} into the number {}, and its digits are lost; \
             import the original with the column's format set to Text, then export it again",
            excerpt(written)
        );
        Self::new("board_is_number", detail)
    }
}

/// The errors that depend on the size.
impl Side {
    /// `index` counts from 0.
    pub(super) fn wrong_row(&self, index: usize, cells: usize) -> ReadError {
        let need = format!("a row needs {}", self.size());
        ReadError::wrong_count(format_args!("row {}", index + 1), cells, "cell", &need)
    }

    pub fn wrong_rows(&self, noun: &str, rows: usize) -> ReadError {
        let need = format!("it needs {}", self.size());
        ReadError::wrong_count(format_args!("the {noun}"), rows, "row", &need)
    }

    pub(super) fn bad_character(&self, written: &str, place: impl Display) -> ReadError {
        self.bad_cell(&format!("{written:?}"), place)
    }

    pub(crate) fn bad_cell(&self, written: &str, place: impl Display) -> ReadError {
        let (written, size) = (excerpt(written), self.size());
        let detail = format!("{written} is no digit from 1 to {size} and no blank, at {place}");
        ReadError::new("bad_character", detail)
    }

    pub fn not_a_board(&self, noun: &str, written: &str) -> ReadError {
        let found = match written {
            "" => "is empty".to_owned(),
            _ => format!("is {:?}", excerpt(written)),
        };
        let (cells, size) = (self.cell_count(), self.size());
        let detail =
            format!("the {noun} {found}; it needs {cells} cells, or {size} rows of {size}");
        ReadError::new("not_a_board", detail)
    }

    #[cfg(feature = "serde")]
    pub(super) fn json_number(&self, noun: &str) -> ReadError {
        let detail = format!(
            "the {noun} is a JSON number, which cannot keep {} digits or leading zeros; \
             put it in quotes",
            self.cell_count()
        );
        ReadError::new("board_is_number", detail)
    }
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
