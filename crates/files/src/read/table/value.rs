//! Judges whether a value is a board, has one in it, was meant as one, or is something else.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use ninefold_core::unstable::{
    AnyBoard, GivenRef, LineCells, Notation, Role, is_missing_value, is_separator, is_wrapping,
    labels_in, normalized, without_text_guard,
};
use ninefold_core::{Board, Grid, ReadError};

use crate::read::DecodeOptions;
use crate::read::text::{Finding, scan_text};

pub type BoardResult = Result<AnyBoard, ReadError>;

/// No puzzle with one solution has fewer clues.
const FEWEST_CLUES: usize = 17;
/// Text with about this many digits for each 81 cells was a full grid, as puzzles have far fewer.
const NEARLY_FULL: std::ops::Range<usize> = 64..100;
/// Text is a damaged board if at most one character in this many is no cell.
const CELLS_PER_STRAY: usize = 8;
/// No count, rating or id is longer.
const LONGEST_FIGURE: usize = 20;

/// A table's field, or a JSON record's member.
#[derive(Clone, Default)]
pub struct Value<'a> {
    /// As it passes through.
    pub text: Cow<'a, str>,
    /// Whether the text is JSON of anything but a string.
    pub is_json: bool,
    /// False if it is known to be no board, or is too long to be searched for one.
    pub may_be_board: bool,
    /// What the JSON is at 9×9, if that is known already.
    pub classic: Option<Box<Board>>,
}

impl<'a> Value<'a> {
    pub fn of(text: impl Into<Cow<'a, str>>, options: &DecodeOptions) -> Self {
        let text = text.into();
        Self { may_be_board: options.is_searched(&text), is_json: false, classic: None, text }
    }

    /// A board that is spread over columns is empty if they all are.
    pub fn is_empty(&self) -> bool {
        is_empty(self.text.trim_matches([',', ';', '\t'])) || self.is_json && self.text == "[]"
    }

    pub fn read(&self, notation: &Notation, role: Role) -> Found {
        if let Some(board) = self.classic.as_deref().filter(|_| *notation == Notation::NINE) {
            return Found::bare(Ok(AnyBoard::Classic(*board)));
        }
        match self.is_json.then(|| serde_json::from_str(&self.text).ok()).flatten() {
            Some(json) => Found::bare(AnyBoard::read(GivenRef::Json(&json), notation, role)),
            None => read_value(notation, &self.text, role),
        }
    }

    pub fn kind(&self, notation: &Notation) -> ValueKind {
        match (self.may_be_board, self.is_json) {
            _ if self.is_empty() => ValueKind::Empty,
            (false, _) => ValueKind::of_other(&self.text),
            (true, false) => ValueKind::of(notation, &self.text),
            (true, true) => match self.read(notation, Role::Board).board {
                Ok(board) => ValueKind::of_board(&board),
                Err(_) => ValueKind::damaged(notation, &self.text),
            },
        }
    }

    /// Whether it is a jigsaw's map, in digits or in letters.
    pub fn is_map(&self, size: usize) -> bool {
        let cells = size * size;
        let labels = || labels_in(&self.text.replace(is_wrapping, " "), cells);
        (cells..cells * 8).contains(&self.text.len()) && Grid::of_regions(size, &labels()).is_some()
    }
}

/// The regions of a board that is really a jigsaw's map. Its blanks are a label like any other.
pub fn region_map(board: &Grid) -> Option<Grid> {
    Grid::of_regions(board.size(), board.digits())
}

/// How many of the clues a grid does not have.
pub fn lost_clues(clues: &[u8], grid: &[u8]) -> usize {
    let is_lost = |(clue, digit): &(&u8, &u8)| **clue != 0 && clue != digit;
    clues.iter().zip(grid).filter(is_lost).count() + clues.len().abs_diff(grid.len())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Empty,
    /// A short number or a yes or no, which no damage would turn a board into.
    Figure,
    Other,
    /// Meant as a board.
    Damaged,
    /// The same, and it may have been a solution.
    DamagedGrid,
    /// `is_bare` if there is no other text. `digest` tells two boards apart.
    Board {
        is_complete: bool,
        is_bare: bool,
        digest: u64,
    },
}

impl ValueKind {
    pub fn of(notation: &Notation, text: &str) -> Self {
        if is_empty(text) {
            return Self::Empty;
        } else if AnyBoard::is_described(text) {
            // A link is unpacked only to make its row.
            return Self::board(text, false, true);
        }
        let may_be_cell = |it: char| notation.has_letters() || !it.is_alphabetic() && it != ' ';
        let may_be_board = text.len() >= notation.telling_cells() && text.contains(may_be_cell);
        match may_be_board.then(|| read_value(notation, text, Role::Puzzle)) {
            Some(Found { board: Ok(it), is_bare, .. }) => {
                Self::board(it.clues().digits(), it.is_complete(), is_bare)
            }
            Some(Found { is_bare: false, .. }) => Self::damaged(notation, text),
            _ if resembles_board(notation, text) => Self::damaged(notation, text),
            _ => Self::of_other(text),
        }
    }

    fn of_other(text: &str) -> Self {
        let word = text.trim();
        let is_answer =
            ["true", "false", "yes", "no", "y", "n"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let is_number = word.len() < LONGEST_FIGURE && word.parse::<f64>().is_ok();
        if is_answer || is_number { Self::Figure } else { Self::Other }
    }

    pub fn of_board(board: &AnyBoard) -> Self {
        Self::board(board.clues().digits(), board.is_complete(), true)
    }

    fn board(cells: impl Hash, is_complete: bool, is_bare: bool) -> Self {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(cells);
        Self::Board { is_complete, is_bare, digest }
    }

    fn damaged(notation: &Notation, text: &str) -> Self {
        let is_number = notation.is_spreadsheet_number(without_text_guard(text).trim());
        if is_number || is_nearly_full(notation, text) { Self::DamagedGrid } else { Self::Damaged }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Self::Board { .. })
    }

    pub fn is_bare_board(self) -> bool {
        matches!(self, Self::Board { is_bare: true, .. })
    }

    pub fn is_meant_as_board(self) -> bool {
        matches!(self, Self::Board { .. } | Self::Damaged | Self::DamagedGrid)
    }

    pub fn is_complete(self) -> bool {
        matches!(self, Self::Board { is_complete: true, .. })
    }

    pub fn is_unsolved(self) -> bool {
        self.is_board() && !self.is_complete()
    }

    pub fn is_same_board(self, other: Self) -> bool {
        matches!((self, other), (Self::Board { digest, .. }, Self::Board { digest: same, .. }) if digest == same)
    }
}

/// Whether a value says that there is none. A whole board of spaces is not empty.
fn is_empty(text: &str) -> bool {
    let word = without_text_guard(text).trim();
    word.is_empty() && text.len() != 81 || is_missing_value(word)
}

pub fn is_nearly_full(notation: &Notation, text: &str) -> bool {
    let clues = match notation.has_letters() {
        true => text.lines().map(|line| LineCells::on(notation, line).clues).sum(),
        false => text.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count(),
    };
    NEARLY_FULL.contains(&(clues * Notation::NINE.cell_count() / notation.cell_count()))
}

/// Whether text was meant as a board, or has one on one of its lines. It is quicker than reading.
pub fn resembles_board(notation: &Notation, text: &str) -> bool {
    if AnyBoard::is_described(text) || AnyBoard::is_unread_link(text) {
        return true;
    } else if text.len() < notation.telling_cells() || !notation.may_be_cells(text) {
        return notation.is_spreadsheet_number(without_text_guard(text).trim());
    }
    if notation.longest_run(text) >= notation.telling_cells()
        && (notation.is_nine() || text.contains(char::is_numeric))
        || !notation.boards_on(text).is_empty()
    {
        return true;
    }
    let cells = LineCells::on(notation, text);
    let has_space_blanks = text.len().abs_diff(notation.cell_count()) <= notation.size()
        && cells.clues >= FEWEST_CLUES
        && cells.strays + cells.marks == 0;
    has_space_blanks
        || cells.count >= notation.cell_count() * 3 / 4
            && cells.clues > 0
            && cells.strays * CELLS_PER_STRAY <= cells.count
}

/// Whether a line is a remark, and not a row whose first field starts with `#` or `//`.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let Some(rest) = line.strip_prefix('#').or_else(|| line.strip_prefix("//")) else {
        return line.starts_with("```");
    };
    let is_spreadsheet_error =
        ["N/A", "VALUE!", "REF!", "NUM!", "NAME?", "DIV/0!"].iter().any(|it| rest.starts_with(it));
    let has_board = |text: &str| resembles_board(&Notation::NINE, text);
    // A remark puts a space after its commas, and one before its first word.
    let starts_row = |(field, rest): (&str, &str)| {
        !has_board(field) && has_board(rest) && !(field.starts_with(' ') && rest.starts_with(' '))
    };
    let is_numbered =
        |(number, rest): (&str, &str)| number.parse::<u32>().is_ok() && has_board(rest);
    !(is_spreadsheet_error
        || rest.split_once([',', ';', '\t', '|']).is_some_and(starts_row)
        || rest.split_once(is_separator).is_some_and(is_numbered))
}

/// Reads a value that holds a board and nothing else.
pub fn read_board(notation: &Notation, text: &str, role: Role) -> BoardResult {
    if let Some(marks) = AnyBoard::plain_marks(text, notation) {
        return Ok(marks);
    } else if AnyBoard::is_described(text) || AnyBoard::is_unread_link(text) {
        return AnyBoard::read(GivenRef::Text(text), notation, role);
    }
    AnyBoard::of_cells(text, notation, role).or_else(|error| {
        // Marks have a character or more for each cell. On one line, what follows them is a field.
        let symbols = || text.split(is_separator).map(str::len).sum::<usize>();
        let may_be_marks = text.len() > notation.cell_count() * 2
            && (text.contains(['\n', '\r']) || symbols() <= notation.size().pow(3));
        let other = may_be_marks.then(|| AnyBoard::beyond_cells(GivenRef::Text(text), notation));
        other.flatten().unwrap_or(Err(error))
    })
}

/// What a field or a JSON value holds.
pub struct Found {
    pub board: BoardResult,
    pub is_bare: bool,
    /// A full grid in the same value as the puzzle, and its text.
    pub solution: Option<(BoardResult, String)>,
    /// The other text of a value on one line.
    pub note: String,
}

impl Found {
    pub fn bare(board: BoardResult) -> Self {
        Self { board, is_bare: true, solution: None, note: String::new() }
    }
}

/// Reads a value that may be free text, such as a prompt. As a `puzzle` it gives its one unsolved
/// board, and as a `solution` its last full grid.
fn read_value(notation: &Notation, text: &str, role: Role) -> Found {
    let whole = read_board(notation, text, role);
    let is_one_line = !text.contains(['\n', '\r']);
    let is_marks = matches!(whole, Ok(AnyBoard::Marks(_)));
    if whole.is_ok() && is_one_line || is_marks || AnyBoard::is_described(text) {
        return Found::bare(whole);
    }
    let text = normalized(text);
    let mut found = scan_text(notation, &text);
    // Half a board is found in what is more truly one damaged board.
    let shortest = if is_one_line { notation.cell_count() * 3 / 4 } else { 0 };
    let is_telling = |it: &Finding| it.board.is_ok() || it.text.len() >= shortest;
    if !found.iter().any(is_telling)
        || found.len() == 1 && (whole.is_ok() || found[0].text.len() == text.trim().len())
    {
        return Found { is_bare: found.iter().all(|it| it.name.is_none()), ..Found::bare(whole) };
    }
    let is_unsolved = |it: &Finding| it.board.as_ref().is_ok_and(|board| !board.is_complete());
    let is_full = |it: &Finding| {
        it.board.as_ref().map_or_else(|_| is_nearly_full(notation, &it.text), AnyBoard::is_complete)
    };
    let first = |test: &dyn Fn(&Finding) -> bool| found.iter().position(test);
    let place = match role {
        Role::Solution => found.iter().rposition(is_full).unwrap_or(found.len() - 1),
        _ => first(&is_unsolved).or_else(|| first(&|it| !is_full(it))).unwrap_or(0),
    };
    let Finding { mut board, text: written, .. } = found.remove(place);
    if role != Role::Solution && found.iter().any(|it| is_unsolved(it) && it.board != board) {
        board = Err(ReadError::ambiguous("the row has more than one unsolved board"));
    }
    // In a prompt, a full grid before the puzzle is an example.
    let solution = found.into_iter().skip(if is_one_line { 0 } else { place }).rfind(is_full);
    let solution = solution.map(|it| (it.board, it.text));
    let note = if is_one_line { text.replacen(&written, " ", 1) } else { String::new() };
    let note = solution.iter().fold(note, |note, (_, grid)| note.replacen(grid, " ", 1));
    let note = trim_note(&note).to_owned();
    Found { board, is_bare: false, solution, note }
}

pub fn trim_note(note: &str) -> &str {
    note.trim_matches(|it| is_separator(it) || is_wrapping(it) || "=<>-".contains(it))
}
