//! Checks the solution that a file gives for a puzzle.

use ninefold_core::{Board, Cell, conflicts};
use serde::Serialize;
use utoipa::ToSchema;

use crate::rows::UnreadSolution;

/// Whether the file's solution is a complete, rule-abiding grid that keeps the clues.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Correct,
    Wrong,
}

/// Why a given solution is wrong.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    pub given: String,
    pub detail: String,
}

/// What is wrong with `given`, if anything. `found` is a solution that the solver has checked.
#[inline]
pub fn find_flaw(
    puzzle: &Board,
    found: Option<&Board>,
    given: Result<&Board, &UnreadSolution>,
) -> Option<Box<Flaw>> {
    match given {
        Ok(given) if Some(given) == found => None,
        Ok(given) => {
            let detail = first_fault(puzzle, given)?;
            Some(Box::new(Flaw { given: given.to_string(), detail }))
        }
        Err(unread) => {
            Some(Box::new(Flaw { given: unread.text.clone(), detail: unread.error.detail.clone() }))
        }
    }
}

fn first_fault(puzzle: &Board, given: &Board) -> Option<String> {
    let cells = || Cell::all().zip(puzzle.digits().iter().zip(given.digits()));
    if let Some((cell, _)) = cells().find(|&(_, (_, &digit))| digit == 0) {
        Some(format!("the solution has a blank at {cell}"))
    } else if let Some((cell, (clue, digit))) =
        cells().find(|&(_, (clue, &digit))| ![0, digit].contains(clue))
    {
        Some(format!("the solution has {digit} at {cell}, where the puzzle's clue is {clue}"))
    } else {
        conflicts(given).first().map(|conflict| format!("in the solution, {conflict}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

    fn detail(row_2: &str, row_4: &str) -> Option<String> {
        let given = Board::of(&PUZZLE.replacen("...", row_2, 1).replacen("...", row_4, 1));
        find_flaw(&Board::of(PUZZLE), None, Ok(&given)).map(|flaw| flaw.detail)
    }

    #[test]
    fn any_solution_of_the_puzzle_is_correct() {
        assert_eq!(detail("416", "641"), None);
        assert_eq!(detail("641", "416"), None);
    }

    #[test]
    fn names_the_first_fault() {
        assert_eq!(detail("4.6", "641").unwrap(), "the solution has a blank at row 2, column 8");
        assert_eq!(detail("416", "416").unwrap(), "in the solution, 4 stands 2 times in column 7");

        let other =
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
        let flaw = find_flaw(&Board::of(PUZZLE), None, Ok(&Board::of(other))).unwrap();
        assert_eq!(
            flaw.detail,
            "the solution has 5 at row 1, column 1, where the puzzle's clue is 3"
        );
    }
}
