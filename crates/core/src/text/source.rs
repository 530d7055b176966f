//! A value as it was given: text, or JSON.

#[cfg(feature = "serde")]
use serde_json::Value;

use super::{ReadError, Side};
use crate::general::Grid;

/// A board or an option, still unread.
#[derive(Debug, Clone, Copy)]
pub enum Source<'a> {
    Text(&'a str),
    #[cfg(feature = "serde")]
    Json(&'a Value),
}

impl<'a> Source<'a> {
    /// The text, or the JSON string.
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            #[cfg(feature = "serde")]
            Self::Json(value) => value.as_str(),
        }
    }
}

impl Side {
    /// Reads a board's cells in any form. `noun` is what an error calls the board.
    pub fn read(&self, source: Source<'_>, noun: &str) -> Result<Grid, ReadError> {
        match source {
            Source::Text(text) => self.read_text(text, noun),
            #[cfg(feature = "serde")]
            Source::Json(value) => self.read_json(value, noun),
        }
    }
}
