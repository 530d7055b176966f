//! Why a whole file could not be answered.

use ninefold_core::unstable::Code;
use serde::Serialize;

/// A fault that ends a batch, where a bad row only spoils its own line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[error("{detail}")]
pub struct Fault {
    #[serde(skip)]
    pub kind: FaultKind,
    /// A stable name for the cause.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub code: Code,
    /// What is wrong and where. The wording may change.
    pub detail: String,
    /// What the caller may choose among, where a choice would settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub choices: Option<Box<Choices>>,
}

/// An option that would settle a fault, and the values that it may take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Choices {
    #[cfg_attr(feature = "schema", schema(example = "puzzle_column"))]
    pub option: &'static str,
    /// Each can be sent as it is.
    pub values: Vec<String>,
}

/// The classes of fault that a caller treats differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    /// Broken JSON, multipart or compression, or an upload that was cut off.
    Broken,
    /// The upload stopped arriving.
    Stalled,
    /// Over a size limit.
    TooLarge,
    /// An encoding or kind of file that we don't read.
    Unsupported,
    /// Readable, but it holds no puzzles, or it is not clear which they are.
    Unprocessable,
    /// Other files take up a limit that all share; the same file may work shortly.
    Busy,
    /// We have no room or no time left; the same file may work later.
    Unavailable,
    /// Our own fault.
    Internal,
}

impl Fault {
    pub fn new(kind: FaultKind, code: Code, detail: impl Into<String>) -> Self {
        Self { kind, code, detail: detail.into(), choices: None }
    }

    pub fn with_choices(self, option: &'static str, values: Vec<String>) -> Self {
        Self { choices: Some(Box::new(Choices { option, values })), ..self }
    }

    /// Our own fault. The cause goes to the log and not to the caller.
    pub fn internal() -> Self {
        Self::new(FaultKind::Internal, Code::Internal, "something went wrong on our side")
    }
}
