//! Pictures.

use crate::{Game, Picture, Solver};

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
    pub(super) solution: bool,
    pub(super) marks: bool,
    pub(super) title: Option<String>,
    pub(super) has_no_caption: bool,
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
}
