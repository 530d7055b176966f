//! Solves the rows of a chunk that are not classic boards.

use std::ops::Range;
use std::time::Duration;

use ninefold_core::Board;
use ninefold_core::internals::general::AnySolver;
use ninefold_core::internals::pace::{Cancelled, Pace};
use ninefold_core::internals::solver::{Solver, Status};

use crate::puzzle::{Frame, RowAnswer};
use crate::rows::Rows;

/// Pencil-mark puzzles for one call of the classic solver: enough to keep its lanes full.
const MARKS_PER_CALL: usize = 128;

#[derive(Default)]
pub struct OtherAnswers {
    /// Each with the place of its solutions in `cells`.
    answers: Vec<(Status, Range<usize>)>,
    cells: Vec<u8>,
}

impl OtherAnswers {
    pub fn clear(&mut self) {
        self.answers.clear();
        self.cells.clear();
    }

    pub fn len(&self) -> usize {
        self.answers.len()
    }

    #[inline]
    pub fn get<'a>(&'a self, place: usize, frame: &'a Frame) -> RowAnswer<'a> {
        let (status, cells) = &self.answers[place];
        RowAnswer::Other(*status, &self.cells[cells.clone()], frame)
    }

    /// Solves all that are left, and says how long that took.
    pub fn solve(
        &mut self,
        rows: &Rows,
        classic: Solver,
        pace: &dyn Pace,
    ) -> Result<Duration, Cancelled> {
        let (started, mut solver) = (pace.now(), AnySolver::new(classic));
        let mut marks_answers = Vec::new();
        while let Some((clues, frame)) = rows.other_puzzles(self.len()).next() {
            if !frame.rulebook.is_classic() {
                let (first, candidates) = (self.cells.len(), frame.candidates.as_deref());
                let status =
                    solver.solve(&frame.rulebook, clues, candidates, &mut self.cells, pace)?;
                self.answers.push((status, first..self.cells.len()));
                continue;
            }
            let puzzles = rows.other_puzzles(self.len()).take(MARKS_PER_CALL);
            let as_marks = |(clues, frame): (_, &Frame)| {
                frame.rulebook.classic_marks(clues, frame.candidates.as_deref())
            };
            let marks: Vec<_> = puzzles.clone().map_while(as_marks).collect();
            classic.solve_all_marks(&marks, &mut marks_answers, pace)?;
            for ((clues, frame), answer) in puzzles.zip(&marks_answers) {
                let (first, candidates) = (self.cells.len(), frame.candidates.as_deref());
                self.cells.extend(answer.solutions().iter().flat_map(Board::digits));
                let status =
                    frame.rulebook.in_step_with_conflicts(answer.status(), clues, candidates);
                self.answers.push((status, first..self.cells.len()));
            }
        }
        Ok(pace.now() - started)
    }
}
