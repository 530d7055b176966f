//! The questions that can be asked, and their replies: one file for each route.
//!
//! HTTP, the command line and Python each gather [`Options`], and Rust fills in a request's
//! fields. From there on all take the same path, so an option is written once.

mod analyze;
#[cfg(feature = "serde")]
mod body;
mod generate;
pub(crate) mod hint;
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
mod solve;
mod validate;

pub use analyze::{Analysis, AnalyzeRequest};
pub use generate::{GenerateRequest, Generated, GeneratedPuzzle, Series};
pub use hint::{Hint, HintRequest};
#[cfg(feature = "serde")]
pub use options::{Caller, FromOptions, Given, Options, Refusal, quoted};
#[cfg(feature = "serde")]
pub use puzzle::Game;
pub use rate::{Difficulty, RateRequest};
pub use render::{Picture, RenderRequest};
pub use repair::RepairRequest;
#[cfg(feature = "schema")]
pub use schema::{BoardInput, PuzzleObject, term_schemas};
pub use solve::{COUNT_LIMITS, LIST_LIMITS, Solution, SolveRequest};
pub use validate::{ValidateRequest, Validation};

use crate::classic::solver::Solver;
use crate::general::Unapplied;
use crate::pace::{Cancelled, Pace};
use crate::text::{ReadError, Warning};

/// A request, and the way from it to its reply.
pub trait Question {
    /// What the route answers.
    type Reply;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Self::Reply, Cancelled>;

    /// The warnings of a reply that gives a verdict.
    fn warnings(_: &Self::Reply) -> &[Warning] {
        &[]
    }

    /// The reply, unless its verdict was withheld for a rule that was not applied.
    fn reply_or_refusal(
        &self,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Result<Self::Reply, ReadError>, Cancelled> {
        let reply = self.reply(solver, pace)?;
        Ok(Unapplied::refusal_among(Self::warnings(&reply)).map_or(Ok(reply), Err))
    }
}
