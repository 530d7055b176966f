//! Everything that is known of one row, ready to be written.

use ninefold_core::internals::solver::Answer;
use ninefold_core::{Board, Conflict, conflicts};

use crate::check::{Check, Flaw, find_flaw};
use crate::rows::Row;
use crate::study::Findings;

pub struct Outcome<'a> {
    /// The row's place among the file's puzzles, from 1.
    pub index: u64,
    pub row: Row<'a>,
    /// `None` for a row that could not be read.
    pub answer: Option<&'a Answer>,
    pub findings: Option<&'a Findings>,
    pub flaw: Option<Box<Flaw>>,
}

impl<'a> Outcome<'a> {
    #[inline]
    pub fn new(
        index: u64,
        row: Row<'a>,
        answer: Option<&'a Answer>,
        findings: Option<&'a Findings>,
    ) -> Self {
        let flaw = match (row.puzzle, row.solution) {
            (Ok(puzzle), Some(given)) => {
                find_flaw(puzzle, answer.and_then(Answer::solution), given)
            }
            _ => None,
        };
        Self { index, row, answer, findings, flaw }
    }

    pub fn status(&self) -> &'static str {
        self.answer.map_or("error", |answer| answer.status().as_str())
    }

    pub fn solution(&self) -> Option<&'a Board> {
        self.answer.and_then(Answer::solution)
    }

    #[inline]
    pub fn check(&self) -> Option<Check> {
        let checked = self.answer.is_some() && self.row.solution.is_some();
        checked.then_some(if self.flaw.is_some() { Check::Wrong } else { Check::Correct })
    }

    #[inline]
    pub fn is_problem(&self) -> bool {
        !matches!(self.answer, Some(Answer::Unique(_))) || self.flaw.is_some()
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
        match (self.answer, self.row.puzzle) {
            (Some(Answer::Invalid), Ok(puzzle)) => conflicts(puzzle),
            _ => Vec::new(),
        }
    }
}
