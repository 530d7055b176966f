//! A picture of a puzzle.

use super::Question;
use super::origin::{marks_on, solve_origin, warning_without_verdict};
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::solver::{Solver, Status};
use crate::drawing::Drawing;
use crate::general::{Sudoku, Unapplied, Verdict};
use crate::pace::{Cancelled, Pace};

/// Enough for a name, an author and a date.
#[cfg(feature = "serde")]
const LONGEST_TITLE: usize = 200;

/// What to draw.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RenderRequest {
    /// The puzzle, or a game in progress.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// The puzzle that the player began from. The board's other digits get another colour.
    #[cfg_attr(feature = "schema", schema(value_type = Option<super::BoardInput>))]
    pub givens: Option<Sudoku>,
    /// Pencil marks to draw. In Rust, bit `d - 1` of a cell's number stands for the digit `d`.
    #[cfg_attr(feature = "schema", schema(ignore))]
    pub candidates: Option<Vec<u32>>,
    /// Fill in the solution. If there is not exactly one, the picture says so instead.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>, default = false))]
    pub solution: bool,
    /// Pencil in the candidates that the board's digits leave.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>, default = false))]
    pub marks: bool,
    /// Words to write above the board.
    #[cfg_attr(feature = "schema", schema(max_length = 200))]
    pub title: Option<String>,
    /// Explain the rules under the board. The picture's `desc` always does.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>, default = true))]
    pub caption: bool,
}

/// A drawn puzzle.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// A whole SVG document.
    pub svg: String,
    /// The puzzle's, if its solution was asked for.
    pub status: Option<Status>,
}

#[cfg(feature = "serde")]
impl FromOptions for RenderRequest {
    const OPTIONS: &[&str] = &["givens", "solution", "marks", "title", "caption"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let game = options.game_if_given()?;
        let title = options.read(
            "title",
            || format!("text of at most {LONGEST_TITLE} characters"),
            |given| {
                given.text().filter(|text| text.chars().count() <= LONGEST_TITLE).map(String::from)
            },
        )?;
        Ok(Self {
            candidates: game.masks(),
            board: game.board,
            givens: game.givens,
            solution: options.flag("solution")?,
            marks: options.flag("marks")?,
            title,
            caption: options.get("caption").is_none() || options.flag("caption")?,
        })
    }
}

impl Question for RenderRequest {
    type Reply = Picture;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Picture, Cancelled> {
        let givens = self.givens.as_ref().filter(|givens| givens.size() == self.board.size());
        let givens = givens.unwrap_or(&self.board);
        let played = self.candidates.as_ref().map(|masks| marks_on(&self.board, masks));
        let solve = || solve_origin(givens, played.as_deref(), solver, pace);
        let verdict = self.solution.then(solve).transpose()?.map(|(_, verdict)| verdict);
        let solution = verdict.as_ref().and_then(|verdict| verdict.only_solution());
        let status = verdict.as_ref().map(|verdict| verdict.status);

        let marks = played.as_deref().or(self.board.candidates());
        let game = givens.with_cells(self.board.digits(), marks);
        let puzzle = game.puzzle();
        let open = self.marks.then(|| puzzle.open_marks());
        // What is not in the picture is said under it.
        let warning = warning_without_verdict(givens, verdict.as_ref(), solver, pace)?;
        let note = warning.map(|warning| format!("Note: {}.", warning.detail));
        let remarks: Vec<_> =
            note.into_iter().chain(verdict.as_ref().and_then(why_unsolved)).collect();
        let drawing = Drawing {
            rulebook: puzzle.rulebook(),
            alphabet: *self.board.alphabet(),
            clues: givens.digits(),
            entries: solution.map_or(self.board.digits(), |solution| solution.digits()),
            marks: open.as_deref().or(marks),
            shows_full_marks: self.marks,
            title: self.title.as_deref(),
            caption: self.caption,
            remarks: &remarks,
        };
        Ok(Picture { svg: drawing.to_svg(pace)?, status })
    }
}

fn why_unsolved(verdict: &Verdict) -> Option<String> {
    let reason = match verdict.status {
        _ if Unapplied::refusal_among(&verdict.warnings).is_some() => {
            "it needs the rules that were not applied"
        }
        Status::Unique => return None,
        Status::Multiple => "the puzzle has several",
        Status::Unsolvable => "the puzzle has none",
        Status::Invalid => "the clues break a rule",
        Status::Undecided => "the work limit ran out",
    };
    Some(format!("No solution is shown: {reason}."))
}
