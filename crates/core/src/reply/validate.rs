//! A board against the rules, and against the puzzle that it began from.

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::solver::{Answer, Solver};
use crate::classic::{Board, Cell, Conflict, conflicts};
use crate::pace::{Cancelled, Pace};

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ValidateRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
    /// The puzzle that the player began from.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Board>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Validation {
    /// The board as it was read.
    pub board: Board,
    /// No rule is broken. That does not mean that the board can be solved.
    pub valid: bool,
    /// There are no blanks.
    pub complete: bool,
    /// How many cells are filled.
    pub clues: usize,
    /// One for each unit and digit that repeats in it.
    pub conflicts: Vec<Conflict>,
    /// With `givens`: the givens that were changed or erased.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub changed_givens: Option<Vec<Cell>>,
    /// With `givens` that have one solution: the filled cells that differ from it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub mistakes: Option<Vec<Cell>>,
}

#[cfg(feature = "serde")]
impl FromOptions for ValidateRequest {
    const OPTIONS: &[&str] = &["givens"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        Ok(Self { board: options.board()?, givens: options.other_board("givens")? })
    }
}

impl Question for ValidateRequest {
    type Reply = Validation;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Validation, Cancelled> {
        let answer = self.givens.map(|givens| solver.solve(&givens, pace)).transpose()?;
        Ok(self.reply_knowing(answer.as_ref()))
    }
}

impl ValidateRequest {
    /// The reply, which needs no search once the `givens` have their answer.
    #[doc(hidden)]
    pub fn reply_knowing(&self, answer_to_givens: Option<&Answer>) -> Validation {
        let (board, conflicts) = (self.board, conflicts(&self.board));
        Validation {
            board,
            valid: conflicts.is_empty(),
            complete: board.is_complete(),
            clues: board.clue_count(),
            conflicts,
            changed_givens: self.givens.map(|givens| differences(&givens, &board)),
            mistakes: match answer_to_givens {
                Some(Answer::Unique(solution)) => Some(differences(&board, solution)),
                _ => None,
            },
        }
    }
}

/// The cells that `filled` has a digit in, and `other` does not have that digit in.
fn differences(filled: &Board, other: &Board) -> Vec<Cell> {
    Cell::all().filter(|&cell| ![0, other.get(cell)].contains(&filled.get(cell))).collect()
}
