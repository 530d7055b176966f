//! A value as it was given: text, or JSON.

#[cfg(feature = "serde")]
use serde_json::Value;

use super::cells::Notation;
use crate::model::{Grid, ReadError};
use crate::read::Role;

/// A board or an option, still unread: text in a query, a flag or a file, or JSON.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq)]
pub enum Given {
    Text(String),
    #[cfg(feature = "serde")]
    Json(Value),
}

impl Given {
    pub fn view(&self) -> GivenRef<'_> {
        match self {
            Self::Text(text) => GivenRef::Text(text),
            #[cfg(feature = "serde")]
            Self::Json(value) => GivenRef::Json(value),
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.view().text()
    }
}

/// A borrowed [`Given`].
#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub enum GivenRef<'a> {
    Text(&'a str),
    #[cfg(feature = "serde")]
    Json(&'a Value),
}

impl<'a> GivenRef<'a> {
    /// The text, or the JSON string.
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            #[cfg(feature = "serde")]
            Self::Json(value) => value.as_str(),
        }
    }
}

impl Notation {
    /// Reads a board's cells in any form.
    pub fn read(&self, source: GivenRef<'_>, role: Role) -> Result<Grid, ReadError> {
        match source {
            GivenRef::Text(text) => self.read_text(text, role),
            #[cfg(feature = "serde")]
            GivenRef::Json(value) => self.read_json(value, role),
        }
    }
}
