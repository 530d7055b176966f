//! Solves puzzles of any size and rules, and proves whether the solution is the only one.
//!
//! # From rules to primitives
//!
//! The many types of rule demand only a few kinds of thing, which [`lower`] collects:
//!
//! - a *group* of cells that all differ. With a cell for each digit it is a *house*;
//! - a *table* of the digits that two cells may hold together;
//! - a weighted *sum*;
//! - a *cage*: a group whose digits are one of a short list of sets;
//! - an *automaton* that reads a line;
//! - the *contents* that some cells must include.
//!
//! [`implied`] adds sums that follow from the given ones and the houses, and [`model`] merges it
//! all into a list of [`primitives`]. A position is a mask of digits for each cell. A primitive
//! strikes out only digits that no solution has, and fails when its cells are settled on digits
//! that break it. So a position that is settled and survives them all is a solution, and none is
//! lost on the way: how much a primitive strikes out changes the time, never the answer.
//!
//! # Sixteen positions at once
//!
//! A solver that keeps a queue of changed cells spends its time on branches that no processor can
//! predict. This one runs every primitive in turn, whether or not its cells have changed, on
//! sixteen positions that stand side by side in the [`lanes`] of a vector. Such a sweep does much
//! that is needless, but it hardly branches, and its cost is shared by sixteen.
//!
//! After a sweep, a lane that has nearly stopped changing makes a guess and leaves the other branch
//! on a stack, and a lane that has failed takes a branch from there ([`backtrack`]). The guess is
//! a digit of a cell, or a place for a digit in a house, wherever there are few possibilities and
//! failures have lately been frequent ([`blame`]).
//!
//! # The other two searches
//!
//! On a large board, a guess can be wrong in a way that shows only fifty guesses later, and
//! backtracking then refutes it again under each of their combinations. There [`learn`] takes
//! over, which traces each failure to its cause. Small boards without further rules come by the
//! million and seldom need a guess, so [`bitboard`] tries those first. Everyday killers and sparse
//! boards do not repay a full model, so they are first tried with a light one. [`searches`] decides.
//!
//! # Trust and bounds
//!
//! A solution leaves only after [`Rulebook::solves`] has checked it against the rules as given,
//! with code that shares nothing with this. The tests hold each search to a naive one.
//!
//! Compiling and searching both spend ticks on a [`meter`], which pauses, and ends the work at the
//! limit. Ticks are counted, not timed, and every puzzle is charged for the compiling, so its
//! answer depends neither on the machine nor on the puzzles before it.

mod backtrack;
mod bitboard;
mod blame;
mod findings;
mod implied;
mod lanes;
mod learn;
mod lower;
mod meter;
mod model;
mod narrower;
mod peers;
mod positions;
mod primitives;
mod searches;
#[cfg(test)]
mod tests;

// What the hints are made from.
pub use meter::{Meter, Stop, TICKS_PER_WORK_UNIT};
pub use narrower::RuleNarrower;
#[cfg(all(test, feature = "serde"))]
pub use tests::random_rules::any_rule;
#[cfg(test)]
pub use tests::random_rules::rule_for;

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;

use crate::engine::common::record_failed_check;
use crate::model::{Count, Digits, Rulebook, Status};
use crate::pace::{Cancelled, Pace};
use findings::Findings;
use searches::Searches;

/// Solves any number of puzzles that share a rulebook. It compiles the rules on first use, and
/// keeps its memory from one puzzle to the next.
///
/// `clues` must have a digit of the board or 0 for each cell, and `candidates` an entry for each.
pub struct Solver {
    rulebook: Arc<Rulebook>,
    work_limit: u64,
    searches: Searches,
    /// For the next search only.
    random: Option<ChaCha8Rng>,
    findings: Findings,
    spent: u64,
    unpaused: u64,
}

impl Solver {
    /// `work_limit` is for all the work on one puzzle. A unit takes about as long as a guess of the
    /// classic solver.
    pub fn new(rulebook: Arc<Rulebook>, work_limit: u64) -> Self {
        Self {
            rulebook,
            work_limit,
            searches: Searches::default(),
            random: None,
            findings: Findings::default(),
            spent: 0,
            unpaused: 0,
        }
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    pub fn set_work_limit(&mut self, work_limit: u64) {
        self.work_limit = work_limit;
    }

    /// The work that the last call really did, in the units of the limit.
    pub fn work_done(&self) -> u64 {
        self.spent.div_ceil(TICKS_PER_WORK_UNIT)
    }

    /// [`Self::solutions`] then has one if it is unique, two if multiple, and else none.
    pub fn solve(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        pace: &dyn Pace,
    ) -> Result<Status, Cancelled> {
        Ok(match self.list(clues, candidates, 2, pace)? {
            Count { found: 2.., .. } => Status::Multiple,
            Count { found: 1, exact: true } => Status::Unique,
            Count { found: 0, .. } if !self.rulebook.allows(clues) => Status::Invalid,
            Count { found: 0, exact: true } => Status::Unsolvable,
            Count { exact: false, .. } => {
                self.findings.kept.clear();
                Status::Undecided
            }
        })
    }

    /// Counts up to `limit` solutions, or until the work limit, and keeps the first two.
    pub fn count(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        limit: u64,
        pace: &dyn Pace,
    ) -> Result<Count, Cancelled> {
        self.findings.start(limit, 2);
        self.find(clues, candidates, pace)
    }

    /// Like [`Self::count`], but keeps all that it finds.
    pub fn list(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        limit: u64,
        pace: &dyn Pace,
    ) -> Result<Count, Cancelled> {
        self.findings.start(limit, limit);
        self.find(clues, candidates, pace)
    }

    /// The solutions that the last call kept, each checked against the rules as given.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.findings.kept.chunks_exact(self.rulebook.shape().cell_count())
    }

    /// A random full grid, unless there is none or the work runs out.
    pub(super) fn random_grid(
        &mut self,
        random: ChaCha8Rng,
        pace: &dyn Pace,
    ) -> Result<Option<Vec<u8>>, Cancelled> {
        self.random = Some(random);
        let outcome = self.list(&vec![0; self.rulebook.shape().cell_count()], None, 1, pace);
        outcome.map(|_| self.solutions().next().map(Vec::from))
    }

    fn find(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        pace: &dyn Pace,
    ) -> Result<Count, Cancelled> {
        let cell_count = self.rulebook.shape().cell_count();
        assert!(clues.len() == cell_count && candidates.is_none_or(|all| all.len() == cell_count));
        let limit = self.work_limit.saturating_mul(TICKS_PER_WORK_UNIT);
        let mut meter = Meter::new(limit, self.unpaused, pace);
        let outcome = self.search(clues, candidates, &mut meter);
        (self.spent, self.unpaused) = (meter.really_spent(), meter.unpaused());
        let checked = match outcome {
            Err(Stop::Cancelled) => Err(Cancelled),
            _ => self.check_solutions(clues, candidates, pace),
        };
        if checked != Ok(true) {
            self.findings.start(0, 0);
            return checked.map(|_| Count { found: 0, exact: false });
        }
        let exact = outcome.is_ok() && !self.findings.are_enough();
        Ok(Count { found: self.findings.count, exact })
    }

    /// The last guard. It fails only if the solver is wrong, and the answer is then withdrawn.
    fn check_solutions(
        &self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        pace: &dyn Pace,
    ) -> Result<bool, Cancelled> {
        for (at, solution) in self.findings.kept.chunks(clues.len()).enumerate() {
            if at > 1 {
                pace.pause()?;
            }
            if !self.rulebook.solves(solution, clues, candidates) {
                record_failed_check(&format_args!("{solution:?}"));
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn search(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.findings.are_enough() {
            return Ok(());
        }
        let Self { rulebook, searches, random, findings, .. } = self;
        searches.run(rulebook, clues, candidates, random.take(), findings, meter)
    }
}
