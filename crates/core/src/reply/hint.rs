//! The next step.

use super::Question;
use super::origin::{marks_on, solve_origin};
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::Cell;
use crate::classic::explain::{self, Step};
use crate::classic::solver::{Solver, Status};
use crate::general::{Attempt, Digits, Grid, Sudoku};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct HintRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// The puzzle that the player began from, to find their mistakes.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Sudoku>,
    /// The player's pencil marks: for each cell, the digits that they have left. In Rust, bit
    /// `d - 1` of a cell's number stands for the digit `d`.
    #[cfg_attr(feature = "schema", schema(ignore))]
    pub candidates: Option<Vec<u32>>,
}

/// Has `mistakes`, or else `steps` and `candidates`. A puzzle that is not `unique` gets its status
/// alone.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    /// That of `givens`, or of the board if there are none.
    pub status: Status,
    /// The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub mistakes: Option<Vec<Cell>>,
    /// The last step places a digit, and any before it eliminate candidates that it needs gone.
    /// Empty for a board with no blanks.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub steps: Option<Vec<Step>>,
    /// The marks after the steps, one string for each cell. A filled cell has its digit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub candidates: Option<Vec<String>>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for HintRequest {
    const OPTIONS: &[&str] = &["givens"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let game = options.game()?;
        Ok(Self { candidates: game.masks(), board: game.board, givens: game.givens })
    }
}

impl Question for HintRequest {
    type Reply = Hint;

    fn warnings(reply: &Hint) -> &[Warning] {
        &reply.warnings
    }

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Hint, Cancelled> {
        let givens = self.givens.as_ref().unwrap_or(&self.board);
        let played = self.candidates.as_ref().map(|masks| marks_on(&self.board, masks));
        let (puzzle, verdict) = solve_origin(givens, played.as_deref(), solver, pace)?;
        let (status, warnings) = (verdict.status, verdict.warnings.clone());
        let bare = Hint { status, mistakes: None, steps: None, candidates: None, warnings };
        let Some(solution) = verdict.only_solution() else { return Ok(bare) };

        let marks = match (played, puzzle.candidates()) {
            (Some(played), Some(own)) => {
                Some(played.iter().zip(own).map(|(a, b)| *a & *b).collect())
            }
            (played, own) => played.or(own.map(Vec::from)),
        };
        let mistakes = mistakes(self.board.digits(), givens.digits(), marks.as_deref(), solution);
        if !mistakes.is_empty() {
            return Ok(Hint { mistakes: Some(mistakes), ..bare });
        }
        let board = puzzle.with_cells(self.board.digits(), None);
        let (steps, marks) = advise(&board, marks.as_deref(), solution, pace)?;
        let candidates = marks.iter().map(|digits| puzzle.alphabet().text(digits.iter()));
        Ok(Hint { steps: Some(steps), candidates: Some(candidates.collect()), ..bare })
    }
}

/// The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
pub(crate) fn mistakes(
    board: &[u8],
    givens: &[u8],
    marks: Option<&[Digits]>,
    solution: &Grid,
) -> Vec<Cell> {
    let is_wrong = |&(cell, &right): &(usize, &u8)| match board.get(cell).copied().unwrap_or(0) {
        0 => {
            let is_lost = |marks: &Digits| !marks.contains(right);
            givens[cell] != 0 || marks.and_then(|marks| marks.get(cell)).is_some_and(is_lost)
        }
        digit => digit != right,
    };
    let wrong = solution.digits().iter().enumerate().filter(is_wrong);
    wrong.map(|(index, _)| solution.cell(index)).collect()
}

/// The steps to the next digit, and the marks after them.
fn advise(
    board: &Sudoku,
    marks: Option<&[Digits]>,
    solution: &Grid,
    pace: &dyn Pace,
) -> Result<(Vec<Step>, Vec<Digits>), Cancelled> {
    let marks = marks.filter(|marks| marks.len() == board.digits().len());
    let Some((classic, solved)) = board.classic().zip(solution.to_board()) else {
        let (puzzle, solution) = (board.puzzle(), solution.digits());
        let attempt =
            Attempt { rulebook: puzzle.rulebook(), digits: puzzle.clues(), marks, solution };
        return attempt.hint(board.alphabet(), pace);
    };
    let marks = marks.map(|marks| std::array::from_fn(|cell| marks[cell].0 as u16));
    let advice = explain::hint(classic, marks.as_ref(), &solved, pace)?;
    Ok((advice.steps, advice.marks.map(|mask| Digits(mask.into())).into()))
}
