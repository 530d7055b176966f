//! The search that learns a clause from each failure, and restarts.
//!
//! Each open candidate is a variable. [`trail`] assigns them and remembers why, [`infer`] draws
//! the consequences, and [`analyze`] traces a failure back to a clause that forbids its cause.

mod activity;
mod analyze;
mod clauses;
mod infer;
mod trail;

use std::collections::VecDeque;

use super::findings::Findings;
use super::lanes::Wide;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::positions::{Index, Positions};
use super::primitives::{Constraint, Scratch};
use activity::Activity;
use clauses::Clauses;
use trail::{Literal, Reason, Trail};

/// Failures between two restarts, at the least.
const SHORTEST_RUN: u32 = 100;

pub struct Learner<'a> {
    model: &'a Model,
    trail: Trail,
    clauses: Clauses,
    activity: Activity,
    /// How much of the trail has had its consequences drawn.
    inferred: usize,
    /// For each cell: its peers outside its houses, and its constraints of other kinds.
    peers: Vec<&'a [Index]>,
    watchers: Vec<Vec<u32>>,
    /// The constraints that have yet to hear of a change.
    stale: VecDeque<u32>,
    is_stale: Vec<bool>,
    /// Where a constraint runs, in the first lane.
    positions: Positions<Wide>,
    scratch: Scratch<Wide>,
    /// True literals that cannot all hold.
    failure: Vec<Literal>,
    analysis: analyze::Scratch,
    /// Work that the meter has not yet heard of.
    ticks: usize,
}

impl<'a> Learner<'a> {
    /// `masks` must be narrowed as far as the model goes.
    pub fn new(model: &'a Model, masks: &[u32], meter: &mut Meter) -> Result<Self, Stop> {
        let trail = Trail::new(model, masks, meter)?;
        let (mut peers, mut watchers) = (vec![&[][..]; masks.len()], vec![Vec::new(); masks.len()]);
        for (number, constraint) in (0..).zip(&model.constraints) {
            meter.spend(10 * constraint.cells().len())?;
            match constraint {
                Constraint::House(_) => {}
                Constraint::Peers(cell, others) => peers[usize::from(*cell)] = others,
                _ => constraint
                    .cells()
                    .iter()
                    .for_each(|&cell| watchers[usize::from(cell)].push(number)),
            }
        }
        let mut positions = Positions::new();
        positions.start(model, masks.iter().copied());
        Ok(Self {
            model,
            clauses: Clauses::new(trail.variable_count()),
            activity: Activity::new(&trail),
            analysis: analyze::Scratch::new(trail.variable_count()),
            trail,
            inferred: 0,
            peers,
            watchers,
            stale: VecDeque::new(),
            is_stale: vec![false; model.constraints.len()],
            positions,
            scratch: Scratch::new(false),
            failure: Vec::new(),
            ticks: 0,
        })
    }

    /// Adds to the findings, all of which must have been kept, until they are enough or complete.
    pub fn run(mut self, findings: &mut Findings, meter: &mut Meter) -> Result<(), Stop> {
        for grid in findings.kept.chunks(self.model.allowed.len()) {
            meter.spend(20 * grid.len())?;
            if let Some(literals) = self.trail.literals_of(grid)
                && !self.forbid(literals)
            {
                return Ok(());
            }
        }
        let (mut restarts, mut failures) = (1_u32, 0);
        loop {
            if !self.infer(meter)? {
                if !self.learn() {
                    return Ok(());
                }
                failures += 1;
            } else if self.clauses.are_many() {
                if self.trail.level() == 0 {
                    self.clauses.forget(&self.trail, meter)?;
                }
                self.back_to(0);
            } else if failures >= SHORTEST_RUN * luby(restarts) {
                (restarts, failures) = (restarts + 1, 0);
                self.back_to(0);
            } else if let Some(literal) = self.activity.choose(&self.trail) {
                self.ticks += 200;
                self.trail.decide(literal);
            } else {
                meter.spend(20 * self.model.allowed.len())?;
                findings.add(self.trail.marks.iter().copied());
                let mut clause: Vec<_> =
                    self.trail.decisions().rev().map(|literal| !literal).collect();
                if findings.are_enough() || clause.is_empty() {
                    return Ok(());
                }
                self.add_asserting(&mut clause, true);
            }
        }
    }

    /// Rules out for good that these all hold. False if they must. Nothing may be decided.
    fn forbid(&mut self, mut literals: Vec<Literal>) -> bool {
        if literals.iter().any(|&literal| self.trail.is_true(!literal)) {
            return true;
        }
        literals.retain(|&literal| !self.trail.is_true(literal));
        let clause: Vec<_> = literals.into_iter().map(|literal| !literal).collect();
        match clause[..] {
            [] => return false,
            [only] => self.trail.assign(only, Reason::Decision),
            _ => drop(self.clauses.add(&clause, Clauses::PERMANENT)),
        }
        true
    }

    fn back_to(&mut self, level: usize) {
        let (activity, ticks) = (&mut self.activity, &mut self.ticks);
        self.trail.back_to(level, |literal| {
            *ticks += 25;
            activity.release(literal);
        });
        self.inferred = self.inferred.min(self.trail.len());
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1…: the lengths of run that lose least when the best length is unknown.
fn luby(mut place: u32) -> u32 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
