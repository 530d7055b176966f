//! Solves boards and proves whether the solution is the only one.
//!
//! Sixteen partial boards stand side by side in [`lanes`], and one branch-free [`sweep`] draws
//! the conclusions for all of them. Two searches drive it: [`separate`] gives each lane a puzzle
//! of its own to start from, and [`shared`] gives all lanes the branches of one puzzle. In a large
//! batch, the [`sieve`] first takes out the boards that need no guess.
//!
//! A board's answer is what the separate search finds within its budget, and failing that, what
//! the shared search finds. Neither depends on the back end or on other boards.

mod backend;
mod guess;
mod lanes;
mod legal;
mod marks;
mod matching;
mod pacer;
mod puzzle;
#[cfg(test)]
pub mod reference;
mod rival;
mod schedule;
mod scratch;
mod separate;
mod shared;
mod sieve;
mod sweep;
#[cfg(test)]
mod tests;
mod transfer;
mod twins;
mod vector;

pub use backend::Backend;
pub use legal::is_legal_grid;
pub use marks::Marks;
pub use puzzle::Puzzle;
pub(crate) use rival::Rival;
pub use shared::Effort;

use std::slice;

use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{Answer, Board, Count};
use crate::pace::{Cancelled, Pace};
use scratch::with_scratch;
use separate::SeparateSearch;
use shared::{Findings, SharedSearch};
use sieve::Sieve;

/// Guesses after which a board leaves the separate search for the shared search, which can restart.
const LANE_BUDGET: u64 = 1_000;

/// Up to this many boards are solved sooner one after another, each with all the lanes.
const FEW_BOARDS: usize = 2;

/// Half of the smallest group that the sieve takes.
const FEWEST_TO_SIFT: usize = 64;

/// Under a lower limit, the sieve's head start could decide a board that is undecided on its own.
const LEAST_WORK_TO_SIFT: u64 = 10 * LANE_BUDGET;

/// Some or all of a puzzle's solutions, each different.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solutions {
    pub found: Vec<Board>,
    /// False if the search stopped at a limit, so that there may be more.
    pub complete: bool,
    /// What the search spent, in the units of the work limit.
    pub guesses: u64,
}

/// The settings of a search. Its memory belongs to the thread.
#[derive(Debug, Clone, Copy)]
pub struct Solver {
    backend: Backend,
    work_limit: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Backend::best(), DEFAULT_WORK_LIMIT)
    }
}

impl Solver {
    pub fn new(backend: Backend, work_limit: u64) -> Self {
        Self { backend, work_limit }
    }

    pub fn work_limit(self) -> u64 {
        self.work_limit
    }

    pub fn backend(self) -> Backend {
        self.backend
    }

    /// Lists solutions, and stops at `limit` of them or at the work limit. The first two need not
    /// be those of [`Self::solve`].
    pub fn solutions(
        self,
        marks: &Marks,
        limit: usize,
        pace: &dyn Pace,
    ) -> Result<Solutions, Cancelled> {
        let findings = self.search_shared(marks, limit as u64, limit, false, pace)?;
        let mut found = findings.solutions;
        found.retain(|solution| marks.passes(solution));
        let complete = findings.count == Count { found: found.len() as u64, exact: true };
        Ok(Solutions { found, complete, guesses: findings.effort.guesses })
    }

    /// Replaces `answers` with `Unsolvable` for each rival that does not exist. Any other answer
    /// means that it does, or may.
    pub(crate) fn find_rivals(
        self,
        rivals: &[Rival],
        answers: &mut Vec<Answer>,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        answers.clear();
        answers.resize_with(rivals.len(), || Answer::Undecided);
        self.search_separately(rivals, answers, false, pace)
    }

    /// Gives the same answer as [`Self::solve_all`].
    pub fn solve(self, board: &impl Puzzle, pace: &dyn Pace) -> Result<Answer, Cancelled> {
        // The shared search is the quicker, and the order matters only when the two can differ.
        let shared = self.search_shared(board, 2, 2, false, pace)?.answer(board);
        if !matches!(shared, Answer::Multiple(_) | Answer::Undecided) {
            return Ok(shared);
        }
        Ok(match self.search_in_one_lane(board, pace)? {
            Answer::Undecided => shared,
            answer => answer,
        })
    }

    /// Replaces `answers` with one answer for each board, in order.
    pub fn solve_all(
        self,
        boards: &[impl Puzzle],
        answers: &mut Vec<Answer>,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        answers.clear();
        if boards.len() <= FEW_BOARDS {
            for board in boards {
                answers.push(self.solve(board, pace)?);
            }
            return Ok(());
        }
        answers.resize_with(boards.len(), || Answer::Undecided);
        if let Some(boards) = Puzzle::as_boards(boards) {
            self.sift(boards, answers, pace)?;
        }
        self.search_separately(boards, answers, true, pace)?;
        for (board, answer) in boards.iter().zip(answers) {
            if matches!(answer, Answer::Undecided) {
                pace.pause()?;
                *answer = self.solve(board, pace)?;
            }
        }
        Ok(())
    }

    /// Finds most of the unique answers of an easy batch. Any other answer is left to the usual
    /// searches from the clues alone, so that it does not depend on the size of the batch.
    fn sift(
        self,
        boards: &[Board],
        answers: &mut [Answer],
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        if boards.len() < FEWEST_TO_SIFT || self.work_limit < LEAST_WORK_TO_SIFT {
            return Ok(());
        }
        let leftovers =
            with_scratch(|scratch| self.backend.run(Sieve { boards, answers, pace, scratch }))?;
        let mut found = vec![Answer::Undecided; leftovers.boards.len()];
        self.search_separately(&leftovers.boards, &mut found, true, pace)?;
        for (index, answer) in leftovers.indexes.into_iter().zip(&found) {
            if let Answer::Unique(solution) = answer {
                answers[index] = Answer::Unique(*solution);
            }
        }
        Ok(())
    }

    /// Counts solutions, and stops at `limit` of them or at the work limit.
    pub fn count(
        self,
        board: &impl Puzzle,
        limit: u64,
        pace: &dyn Pace,
    ) -> Result<Count, Cancelled> {
        let count = self.search_shared(board, limit, 0, false, pace)?.count;
        if count.exact || count.found >= limit.min(2) {
            return Ok(count);
        }
        // A count must not know less than `solve` does.
        Ok(match self.search_in_one_lane(board, pace)? {
            Answer::Unique(_) => Count { found: 1, exact: true },
            Answer::Multiple(_) => Count { found: limit.min(2), exact: false },
            Answer::Unsolvable | Answer::Invalid => Count { found: 0, exact: true },
            Answer::Undecided => count,
        })
    }

    /// What the shared search spends on an answer: a measure of work that needs no clock.
    pub fn effort(self, board: &Board, always_careful: bool) -> Result<Effort, Cancelled> {
        Ok(self.search_shared(board, 2, 2, always_careful, &crate::pace::Unhurried)?.effort)
    }

    fn search_in_one_lane(self, board: &impl Puzzle, pace: &dyn Pace) -> Result<Answer, Cancelled> {
        let mut answer = Answer::Undecided;
        self.search_separately(slice::from_ref(board), slice::from_mut(&mut answer), false, pace)?;
        Ok(answer)
    }

    /// Fills in the `answers` that are undecided, but for boards that outrun the budget.
    fn search_separately(
        self,
        boards: &[impl Puzzle],
        answers: &mut [Answer],
        may_spread: bool,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        let budget = self.work_limit.min(LANE_BUDGET) as u16;
        with_scratch(|scratch| {
            self.backend.run(SeparateSearch { boards, answers, budget, may_spread, pace, scratch })
        })
    }

    fn search_shared(
        self,
        board: &impl Puzzle,
        limit: u64,
        keep: usize,
        always_careful: bool,
        pace: &dyn Pace,
    ) -> Result<Findings, Cancelled> {
        let work_limit = self.work_limit;
        with_scratch(|scratch| {
            self.backend.run(SharedSearch {
                board,
                limit,
                keep,
                work_limit,
                always_careful,
                pace,
                scratch,
            })
        })
    }
}
