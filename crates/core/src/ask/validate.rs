//! A board against the rules, and against the puzzle that it began from.

use super::origin::{solve_origin, status_of, warning_without_verdict};
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::{Solver, open_marks};
#[cfg(feature = "serde")]
use crate::model::ReadError;
use crate::model::{Cell, Conflict, Game, Grid, Sudoku, Verdict, Warning};
use crate::pace::Pace;

/// Checks a board against the rules. For a [`Game`], it also finds the player's mistakes.
///
/// ```
/// use ninefold_core::{Board, validate};
///
/// let report = validate(Board::EMPTY.with_digit(1, 1, 7)?.with_digit(1, 9, 7)?);
/// assert_eq!(report.conflicts[0].to_string(), "7 stands 2 times in row 1");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn validate(board: impl Into<Game>) -> Validation {
    Solver::new().validate(board)
}

impl Solver {
    /// As [`validate`].
    pub fn validate(&self, board: impl Into<Game>) -> Validation {
        let question = ValidateRequest { game: board.into(), marks: false };
        self.ask_unhurried(&question).expect("a reply with no status is never refused")
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ValidateRequest {
    /// The puzzle, or a game in progress. With `givens`, mistakes are found.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub game: Game,
    /// Also give the `candidates` that the board's digits leave.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub marks: bool,
}

/// What is right and wrong with a board as it stands.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Validation {
    /// The board as it was read.
    pub board: Grid,
    /// No rule is broken. That does not mean that the board can be solved.
    pub valid: bool,
    /// There are no blanks.
    pub complete: bool,
    /// How many cells are filled.
    pub clues: usize,
    /// One for each unit and digit that repeats in it, and for each broken rule.
    pub conflicts: Vec<Conflict>,
    /// With `givens`: the givens that were changed or erased.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub changed_givens: Option<Vec<Cell>>,
    /// With `givens` that have one solution: the filled cells that differ from it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub mistakes: Option<Vec<Cell>>,
    /// With `marks`: for each cell its digit, or else the digits that no other cell's rules out.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub candidates: Option<Vec<String>>,
    /// A puzzle that is not classic: its size, regions, marks and rules as read. Rules that were
    /// not applied are named in its `constraints`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::PuzzleObject>, nullable = false))]
    pub puzzle: Option<Sudoku>,
    /// The title that the puzzle's link gives it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub title: Option<String>,
    /// Its setter, as the link names them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub author: Option<String>,
    /// The link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub ruleset: Option<String>,
    /// What was not applied or not given, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for ValidateRequest {
    const OPTIONS: &[&str] = &["givens", "marks"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self { game: options.game_if_given()?, marks: options.flag("marks")? })
    }
}

impl Question for ValidateRequest {
    type Reply = Validation;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Validation, NoReply> {
        let Game { board: puzzle, givens, .. } = &self.game;
        let solve = |_| solve_origin(&self.game, solver, pace).map(|(_, verdict)| verdict);
        let verdict = givens.as_ref().map(solve).transpose()?;
        let solution = verdict.iter().flatten().find_map(Verdict::only_solution);
        let warning =
            warning_without_verdict(puzzle, verdict.as_ref().map(status_of), solver, pace)?;
        let (board, conflicts) = (puzzle.grid(), puzzle.view().conflicts());
        Ok(Validation {
            valid: conflicts.is_empty(),
            complete: board.is_complete(),
            clues: board.clue_count(),
            conflicts,
            changed_givens: givens.as_ref().map(|givens| givens.grid().differences(&board)),
            mistakes: solution.map(|solution| board.differences(solution)),
            candidates: self.marks.then(|| {
                let marks = open_marks(puzzle.view());
                marks.iter().map(|digits| puzzle.alphabet().text(digits.iter())).collect()
            }),
            puzzle: puzzle.bare_board().is_none().then(|| puzzle.clone()),
            title: puzzle.title().map(String::from),
            author: puzzle.author().map(String::from),
            ruleset: puzzle.ruleset().map(String::from),
            warnings: warning.into_iter().collect(),
            board,
        })
    }

    fn is_quick(&self) -> bool {
        let Game { board, givens, candidates } = &self.game;
        let is_classic = |givens: &Sudoku| givens.classic().is_some() && candidates.is_none();
        board.unapplied().is_none() && givens.as_ref().map_or(!self.marks, is_classic)
    }
}
