//! A board against the rules, and against the puzzle that it began from.

use super::Question;
use super::origin::{marks_on, solve_origin, warning_without_verdict};
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::Cell;
use crate::classic::solver::Solver;
use crate::general::{Conflict, Grid, Sudoku, Verdict};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ValidateRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// The puzzle that the player began from.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Sudoku>,
    /// The player's pencil marks: for each cell, the digits that they have left. In Rust, bit
    /// `d - 1` of a cell's number stands for the digit `d`.
    #[cfg_attr(feature = "schema", schema(ignore))]
    pub candidates: Option<Vec<u32>>,
    /// Also give the `candidates` that the board's digits leave.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>, default = false))]
    pub marks: bool,
}

/// What is right and wrong with a board as it stands.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Validation {
    /// The board as it was read.
    pub board: Grid,
    /// No rule is broken. That does not mean that the board can be solved.
    pub valid: bool,
    /// There are no blanks.
    pub complete: bool,
    /// How many cells are filled.
    pub clues: usize,
    /// One for each unit and digit that repeats in it, and for each broken rule.
    pub conflicts: Vec<Conflict>,
    /// With `givens`: the givens that were changed or erased.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub changed_givens: Option<Vec<Cell>>,
    /// With `givens` that have one solution: the filled cells that differ from it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub mistakes: Option<Vec<Cell>>,
    /// With `marks`: for each cell its digit, or else the digits that no other cell's rules out.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub candidates: Option<Vec<String>>,
    /// A puzzle that is not classic: its size, regions, marks and rules as read. Rules that were
    /// not applied are named in its `constraints`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::PuzzleObject>, nullable = false))]
    pub puzzle: Option<Sudoku>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for ValidateRequest {
    const OPTIONS: &[&str] = &["givens", "marks"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let game = options.game_if_given()?;
        let marks = options.flag("marks")?;
        Ok(Self { candidates: game.masks(), board: game.board, givens: game.givens, marks })
    }
}

impl Question for ValidateRequest {
    type Reply = Validation;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Validation, Cancelled> {
        let marks = self.candidates.as_ref().map(|masks| marks_on(&self.board, masks));
        let solve = |givens| solve_origin(givens, marks.as_deref(), solver, pace);
        let origin = self.givens.as_ref().map(solve).transpose()?;
        let verdict = origin.map(|(_, verdict)| verdict);
        let mut reply = self.reply_knowing(verdict.as_ref());
        reply.warnings.extend(warning_without_verdict(
            &self.board,
            verdict.as_ref(),
            solver,
            pace,
        )?);
        Ok(reply)
    }
}

impl ValidateRequest {
    /// The reply, which needs no search once the `givens` have their verdict. It has no warnings.
    #[doc(hidden)]
    pub fn reply_knowing(&self, verdict_on_givens: Option<&Verdict>) -> Validation {
        let (board, conflicts) = (self.board.grid(), self.board.conflicts());
        let solution = verdict_on_givens.and_then(Verdict::only_solution);
        Validation {
            valid: conflicts.is_empty(),
            complete: board.is_complete(),
            clues: board.clue_count(),
            conflicts,
            changed_givens: self.givens.as_ref().map(|givens| givens.grid().differences(&board)),
            mistakes: solution.map(|solution| board.differences(solution)),
            candidates: self.marks.then(|| {
                let marks = self.board.puzzle().open_marks();
                marks.iter().map(|digits| self.board.alphabet().text(digits.iter())).collect()
            }),
            puzzle: self.board.bare_board().is_none().then(|| self.board.clone()),
            warnings: Vec::new(),
            board,
        }
    }
}
