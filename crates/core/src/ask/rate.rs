//! How hard a puzzle is.

use std::collections::BTreeMap;

use super::origin::{draft_stopped_early, solve_origin};
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::Solver;
#[cfg(feature = "serde")]
use crate::model::ReadError;
use crate::model::{Game, Level, Status, Step, Technique, Walkthrough, Warning};
use crate::pace::Pace;

/// Rates a puzzle by its hardest step. [`Solver::explain`] also gives the steps.
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// assert_eq!(ninefold_core::rate(board).level, Some(ninefold_core::Level::Easy));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn rate(puzzle: impl Into<Game>) -> Difficulty {
    Solver::new().rate(puzzle)
}

impl Solver {
    /// As [`rate`].
    pub fn rate(&self, puzzle: impl Into<Game>) -> Difficulty {
        self.difficulty(&RateRequest { game: puzzle.into(), steps: false, draft: false })
    }

    /// As [`rate`], with every step of the way to the solution.
    pub fn explain(&self, puzzle: impl Into<Game>) -> Difficulty {
        self.difficulty(&RateRequest { game: puzzle.into(), steps: true, draft: false })
    }

    /// As [`Self::explain`], but a puzzle with several solutions gets the steps that hold in all of
    /// them, as far as logic goes.
    pub fn explain_draft(&self, puzzle: impl Into<Game>) -> Difficulty {
        self.difficulty(&RateRequest { game: puzzle.into(), steps: true, draft: true })
    }

    fn difficulty(&self, question: &RateRequest) -> Difficulty {
        let reply = self.ask_unhurried(question);
        reply.unwrap_or_else(|refusal| Difficulty::bare(Status::Undecided, vec![refusal.into()]))
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RateRequest {
    /// The puzzle. With `givens`, those are rated in the board's place.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub game: Game,
    /// Also give every step of the way to the solution.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub steps: bool,
    /// Rate a puzzle with several solutions by the steps that hold in all of them.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub draft: bool,
}

/// A board that is not `unique` gets its status alone, unless it is a `draft` with several solutions.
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
    /// True if a step was trial and error, or the work on a draft ran out, so that the puzzle is at least this hard.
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
    /// For a draft, the marks with which logic ends, one string for each cell.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub candidates: Option<Vec<String>>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for RateRequest {
    const OPTIONS: &[&str] = &["givens", "steps", "draft"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        let game = options.game_if_given()?;
        Ok(Self { game, steps: options.flag("steps")?, draft: options.flag("draft")? })
    }
}

impl Question for RateRequest {
    type Reply = Difficulty;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Difficulty, NoReply> {
        let (puzzle, verdict) = solve_origin(&self.game, solver, pace)?;
        let verdict = verdict?;
        let mut reply = Difficulty::bare(verdict.status, verdict.warnings.clone());
        let Walkthrough { rating, techniques, steps, marks } = match verdict.only_solution() {
            Some(solution) => puzzle.view().walkthrough(solution.digits(), self.steps, pace)?,
            None if self.draft && verdict.status == Status::Multiple => {
                let walkthrough = puzzle.view().draft_walkthrough(self.steps, pace)?;
                reply.warnings.extend(walkthrough.rating.lower_bound.then(draft_stopped_early));
                walkthrough
            }
            None => return Ok(reply),
        };
        if rating.rating.is_none() {
            let detail =
                "`rating` is left out: its scale is for classic 9×9 puzzles with one solution";
            reply.warnings.push(Warning::new("classic_only", detail));
        }
        Ok(Difficulty {
            rating: rating.rating,
            level: Some(rating.level),
            lower_bound: Some(rating.lower_bound),
            techniques: Some(techniques),
            steps: self.steps.then_some(steps),
            candidates: marks
                .map(|marks| marks.iter().map(|it| puzzle.alphabet().text(it.iter())).collect()),
            ..reply
        })
    }
}

impl Difficulty {
    fn bare(status: Status, warnings: Vec<Warning>) -> Self {
        let (rating, level, lower_bound, techniques, steps, candidates) = Default::default();
        Self { status, rating, level, lower_bound, techniques, steps, candidates, warnings }
    }
}
