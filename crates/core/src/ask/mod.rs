//! The questions that can be asked: one file for each, with its options, its answer and its public
//! function.
//!
//! That function fills in a request. HTTP, the command line and Python read one from `Options`.
//! All then call [`Solver::ask`], so an option is written once.

mod analyze;
#[cfg(feature = "serde")]
mod body;
mod generate;
mod hint;
#[cfg(feature = "serde")]
mod options;
mod origin;
#[cfg(feature = "serde")]
mod puzzle;
mod rate;
mod render;
mod repair;
#[cfg(feature = "schema")]
mod schema;
mod seed;
#[cfg(feature = "serde")]
mod share;
mod solve;
mod validate;

pub use analyze::{Analysis, AnalyzeRequest, analyze};
pub use generate::{GenerateRequest, Generated, Series, generate};
pub use hint::{Hint, HintRequest, hint};
#[cfg(feature = "serde")]
pub use options::{Caller, FromOptions, Options};
pub use rate::{Difficulty, RateRequest, rate};
pub use render::{Picture, RenderOptions, RenderRequest, render};
pub use repair::{RepairRequest, repair};
#[cfg(feature = "schema")]
pub use schema::{
    BoardInput, CellInput, PuzzleInput, PuzzleObject, generated_sizes, term_schemas,
    variant_names_schema,
};
#[cfg(feature = "serde")]
pub use share::{Links, ShareOptions, ShareRequest, share};
pub use solve::{Solution, SolveRequest, count, solve, solve_many};
pub use validate::{ValidateRequest, Validation, validate};

use crate::engine::Solver;
use crate::model::ReadError;
use crate::pace::{Cancelled, Pace, Unhurried};

/// A request, and the way from it to its reply.
#[doc(hidden)]
pub trait Question {
    type Reply;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Self::Reply, NoReply>;

    /// Whether the reply usually takes microseconds, and so is not worth a worker.
    fn is_quick(&self) -> bool {
        false
    }
}

/// Why a question got no reply.
#[doc(hidden)]
pub enum NoReply {
    Cancelled,
    /// Such as when the verdict depends on a rule that was not applied.
    Refused(ReadError),
}

impl From<Cancelled> for NoReply {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<ReadError> for NoReply {
    fn from(refusal: ReadError) -> Self {
        Self::Refused(refusal)
    }
}

impl Solver {
    /// The reply to a question, or else its refusal.
    #[doc(hidden)]
    pub fn ask<Q: Question>(
        &self,
        question: &Q,
        pace: &dyn Pace,
    ) -> Result<Result<Q::Reply, ReadError>, Cancelled> {
        match question.reply(*self, pace) {
            Ok(reply) => Ok(Ok(reply)),
            Err(NoReply::Refused(refusal)) => Ok(Err(refusal)),
            Err(NoReply::Cancelled) => Err(Cancelled),
        }
    }

    fn ask_unhurried<Q: Question>(&self, question: &Q) -> Result<Q::Reply, ReadError> {
        finished(self.ask(question, &Unhurried))
    }
}

fn finished<T>(work: Result<T, Cancelled>) -> T {
    work.expect("unhurried work is never cancelled")
}
