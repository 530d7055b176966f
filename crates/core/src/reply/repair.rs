//! The fewest changes that give a board one solution.

use std::sync::Arc;

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal, puzzle::classic};
use crate::classic::Board;
use crate::classic::repair::{Repairs, repair};
use crate::classic::solver::Solver;
use crate::general::Unapplied;
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RepairRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
    /// The puzzle that the player began from. Every repair keeps its clues.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Board>,
    /// What the board's written form held that was not applied.
    #[cfg_attr(feature = "schema", schema(ignore))]
    pub unapplied: Option<Arc<Unapplied>>,
}

#[cfg(feature = "serde")]
impl FromOptions for RepairRequest {
    const OPTIONS: &[&str] = &["givens"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let game = options.game_if_given()?;
        let givens = game.givens.as_ref().map(classic).transpose()?;
        Ok(Self {
            board: classic(&game.board)?,
            givens,
            unapplied: game.board.unapplied().cloned(),
        })
    }
}

impl Question for RepairRequest {
    type Reply = Repairs;

    fn warnings(reply: &Repairs) -> &[Warning] {
        &reply.warnings
    }

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Repairs, Cancelled> {
        let found = repair(&self.board, &self.givens.unwrap_or(Board::EMPTY), solver, pace)?;
        let warnings = self.unapplied.as_ref().map_or_else(Vec::new, |it| it.remarks(found.status));
        Ok(Repairs { warnings, ..found })
    }
}
