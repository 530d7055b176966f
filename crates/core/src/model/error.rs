//! Why a puzzle or a question is refused.

use std::fmt::{self, Display};

use super::{Code, excerpt};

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
    /// What `code` is the name of.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub cause: Code,
    /// A bad query or broken JSON, which is HTTP's 400. Any other error is its 422.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub is_malformed: bool,
}

impl Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail)
    }
}

impl std::error::Error for ReadError {}

impl ReadError {
    #[doc(hidden)]
    pub fn new(cause: Code, detail: impl Into<String>) -> Self {
        Self { code: cause.as_str(), detail: detail.into(), cause, is_malformed: false }
    }

    /// A shape, a list of rules or a puzzle that is not well formed.
    pub(crate) fn bad_rule(detail: impl Into<String>) -> Self {
        Self::new(Code::BadRule, detail)
    }

    /// A fault of the rule at `index`, from 1.
    pub(crate) fn in_rule(index: usize, detail: String) -> Self {
        Self::bad_rule(format!("rule {index}: {detail}"))
    }

    pub(crate) fn not_a_digit(written: &str, size: usize, place: impl Display) -> Self {
        let written = excerpt(written);
        let detail = format!("{written} is no digit from 1 to {size} and no blank, at {place}");
        Self::new(Code::BadCharacter, detail)
    }
}
