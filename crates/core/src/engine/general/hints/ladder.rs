//! Makes the easiest deduction, again and again, within a bounded amount of work.

use super::Attempt;
use super::deduction::{Basis, Deduction, Effect};
use super::facts::Facts;
use super::position::Position;
use super::reasoner::Reasoner;
use super::rungs::{Progress, User};
use super::suppose::Suppositions;
use super::totals::add_totals;
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::engine::general::solver::{Meter, Stop, TICKS_PER_WORK_UNIT};
use crate::model::{Level, Rulebook, Technique};
use crate::pace::{Cancelled, Pace};

/// For all the steps of one puzzle. After it, only singles are looked for. A 25×25 board with an
/// x-sum at each end of each line takes under half of it.
const WORK_LIMIT: u64 = 4 * DEFAULT_WORK_LIMIT;

/// Work after which nothing more is supposed.
pub const PATIENCE: u64 = 2 * DEFAULT_WORK_LIMIT;

pub struct Ladder<'a> {
    rulebook: &'a Rulebook,
    progress: Progress,
    pub reasoner: Reasoner<'a>,
    suppositions: Suppositions,
    /// That of the hardest step so far.
    pub level: Level,
    /// How many blanks there were when the totals were last worked out: those of single houses,
    /// and those of several.
    totals_at: [usize; 2],
    /// As [`PATIENCE`], in ticks.
    patience: u64,
    is_exhausted: bool,
    pace: &'a dyn Pace,
}

impl<'a> Ladder<'a> {
    pub fn new(attempt: Attempt<'a>, patience: u64, pace: &'a dyn Pace) -> Result<Self, Cancelled> {
        let Attempt { rulebook, digits, marks, .. } = attempt;
        pace.pause()?;
        let position = Position::new(rulebook, digits, marks);
        let (mut facts, mut meter) = (Facts::new(rulebook), meter_for(WORK_LIMIT, pace));
        let added = facts.add_rules(rulebook, &position.sight, &mut meter);
        let mut progress = Progress::new(position);
        progress.take_note_of(&facts);
        let mut ladder = Self {
            rulebook,
            progress,
            reasoner: Reasoner { facts, meter, narrowed: Vec::new() },
            suppositions: Suppositions::default(),
            level: Level::Easy,
            totals_at: [usize::MAX; 2],
            patience: patience * TICKS_PER_WORK_UNIT,
            is_exhausted: false,
            pace,
        };
        added.or_else(|stop| ladder.carry_on(stop))?;
        Ok(ladder)
    }

    pub fn position(&self) -> &Position {
        &self.progress.position
    }

    pub fn work_done(&self) -> u64 {
        let earlier = if self.is_exhausted { WORK_LIMIT } else { 0 };
        earlier + self.reasoner.meter.spent() / TICKS_PER_WORK_UNIT
    }

    /// Whether a step may have been missed for want of work.
    pub fn has_given_up(&self) -> bool {
        self.is_exhausted || self.reasoner.meter.spent() >= self.patience
    }

    /// The easiest deduction up to `ceiling`, for the caller to [`take`](Self::take).
    pub fn next(&mut self, ceiling: Level) -> Result<Option<Deduction>, Cancelled> {
        loop {
            match self.search(ceiling) {
                Ok(Some((level, found))) if !matches!(found.effect, Effect::Contradiction) => {
                    self.level = self.level.max(level);
                    return Ok(Some(found));
                }
                Ok(_) => return Ok(None),
                Err(stop) => self.carry_on(stop)?,
            }
        }
    }

    pub fn take(&mut self, deduction: &Deduction) -> Result<(), Cancelled> {
        let applied = self.progress.apply(&deduction.effect, &mut self.reasoner);
        applied.or_else(|stop| self.carry_on(stop))
    }

    /// The last resort.
    pub fn look_up(&mut self, solution: &[u8]) -> Option<Deduction> {
        let position = &self.progress.position;
        let cell = position.blanks().min_by_key(|&cell| position.options(cell).len())?;
        self.level = Level::Diabolical;
        Some(Deduction {
            technique: Technique::TrialAndError,
            basis: Basis::Solution,
            cells: vec![cell],
            digits: position.options(cell),
            effect: Effect::Place { cell, digit: solution[cell] },
        })
    }

    fn carry_on(&mut self, stop: Stop) -> Result<(), Cancelled> {
        (self.is_exhausted, self.reasoner.meter) = (true, meter_for(u64::MAX, self.pace));
        if stop == Stop::Cancelled { Err(Cancelled) } else { Ok(()) }
    }

    fn search(&mut self, ceiling: Level) -> Result<Option<(Level, Deduction)>, Stop> {
        if self.position().blank_count == 0 {
            return Ok(None);
        }
        let user = if self.is_exhausted { User::Exhausted } else { User::Ladder };
        // A digit that one house's total gives away should come before any work on the marks.
        if self.totals_at[0] == usize::MAX {
            self.renew_totals(false)?;
        }
        'again: loop {
            for level in Level::ALL.into_iter().filter(|&level| level <= ceiling) {
                if let Some(found) = self.progress.search(Some(level), user, &mut self.reasoner)? {
                    return Ok(Some((level, found)));
                }
                // Totals take long to work out, so that waits until the puzzle would get harder.
                if level >= self.level.min(Level::Hard) && self.renew_totals(level > Level::Easy)? {
                    continue 'again;
                }
            }
            break;
        }
        if ceiling < Level::Diabolical || self.has_given_up() {
            return Ok(None);
        }
        let found =
            self.suppositions.shortest(&self.progress, self.patience, &mut self.reasoner)?;
        Ok(found.map(|found| (Level::Diabolical, found)))
    }

    /// Whether there are new ones.
    fn renew_totals(&mut self, of_several: bool) -> Result<bool, Stop> {
        let (Reasoner { facts, meter, .. }, position) =
            (&mut self.reasoner, &self.progress.position);
        let worked_out_at = &mut self.totals_at[usize::from(of_several)];
        if self.is_exhausted || *worked_out_at == position.blank_count {
            return Ok(false);
        }
        *worked_out_at = position.blank_count;
        let before = facts.all.len();
        let added = add_totals(facts, position, self.rulebook.shape(), of_several, meter);
        self.progress.take_note_of(facts);
        added.map(|()| facts.all.len() > before)
    }
}

pub fn meter_for(work: u64, pace: &dyn Pace) -> Meter<'_> {
    Meter::new(work.saturating_mul(TICKS_PER_WORK_UNIT), 0, pace)
}
