//! Solves as people do, easiest technique first, for hints and ratings.
//!
//! Every function here takes a puzzle that has exactly one solution, and that solution.

mod deduction;
mod hint;
mod ladder;
mod position;
mod reason;
mod sets;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use std::collections::BTreeMap;

use deduction::Deduction;
pub use hint::{Advice, Marks, hint};
use ladder::Ladder;
pub use step::{CellDigit, Link, Step};
use technique::Tenths;
pub use technique::{Level, Technique};

use super::Board;
use crate::pace::{Cancelled, Pace};

/// How hard a puzzle's hardest step is: an estimate on Sukaku Explainer's revised scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    /// To one decimal; 0 for a board with no blanks.
    pub rating: f64,
    pub level: Level,
    /// A step was trial and error, so the puzzle is at least this hard.
    pub lower_bound: bool,
}

/// A puzzle's rating, and the way to its solution.
#[derive(Debug)]
pub struct Analysis {
    pub rating: Rating,
    /// How often each technique is used.
    pub techniques: BTreeMap<Technique, u32>,
    /// Empty unless asked for.
    pub steps: Vec<Step>,
}

pub fn rate(puzzle: &Board, solution: &Board, pace: &dyn Pace) -> Result<Rating, Cancelled> {
    follow(&mut Ladder::new(puzzle, solution), Tenths::MAX, pace, drop)
}

/// The rating, unless it is above `level`, which takes much less time to find out.
pub fn rate_up_to(
    level: Level,
    puzzle: &Board,
    solution: &Board,
    pace: &dyn Pace,
) -> Result<Option<Rating>, Cancelled> {
    let mut ladder = Ladder::new(puzzle, solution);
    let rating = follow(&mut ladder, level.ceiling(), pace, drop)?;
    Ok(ladder.is_solved().then_some(rating))
}

pub fn analyse(
    puzzle: &Board,
    solution: &Board,
    with_steps: bool,
    pace: &dyn Pace,
) -> Result<Analysis, Cancelled> {
    let (mut techniques, mut steps) = (BTreeMap::new(), Vec::new());
    let rating = follow(&mut Ladder::new(puzzle, solution), Tenths::MAX, pace, |deduction| {
        *techniques.entry(deduction.technique).or_default() += 1;
        if with_steps {
            steps.push(Step::explain(deduction).0);
        }
    })?;
    Ok(Analysis { rating, techniques, steps })
}

/// Rates the deductions that can be made up to `ceiling`, and hands each to `observe`.
fn follow(
    ladder: &mut Ladder,
    ceiling: Tenths,
    pace: &dyn Pace,
    mut observe: impl FnMut(Deduction),
) -> Result<Rating, Cancelled> {
    pace.pause()?;
    let (mut hardest, mut lower_bound) = (0, false);
    while let Some(deduction) = ladder.climb(ceiling, pace)? {
        hardest = hardest.max(deduction.rating);
        lower_bound |= deduction.technique == Technique::TrialAndError;
        observe(deduction);
    }
    Ok(Rating { rating: f64::from(hardest) / 10.0, level: Level::of(hardest), lower_bound })
}
