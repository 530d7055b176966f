//! What the solver says about a board.

use crate::classic::{Board, conflicts};

/// The verdict on a board, with the solutions that show it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Unique(Board),
    /// Two different solutions; there may be more.
    Multiple(Box<[Board; 2]>),
    /// The clues break no rule, yet no solution exists.
    Unsolvable,
    /// The clues break a rule.
    Invalid,
    /// The work limit ran out before two solutions or a proof.
    Undecided,
}

impl Answer {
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

    /// The last guard before an answer leaves the solver: a solution must keep the clues.
    #[inline(always)]
    pub(super) fn withdraw_unless_it_fits(&mut self, board: &Board) {
        let fits = match self {
            Self::Unique(solution) => solution.keeps_clues_of(board),
            Self::Multiple(two) => two[0].keeps_clues_of(board) && two[1].keeps_clues_of(board),
            Self::Unsolvable | Self::Invalid | Self::Undecided => true,
        };
        if !fits {
            *self = Self::Undecided;
        }
    }

    /// The answer for a board that is proved to have no solution.
    pub(super) fn without_solution(board: &Board) -> Self {
        if conflicts(board).is_empty() { Self::Unsolvable } else { Self::Invalid }
    }
}

/// How many solutions a board has: one (`unique`), two or more (`multiple`), none (`unsolvable`),
/// none because its clues break a rule (`invalid`), or unknown at the work limit (`undecided`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Status {
    Unique,
    Multiple,
    Unsolvable,
    Invalid,
    Undecided,
}

impl Status {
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

/// A number of solutions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    pub found: u64,
    /// False if counting stopped at a limit, so that there may be more.
    pub exact: bool,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::Cell;

    #[test]
    fn a_solution_that_changes_a_clue_is_withdrawn() {
        let (fitting, other) =
            (Board::from_valid_digits([1; 81]), Board::from_valid_digits([2; 81]));
        let mut puzzle = Board::EMPTY;
        puzzle.set(Cell::at(80), 1);
        for (mut answer, status) in [
            (Answer::Unique(fitting), Status::Unique),
            (Answer::Unique(other), Status::Undecided),
            (Answer::Multiple(Box::new([fitting, other])), Status::Undecided),
            (Answer::Multiple(Box::new([other, fitting])), Status::Undecided),
        ] {
            answer.withdraw_unless_it_fits(&puzzle);
            assert_eq!(answer.status(), status);
        }
    }
}
