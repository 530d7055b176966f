//! The next step.

use super::origin::{draft_stopped_early, solve_origin, status_of};
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::Solver;
#[cfg(feature = "serde")]
use crate::model::ReadError;
use crate::model::{Advice, Cell, Game, Grid, Status, Step, Sudoku, Warning, mistakes};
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
        self.advice(&HintRequest { game: board.into(), draft: false })
    }

    /// As [`hint`], but a puzzle with several solutions gets the steps that hold in all of them.
    pub fn hint_draft(&self, board: impl Into<Game>) -> Hint {
        self.advice(&HintRequest { game: board.into(), draft: true })
    }

    fn advice(&self, question: &HintRequest) -> Hint {
        let reply = self.ask_unhurried(question);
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
    /// Give a puzzle with several solutions the steps that hold in all of them.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub draft: bool,
}

/// Has `mistakes`, or else `steps` and `candidates`. A puzzle that is not `unique` gets its status
/// alone, unless it is a `draft` with several solutions.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    /// That of `givens`, or of the board if there are none, or if its digits leave a draft no solution.
    pub status: Status,
    /// The cells with a wrong digit, with a clue erased, or with marks that lack the right digit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub mistakes: Option<Vec<Cell>>,
    /// The last step places a digit, and any before it eliminate candidates that it needs gone.
    /// Empty for a board with no blanks. If logic gives a draft no digit, these are the
    /// eliminations that it does give.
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
    const OPTIONS: &[&str] = &["givens", "draft"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self { game: options.game()?, draft: options.flag("draft")? })
    }
}

impl Question for HintRequest {
    type Reply = Hint;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Hint, NoReply> {
        let (puzzle, verdict) = solve_origin(&self.game, solver, pace)?;
        let (verdict, digits) = (verdict?, self.game.board.digits());
        let mut bare = Hint::bare(verdict.status, verdict.warnings.clone());
        let solution = verdict.only_solution();
        if solution.is_none() && !(self.draft && verdict.status == Status::Multiple) {
            return Ok(bare);
        }

        let marks = match (self.game.marks(), puzzle.candidates()) {
            (Some(played), Some(own)) => {
                Some(played.iter().zip(own).map(|(a, b)| *a & *b).collect())
            }
            (played, own) => played.or(own.map(Vec::from)),
        };
        let mistakes = match solution {
            Some(solution) => mistakes(digits, puzzle.digits(), marks.as_deref(), solution),
            None => changed_clues(digits, &puzzle),
        };
        if !mistakes.is_empty() {
            return Ok(Hint { mistakes: Some(mistakes), ..bare });
        }
        let board = puzzle.with_cells(digits, None);
        if solution.is_none() && digits != puzzle.digits() {
            // No one digit is to blame if together they leave the draft no solution.
            let played = puzzle.with_cells(digits, marks.as_deref());
            let status = status_of(&solver.verdict(&played, pace)?);
            if matches!(status, Status::Unsolvable | Status::Invalid) {
                return Ok(Hint { status, ..bare });
            }
        }
        let Advice { steps, marks, stopped_early } =
            board.view().next_steps(marks.as_deref(), solution.map(Grid::digits), pace)?;
        bare.warnings.extend(stopped_early.then(draft_stopped_early));
        let candidates = marks.iter().map(|digits| puzzle.alphabet().text(digits.iter()));
        Ok(Hint { steps: Some(steps), candidates: Some(candidates.collect()), ..bare })
    }

    fn is_quick(&self) -> bool {
        !self.draft && self.game.puzzle().bare_board().is_some()
    }
}

fn changed_clues(digits: &[u8], puzzle: &Sudoku) -> Vec<Cell> {
    let cells = puzzle.rulebook().shape().cells().zip(puzzle.digits().iter().zip(digits));
    cells.filter(|(_, (clue, digit))| **clue != 0 && clue != digit).map(|(cell, _)| cell).collect()
}

impl Hint {
    fn bare(status: Status, warnings: Vec<Warning>) -> Self {
        Self { status, mistakes: None, steps: None, candidates: None, warnings }
    }
}
