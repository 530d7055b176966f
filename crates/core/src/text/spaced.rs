//! Rows in which a blank is a space, so that only its place says which cell a digit is in.

use super::ReadError;
use super::nine_rows::are_row_numbers;
use super::symbols::is_bar;
use crate::classic::Board;

/// No drawing is wider; it bounds the search.
const WIDEST: usize = 120;

/// A digit and where it stands.
struct Clue {
    row: usize,
    place: usize,
    digit: u8,
}

/// Tries every even spacing of nine columns. `None` if none fits, or if no space is a blank.
pub fn parse_rows(lines: [&str; 9]) -> Option<Result<Board, ReadError>> {
    let mut clues = Vec::new();
    let mut bars = Vec::new();
    for (row, line) in lines.into_iter().enumerate() {
        for (place, symbol) in line.trim_end().chars().enumerate() {
            match symbol {
                _ if place > WIDEST => return None,
                '0'..='9' => clues.push(Clue { row, place, digit: symbol as u8 - b'0' }),
                ' ' | '\u{a0}' => {}
                _ if is_bar(symbol) => bars.push(place),
                _ => return None,
            }
        }
    }
    bars.sort_unstable();
    bars.dedup();

    if lines.iter().all(|line| line.len() < 7) {
        return None;
    }

    let leftmost = clues.iter().map(|clue| clue.place).min()?;
    let first = |row| clues.iter().find(|clue| clue.row == row && clue.place == leftmost);
    if are_row_numbers(std::array::from_fn(|row| first(row).map(|clue| clue.digit.into()))) {
        clues.retain(|clue| clue.place != leftmost);
    }

    let leftmost = clues.iter().map(|clue| clue.place).min()?;
    let mut readings = Vec::new();
    for (step, gap) in (1..=4).flat_map(|step| (0..=4).map(move |gap| (step, gap))) {
        for start in 0..=leftmost {
            let places = std::array::from_fn(|col| start + col * step + col / 3 * gap);
            let Some(board) = fit(&places, &clues, &bars) else { continue };
            // Nine characters from the margin are the plain form, and need no second thought.
            if (start, step, gap) == (0, 1, 0) {
                return has_inner_blank(&board).then_some(Ok(board));
            }
            readings.push(board);
        }
    }
    let board = *readings.first().filter(|board| has_inner_blank(board))?;
    Some(if readings.iter().all(|other| *other == board) {
        Ok(board)
    } else {
        Err(ReadError::ambiguous(
            "with spaces for blanks, the digits' columns are unclear; use . for a blank",
        ))
    })
}

fn fit(places: &[usize; 9], clues: &[Clue], bars: &[usize]) -> Option<Board> {
    let is_between_boxes = |bar: &usize| {
        !places.contains(bar) && places.iter().filter(|&place| place < bar).count() % 3 == 0
    };
    if !bars.iter().all(is_between_boxes) {
        return None;
    }
    let mut digits = [0; 81];
    for clue in clues {
        digits[clue.row * 9 + places.iter().position(|&place| place == clue.place)?] = clue.digit;
    }
    Some(Board::from_valid_digits(digits))
}

/// Rows that only stop early are short rows, not rows with blanks.
fn has_inner_blank(board: &Board) -> bool {
    board.to_rows().iter().any(|row| row.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0))
}
