//! What the solvers say about a puzzle.

use std::ops::Range;

use super::{Board, Grid, Warning};

/// The verdict on a board, with the solutions that show it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The only solution.
    Unique(Board),
    /// Two different solutions; there may be more.
    Multiple([Board; 2]),
    /// The clues break no rule, yet no solution exists.
    Unsolvable,
    /// The clues break a rule.
    Invalid,
    /// The work limit ran out before two solutions or a proof.
    Undecided,
}

impl Answer {
    /// The verdict alone.
    pub fn status(&self) -> Status {
        match self {
            Self::Unique(_) => Status::Unique,
            Self::Multiple(_) => Status::Multiple,
            Self::Unsolvable => Status::Unsolvable,
            Self::Invalid => Status::Invalid,
            Self::Undecided => Status::Undecided,
        }
    }

    /// The only solution, or the first of several.
    pub fn solution(&self) -> Option<&Board> {
        match self {
            Self::Unique(solution) => Some(solution),
            Self::Multiple(solutions) => Some(&solutions[0]),
            Self::Unsolvable | Self::Invalid | Self::Undecided => None,
        }
    }

    /// The one or two solutions that were found, or none.
    pub fn solutions(&self) -> &[Board] {
        match self {
            Self::Unique(solution) => std::slice::from_ref(solution),
            Self::Multiple(solutions) => &solutions[..],
            Self::Unsolvable | Self::Invalid | Self::Undecided => &[],
        }
    }
}

/// How many solutions a board has: one (`unique`), two or more (`multiple`), none (`unsolvable`),
/// none because its clues break a rule (`invalid`), or unknown at the work limit (`undecided`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// Two or more.
    Multiple,
    /// None, though the clues break no rule.
    Unsolvable,
    /// None, because the clues break a rule.
    Invalid,
    /// The work limit ran out.
    Undecided,
}

impl Status {
    /// The word in the service's answers, which is also how it prints.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Undecided => "undecided",
        }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// A number of solutions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    /// How many were found.
    pub found: u64,
    /// False if counting stopped at a limit, so that there may be more.
    pub exact: bool,
}

/// A puzzle's status, with the solutions that show it.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// One if it is `unique`, two if `multiple`, and otherwise none.
    pub solutions: Vec<Grid>,
    /// What the puzzle states that was not applied.
    pub warnings: Vec<Warning>,
}

impl Verdict {
    pub fn only_solution(&self) -> Option<&Grid> {
        self.solutions.first().filter(|_| self.status == Status::Unique)
    }
}

/// The statuses and solutions of many puzzles of any size, with nothing allocated for each.
#[doc(hidden)]
#[derive(Default)]
pub struct Answers {
    /// Each with the place of its solutions in `cells`.
    statuses: Vec<(Status, Range<usize>)>,
    cells: Vec<u8>,
}

impl Answers {
    pub fn clear(&mut self) {
        self.statuses.clear();
        self.cells.clear();
    }

    /// How many puzzles have been answered.
    pub fn count(&self) -> usize {
        self.statuses.len()
    }

    /// A puzzle's status, and the cells of its solutions, one after the other.
    #[inline]
    pub fn get(&self, place: usize) -> (Status, &[u8]) {
        let (status, cells) = &self.statuses[place];
        (*status, &self.cells[cells.clone()])
    }

    pub(crate) fn push<'a>(&mut self, status: Status, solutions: impl Iterator<Item = &'a [u8]>) {
        let first = self.cells.len();
        solutions.for_each(|solution| self.cells.extend_from_slice(solution));
        self.statuses.push((status, first..self.cells.len()));
    }
}
