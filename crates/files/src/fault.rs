//! Why a whole file or request could not be answered.

use std::fmt::Display;

use ninefold_core::ReadError;
use ninefold_core::unstable::Code;
use serde::{Deserialize, Serialize};

/// A fault that ends a batch, where a bad row only spoils its own line.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[error("{detail}")]
pub struct Fault {
    /// A stable name for the cause. New ones may be added.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub code: Code,
    /// What is wrong and where. The wording may change.
    pub detail: String,
    /// What the caller may choose among, where a choice would settle it.
    pub choices: Option<Box<Choices>>,
}

/// An option that would settle a fault, and the values that it may take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Choices {
    #[cfg_attr(feature = "schema", schema(example = "puzzle_column"))]
    pub option: String,
    /// Each can be sent as it is.
    pub values: Vec<String>,
}

impl Fault {
    pub fn new(code: Code, detail: impl Display) -> Self {
        Self { code, detail: detail.to_string(), choices: None }
    }

    pub fn with_choices(self, option: &str, values: Vec<String>) -> Self {
        Self { choices: Some(Box::new(Choices { option: option.into(), values })), ..self }
    }

    /// Says which file, or which part of one, it is about.
    pub fn within(self, place: impl Display) -> Self {
        Self { detail: format!("in {place}, {}", self.detail), ..self }
    }

    /// Our own fault. The cause goes to the log and not to the caller.
    pub fn internal() -> Self {
        Self::new(Code::Internal, "something went wrong on our side")
    }
}

impl From<ReadError> for Fault {
    fn from(refusal: ReadError) -> Self {
        Self::new(refusal.cause, refusal.detail)
    }
}
