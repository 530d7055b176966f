//! How hard a puzzle is.

use std::collections::BTreeMap;

use super::Question;
use super::origin::{marks_on, solve_origin};
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::explain::{self, Level, Step, Technique};
use crate::classic::solver::{Solver, Status};
use crate::general::{Attempt, Sudoku};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RateRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// The puzzle that the player began from, which is then rated in the board's place.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Sudoku>,
    /// The player's pencil marks: for each cell, the digits that they have left. In Rust, bit
    /// `d - 1` of a cell's number stands for the digit `d`.
    #[cfg_attr(feature = "schema", schema(ignore))]
    pub candidates: Option<Vec<u32>>,
    /// Also give every step of the way to the solution.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>, default = false))]
    pub steps: bool,
}

/// A board that is not `unique` gets its status alone.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Difficulty {
    /// How many solutions the puzzle has.
    pub status: Status,
    /// The hardest step's: an estimate on Sukaku Explainer's revised scale. 0 for a board with no blanks.
    /// Only a classic puzzle has one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false, minimum = 0, example = 2.3))]
    pub rating: Option<f64>,
    /// That of its hardest step.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub level: Option<Level>,
    /// True if a step was trial and error, so that the puzzle is at least this hard.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub lower_bound: Option<bool>,
    /// How many steps use each technique, by its name.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(value_type = Option<BTreeMap<String, u32>>, nullable = false))]
    pub techniques: Option<BTreeMap<Technique, u32>>,
    /// Every step, if asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub steps: Option<Vec<Step>>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for RateRequest {
    const OPTIONS: &[&str] = &["givens", "steps"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let game = options.game_if_given()?;
        Ok(Self {
            candidates: game.masks(),
            board: game.board,
            givens: game.givens,
            steps: options.flag("steps")?,
        })
    }
}

impl Question for RateRequest {
    type Reply = Difficulty;

    fn warnings(reply: &Difficulty) -> &[Warning] {
        &reply.warnings
    }

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Difficulty, Cancelled> {
        let givens = self.givens.as_ref().unwrap_or(&self.board);
        let marks = self.candidates.as_ref().map(|masks| marks_on(&self.board, masks));
        let (puzzle, verdict) = solve_origin(givens, marks.as_deref(), solver, pace)?;
        let mut reply = Difficulty {
            status: verdict.status,
            rating: None,
            level: None,
            lower_bound: None,
            techniques: None,
            steps: None,
            warnings: verdict.warnings.clone(),
        };
        let Some(solution) = verdict.only_solution() else { return Ok(reply) };
        let (level, techniques, steps) = match puzzle.classic().zip(solution.to_board()) {
            Some((board, solution)) => {
                let found = explain::analyse(board, &solution, self.steps, pace)?;
                reply.rating = Some(found.rating.rating);
                (found.rating.level, found.techniques, found.steps)
            }
            None => {
                let general = puzzle.puzzle();
                let attempt = Attempt::at_start(&general, solution.digits());
                let path = attempt.path(self.steps.then_some(puzzle.alphabet()), pace)?;
                let detail = "`rating` is left out: its scale is for classic 9×9 puzzles";
                reply.warnings.push(Warning::new("classic_only", detail));
                (path.level, path.techniques, path.steps)
            }
        };
        reply.lower_bound = Some(techniques.contains_key(&Technique::TrialAndError));
        (reply.level, reply.techniques) = (Some(level), Some(techniques));
        reply.steps = self.steps.then_some(steps);
        Ok(reply)
    }
}
