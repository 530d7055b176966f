//! How hard a puzzle is.

use std::collections::BTreeMap;

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::Board;
use crate::classic::explain::{self, Level, Step, Technique};
use crate::classic::solver::{Answer, Solver, Status};
use crate::pace::{Cancelled, Pace};

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RateRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
    /// The puzzle that the player began from, which is then rated in the board's place.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Board>,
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
    pub status: Status,
    /// The hardest step's: an estimate on Sukaku Explainer's revised scale. 0 for a board with no blanks.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false, minimum = 0, example = 2.3))]
    pub rating: Option<f64>,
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
}

#[cfg(feature = "serde")]
impl FromOptions for RateRequest {
    const OPTIONS: &[&str] = &["givens", "steps"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        Ok(Self {
            board: options.board()?,
            givens: options.other_board("givens")?,
            steps: options.flag("steps")?,
        })
    }
}

impl Question for RateRequest {
    type Reply = Difficulty;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Difficulty, Cancelled> {
        let puzzle = self.givens.unwrap_or(self.board);
        let answer = solver.solve(&puzzle, pace)?;
        let analysis = match &answer {
            Answer::Unique(solution) => {
                Some(explain::analyse(&puzzle, solution, self.steps, pace)?)
            }
            _ => None,
        };
        let rated = analysis.as_ref().map(|analysis| analysis.rating);
        let (techniques, steps) = analysis.map(|found| (found.techniques, found.steps)).unzip();
        Ok(Difficulty {
            status: answer.status(),
            rating: rated.map(|rated| rated.rating),
            level: rated.map(|rated| rated.level),
            lower_bound: rated.map(|rated| rated.lower_bound),
            techniques,
            steps: steps.filter(|_| self.steps),
        })
    }
}
