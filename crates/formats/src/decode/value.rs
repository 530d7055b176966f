//! Judges whether a piece of text is a board, was meant as one, or is something else.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ninefold_core::internals::text::syntax::{
    LineCells, is_missing_value, is_separator, is_spreadsheet_number, is_wrapping,
    longest_cell_run, parse_line, parse_text_as, run_of_cells, without_text_guard,
};
use ninefold_core::{Board, ReadError};

use crate::rows::UnreadSolution;

/// Text with this many cells was meant as a board.
pub const TELLING_CELLS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Empty,
    /// A short number or a yes or no, which no damage would turn a board into.
    Figure,
    Other,
    /// Meant as a board. `is_full` if it may have been a solution.
    Damaged {
        is_full: bool,
    },
    /// `digest` tells two boards apart.
    Board {
        is_complete: bool,
        digest: u64,
    },
}

impl ValueKind {
    pub fn of(text: &str) -> Self {
        if is_empty(text) {
            return Self::Empty;
        }
        if text.len() >= TELLING_CELLS
            && let Ok(board) = read_board(text, "")
        {
            return Self::board(board);
        }
        if resembles_board(text) {
            return Self::damaged(text);
        }
        let word = text.trim();
        let is_answer =
            ["true", "false", "yes", "no", "y", "n"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let is_number = word.len() < 20 && word.parse::<f64>().is_ok();
        if is_answer || is_number { Self::Figure } else { Self::Other }
    }

    pub fn board(board: Board) -> Self {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(board);
        Self::Board { is_complete: board.is_complete(), digest }
    }

    pub fn damaged(text: &str) -> Self {
        let digits = text.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        let is_number = is_spreadsheet_number(without_text_guard(text).trim());
        Self::Damaged { is_full: is_number || (64..100).contains(&digits) }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Self::Board { .. })
    }

    pub fn is_meant_as_board(self) -> bool {
        matches!(self, Self::Board { .. } | Self::Damaged { .. })
    }

    pub fn is_complete(self) -> bool {
        matches!(self, Self::Board { is_complete: true, .. })
    }

    pub fn is_unsolved(self) -> bool {
        self.is_board() && !self.is_complete()
    }
}

/// Whether a value says that there is none. A whole board of spaces is not empty.
pub fn is_empty(text: &str) -> bool {
    let word = without_text_guard(text).trim();
    (word.is_empty() && text.len() != 81) || is_missing_value(word)
}

/// Reads a value that holds a board and nothing else.
pub fn read_board(text: &str, noun: &str) -> Result<Board, ReadError> {
    match run_of_cells(text) {
        Some(board) => Ok(board),
        None if text.contains(['\n', '\r']) => parse_text_as(text, noun),
        None => parse_line(text, noun),
    }
}

/// Keeps the text of a solution that could not be read.
pub fn as_solution(board: Result<Board, ReadError>, text: &str) -> Result<Board, UnreadSolution> {
    board.map_err(|error| UnreadSolution { text: text.trim().to_owned(), error })
}

pub fn resembles_board(text: &str) -> bool {
    if text.len() < TELLING_CELLS {
        return is_spreadsheet_number(without_text_guard(text).trim());
    }
    if longest_cell_run(text) >= TELLING_CELLS {
        return true;
    }
    let cells = LineCells::of(text);
    let has_space_blanks = (70..=90).contains(&text.len()) && cells.clues >= 17;
    (cells.count >= TELLING_CELLS || has_space_blanks && cells.strays + cells.marks == 0)
        && cells.clues > 0
        && cells.strays * 8 <= cells.count
}

/// Whether a line is a remark, and not a row that happens to start with `#`.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("//") || line.starts_with("```");
    };
    let (word, rest) =
        rest.split_at(rest.find(|it| it != '/' && is_separator(it)).unwrap_or(rest.len()));
    let is_spreadsheet_error = ["N/A", "VALUE!", "REF!", "NUM!", "NAME?", "DIV/0!"]
        .iter()
        .any(|it| it.trim_end_matches('!') == word);
    let is_first_field = word.parse::<u32>().is_ok()
        || rest.starts_with([',', ';', '\t', '|'])
            && !word.is_empty()
            && word.len() < TELLING_CELLS;
    !(is_spreadsheet_error || is_first_field && longest_cell_run(rest) >= TELLING_CELLS)
}

/// A board found among other text.
pub struct Found {
    pub board: Result<Board, ReadError>,
    /// A second board that can only be the solution.
    pub solution: Option<Result<Board, UnreadSolution>>,
    /// The other text.
    pub note: String,
}

impl Found {
    pub fn alone(board: Result<Board, ReadError>) -> Self {
        Self { board, solution: None, note: String::new() }
    }
}

/// Reads a value that holds a board, and perhaps other text with a separator between them.
pub fn find_board(text: &str, noun: &str, seeks_solution: bool) -> Found {
    let error = match read_board(text, noun) {
        Ok(board) => return Found::alone(Ok(board)),
        Err(error) => error,
    };
    let is_boundary = |it| is_separator(it) || is_wrapping(it) || matches!(it, '=' | '<' | '>');
    let words = text.split(is_boundary).filter(|word| resembles_board(word));
    let mut words: Vec<_> = words.map(|word| (word, ValueKind::of(word))).collect();
    if !words.iter().any(|(word, look)| look.is_board() || word.len() >= 70) {
        return Found::alone(Err(error));
    }
    let unsolved = words.iter().position(|(_, look)| look.is_unsolved());
    let place = unsolved.or_else(|| words.iter().position(|(_, look)| !look.is_complete()));
    let (word, look) = words.remove(place.unwrap_or(0));
    if words.iter().any(|(_, other)| other.is_unsolved() && *other != look) {
        return Found::alone(Err(ReadError::ambiguous("the row has more than one unsolved board")));
    }
    let solution = words.iter().find(|(_, other)| seeks_solution && !other.is_unsolved());

    let mut note = text.replacen(word, " ", 1);
    if let Some((solution, _)) = solution {
        note = note.replacen(solution, " ", 1);
    }
    Found {
        board: read_board(word, noun),
        solution: solution.map(|(word, _)| as_solution(read_board(word, "solution"), word)),
        note: note.trim_matches(is_boundary).to_owned(),
    }
}
