//! The fewest changes that give a board one solution.

#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::Solver;
use crate::model::{Game, ReadError, Repairs};
use crate::pace::Pace;

/// Finds the fewest changes that give a board one solution. In a [`Game`], none touches a clue.
/// Any puzzle but classic 9×9 is an error.
///
/// ```
/// # let mistyped: ninefold_core::Board = "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let change = ninefold_core::repair(mistyped)?.repairs[0].changes[0];
/// assert_eq!((change.row, change.col, change.from), (4, 3, 2));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn repair(board: impl Into<Game>) -> Result<Repairs, ReadError> {
    Solver::new().repair(board)
}

impl Solver {
    /// As [`repair`].
    pub fn repair(&self, board: impl Into<Game>) -> Result<Repairs, ReadError> {
        self.ask_unhurried(&RepairRequest { game: board.into() })
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RepairRequest {
    /// A classic board. Every repair keeps the clues of `givens`.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub game: Game,
}

#[cfg(feature = "serde")]
impl FromOptions for RepairRequest {
    const OPTIONS: &[&str] = &["givens"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self { game: options.game_if_given()? })
    }
}

impl Question for RepairRequest {
    type Reply = Repairs;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Repairs, NoReply> {
        let found = solver.repairs(&self.game, pace)??;
        Ok(Repairs { warnings: self.game.board.warnings_beside(found.status)?, ..found })
    }
}
