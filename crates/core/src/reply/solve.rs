//! A board's solutions.

use std::ops::RangeInclusive;

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::Board;
use crate::classic::solver::{Solver, Status};
use crate::general::{Conflict, Grid, Sudoku, Verdict};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

pub const COUNT_LIMITS: RangeInclusive<u64> = 2..=1_000_000;
pub const LIST_LIMITS: RangeInclusive<u64> = 1..=1_000;

#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SolveRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// Stop counting solutions at this many.
    #[cfg_attr(feature = "schema", schema(minimum = 2, maximum = 1_000_000, default = 2))]
    pub count_limit: Option<u64>,
    /// List up to this many solutions.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 1_000))]
    pub solutions: Option<u64>,
}

/// A board's status, with the solutions or conflicts that show it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Solution {
    /// How many solutions it has.
    pub status: Status,
    /// A solution, checked against the rules and the clues.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub solution: Option<Grid>,
    /// The same, as rows of numbers from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(value_type = Option<Vec<Vec<u32>>>, nullable = false))]
    pub solution_grid: Option<Vec<Vec<u8>>>,
    /// A second solution of a `multiple` board.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub other_solution: Option<Grid>,
    /// As many different solutions as were asked for, or as were found. It starts with the two above.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub solutions: Option<Vec<Grid>>,
    /// How many solutions were found. An `undecided` board has no count.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub count: Option<u64>,
    /// False if counting stopped early, so that there may be more.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub count_exact: Option<bool>,
    /// The rules that an `invalid` board breaks.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub conflicts: Vec<Conflict>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for SolveRequest {
    const OPTIONS: &[&str] = &["count_limit", "solutions"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        Ok(Self {
            board: options.sudoku()?,
            count_limit: options.integer("count_limit", COUNT_LIMITS)?,
            solutions: options.integer("solutions", LIST_LIMITS)?,
        })
    }
}

impl Question for SolveRequest {
    type Reply = Solution;

    fn warnings(reply: &Solution) -> &[Warning] {
        &reply.warnings
    }

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Solution, Cancelled> {
        let mut solution = Solution::new(&self.board, self.board.solve(solver, pace)?);
        if let (Status::Multiple, Some(limit @ 3..)) = (solution.status, self.count_limit) {
            let count = self.board.count(limit, solver, pace)?;
            solution.count = solution.count.max(Some(count.found));
            solution.count_exact = Some(count.exact);
        }
        if let Some(most) = self.solutions.filter(|_| solution.status != Status::Undecided) {
            let most = most.min(*LIST_LIMITS.end()) as usize;
            let shown: Vec<_> =
                solution.solution.iter().chain(&solution.other_solution).cloned().collect();
            let mut listed = shown.clone();
            if solution.status == Status::Multiple && most > 2 {
                let (found, is_all) = self.board.list(most, solver, pace)?;
                listed.extend(found.into_iter().filter(|grid| !shown.contains(grid)));
                solution.count_exact = solution.count_exact.max(Some(is_all));
            }
            listed.truncate(most);
            solution.count = solution.count.max(Some(listed.len() as u64));
            solution.solutions = Some(listed);
        }
        Ok(solution)
    }
}

impl SolveRequest {
    /// The board, if the classic solver's answer to it is all that [`Solution::new`] needs. Such
    /// boards can be solved many at a time.
    #[doc(hidden)]
    pub fn plain_board(&self) -> Option<Board> {
        let is_plain = self.count_limit.is_none_or(|limit| limit <= 2) && self.solutions.is_none();
        self.board.bare_board().copied().filter(|_| is_plain)
    }
}

impl Solution {
    #[doc(hidden)]
    pub fn new(puzzle: &Sudoku, Verdict { status, solutions, warnings }: Verdict) -> Self {
        let count = (status != Status::Undecided).then_some(solutions.len() as u64);
        let mut solutions = solutions.into_iter();
        let (solution, other_solution) = (solutions.next(), solutions.next());
        Self {
            status,
            solution_grid: solution.as_ref().map(|grid| grid.rows().map(Vec::from).collect()),
            solution,
            count,
            count_exact: count.map(|_| other_solution.is_none()),
            other_solution,
            solutions: None,
            conflicts: if status == Status::Invalid { puzzle.conflicts() } else { Vec::new() },
            warnings,
        }
    }
}
