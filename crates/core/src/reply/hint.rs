//! The next step.

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::Board;
use crate::classic::explain::{self, Step};
use crate::classic::solver::{Answer, Solver, Status};
use crate::pace::{Cancelled, Pace};

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct HintRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
}

/// A board that is not `unique` gets its status alone.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    pub status: Status,
    /// The last step places a digit, and any before it eliminate candidates. Empty for a board
    /// with no blanks.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub steps: Option<Vec<Step>>,
}

#[cfg(feature = "serde")]
impl FromOptions for HintRequest {
    const OPTIONS: &[&str] = &[];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        Ok(Self { board: options.board()? })
    }
}

impl Question for HintRequest {
    type Reply = Hint;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Hint, Cancelled> {
        let answer = solver.solve(&self.board, pace)?;
        let steps = match &answer {
            Answer::Unique(solution) => Some(explain::hint(&self.board, solution, pace)?),
            _ => None,
        };
        Ok(Hint { status: answer.status(), steps })
    }
}
