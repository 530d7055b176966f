//! The next step.

use super::origin::solve_origin;
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::Solver;
#[cfg(feature = "serde")]
use crate::model::ReadError;
use crate::model::{Cell, Game, Status, Step, Warning, mistakes};
use crate::pace::Pace;

/// Explains the easiest way to the next digit of a puzzle or a [`Game`].
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let steps = ninefold_core::hint(board).steps.unwrap();
/// assert_eq!(steps[0].explanation, "In box 2, 8 can only go in row 1, column 6.");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn hint(board: impl Into<Game>) -> Hint {
    Solver::new().hint(board)
}

impl Solver {
    /// As [`hint`].
    pub fn hint(&self, board: impl Into<Game>) -> Hint {
        let reply = self.ask_unhurried(&HintRequest { game: board.into() });
        reply.unwrap_or_else(|refusal| Hint::bare(Status::Undecided, vec![refusal.into()]))
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct HintRequest {
    /// The puzzle, or a game in progress. With `givens`, mistakes are found.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub game: Game,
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

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self { game: options.game()? })
    }
}

impl Question for HintRequest {
    type Reply = Hint;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Hint, NoReply> {
        let (puzzle, verdict) = solve_origin(&self.game, solver, pace)?;
        let (verdict, digits) = (verdict?, self.game.board.digits());
        let bare = Hint::bare(verdict.status, verdict.warnings.clone());
        let Some(solution) = verdict.only_solution() else { return Ok(bare) };

        let marks = match (self.game.marks(), puzzle.candidates()) {
            (Some(played), Some(own)) => {
                Some(played.iter().zip(own).map(|(a, b)| *a & *b).collect())
            }
            (played, own) => played.or(own.map(Vec::from)),
        };
        let mistakes = mistakes(digits, puzzle.digits(), marks.as_deref(), solution);
        if !mistakes.is_empty() {
            return Ok(Hint { mistakes: Some(mistakes), ..bare });
        }
        let board = puzzle.with_cells(digits, None);
        let (steps, marks) = board.view().next_steps(marks.as_deref(), solution.digits(), pace)?;
        let candidates = marks.iter().map(|digits| puzzle.alphabet().text(digits.iter()));
        Ok(Hint { steps: Some(steps), candidates: Some(candidates.collect()), ..bare })
    }
}

impl Hint {
    fn bare(status: Status, warnings: Vec<Warning>) -> Self {
        Self { status, mistakes: None, steps: None, candidates: None, warnings }
    }
}
