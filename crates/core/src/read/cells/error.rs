//! The words for cells that make no board.

use std::fmt::Display;

use super::Notation;
use crate::model::{Code, ReadError, excerpt};
use crate::read::Role;

impl ReadError {
    pub(super) fn wrong_count(what: impl Display, count: usize, unit: &str, need: &str) -> Self {
        let plural = if count == 1 { "" } else { "s" };
        Self::new(Code::WrongLength, format!("{what} has {count} {unit}{plural}; {need}"))
    }

    #[doc(hidden)]
    pub fn ambiguous(detail: impl Into<String>) -> Self {
        Self::new(Code::AmbiguousBoard, detail)
    }

    #[cfg(feature = "serde")]
    pub(super) fn not_a_row(index: usize, written: &str) -> Self {
        let (row, written) = (index + 1, excerpt(written));
        Self::new(Code::NotABoard, format!("row {row} is {written}; a row is a string or an array"))
    }

    #[doc(hidden)]
    pub fn triples(role: Role) -> Self {
        let detail = format!(
            "the {role} is a list of triples, such as a row, a column and a digit; \
             write out every cell, with . for a blank"
        );
        Self::new(Code::NotABoard, detail)
    }

    pub(super) fn spreadsheet_number(role: Role, written: &str) -> Self {
        let detail = format!(
            "a spreadsheet turned this {role} into the number {}, and its digits are lost; \
             import the original with the column's format set to Text, then export it again",
            excerpt(written)
        );
        Self::new(Code::BoardIsNumber, detail)
    }
}

/// The errors that depend on the size.
impl Notation {
    /// `index` counts from 0.
    pub(super) fn wrong_row(&self, index: usize, cells: usize) -> ReadError {
        let need = format!("a row needs {}", self.size());
        ReadError::wrong_count(format_args!("row {}", index + 1), cells, "cell", &need)
    }

    pub fn wrong_rows(&self, role: Role, rows: usize) -> ReadError {
        let need = format!("it needs {}", self.size());
        ReadError::wrong_count(format_args!("the {role}"), rows, "row", &need)
    }

    pub(super) fn bad_character(&self, written: &str, place: impl Display) -> ReadError {
        self.bad_cell(&format!("{written:?}"), place)
    }

    pub(crate) fn bad_cell(&self, written: &str, place: impl Display) -> ReadError {
        ReadError::not_a_digit(written, self.size(), place)
    }

    pub fn not_a_board(&self, role: Role, written: &str) -> ReadError {
        let found = match written {
            "" => "is empty".to_owned(),
            _ => format!("is {:?}", excerpt(written)),
        };
        let (cells, size) = (self.cell_count(), self.size());
        let detail =
            format!("the {role} {found}; it needs {cells} cells, or {size} rows of {size}");
        ReadError::new(Code::NotABoard, detail)
    }

    #[cfg(feature = "serde")]
    pub(super) fn json_number(&self, role: Role) -> ReadError {
        let detail = format!(
            "the {role} is a JSON number, which cannot keep {} digits or leading zeros; \
             put it in quotes",
            self.cell_count()
        );
        ReadError::new(Code::BoardIsNumber, detail)
    }
}
