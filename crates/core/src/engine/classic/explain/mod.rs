//! Solves as people do, easiest technique first, for hints and ratings.
//!
//! Every function here takes a puzzle that has exactly one solution, and that solution.

mod bands;
mod deduction;
mod hint;
mod ladder;
mod position;
mod reason;
mod scale;
mod sets;
mod shortcut;
mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

pub use hint::hint;
#[cfg(test)]
use hint::{Advice, Marks};
use ladder::Ladder;
pub use scale::{HARDEST_BY_LOGIC, SCALE};
use shortcut::{Outline, Singles};

use crate::model::{Board, Level, Step, Technique, Tenths};
use crate::pace::{Cancelled, Pace};

/// How hard a puzzle's hardest step is: an estimate on Sukaku Explainer's revised scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScaleRating {
    /// To one decimal; 0 for a board with no blanks.
    pub rating: f64,
    pub level: Level,
    /// A step was trial and error, so the puzzle is at least this hard.
    pub lower_bound: bool,
}

impl ScaleRating {
    fn new(hardest: Tenths, lower_bound: bool) -> Self {
        Self { rating: f64::from(hardest) / 10.0, level: Level::of(hardest), lower_bound }
    }
}

/// A puzzle's rating, and the way to its solution.
#[derive(Debug)]
pub struct Path {
    pub rating: ScaleRating,
    /// How often each technique is used.
    pub techniques: BTreeMap<Technique, u32>,
    /// Empty unless asked for.
    pub steps: Vec<Step>,
}

pub fn rate(puzzle: &Board, solution: &Board, pace: &dyn Pace) -> Result<ScaleRating, Cancelled> {
    let rating = rate_up_to(Tenths::MAX, puzzle, solution, pace)?;
    Ok(rating.expect("trial and error solves any puzzle"))
}

/// How far the steps up to some rating take a puzzle that is too hard for them.
#[derive(Debug, PartialEq)]
pub struct Stuck(pub Board);

/// The rating, unless it is above `ceiling`, which takes much less time to find out.
pub fn rate_up_to(
    ceiling: Tenths,
    puzzle: &Board,
    solution: &Board,
    pace: &dyn Pace,
) -> Result<Result<ScaleRating, Stuck>, Cancelled> {
    pace.pause()?;
    let (mut outline, mut hardest) = (Outline::of_board(puzzle, solution), 0);
    // A full house fills a unit, so with more blanks than units some step is harder than that.
    if outline.open().len() > 27 {
        for singles in [Singles::InBox, Singles::Hidden] {
            hardest = singles.rating();
            if hardest > ceiling {
                return Ok(Err(Stuck(outline.open().blanked_in(solution))));
            }
            if outline.fill(singles) {
                return Ok(Ok(ScaleRating::new(hardest, false)));
            }
        }
    }
    let (mut ladder, mut lower_bound) =
        (Ladder::new(&outline.open().blanked_in(solution), solution), false);
    while let Some(deduction) = ladder.climb(ceiling, pace)? {
        hardest = hardest.max(deduction.rating);
        lower_bound |= deduction.technique == Technique::TrialAndError;
        if ladder.is_finished_by_singles(hardest) {
            return Ok(Ok(ScaleRating::new(hardest, lower_bound)));
        }
    }
    Ok(if ladder.is_solved() {
        Ok(ScaleRating::new(hardest, lower_bound))
    } else {
        Err(Stuck(ladder.board()))
    })
}

pub fn analyse(
    puzzle: &Board,
    solution: &Board,
    with_steps: bool,
    pace: &dyn Pace,
) -> Result<Path, Cancelled> {
    let (mut techniques, mut steps) = (BTreeMap::new(), Vec::new());
    let (mut ladder, mut hardest) = (Ladder::new(puzzle, solution), 0);
    pace.pause()?;
    while let Some(deduction) = ladder.climb(Tenths::MAX, pace)? {
        hardest = hardest.max(deduction.rating);
        *techniques.entry(deduction.technique).or_default() += 1;
        if with_steps {
            steps.push(Step::explain(deduction).0);
        }
    }
    let rating = ScaleRating::new(hardest, techniques.contains_key(&Technique::TrialAndError));
    Ok(Path { rating, techniques, steps })
}
