//! Checks the solution that a file gives for a puzzle.

use serde::Serialize;

use crate::puzzle::{RowGrid, RowPuzzle};
use crate::rows::UnreadSolution;

/// Whether the file's solution is a complete, rule-abiding grid that keeps the clues.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Correct,
    Wrong,
}

ninefold_core::named!(Check { Correct = "correct", Wrong = "wrong" });

/// Why a given solution is wrong.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    pub given: String,
    pub detail: String,
}

/// What is wrong with `given`, if anything. `found` is a solution that the solver has checked.
#[inline(always)]
pub fn find_flaw(
    puzzle: RowPuzzle<'_>,
    found: Option<RowGrid<'_>>,
    given: Result<RowGrid<'_>, &UnreadSolution>,
) -> Option<Box<Flaw>> {
    let (given, detail) = match given {
        Ok(given) if found.is_some_and(|found| found.has_digits_of(given)) => return None,
        Ok(given) => (given.to_string(), first_fault(puzzle, given)?),
        Err(unread) => (unread.text.clone(), unread.error.detail.clone()),
    };
    Some(Box::new(Flaw { given, detail }))
}

fn first_fault(puzzle: RowPuzzle<'_>, given: RowGrid<'_>) -> Option<String> {
    let (notation, clues, digits) = (puzzle.notation(), puzzle.grid().digits(), given.digits());
    let changes_clue = |(clue, &digit): (&u8, &u8)| ![0, digit].contains(clue);
    if digits.len() != clues.len() {
        Some(format!("the solution has {} cells; it needs {}", digits.len(), clues.len()))
    } else if let Some(index) = digits.iter().position(|&digit| digit == 0) {
        Some(format!("the solution has a blank at {}", notation.cell(index)))
    } else if let Some(index) = clues.iter().zip(digits).position(changes_clue) {
        let [digit, clue] = [digits, clues].map(|grid| notation.alphabet().symbol(grid[index]));
        let cell = notation.cell(index);
        Some(format!("the solution has {digit} at {cell}, where the puzzle's clue is {clue}"))
    } else {
        puzzle.conflicts_in(given).first().map(|conflict| format!("in the solution, {conflict}"))
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Board;

    use super::*;

    const PUZZLE: &str =
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

    fn flaw_of(given: &Board) -> Option<Box<Flaw>> {
        find_flaw(
            RowPuzzle::Classic(&PUZZLE.parse::<Board>().unwrap()),
            None,
            Ok(RowGrid::Classic(given)),
        )
    }

    fn detail(row_2: &str, row_4: &str) -> Option<String> {
        let given =
            PUZZLE.replacen("...", row_2, 1).replacen("...", row_4, 1).parse::<Board>().unwrap();
        flaw_of(&given).map(|flaw| flaw.detail)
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
        let flaw = flaw_of(&other.parse::<Board>().unwrap()).unwrap();
        assert_eq!(
            flaw.detail,
            "the solution has 5 at row 1, column 1, where the puzzle's clue is 3"
        );
    }
}
