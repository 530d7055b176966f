//! Draws the consequences of the trail: first by choices and clauses, then by the primitives.
//!
//! Each function gives false at a contradiction, and leaves its cause in `failure`.

use super::Learner;
use super::analyze::Effect;
use super::trail::{Literal, Reason, Variable, is_settled};
use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::meter::{Meter, Stop};
use crate::engine::general::solver::positions::Index;
use crate::engine::general::solver::primitives::Constraint;
use crate::model::bits;

impl Learner<'_> {
    pub(super) fn infer(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        loop {
            meter.spend(std::mem::take(&mut self.ticks))?;
            let holds = if let Some(&literal) = self.trail.assigned.get(self.inferred) {
                self.inferred += 1;
                self.ticks += 45;
                (if literal.is_placement() { self.place(literal) } else { self.strike(literal) })
                    && self.visit_clauses(literal)
            } else if let Some(number) = self.stale.pop_front() {
                self.is_stale[number as usize] = false;
                self.apply(number)
            } else {
                return Ok(true);
            };
            if !holds {
                self.stale.drain(..).for_each(|number| self.is_stale[number as usize] = false);
                return Ok(false);
            }
        }
    }

    /// Makes a literal true, unless it is false.
    #[inline(always)]
    fn conclude(&mut self, literal: Literal, reason: Reason) -> bool {
        if self.trail.is_true(!literal) {
            self.fail(Effect::Literal(literal), reason);
            return false;
        }
        if !self.trail.is_true(literal) {
            self.trail.assign(literal, reason);
        }
        true
    }

    #[inline(always)]
    fn place(&mut self, literal: Literal) -> bool {
        let reason = Reason::Rival(literal);
        for membership in self.trail.memberships_of(literal.variable()) {
            let (choice, bit) = self.trail.memberships[membership];
            for place in bits(self.trail.choices[choice as usize].open & !bit) {
                if !self.conclude(!self.trail.member(choice, place), reason) {
                    return false;
                }
            }
        }
        let Variable { cell, digit, .. } = self.trail.variables[literal.variable()];
        let peers = self.peers[usize::from(cell)];
        self.ticks += 3 * peers.len();
        peers.iter().all(|&peer| self.strike_all(peer, 1 << digit, reason))
    }

    #[inline(always)]
    fn strike(&mut self, literal: Literal) -> bool {
        for membership in self.trail.memberships_of(literal.variable()) {
            let (choice, _) = self.trail.memberships[membership];
            let open = self.trail.choices[choice as usize].open;
            if is_settled(open) {
                let last = if open == 0 {
                    !literal
                } else {
                    self.trail.member(choice, open.trailing_zeros() as usize)
                };
                if !self.conclude(last, Reason::LastOf(choice)) {
                    return false;
                }
            }
        }
        let cell = self.trail.variables[literal.variable()].cell;
        for &number in &self.watchers[usize::from(cell)] {
            self.ticks += 3;
            if !std::mem::replace(&mut self.is_stale[number as usize], true) {
                self.stale.push_back(number);
            }
        }
        true
    }

    /// Strikes those of `digits` that the cell still has.
    #[inline(always)]
    fn strike_all(&mut self, cell: Index, digits: u32, reason: Reason) -> bool {
        let digits = digits & self.trail.marks[usize::from(cell)];
        if digits & !self.trail.digits_at_start(cell) != 0 {
            // The cell was settled from the start, so the reason alone is the contradiction.
            self.fail(Effect::Digit(digits.trailing_zeros() as u8), reason);
            return false;
        }
        bits(digits).all(|digit| self.conclude(!self.trail.literal(cell, digit), reason))
    }

    #[inline(always)]
    fn visit_clauses(&mut self, literal: Literal) -> bool {
        let broken = self.clauses.visit(!literal, &mut self.trail, &mut self.ticks);
        broken.map(|clause| self.fail(Effect::Contradiction, Reason::Clause(clause))).is_none()
    }

    fn apply(&mut self, number: u32) -> bool {
        let constraint = &self.model.constraints[number as usize];
        if let Constraint::Partners(partners) = constraint {
            self.ticks += 10 + self.model.size + 3 * partners.others.len();
            let unmatched = !partners.table.partners(self.trail.marks[usize::from(partners.cell)]);
            let reason = Reason::Partners(number);
            return partners.others.iter().all(|&other| self.strike_all(other, unmatched, reason));
        }
        for cell in constraint.cells().iter().copied().map(usize::from) {
            self.positions.cells[cell] = Lanes::splat(self.trail.marks[cell]);
        }
        let (broken, ticks) = constraint.narrow(&mut self.positions, &mut self.scratch);
        let reason = Reason::Constraint(self.trail.len() as u16, number);
        self.ticks += 20 + 2 * ticks;
        if broken.get(0) != 0 {
            self.fail(Effect::Contradiction, reason);
            return false;
        }
        let narrow =
            |&cell: &Index| self.strike_all(cell, !self.positions.get(cell).get(0), reason);
        constraint.cells().iter().all(narrow)
    }

    #[cold]
    fn fail(&mut self, effect: Effect, reason: Reason) {
        let mut failure = std::mem::take(&mut self.failure);
        failure.clear();
        if let Effect::Literal(literal) = effect {
            failure.push(!literal);
        }
        self.explain(effect, reason, &mut failure);
        self.failure = failure;
    }
}
