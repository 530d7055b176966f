//! A setter's questions, each put as many searches for one solution under changed marks.

use super::{Search, Solver};
use crate::model::{Cell, Digits, SudokuRef};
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
    puzzle: SudokuRef<'a>,
    search: Search,
    pace: &'a dyn Pace,
}

impl<'a> Prober<'a> {
    pub fn new(puzzle: SudokuRef<'a>, solver: Solver, pace: &'a dyn Pace) -> Self {
        let mut search = solver.search();
        search.work_limit = search.work_limit.saturating_mul(WORK_LIMITS);
        Self { puzzle, search, pace }
    }

    /// For each cell, the digits that some solution has there.
    pub fn true_candidates(&mut self) -> Result<Vec<Digits>, Unanswered> {
        let clues = self.puzzle.clues;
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
        let all = Digits::all(self.puzzle.rulebook.shape().size());
        for (cell, &clue) in self.puzzle.clues.iter().enumerate().filter(|(_, clue)| **clue > 0) {
            let (mut clues, mut marks) = (self.puzzle.clues.to_vec(), self.marks());
            // A grid of pencil marks writes a clue as its cell's only mark, which goes with it.
            let allowed = if marks[cell].len() == 1 { all } else { marks[cell] };
            (clues[cell], marks[cell]) = (0, allowed - Digits::only(clue));
            if self.find(&clues, &marks)?.is_none() {
                found.push(self.puzzle.rulebook.shape().cell(cell));
            }
        }
        Ok(())
    }

    fn marks(&self) -> Vec<Digits> {
        let shape = self.puzzle.rulebook.shape();
        let any = || vec![Digits::all(shape.size()); shape.cell_count()];
        self.puzzle.candidates.map_or_else(any, Vec::from)
    }

    /// A solution, or `None` once it is proved that there is none.
    fn find(&mut self, clues: &[u8], marks: &[Digits]) -> Result<Option<Vec<u8>>, Unanswered> {
        if marks.contains(&Digits::NONE) {
            return Ok(None);
        }
        self.pace.pause()?;
        let changed = SudokuRef { clues, candidates: Some(marks), ..self.puzzle };
        match self.search.list(changed, 1, self.pace)? {
            (found, false) if found.is_empty() => Err(Unanswered::OutOfWork),
            (mut found, _) => Ok(found.pop()),
        }
    }
}
