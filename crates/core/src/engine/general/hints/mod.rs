//! Hints and levels for any size and rules: solves as people do, easiest step first.
//!
//! A *group* is a set of cells that all differ, and a *house* a group with a cell for each digit.
//! Singles, subsets, fish and wings know only these and which cells *see* each other ([`sight`]).
//!
//! Whatever else a rule says is cut into [`facts`]: a sum, a run, some tables for pairs of cells.
//! These come from the solver's primitives, never from the types of rule. The [`totals`] of houses,
//! less the sums in them, are further facts. The [`reasoner`] asks of one fact at a time what it
//! rules out, and which digits it cannot do without.
//!
//! [`rungs`] puts these searches in order. When none finds anything, the [`ladder`] tries to
//! [`suppose`] a digit and run them from there to a contradiction. All of this holds in every
//! solution, so it serves a draft too. Only when it fails is the solution read.

mod deduction;
mod facts;
mod groups;
mod ladder;
mod needed;
mod patterns;
mod position;
mod reasoner;
mod rungs;
mod sets;
mod sight;
mod suppose;
#[cfg(test)]
mod tests;
mod totals;
mod words;

use std::collections::BTreeMap;

use crate::engine::general::solver::Stop;
use crate::model::{
    Advice, Alphabet, Digits, Level, Rating, Rulebook, SudokuRef, Technique, Walkthrough,
};
use crate::pace::{Cancelled, Pace};
use deduction::{Basis, Deduction, Effect};
use ladder::{Ladder, PATIENCE, meter_for};
use position::Position;
use reasoner::Reasoner;
use words::Words;

/// Work on finding out which steps a hint can do without: some tens of milliseconds.
const WORK_ON_BREVITY: u64 = 10_000;

/// A board on the way to a solution, which its digits and marks must allow.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub rulebook: &'a Rulebook,
    pub digits: &'a [u8],
    pub marks: Option<&'a [Digits]>,
    /// The only one. Without it, the steps end where logic does.
    pub solution: Option<&'a [u8]>,
}

/// How far logic gets.
pub struct Reach {
    /// That of the hardest step, if the board was solved. It then has just one solution.
    pub level: Option<Level>,
    pub marks: Vec<Digits>,
    pub work: u64,
}

impl<'a> Attempt<'a> {
    pub fn at_start(puzzle: SudokuRef<'a>, solution: Option<&'a [u8]>) -> Self {
        Self { rulebook: puzzle.rulebook, digits: puzzle.clues, marks: puzzle.candidates, solution }
    }

    /// Takes the steps up to `ceiling`, and supposes nothing after the work of `patience`. If that
    /// solves the board, [`Self::path`] takes the same steps.
    pub fn reach(self, ceiling: Level, patience: u64, pace: &dyn Pace) -> Result<Reach, Cancelled> {
        let mut ladder = Ladder::new(self, patience.min(PATIENCE), pace)?;
        while let Some(deduction) = ladder.next(ceiling)? {
            // A look at the candidates that was cut short may have chosen another supposition.
            if deduction.technique == Technique::Supposition && ladder.has_given_up() {
                break;
            }
            ladder.take(&deduction)?;
        }
        let position = ladder.position();
        let level = (position.blank_count == 0).then_some(ladder.level);
        Ok(Reach { level, marks: position.marks.clone(), work: ladder.work_done() })
    }

    /// With an alphabet to write them in, the path has its steps.
    pub fn path(
        self,
        alphabet: Option<&Alphabet>,
        pace: &dyn Pace,
    ) -> Result<Walkthrough, Cancelled> {
        let mut ladder = Ladder::new(self, PATIENCE, pace)?;
        let (mut techniques, mut steps) = (BTreeMap::new(), Vec::new());
        while let Some(deduction) = self.next(&mut ladder)? {
            *techniques.entry(deduction.technique).or_default() += 1;
            if let Some(alphabet) = alphabet {
                pace.pause()?;
                let (rulebook, facts) = (self.rulebook, &ladder.reasoner.facts);
                steps.push(
                    Words { rulebook, facts, alphabet, position: ladder.position() }
                        .step(&deduction),
                );
            }
            ladder.take(&deduction)?;
        }
        let is_unfinished = ladder.position().blank_count > 0;
        let lower_bound = techniques.contains_key(&Technique::TrialAndError)
            || is_unfinished && ladder.has_given_up();
        let rating = Rating { rating: None, level: ladder.level, lower_bound };
        let marks = self.solution.is_none().then(|| ladder.position().marks.clone());
        Ok(Walkthrough { rating, techniques, steps, marks })
    }

    /// The steps that the next digit needs. If logic leads to none, all the steps that there are.
    pub fn hint(self, alphabet: &Alphabet, pace: &dyn Pace) -> Result<Advice, Cancelled> {
        let mut ladder = Ladder::new(self, PATIENCE, pace)?;
        let mut position = ladder.position().clone();
        let (mut path, mut has_digit) = (Vec::new(), false);
        while !has_digit && let Some(deduction) = self.next(&mut ladder)? {
            has_digit = matches!(deduction.effect, Effect::Place { .. });
            ladder.take(&deduction)?;
            path.push(deduction);
        }
        let stopped_early = !has_digit && position.blank_count > 0 && ladder.has_given_up();
        let reasoner = &mut ladder.reasoner;
        reasoner.meter = meter_for(WORK_ON_BREVITY, pace);
        if has_digit {
            path = needed::needed(path, &position, true, reasoner).map_err(|_| Cancelled)?.steps;
        }
        let mut steps = Vec::new();
        for deduction in path {
            pace.pause()?;
            let Some(deduction) = in_full(deduction, &position, reasoner)? else { continue };
            let (rulebook, facts) = (self.rulebook, &reasoner.facts);
            steps.push(Words { rulebook, facts, alphabet, position: &position }.step(&deduction));
            position.apply(&deduction.effect);
        }
        Ok(Advice { steps, marks: position.marks, stopped_early })
    }

    fn next(self, ladder: &mut Ladder) -> Result<Option<Deduction>, Cancelled> {
        Ok(ladder.next(Level::Diabolical)?.or_else(|| ladder.look_up(self.solution?)))
    }
}

/// The step with all that its pattern removes from `position`, so that the next hint need not show
/// it again. Nothing if the steps before it have left it nothing to do.
fn in_full(
    mut step: Deduction,
    position: &Position,
    reasoner: &mut Reasoner,
) -> Result<Option<Deduction>, Cancelled> {
    use Technique::*;

    let Effect::Eliminate(removals) = &step.effect else { return Ok(Some(step)) };
    let mut lost = vec![Digits::NONE; position.marks.len()];
    removals.iter().for_each(|&(cell, digits)| lost[cell] = digits);
    match (step.technique, &step.basis) {
        (Pointing | Claiming | LockedDigit, _) => {
            position.sight.seen_by_all(&step.cells).for_each(|cell| lost[cell] = step.digits);
        }
        (_, Basis::Group(group)) => {
            let others =
                position.sight.groups[*group].cells.iter().filter(|it| !step.cells.contains(it));
            others.for_each(|&cell| lost[cell] = step.digits);
        }
        (_, Basis::House(_)) => {
            step.cells.iter().for_each(|&cell| lost[cell] = position.all_digits() - step.digits);
        }
        (_, Basis::Fact(fact) | Basis::Confinement { fact, .. }) => {
            match reasoner.narrow(*fact, step.digits, &position.marks) {
                Ok(true) => {
                    let cells = lost.iter_mut().zip(&position.marks).zip(&reasoner.narrowed);
                    cells.for_each(|((lost, &before), &after)| *lost = *lost | (before - after));
                }
                Err(Stop::Cancelled) => return Err(Cancelled),
                Ok(false) | Err(Stop::OutOfWork) => {}
            }
        }
        _ => {}
    }
    let lost = position.blanks().map(|cell| (cell, lost[cell] & position.marks[cell]));
    Ok(Effect::eliminate(lost).map(|effect| {
        step.effect = effect;
        step
    }))
}

/// The marks that hints start from: a filled cell's digit, or the candidates that no digit in
/// sight of the cell rules out.
pub fn open_marks(puzzle: SudokuRef<'_>) -> Vec<Digits> {
    Position::new(puzzle.rulebook, puzzle.clues, puzzle.candidates).marks
}
