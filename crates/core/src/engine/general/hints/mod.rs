//! Hints and levels for any size and rules: solves as people do, easiest step first.
//!
//! A *group* is a set of cells that all differ, and a *house* a group with a cell for each digit.
//! The techniques know only these and which cells *see* each other, so they serve every puzzle
//! alike. What any other rule rules out is asked of the solver, one rule at a time.

mod ladder;
mod position;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

use crate::model::{Alphabet, Digits, Level, Rulebook, Step, SudokuRef, Technique};
use crate::pace::{Cancelled, Pace};
use ladder::Ladder;
use position::Position;
use techniques::{Deduction, Effect};

/// A board on the way to its only solution. Its digits and marks must agree with that.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub rulebook: &'a Rulebook,
    pub digits: &'a [u8],
    pub marks: Option<&'a [Digits]>,
    pub solution: &'a [u8],
}

/// The way to the solution.
#[derive(Debug)]
pub struct Path {
    /// That of the hardest step.
    pub level: Level,
    /// How often each technique is used.
    pub techniques: BTreeMap<Technique, u32>,
    /// Empty unless asked for.
    pub steps: Vec<Step>,
}

impl<'a> Attempt<'a> {
    pub fn at_start(puzzle: SudokuRef<'a>, solution: &'a [u8]) -> Self {
        Self { rulebook: puzzle.rulebook, digits: puzzle.clues, marks: puzzle.candidates, solution }
    }

    /// The level, unless it is above `ceiling`, which takes less time to find out.
    pub fn level_up_to(self, ceiling: Level, pace: &dyn Pace) -> Result<Option<Level>, Cancelled> {
        let (mut ladder, mut level) = (Ladder::new(self), Level::Easy);
        while let Some(deduction) = ladder.climb(ceiling, pace)? {
            level = level.max(deduction.level);
        }
        Ok(ladder.position.is_solved().then_some(level))
    }

    /// With an alphabet to write them in, the path has its steps.
    pub fn path(self, steps: Option<&Alphabet>, pace: &dyn Pace) -> Result<Path, Cancelled> {
        let mut ladder = Ladder::new(self);
        let mut path = Path { level: Level::Easy, techniques: BTreeMap::new(), steps: Vec::new() };
        while let Some(deduction) = ladder.climb(Level::Diabolical, pace)? {
            path.level = path.level.max(deduction.level);
            *path.techniques.entry(deduction.technique).or_default() += 1;
            path.steps.extend(steps.map(|it| words::step(&deduction, &ladder.position, it)));
        }
        Ok(path)
    }

    /// The steps that the next digit needs, and the marks after them.
    pub fn hint(
        self,
        alphabet: &Alphabet,
        pace: &dyn Pace,
    ) -> Result<(Vec<Step>, Vec<Digits>), Cancelled> {
        let mut ladder = Ladder::new(self);
        let mut position = ladder.position.clone();
        let mut path = Vec::new();
        while let Some(deduction) = ladder.climb(Level::Diabolical, pace)? {
            let is_last = matches!(deduction.effect, Effect::Place { .. });
            path.push(deduction);
            if is_last {
                break;
            }
        }
        let path = needed(path, &position);
        path.iter().for_each(|deduction| position.apply(&deduction.effect));
        Ok((path.iter().map(|it| words::step(it, &position, alphabet)).collect(), position.marks))
    }
}

/// The marks that hints start from: a filled cell's digit, or the candidates that no digit in
/// sight of the cell rules out.
pub fn open_marks(puzzle: SudokuRef<'_>) -> Vec<Digits> {
    Position::new(puzzle.rulebook, puzzle.clues, puzzle.candidates).marks
}

/// The last step, the steps that removed a candidate which it rests on, and so on backwards.
fn needed(path: Vec<Deduction>, position: &Position) -> Vec<Deduction> {
    let mut wanted = vec![Digits::NONE; position.marks.len()];
    let mut steps = Vec::new();
    for mut step in path.into_iter().rev() {
        if let Effect::Eliminate(removals) = &mut step.effect {
            let is_wanted = |&(cell, digits): &(usize, Digits)| !(wanted[cell] & digits).is_empty();
            if !removals.iter().any(is_wanted) {
                continue;
            }
            // A rule about the whole board removes too much at once to follow.
            if step.cells.is_empty() {
                removals.retain(is_wanted);
            }
        }
        let (cells, digits) = step.grounds(position);
        cells.into_iter().for_each(|cell| wanted[cell] = wanted[cell] | digits);
        steps.push(step);
    }
    steps.reverse();
    steps
}
