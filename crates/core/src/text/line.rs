//! A board on one line.

use super::ReadError;
use super::cells::{Cells, EMPTY, STRAY, is_decoration, plain_cells};
use super::symbols::{cell_of_char, is_separator, is_spreadsheet_number};
use crate::classic::{Board, Cell};

/// Reads a line that holds a board and nothing else. `noun` is what an error calls the board.
pub fn parse_line(line: &str, noun: &str) -> Result<Board, ReadError> {
    if let Some(digits) = plain_cells(line) {
        return Ok(Board::from_valid_digits(digits));
    }
    let line = without_code(without_text_guard(line));
    let trimmed = line.trim();
    if let Some(board) = run_of_cells(trimmed).or_else(|| with_space_blanks(line)) {
        return Ok(board);
    }
    if trimmed.is_empty() {
        return Err(ReadError::not_a_board(noun, ""));
    }
    if is_spreadsheet_number(trimmed) {
        return Err(ReadError::spreadsheet_number(noun, trimmed));
    }
    let cells = Cells::of(line);
    if cells.strays > 0 {
        let place =
            cells.values().iter().position(|&value| value == STRAY).unwrap_or(cells.count - 1);
        let written = cells.stray_at(place);
        return Err(match place {
            _ if cells.strays * 2 > cells.count => ReadError::not_a_board(noun, trimmed),
            0..81 => ReadError::bad_character(written, Cell::at(place)),
            _ => ReadError::bad_character(
                written,
                format_args!("position {}; text after a board needs a separator", place + 1),
            ),
        });
    }
    let values = match cells.values() {
        [values @ .., EMPTY] if values.len() == 81 && !values.contains(&EMPTY) => values,
        values => values,
    };
    match <[u8; 81]>::try_from(values) {
        Ok(values) if cells.delimited || is_evenly_grouped(trimmed) => {
            Ok(Board::from_valid_digits(values.map(|value| value % EMPTY)))
        }
        Ok(_) => Err(ReadError::ambiguous(format!(
            "the {noun} has 81 cells only if its uneven groups are joined; write them in one run"
        ))),
        Err(_) => Err(wrong_length(line, &cells, noun)),
    }
}

/// Splits a line that starts with a whole board and a separator into the board and the rest.
pub fn split_leading_board(line: &str) -> Option<(Board, &str)> {
    let split = |line, read: fn(&str) -> Option<Board>| {
        let (cells, rest) = str::split_at_checked(line, 81)?;
        Some((read(cells)?, rest)).filter(|_| rest.starts_with(is_separator))
    };
    // Where spaces are blanks, a space cannot also end the board.
    let spaced = || split(line, with_space_blanks).filter(|(_, rest)| !rest.starts_with(' '));
    split(line.trim_start(), run_of_cells).or_else(spaced)
}

/// Removes what keeps a spreadsheet from reading digits as a number: `'123` or `="123"`.
pub fn without_text_guard(text: &str) -> &str {
    let trimmed = text.trim();
    let quoted = trimmed.strip_prefix('=').unwrap_or(trimmed);
    let inside = |quote| quoted.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).or_else(|| trimmed.strip_prefix('\'')).unwrap_or(text)
}

/// Leaves only the brackets of a line of source code, such as `board = array([[5, 3, 0]])`.
pub fn without_code(line: &str) -> &str {
    let Some(sign) = line.rfind(['=', '(']) else { return line };
    let (code, list) = (&line[..sign], line[sign + 1..].trim_start());
    let is_code = code.contains(char::is_alphabetic) && !code.contains(',');
    if is_code && list.starts_with(['[', '{']) { list } else { line }
}

/// Exactly 81 cell characters.
#[inline]
pub fn run_of_cells(text: &str) -> Option<Board> {
    Board::from_text(text.as_bytes().try_into().ok()?)
}

fn with_space_blanks(text: &str) -> Option<Board> {
    let text: [u8; 81] = text.as_bytes().try_into().ok()?;
    let fits = text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    fits.then(|| Board::from_valid_digits(text.map(|byte| byte.saturating_sub(b'0'))))
}

/// Keeps 80 cells and a one-digit note from passing as a board.
fn is_evenly_grouped(line: &str) -> bool {
    let sizes =
        || line.split(is_decoration).map(|group| group.chars().count()).filter(|&size| size > 0);
    sizes().count() == 81 || sizes().all(|size| matches!(size, 3 | 9 | 27 | 81))
}

fn wrong_length(line: &str, cells: &Cells, noun: &str) -> ReadError {
    let spaces_are_blanks = cells.marks + cells.dashes == 0
        && cells.count < 64
        && line.contains("  ")
        && line.chars().all(|symbol| symbol == ' ' || cell_of_char(symbol).is_some());
    let count = if spaces_are_blanks { line.len() } else { cells.count };
    let mut error =
        ReadError::wrong_count(format_args!("the {noun}"), count, "cell", "it needs 81");
    let digits = line.trim();
    if (40..81).contains(&count)
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && digits.find('0').is_some_and(|place| place > 0)
    {
        error.detail += "; if it was stored as a number it lost its leading zeros, \
                         so export it again as text";
    }
    error
}
