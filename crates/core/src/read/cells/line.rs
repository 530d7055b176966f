//! A board on one line.

use super::notation::{EMPTY, Notation, STRAY, is_blank};
use super::split::{LineCells, is_decoration, plain_cells, words};
use super::symbols::{is_separator, is_spreadsheet_number, normalized};
use super::to_board;
use crate::model::{Board, Code, Grid, ReadError};
use crate::read::Role;

/// Reads a line that holds a 9×9 board and nothing else.
pub fn parse_line(line: &str, role: Role) -> Result<Board, ReadError> {
    match plain_cells(line) {
        Some(digits) => Ok(Board::from_valid_digits(digits)),
        None => to_board(Notation::NINE.read_line(line, role)),
    }
}

impl Notation {
    /// Reads a line that holds a board and nothing else.
    pub fn read_line(&self, line: &str, role: Role) -> Result<Grid, ReadError> {
        let line = normalized(line);
        let line = without_code(without_text_guard(&line));
        let (trimmed, cell_count) = (line.trim(), self.cell_count());
        if let Some(codes) = self.run(trimmed).or_else(|| self.run_with_space_blanks(line)) {
            return self.grid(codes);
        }
        if trimmed.is_empty() {
            return Err(self.not_a_board(role, ""));
        }
        if self.is_spreadsheet_number(trimmed) {
            return Err(ReadError::spreadsheet_number(role, trimmed));
        }
        if trimmed.contains("://") {
            let detail =
                format!("the {role} is a link with no board in it, and links are never fetched");
            return Err(ReadError::new(Code::NotABoard, detail));
        }
        let cells = LineCells::on(self, line);
        if cells.strays > 0 {
            let place =
                cells.values().iter().position(|&value| value == STRAY).unwrap_or(cells.count - 1);
            let written = cells.stray_at(place);
            return Err(match place {
                _ if cells.strays * 2 > cells.count => self.not_a_board(role, trimmed),
                _ if place < cell_count => self.bad_character(written, self.cell(place)),
                _ => self.bad_character(
                    written,
                    format_args!("position {}; text after a board needs a separator", place + 1),
                ),
            });
        }
        let codes = match cells.values() {
            [codes @ .., EMPTY] if codes.len() == cell_count && !codes.contains(&EMPTY) => codes,
            codes => codes,
        };
        if codes.len() != cell_count {
            return Err(self.wrong_length(line, &cells, role));
        }
        if !cells.delimited && !self.is_evenly_grouped(trimmed) {
            return Err(ReadError::ambiguous(format!(
                "the {role} has {cell_count} cells only if its uneven groups are joined; \
                 write them in one run"
            )));
        }
        let grid = self.grid(codes.to_vec())?;
        // A wrong grid breaks a few rules. Other numbers that add up to its cells break them all over.
        let is_in_threes = line.matches(['[', '(']).count() + 1 >= cell_count / 3
            || words(line).all(|word| word.len() == 3);
        match is_in_threes && grid.repeats_in_lines() > cell_count / 3 {
            true => Err(ReadError::triples(role)),
            false => Ok(grid),
        }
    }

    /// Splits a line that starts with a whole board and a separator into its codes and the rest.
    pub(super) fn split_leading_board<'a>(&self, line: &'a str) -> Option<(Vec<u8>, &'a str)> {
        let split = |line: &'a str, read: fn(&Self, &str) -> Option<Vec<u8>>| {
            let (cells, rest) = line.split_at(line.char_indices().nth(self.cell_count())?.0);
            Some((read(self, cells)?, rest)).filter(|_| rest.starts_with(is_separator))
        };
        // Where spaces are blanks, a space cannot also end the board.
        let spaced =
            || split(line, Self::run_with_space_blanks).filter(|(_, rest)| !rest.starts_with(' '));
        split(line.trim_start(), Self::run).or_else(spaced)
    }

    /// The codes of exactly one character for each cell.
    pub(super) fn run(&self, text: &str) -> Option<Vec<u8>> {
        self.run_of(text, |symbol| self.code_of_char(symbol))
    }

    fn run_with_space_blanks(&self, text: &str) -> Option<Vec<u8>> {
        self.run_of(text, |symbol| match symbol {
            ' ' => Some(0),
            _ => self.code_of_char(symbol).filter(|&code| !is_blank(code)),
        })
    }

    fn run_of(&self, text: &str, code: impl Fn(char) -> Option<u8>) -> Option<Vec<u8>> {
        (text.chars().count() == self.cell_count()).then(|| text.chars().map(code).collect())?
    }

    /// Keeps 80 cells and a one-digit note from passing as a board.
    fn is_evenly_grouped(&self, line: &str) -> bool {
        let is_even = |length: usize| length > 1 && self.cell_count().is_multiple_of(length);
        let length = |group: &str| group.chars().filter(|&symbol| symbol != '+').count();
        words(line).count() == self.cell_count()
            || words(line).map(length).all(is_even)
            || line.split(is_decoration).map(length).filter(|&length| length > 0).all(is_even)
    }

    /// Whether `text` is what a spreadsheet leaves of a board of this size, such as `4.3E+33`.
    pub fn is_spreadsheet_number(&self, text: &str) -> bool {
        let cells = self.cell_count();
        let Some((mantissa, power)) = text.split_once("E+").filter(|_| self.size() != 9) else {
            return is_spreadsheet_number(text);
        };
        mantissa.replace(',', ".").parse::<f64>().is_ok()
            && power.parse().is_ok_and(|power| (cells / 2..=cells).contains(&power))
    }

    fn wrong_length(&self, line: &str, cells: &LineCells, role: Role) -> ReadError {
        let needed = self.cell_count();
        let spaces_are_blanks = cells.marks + cells.dashes == 0
            && cells.count < needed * 4 / 5
            && line.contains("  ")
            && line.chars().all(|symbol| symbol == ' ' || self.code_of_char(symbol).is_some());
        let count = if spaces_are_blanks { line.len() } else { cells.count };
        let need = format!("it needs {needed}");
        let mut error = ReadError::wrong_count(format_args!("the {role}"), count, "cell", &need);
        let digits = line.trim();
        if (needed / 2..needed).contains(&count)
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && digits.find('0').is_some_and(|place| place > 0)
        {
            error.detail += "; if it was stored as a number it lost its leading zeros, \
                             so export it again as text";
        }
        error
    }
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
