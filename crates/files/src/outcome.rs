//! Everything that is known of one row, ready to be written.

use ninefold_core::{Conflict, Status};

use crate::batch::study::Findings;
use crate::check::{Check, Flaw, find_flaw};
use crate::puzzle::{RowAnswer, RowGrid};
use crate::rows::Row;

pub struct Outcome<'a> {
    /// The row's place among the file's puzzles, from 1.
    pub index: u64,
    pub row: Row<'a>,
    /// `None` for a row that could not be read.
    pub answer: Option<RowAnswer<'a>>,
    pub findings: Option<&'a Findings>,
    pub flaw: Option<Box<Flaw>>,
}

impl<'a> Outcome<'a> {
    #[inline(always)]
    pub fn new(
        index: u64,
        row: Row<'a>,
        answer: Option<RowAnswer<'a>>,
        findings: Option<&'a Findings>,
    ) -> Self {
        let flaw = match (row.puzzle, row.solution) {
            (Ok(puzzle), Some(given)) => {
                find_flaw(puzzle, answer.and_then(|answer| answer.solution(0)), given)
            }
            _ => None,
        };
        Self { index, row, answer, findings, flaw }
    }

    pub fn status(&self) -> &'static str {
        self.answer.map_or("error", |answer| answer.status().as_str())
    }

    #[inline]
    pub fn solution(&self) -> Option<RowGrid<'a>> {
        self.answer.and_then(|answer| answer.solution(0))
    }

    #[inline]
    pub fn check(&self) -> Option<Check> {
        let checked = self.answer.is_some() && self.row.solution.is_some();
        checked.then_some(if self.flaw.is_some() { Check::Wrong } else { Check::Correct })
    }

    #[inline]
    pub fn is_problem(&self) -> bool {
        self.answer.map(RowAnswer::status) != Some(Status::Unique) || self.flaw.is_some()
    }

    #[inline]
    pub fn is_clean(&self) -> bool {
        let is_marked = |found: &Findings| {
            let is_wrong = found.grade.is_some_and(|grade| grade.verdict == Check::Wrong);
            is_wrong || found.duplicate_of.is_some() || found.leak_of.is_some()
        };
        !self.is_problem() && !self.findings.is_some_and(is_marked)
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        match (self.answer.map(RowAnswer::status), self.row.puzzle) {
            (Some(Status::Invalid), Ok(puzzle)) => puzzle.conflicts_in(puzzle.grid()),
            _ => Vec::new(),
        }
    }
}
