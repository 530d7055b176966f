//! A picture of a puzzle.

use super::origin::{solve_origin, status_of, warning_without_verdict};
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::drawing::{Drawing, Style};
use crate::engine::{Solver, open_marks};
use crate::model::{Game, ReadError, Status, Verdict};
use crate::pace::Pace;

/// Draws a puzzle with its rules, or a [`Game`], as SVG.
///
/// ```
/// use ninefold_core::{Board, RenderOptions, render};
///
/// let picture = render(Board::EMPTY, &RenderOptions::new().title("Monday"));
/// assert!(picture.svg.contains("Monday"));
/// ```
pub fn render(board: impl Into<Game>, options: &RenderOptions) -> Picture {
    Solver::new().render(board, options)
}

/// What a picture has besides the puzzle.
#[derive(Debug, Clone, Default)]
pub struct RenderOptions {
    solution: bool,
    marks: bool,
    title: Option<String>,
    has_no_caption: bool,
    style: Style,
}

impl RenderOptions {
    /// Only a caption that explains any further rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills in the solution. If there is not exactly one, the picture says so instead.
    pub fn solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }

    /// Pencils in the candidates that the board's digits leave.
    pub fn marks(self, marks: bool) -> Self {
        Self { marks, ..self }
    }

    /// Writes these words above the board.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Whether the rules are explained under the board.
    pub fn caption(self, caption: bool) -> Self {
        Self { has_no_caption: !caption, ..self }
    }

    /// Inks it for a screen, as by default, or for print.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Solver {
    /// As [`render`].
    pub fn render(&self, board: impl Into<Game>, options: &RenderOptions) -> Picture {
        let RenderOptions { solution, marks, title, has_no_caption, style } = options.clone();
        let style = Some(style);
        let question = RenderRequest {
            game: board.into(),
            solution,
            marks,
            title,
            caption: !has_no_caption,
            style,
        };
        self.ask_unhurried(&question).expect("a picture is never refused")
    }
}

/// What to draw.
#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct RenderRequest {
    /// The puzzle, or a game in progress. Digits that are not `givens` get another colour.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub game: Game,
    /// Fill in the solution. If there is not exactly one, the picture says so instead.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub solution: bool,
    /// Pencil in the candidates that the board's digits leave.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub marks: bool,
    /// Words to write above the board.
    #[cfg_attr(feature = "schema", schema(max_length = 200))]
    pub title: Option<String>,
    /// Explain the rules under the board, as by default. The picture's `desc` always does.
    #[cfg_attr(feature = "schema", schema(value_type = Option<bool>))]
    pub caption: bool,
    /// `screen` by default.
    pub style: Option<Style>,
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
    const OPTIONS: &[&str] = &["givens", "solution", "marks", "title", "caption", "style"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        let game = options.game_if_given()?;
        Ok(Self {
            game,
            solution: options.flag("solution")?,
            marks: options.flag("marks")?,
            title: options.label("title")?,
            caption: options.get("caption").is_none() || options.flag("caption")?,
            style: options.choice("style")?,
        })
    }
}

impl Question for RenderRequest {
    type Reply = Picture;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Picture, NoReply> {
        let (board, givens, played) = (&self.game.board, self.game.puzzle(), self.game.marks());
        let solve = || solve_origin(&self.game, solver, pace).map(|(_, verdict)| verdict);
        let verdict = self.solution.then(solve).transpose()?;
        let solution = verdict.iter().flatten().find_map(Verdict::only_solution);
        let status = verdict.as_ref().map(status_of);

        let marks = played.as_deref().or(board.candidates());
        let open = self.marks.then(|| open_marks(givens.with_cells(board.digits(), marks).view()));
        // What is not in the picture is said under it.
        let warning = warning_without_verdict(givens, status, solver, pace)?;
        let note = warning.map(|warning| format!("Note: {}.", warning.detail));
        let remarks: Vec<_> =
            note.into_iter().chain(verdict.as_ref().and_then(why_unsolved)).collect();
        let drawing = Drawing {
            rulebook: givens.rulebook(),
            alphabet: *board.alphabet(),
            clues: givens.digits(),
            entries: solution.map_or(board.digits(), |solution| solution.digits()),
            marks: open.as_deref().or(marks),
            shows_full_marks: self.marks,
            title: self.title.as_deref(),
            caption: self.caption,
            remarks: &remarks,
            style: self.style.unwrap_or_default(),
        };
        Ok(Picture { svg: drawing.to_svg(pace)?, status })
    }
}

fn why_unsolved(verdict: &Result<Verdict, ReadError>) -> Option<String> {
    let reason = match status_of(verdict) {
        _ if verdict.is_err() => "it needs the rules that were not applied",
        Status::Unique => return None,
        Status::Multiple => "the puzzle has several",
        Status::Unsolvable => "the puzzle has none",
        Status::Invalid => "the clues break a rule",
        Status::Undecided => "the work limit ran out",
    };
    Some(format!("No solution is shown: {reason}."))
}
