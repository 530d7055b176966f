//! Finds the one grid that a model's reply gives as its answer.
//!
//! ```text
//! reply -> nested (a chat's last turn) -> tags (no thoughts, the answer) -> tokens -> rows -> choice
//! ```
//!
//! No step knows the solution, so a reply gains nothing by offering several grids. Each takes time
//! in proportion to the text.

mod choice;
mod nested;
mod rows;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;

use ninefold_core::Grid;
use ninefold_core::unstable::{Cancelled, Notation, Pace, Role};

use choice::Choice;
use rows::RowGatherer;
use tokens::Tokens;

/// A board alone takes less text than this for each of its cells, however it is drawn.
const MOST_BYTES_FOR_CELL: usize = 64;
const TOKENS_PER_PAUSE: usize = 4096;

/// `None` if the reply gives no answer to the puzzle that has these `clues`.
pub fn read_prediction(
    reply: &str,
    notation: &Notation,
    clues: &[u8],
    pace: &dyn Pace,
) -> Result<Option<Grid>, Cancelled> {
    let reply = nested::last_words(reply);
    let reply = tags::without_thoughts(&reply);
    let answer = tags::marked_answer(&reply, notation);

    let mut rows = RowGatherer::new(notation, Choice::new(clues, pace));
    for (count, token) in (1..).zip(Tokens::of(answer, notation)) {
        rows.take(token)?;
        if count % TOKENS_PER_PAUSE == 0 {
            pace.pause()?;
        }
    }
    let chosen = rows.finish()?.answer().map(|digits| Grid::new(digits, notation.alphabet()));
    // A board that stands alone may have blanks that prose can't: spaces, dashes, empty fields.
    Ok(chosen.or_else(|| {
        let board = Some(answer).filter(|it| it.len() <= clues.len() * MOST_BYTES_FOR_CELL)?;
        let grid = notation.read_text(board, Role::Prediction).ok();
        grid.filter(|it| !choice::is_echo(it.digits(), clues))
    }))
}
