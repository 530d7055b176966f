//! What was left undone although the answer is whole.

use super::ReadError;

/// Something that a caller may have expected to be read, solved or checked, and that was not.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Warning {
    /// A stable name for the cause. New ones may be added.
    pub code: &'static str,
    /// What was not done, and where. The wording may change.
    pub detail: String,
}

impl Warning {
    #[doc(hidden)]
    pub fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into() }
    }
}

/// For a function that gives an `undecided` answer where the service refuses.
#[doc(hidden)]
impl From<ReadError> for Warning {
    fn from(refusal: ReadError) -> Self {
        Self::new(refusal.code, refusal.detail)
    }
}

impl std::fmt::Display for Warning {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.detail)
    }
}
