//! Turns a failure into a clause.
//!
//! The failure's literals are replaced by their reasons until one alone is from the latest
//! decision's level. The search then jumps back to where the clause makes that one false.

use super::Learner;
use super::clauses::Clauses;
use super::trail::{Literal, Reason};
use crate::engine::general::solver::primitives::{Constraint, Partners};
use crate::model::bits;

/// How many reasons back a literal is followed, to see if the clause can do without it.
const MAX_DEPTH: u32 = 3;

/// What a reason is asked about.
#[derive(Clone, Copy)]
pub enum Effect {
    Literal(Literal),
    /// That a settled cell loses this digit, counted from 0.
    Digit(u8),
    Contradiction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or known to follow from it.
    Implied,
    NotImplied,
}

#[derive(Default)]
pub struct Scratch {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    causes: Vec<Literal>,
    clause: Vec<Literal>,
}

impl Scratch {
    pub fn new(variable_count: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variable_count], ..Self::default() }
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }
}

impl Learner<'_> {
    /// Adds to `causes` the true literals that make the reason have its effect.
    #[inline(always)]
    pub(super) fn explain(&mut self, effect: Effect, reason: Reason, causes: &mut Vec<Literal>) {
        let (trail, before) = (&self.trail, causes.len());
        let is_other =
            |&&literal: &&Literal| !matches!(effect, Effect::Literal(own) if own == literal);
        let negated = |&literal: &Literal| !literal;
        match reason {
            Reason::Decision => {}
            Reason::Rival(placement) => causes.push(placement),
            Reason::LastOf(choice) => {
                causes.extend(trail.members(choice).iter().filter(is_other).map(negated))
            }
            Reason::Clause(clause) => {
                causes.extend(self.clauses.literals(clause).iter().filter(is_other).map(negated))
            }
            Reason::Partners(number) => {
                let Constraint::Partners(Partners { cell, table, .. }) =
                    &self.model.constraints[number as usize]
                else {
                    unreachable!("the reason names a table")
                };
                let cell = *cell;
                let struck = match effect {
                    Effect::Literal(literal) => trail.variables[literal.variable()].digit,
                    Effect::Digit(digit) => digit,
                    Effect::Contradiction => unreachable!("a table only strikes digits"),
                };

                let partners = bits(trail.digits_at_start(cell))
                    .filter(|&digit| table.0[digit] >> struck & 1 != 0);
                causes.extend(partners.map(|digit| !trail.literal(cell, digit)));
            }
            // All that its cells had lost by then.
            Reason::Constraint(time, number) => {
                let was_true = |&literal: &Literal| {
                    trail.is_true(literal) && trail.variables[literal.variable()].time < time
                };
                for &cell in self.model.constraints[number as usize].cells() {
                    let digits =
                        bits(trail.digits_at_start(cell)).map(|digit| trail.literal(cell, digit));
                    match digits.clone().find(was_true) {
                        Some(placement) => causes.push(placement),
                        None => causes.extend(digits.map(|literal| !literal).filter(was_true)),
                    }
                    self.ticks += 3 * self.model.size;
                }
            }
        }
        self.ticks += 15 + 4 * (causes.len() - before);
    }

    /// False if the failure follows from no decision, so that there are no more solutions.
    pub(super) fn learn(&mut self) -> bool {
        let level_of = |literal: &Literal| self.trail.variables[literal.variable()].level;
        let level = self.failure.iter().map(level_of).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.back_to(level.into());
        let mut work = std::mem::take(&mut self.analysis);
        work.causes.clone_from(&self.failure);
        work.clause.clear();
        work.clause.push(Literal::default());
        let (mut unexplained, mut time) = (0, self.trail.len());
        loop {
            while let Some(mut cause) = work.causes.pop() {
                let mut variable = self.trail.variables[cause.variable()];
                // Many struck candidates share one placement, so the clause is shorter with that.
                if variable.level < level
                    && let Reason::Rival(placement) = variable.reason
                {
                    cause = placement;
                    variable = self.trail.variables[cause.variable()];
                }
                if variable.level > 0 && work.marks[cause.variable()] == Mark::Unseen {
                    work.mark(cause.variable(), Mark::Implied);
                    self.activity.bump(cause.variable());
                    self.ticks += 15;
                    if variable.level == level {
                        unexplained += 1;
                    } else {
                        work.clause.push(!cause);
                    }
                }
            }
            let is_marked = |literal: &Literal| work.marks[literal.variable()] == Mark::Implied;
            time = self.trail.assigned[..time]
                .iter()
                .rposition(is_marked)
                .expect("one is unexplained");
            let literal = self.trail.assigned[time];
            unexplained -= 1;
            if unexplained == 0 {
                work.clause[0] = !literal;
                break;
            }
            let reason = self.trail.variables[literal.variable()].reason;
            if let Reason::Clause(clause) = reason {
                self.clauses.note_use(clause);
            }
            self.explain(Effect::Literal(literal), reason, &mut work.causes);
        }
        let mut clause = std::mem::take(&mut work.clause);
        let asserted = clause[0];
        let level_bit =
            |literal: &Literal| 1 << (self.trail.variables[literal.variable()].level % 64);
        let levels = clause.iter().fold(0, |levels, literal| levels | level_bit(literal));
        clause.retain(|&literal| {
            literal == asserted || !self.follows(!literal, levels, 0, &mut work)
        });
        work.marked.drain(..).for_each(|variable| work.marks[variable] = Mark::Unseen);
        self.add_asserting(&mut clause, false);
        work.clause = clause;
        self.analysis = work;
        self.activity.age();
        true
    }

    /// Whether a true literal follows from the clause's others, which are at these `levels`.
    fn follows(&mut self, literal: Literal, levels: u64, depth: u32, work: &mut Scratch) -> bool {
        let reason = self.trail.variables[literal.variable()].reason;
        if depth > MAX_DEPTH || matches!(reason, Reason::Decision) {
            return false;
        }
        let first = work.causes.len();
        self.explain(Effect::Literal(literal), reason, &mut work.causes);
        let follows = (first..work.causes.len()).all(|at| {
            let cause = work.causes[at];
            let level = self.trail.variables[cause.variable()].level;
            match work.marks[cause.variable()] {
                _ if level == 0 => true,
                Mark::Unseen if levels >> (level % 64) & 1 != 0 => {
                    let follows = self.follows(cause, levels, depth + 1, work);
                    work.mark(
                        cause.variable(),
                        if follows { Mark::Implied } else { Mark::NotImplied },
                    );
                    follows
                }
                mark => mark == Mark::Implied,
            }
        });
        work.causes.truncate(first);
        follows
    }

    /// Jumps back to the latest level of the clause's other literals, and asserts its first.
    pub(super) fn add_asserting(&mut self, clause: &mut [Literal], is_permanent: bool) {
        let level_of = |literal: &Literal| self.trail.variables[literal.variable()].level;
        clause[1..].sort_unstable_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        let levels = clause.chunk_by(|a, b| level_of(a) == level_of(b)).count();
        let levels = if is_permanent { Clauses::PERMANENT } else { levels as u16 };
        self.back_to(clause.get(1).map_or(0, level_of).into());
        self.ticks += 100 + 20 * clause.len();
        let reason = match clause {
            [_] => Reason::Decision,
            _ => Reason::Clause(self.clauses.add(clause, levels)),
        };
        self.trail.assign(clause[0], reason);
    }
}
