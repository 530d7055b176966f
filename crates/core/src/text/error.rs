//! Why a board or a row could not be read.

use std::fmt::{self, Display};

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

    /// `index` counts from 0.
    pub(super) fn wrong_row(index: usize, cells: usize) -> Self {
        Self::wrong_count(format_args!("row {}", index + 1), cells, "cell", "a row needs 9")
    }

    pub fn wrong_rows(noun: &str, rows: usize) -> Self {
        Self::wrong_count(format_args!("the {noun}"), rows, "row", "it needs 9")
    }

    pub(super) fn bad_character(written: &str, place: impl Display) -> Self {
        Self::bad_cell(&format!("{written:?}"), place)
    }

    pub(crate) fn bad_cell(written: &str, place: impl Display) -> Self {
        let detail =
            format!("{} is no digit from 1 to 9 and no blank, at {place}", excerpt(written));
        Self::new("bad_character", detail)
    }

    pub fn ambiguous(detail: impl Into<String>) -> Self {
        Self::new("ambiguous_board", detail)
    }

    pub fn not_a_board(noun: &str, written: &str) -> Self {
        let found = match written {
            "" => "is empty".to_owned(),
            _ => format!("is {:?}", excerpt(written)),
        };
        Self::new("not_a_board", format!("the {noun} {found}; it needs 81 cells, or 9 rows of 9"))
    }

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

    pub(super) fn json_number(noun: &str) -> Self {
        let detail = format!(
            "the {noun} is a JSON number, which cannot keep 81 digits or leading zeros; \
             put it in quotes"
        );
        Self::new("board_is_number", detail)
    }
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
