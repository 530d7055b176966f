//! A board's solutions.

use std::ops::RangeInclusive;

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::solver::{Answer, Solver, Status};
use crate::classic::{Board, Conflict, conflicts};
use crate::pace::{Cancelled, Pace};

pub const COUNT_LIMITS: RangeInclusive<u64> = 2..=1_000_000;

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SolveRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
    /// Stop counting solutions at this many.
    #[cfg_attr(feature = "schema", schema(minimum = 2, maximum = 1_000_000, default = 2))]
    pub count_limit: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Solution {
    pub status: Status,
    /// A solution, checked against the rules and the clues.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub solution: Option<Board>,
    /// The same, as nine rows of nine numbers.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(value_type = Option<Vec<Vec<u32>>>, nullable = false))]
    pub solution_grid: Option<[[u8; 9]; 9]>,
    /// A second solution of a `multiple` board.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub other_solution: Option<Board>,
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
}

#[cfg(feature = "serde")]
impl FromOptions for SolveRequest {
    const OPTIONS: &[&str] = &["count_limit"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        Ok(Self {
            board: options.board()?,
            count_limit: options.integer("count_limit", COUNT_LIMITS)?,
        })
    }
}

impl Question for SolveRequest {
    type Reply = Solution;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Solution, Cancelled> {
        let mut solution = Solution::new(&self.board, &solver.solve(&self.board, pace)?);
        if let (Status::Multiple, Some(limit @ 3..)) = (solution.status, self.count_limit) {
            let count = solver.count(&self.board, limit, pace)?;
            solution.count = solution.count.max(Some(count.found));
            solution.count_exact = Some(count.exact);
        }
        Ok(solution)
    }
}

impl SolveRequest {
    /// The board, if the classic solver's answer to it is all that [`Solution::new`] needs. Such
    /// boards can be solved many at a time.
    #[doc(hidden)]
    pub fn plain_board(&self) -> Option<Board> {
        self.count_limit.is_none_or(|limit| limit <= 2).then_some(self.board)
    }
}

impl Solution {
    #[doc(hidden)]
    pub fn new(board: &Board, answer: &Answer) -> Self {
        let (count, other_solution) = match answer {
            Answer::Unique(_) => (Some(1), None),
            Answer::Multiple(pair) => (Some(2), Some(pair[1])),
            Answer::Unsolvable | Answer::Invalid => (Some(0), None),
            Answer::Undecided => (None, None),
        };
        Self {
            status: answer.status(),
            solution: answer.solution().copied(),
            solution_grid: answer.solution().map(|solution| solution.to_rows()),
            count,
            count_exact: count.map(|_| other_solution.is_none()),
            other_solution,
            conflicts: if *answer == Answer::Invalid { conflicts(board) } else { Vec::new() },
        }
    }
}
