//! A board's cells, as text or JSON.

mod drawing;
mod error;
#[cfg(feature = "serde")]
mod json;
mod line;
mod notation;
mod parse;
mod rows;
mod runs;
mod spaced;
mod split;
mod symbols;
#[cfg(all(test, feature = "serde"))]
mod tests;

pub use drawing::{Blanks, LineKind};
#[cfg(feature = "serde")]
pub use json::parse_json;
pub use line::{parse_line, run_of_cells, without_text_guard};
pub use notation::Notation;
pub use parse::parse_text;
pub use rows::parse_rows;
pub use split::LineCells;
pub use symbols::{
    cell_of_char, is_missing_value, is_separator, is_stroke, is_wrapping, normalized,
};

use crate::model::{Board, Grid, ReadError};
use crate::read::Role;

/// What was read in [`Notation::NINE`].
fn to_board(grid: Result<Grid, ReadError>) -> Result<Board, ReadError> {
    let grid = grid?;
    grid.to_board().ok_or_else(|| Notation::NINE.wrong_rows(Role::Board, grid.size()))
}
