//! A board's solutions.

use std::ops::RangeInclusive;

#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question, finished};
use crate::engine::Solver;
use crate::model::{
    Alphabet, Answer, Board, Conflict, Count, Grid, ReadError, Status, Sudoku, Verdict, Warning,
};
use crate::pace::{Pace, Unhurried};

/// Solves a puzzle, and proves whether the solution is the only one.
///
/// A puzzle that states a rule which can't be applied, and is not unique without it, is
/// [undecided](crate::Status::Undecided) with the warning `bad_rule`, here and in the other
/// functions. See [`Terms::ignore_unknown_rules`](crate::Terms::ignore_unknown_rules).
///
/// ```
/// use ninefold_core::{Board, Status, solve};
///
/// let answer = solve(Board::EMPTY);
/// assert_eq!(answer.status, Status::Multiple);
/// assert_ne!(answer.solution, answer.other_solution);
/// ```
pub fn solve(puzzle: impl Into<Sudoku>) -> Solution {
    Solver::new().solve(puzzle)
}

/// Replaces `answers` with one answer for each board, in order.
///
/// The boards share the CPU's vector lanes, which on easy ones is several times as fast as
/// [`solve`]. Nothing is allocated for a board, so keep `answers` from call to call. For several
/// cores, give each thread about a thousand boards at a time.
///
/// ```
/// use ninefold_core::{Answer, Board, solve_many};
///
/// let clash = Board::EMPTY.with_digit(1, 1, 7)?.with_digit(1, 2, 7)?;
/// let mut answers = Vec::new();
/// solve_many(&[Board::EMPTY, clash], &mut answers);
/// assert!(matches!(answers[..], [Answer::Multiple(_), Answer::Invalid]));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn solve_many(boards: &[Board], answers: &mut Vec<Answer>) {
    Solver::new().solve_many(boards, answers);
}

/// Counts a puzzle's solutions, and stops at `limit` of them.
///
/// ```
/// use ninefold_core::{Terms, count};
///
/// let count = count(Terms::new().size(4).read("")?, 1000);
/// assert_eq!((count.found, count.exact), (288, true));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn count(puzzle: impl Into<Sudoku>, limit: u64) -> Count {
    Solver::new().count(puzzle, limit)
}

impl Solver {
    /// As [`solve`].
    pub fn solve(&self, puzzle: impl Into<Sudoku>) -> Solution {
        self.solve_and_list(puzzle.into(), None)
    }

    /// As [`solve`], with a list of up to `limit` solutions, and at most 1,000.
    pub fn solutions(&self, puzzle: impl Into<Sudoku>, limit: u64) -> Solution {
        self.solve_and_list(puzzle.into(), Some(limit))
    }

    /// As [`solve_many`].
    pub fn solve_many(&self, boards: &[Board], answers: &mut Vec<Answer>) {
        finished(self.solve_boards(boards, answers, &Unhurried));
    }

    /// As [`count`].
    pub fn count(&self, puzzle: impl Into<Sudoku>, limit: u64) -> Count {
        let puzzle = puzzle.into();
        let is_refused = |_| finished(self.verdict(&puzzle, &Unhurried)).is_err();
        if limit == 0 || puzzle.unapplied().is_some_and(is_refused) {
            return Count { found: 0, exact: false };
        }
        finished(self.count_solutions(puzzle.view(), limit, &Unhurried))
    }

    fn solve_and_list(&self, board: Sudoku, solutions: Option<u64>) -> Solution {
        let question = SolveRequest { board, count_limit: None, solutions };
        self.ask_unhurried(&question).unwrap_or_else(|refusal: ReadError| {
            let (status, warnings) = (Status::Undecided, vec![refusal.into()]);
            Solution::new(&question.board, Verdict { status, solutions: Vec::new(), warnings })
        })
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct SolveRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// Stop counting solutions at this many; 2 by default.
    #[cfg_attr(feature = "schema", schema(minimum = 2, maximum = 1_000_000))]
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
    /// `solution`, as rows of numbers from 1.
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

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self {
            board: options.sudoku()?,
            count_limit: options.integer("count_limit", Self::COUNT_LIMITS)?,
            solutions: options.integer("solutions", Self::LIST_LIMITS)?,
        })
    }
}

impl Question for SolveRequest {
    type Reply = Solution;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Solution, NoReply> {
        let mut solution = Solution::new(&self.board, solver.verdict(&self.board, pace)??);
        if let (Status::Multiple, Some(limit @ 3..)) = (solution.status, self.count_limit) {
            let count = solver.count_solutions(self.board.view(), limit, pace)?;
            solution.count = solution.count.max(Some(count.found));
            solution.count_exact = Some(count.exact);
        }
        if let Some(most) = self.solutions.filter(|_| solution.status != Status::Undecided) {
            let most = most.min(*Self::LIST_LIMITS.end()) as usize;
            let shown: Vec<_> =
                solution.solution.iter().chain(&solution.other_solution).cloned().collect();
            let mut listed = shown.clone();
            if solution.status == Status::Multiple && most > 2 {
                let (found, is_all) = solver.search().list(self.board.view(), most, pace)?;
                let found = found.iter().map(|cells| self.board.grid_of(cells));
                listed.extend(found.filter(|grid| !shown.contains(grid)));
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
    pub const COUNT_LIMITS: RangeInclusive<u64> = 2..=1_000_000;
    pub const LIST_LIMITS: RangeInclusive<u64> = 1..=1_000;

    /// The board, if the whole reply is [`Solution::of_board`].
    pub fn plain_board(&self) -> Option<Board> {
        let asks_no_more = self.count_limit.is_none_or(|it| it <= 2) && self.solutions.is_none();
        let is_ordinary =
            self.board.unapplied().is_none() && *self.board.alphabet() == Alphabet::FROM_ONE;
        self.board.classic().copied().filter(|_| asks_no_more && is_ordinary)
    }
}

impl Solution {
    #[doc(hidden)]
    pub fn of_board(board: &Board, answer: &Answer) -> Self {
        let solutions = answer.solutions().iter().map(|&solution| solution.into()).collect();
        Self::new(
            &board.into(),
            Verdict { status: answer.status(), solutions, warnings: Vec::new() },
        )
    }

    fn new(puzzle: &Sudoku, Verdict { status, solutions, warnings }: Verdict) -> Self {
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
            conflicts: if status == Status::Invalid {
                puzzle.view().conflicts()
            } else {
                Vec::new()
            },
            warnings,
        }
    }
}
