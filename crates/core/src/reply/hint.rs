//! The next step.

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Given, Options, Refusal};
use crate::classic::explain::{self, Marks, Step};
use crate::classic::solver::{Answer, Solver, Status};
use crate::classic::{Board, Cell};
use crate::pace::{Cancelled, Pace};

#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct HintRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Board,
    /// The puzzle that the player began from, to find their mistakes.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Board>,
    /// The player's pencil marks: for each cell, the digits that they have left, or `null` if they
    /// have not marked it.
    #[cfg_attr(feature = "schema", schema(value_type = Option<Vec<Option<String>>>))]
    pub candidates: Option<Marks>,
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
}

#[cfg(feature = "serde")]
impl FromOptions for HintRequest {
    const OPTIONS: &[&str] = &["givens", "candidates"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let expected = || "a list with a string of digits, or null, for each cell".into();
        let candidates = options.read("candidates", expected, read_marks)?;
        Ok(Self { board: options.board()?, givens: options.other_board("givens")?, candidates })
    }
}

#[cfg(feature = "serde")]
fn read_marks(given: &Given) -> Option<Marks> {
    let cells: Vec<Option<String>> = match given {
        Given::Text(text) => serde_json::from_str(text).ok()?,
        Given::Json(value) => serde_json::from_value(value.clone()).ok()?,
    };
    let add = |marks: u16, digit: char| Some(marks | 1 << digit.to_digit(10)?.checked_sub(1)?);
    let marks =
        cells.iter().map(|cell| cell.as_deref().unwrap_or("123456789").chars().try_fold(0, add));
    marks.collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Question for HintRequest {
    type Reply = Hint;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Hint, Cancelled> {
        let (givens, marks) = (self.givens.unwrap_or(self.board), self.candidates.as_ref());
        let answer = solver.solve(&givens, pace)?;
        let bare = Hint { status: answer.status(), mistakes: None, steps: None, candidates: None };
        let Answer::Unique(solution) = &answer else { return Ok(bare) };
        let mistakes = explain::mistakes(&self.board, &givens, marks, solution);
        if !mistakes.is_empty() {
            return Ok(Hint { mistakes: Some(mistakes), ..bare });
        }
        let advice = explain::hint(&self.board, marks, solution, pace)?;
        let digits = |marks: u16| {
            ('1'..='9')
                .zip(0..)
                .filter_map(|(digit, bit)| (marks >> bit & 1 == 1).then_some(digit))
                .collect()
        };
        Ok(Hint {
            steps: Some(advice.steps),
            candidates: Some(advice.marks.map(digits).into()),
            ..bare
        })
    }
}
