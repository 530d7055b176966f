//! One board's written forms: text and JSON.

mod alphabet;
mod cells;
mod drawing;
mod error;
#[cfg(feature = "serde")]
mod json;
mod line;
mod parse;
mod rows;
mod runs;
mod side;
mod source;
mod spaced;
pub(crate) mod symbols;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod warning;

pub use alphabet::Alphabet;
pub use error::ReadError;
#[cfg(feature = "serde")]
pub use json::parse_json;
pub use parse::parse_text;
pub use side::Side;
pub use source::Source;
pub use warning::Warning;

/// What was read on [`Side::NINE`].
fn to_board(grid: Result<crate::general::Grid, ReadError>) -> Result<crate::Board, ReadError> {
    let grid = grid?;
    grid.to_board().ok_or_else(|| Side::NINE.wrong_rows("board", grid.size()))
}

/// The pieces of the text forms, for readers of files that hold many boards.
pub mod syntax {
    pub use super::cells::LineCells;
    pub use super::drawing::{Blanks, LineKind, row_text};
    pub use super::error::excerpt;
    #[cfg(feature = "serde")]
    pub use super::json::parse_json_as;
    pub use super::line::{parse_line, run_of_cells, without_text_guard};
    pub use super::parse::parse_text_as;
    pub use super::rows::parse_rows;
    pub use super::runs::CellRun;
    pub use super::symbols::{
        cell_of_char, cell_of_word, is_missing_value, is_separator, is_spreadsheet_number,
        is_stroke, is_wrapping, longest_cell_run, normalized,
    };
}
