//! A setter's questions, each put as many searches for one solution under changed marks.

use std::sync::Arc;

use super::{Digits, Puzzle};
use crate::classic::Cell;
use crate::classic::solver::Solver;
use crate::pace::{Cancelled, Pace};

/// All the searches together get this many times the work limit.
const WORK_LIMITS: u64 = 3;

/// Why a question has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unanswered {
    Cancelled,
    OutOfWork,
}

impl From<Cancelled> for Unanswered {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Asks about one puzzle, within one amount of work.
pub struct Prober<'a> {
    puzzle: &'a Puzzle,
    classic: Solver,
    general: super::Solver,
    work_left: u64,
    pace: &'a dyn Pace,
}

impl<'a> Prober<'a> {
    pub fn new(puzzle: &'a Puzzle, classic: Solver, pace: &'a dyn Pace) -> Self {
        let general = super::Solver::new(Arc::clone(puzzle.rulebook()), 0);
        let work_left = classic.work_limit().saturating_mul(WORK_LIMITS);
        Self { puzzle, classic, general, work_left, pace }
    }

    /// For each cell, the digits that some solution has there.
    pub fn true_candidates(&mut self) -> Result<Vec<Digits>, Unanswered> {
        let clues = self.puzzle.clues();
        let mut marks = self.marks();
        let mut seen = vec![Digits::NONE; clues.len()];
        for cell in 0..clues.len() {
            let allowed = if clues[cell] == 0 { marks[cell] } else { Digits::only(clues[cell]) };
            loop {
                marks[cell] = allowed - seen[cell];
                let Some(solution) = self.find(clues, &marks)? else { break };
                for (seen, digit) in seen.iter_mut().zip(solution) {
                    *seen = *seen | Digits::only(digit);
                }
            }
            marks[cell] = seen[cell];
        }
        Ok(seen)
    }

    /// Adds to `found` each clue that can go, by itself, and let no further solution in.
    pub fn find_redundant_clues(&mut self, found: &mut Vec<Cell>) -> Result<(), Unanswered> {
        let all = Digits::all(self.puzzle.shape().size());
        for (cell, &clue) in self.puzzle.clues().iter().enumerate().filter(|(_, clue)| **clue > 0) {
            let (mut clues, mut marks) = (self.puzzle.clues().to_vec(), self.marks());
            // A grid of pencil marks writes a clue as its cell's only mark, which goes with it.
            let allowed = if marks[cell].len() == 1 { all } else { marks[cell] };
            (clues[cell], marks[cell]) = (0, allowed - Digits::only(clue));
            if self.find(&clues, &marks)?.is_none() {
                found.push(self.puzzle.shape().cell(cell));
            }
        }
        Ok(())
    }

    fn marks(&self) -> Vec<Digits> {
        let shape = self.puzzle.shape();
        let any = || vec![Digits::all(shape.size()); shape.cell_count()];
        self.puzzle.candidates().map_or_else(any, Vec::from)
    }

    /// A solution, or `None` once it is proved that there is none.
    fn find(&mut self, clues: &[u8], marks: &[Digits]) -> Result<Option<Vec<u8>>, Unanswered> {
        if marks.contains(&Digits::NONE) {
            return Ok(None);
        }
        self.pace.pause()?;
        let classic_marks = self.puzzle.rulebook().classic_marks(clues, Some(marks));
        let (solution, has_ended, spent) = if let Some(marks) = classic_marks {
            let solver = Solver::new(self.classic.backend(), self.work_left);
            let search = solver.solutions(&marks, 1, self.pace)?;
            (search.found.first().map(|it| it.digits().to_vec()), search.complete, search.guesses)
        } else {
            self.general.set_work_limit(self.work_left);
            let count = self.general.list(clues, Some(marks), 1, self.pace)?;
            (self.general.solutions().next().map(Vec::from), count.exact, self.general.work_done())
        };
        self.work_left = self.work_left.saturating_sub(spent);
        if solution.is_some() || has_ended { Ok(solution) } else { Err(Unanswered::OutOfWork) }
    }
}
