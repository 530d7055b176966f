//! A JSON value that knows its line, its text and whether it holds boards.

use std::borrow::Cow;

use ninefold_core::Board;
use ninefold_core::unstable::{
    AnyBoard, BOARD_NAMES, GivenRef, LineCells, Notation, Role, is_term, run_of_cells,
};

use super::parse::{string_length, string_of};
use crate::read::table::roles::{Mention, names_puzzle};
use crate::read::table::value::{Found, ValueKind, is_empty, read_value};

/// The pencil marks of the smallest board take more.
const FEWEST_MARKS_BYTES: usize = 32;

pub struct Node<'a> {
    /// Its name, if it is a member of an object.
    pub key: Cow<'a, str>,
    pub line: u64,
    /// As the file has it.
    pub raw: &'a [u8],
    pub value: Value<'a>,
    pub holds: Holds,
}

pub enum Value<'a> {
    Null,
    /// A number, `true` or `false`, as written.
    Word(&'a str),
    Text(Cow<'a, str>),
    Array(Vec<Node<'a>>),
    Object(Vec<Node<'a>>),
    /// A string that is too long to be searched for boards, and so is still only in `raw`.
    LongText,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Nothing,
    /// It is a board, was meant as one, or is a text with one in it.
    Board,
    /// One of the values inside it does.
    Boards,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn new(
        notation: &Notation,
        key: Cow<'a, str>,
        line: u64,
        raw: &'a [u8],
        value: Value<'a>,
    ) -> Self {
        let holds = match &value {
            // Labels of regions and pencil marks look like boards, and are terms of one.
            Value::Text(_) if is_term(&key) => Holds::Nothing,
            Value::Array(items) if is_term(&key) && !items.iter().any(Node::has_boards) => {
                Holds::Nothing
            }
            Value::Object(members) if is_fpuzzle(members) => Holds::Board,
            Value::Object(members) if states_puzzle(members) => Holds::Boards,
            Value::Text(text) if is_board_text(notation, text) => Holds::Board,
            Value::Word(word) if is_board_text(notation, word) => Holds::Board,
            Value::Array(items) | Value::Object(items) if items.iter().any(Node::has_boards) => {
                Holds::Boards
            }
            Value::Array(items) if is_board_array(notation, items) => Holds::Board,
            _ => Holds::Nothing,
        };
        Self { key, line, raw, value, holds }
    }

    /// In an object that maps puzzles to their solutions, makes a record of one member.
    pub fn with_key_as_puzzle(self, notation: &Notation, number: usize) -> Self {
        let (line, raw) = (self.line, self.raw);
        let key = if self.holds == Holds::Board { "solution" } else { "detail" };
        let puzzle = Self::new(notation, "puzzle".into(), line, raw, Value::Text(self.key.clone()));
        let members = vec![puzzle, Self { key: key.into(), ..self }];
        Self::new(notation, number.to_string().into(), line, raw, Value::Object(members))
    }

    pub fn has_boards(&self) -> bool {
        self.holds != Holds::Nothing
    }

    pub fn children(&self) -> &[Self] {
        match &self.value {
            Value::Array(nodes) | Value::Object(nodes) => nodes,
            _ => &[],
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Null => true,
            Value::Text(text) => is_empty(text),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    /// The first board inside it, or else itself.
    pub fn first_board(&self) -> &Self {
        self.children().iter().find(|it| it.has_boards()).map_or(self, Self::first_board)
    }

    pub fn read(&self, notation: &Notation, role: Role) -> Found {
        match &self.value {
            Value::Text(text) => read_value(notation, text, role),
            _ => Found::bare(match self.plain_board().filter(|_| notation.is_nine()) {
                Some(board) => Ok(AnyBoard::Classic(board)),
                None => AnyBoard::read(GivenRef::Json(&self.to_serde()), notation, role),
            }),
        }
    }

    pub fn kind(&self, notation: &Notation) -> ValueKind {
        match &self.value {
            Value::Text(text) => ValueKind::of(notation, text),
            _ if self.holds == Holds::Board => self
                .read(notation, Role::Board)
                .board
                .map_or_else(|_| ValueKind::damaged(notation, &self.text()), ValueKind::of_board),
            _ if self.is_empty() => ValueKind::Empty,
            Value::Word(_) => ValueKind::Figure,
            _ => ValueKind::Other,
        }
    }

    /// As it passes through: a string's own text, nothing for `null`, and otherwise JSON on one line.
    pub fn text(&self) -> Cow<'_, str> {
        let mut rest = match &self.value {
            Value::Null => return Cow::Borrowed(""),
            Value::Text(text) => return Cow::Borrowed(text),
            Value::Word(word) => return Cow::Borrowed(word),
            Value::LongText if let Some(text) = string_of(self.raw) => return text,
            _ => self.raw,
        };
        if !rest.iter().fold(false, |any, &byte| any | (byte <= b' ')) {
            return String::from_utf8_lossy(rest);
        }
        let mut text = Vec::with_capacity(rest.len());
        while let Some((&byte, after)) = rest.split_first() {
            let string =
                (byte == b'"' || byte == b'\'').then(|| string_length(after, byte).ok()).flatten();
            let (token, after) = rest.split_at(string.map_or(1, |length| length + 2));
            text.extend(token.iter().filter(|_| !byte.is_ascii_whitespace()));
            rest = after;
        }
        String::from_utf8_lossy(&text).into_owned().into()
    }

    /// A short cut for nine arrays of nine digits or nulls, or for one of 81.
    fn plain_board(&self) -> Option<Board> {
        let rows =
            if self.children().len() == 9 { self.children() } else { std::slice::from_ref(self) };
        let (mut digits, width) = ([0; 81], 81 / rows.len());
        for (digits, row) in digits.chunks_mut(width).zip(rows) {
            let cells = Some(row.children())
                .filter(|cells| self.is_array() && row.is_array() && cells.len() == width)?;
            for (digit, cell) in digits.iter_mut().zip(cells) {
                *digit = match cell.value {
                    Value::Null => 0,
                    Value::Word(word) => Notation::NINE.code_of_word(word)?,
                    _ => return None,
                };
            }
        }
        Board::from_digits(digits).ok()
    }

    fn to_serde(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Word("true" | "True") => true.into(),
            Value::Word("false" | "False") => false.into(),
            Value::Word(word) => {
                let number = word.parse().map(serde_json::Value::Number).ok();
                number
                    .or_else(|| word.parse::<f64>().ok().map(Into::into))
                    .unwrap_or_else(|| (*word).into())
            }
            Value::Text(text) => (**text).into(),
            Value::Array(items) => items.iter().map(Self::to_serde).collect(),
            Value::Object(members) => members.iter().map(|it| (&*it.key, it.to_serde())).collect(),
            Value::LongText => "…".into(),
        }
    }

    fn is_cell(&self, notation: &Notation) -> bool {
        match &self.value {
            Value::Null => true,
            Value::Word(word) => notation.code_of_word(word).is_some(),
            Value::Text(word) => notation.code_of_word(word.trim()).is_some(),
            _ => false,
        }
    }

    /// A damaged row or board is within a third of its size.
    pub fn is_row(&self, notation: &Notation) -> bool {
        let size = notation.size();
        match &self.value {
            Value::Array(cells) => {
                cells.len().abs_diff(size) <= size / 3
                    && is_mostly(cells, |it| it.is_cell(notation))
            }
            Value::Text(text) if (size - 2..notation.telling_cells()).contains(&text.len()) => {
                let cells = LineCells::on(notation, text);
                cells.strays == 0 && (cells.count == size || text.len() == size)
            }
            _ => false,
        }
    }
}

fn is_fpuzzle(members: &[Node]) -> bool {
    let first_cell = |grid: &Node| Some(grid.children().first()?.children().first()?.is_object());
    members.iter().any(|it| it.key == "grid" && it.is_array() && first_cell(it) == Some(true))
}

/// Whether an object's terms show it to be one puzzle, whose board may be left out or be of a size
/// that the rest of the file is not.
pub fn states_puzzle(members: &[Node]) -> bool {
    let has = |test: &dyn Fn(&Node) -> bool| members.iter().any(test);
    let is_board = |it: &Node| BOARD_NAMES.contains(&&*it.key) && !it.is_object();
    let is_list = |it: &Node| match &*it.key {
        "rules" => {
            it.children().iter().any(|rule| rule.children().iter().any(|it| it.key == "type"))
        }
        key => key == "candidates" && it.raw.len() > FEWEST_MARKS_BYTES,
    };
    (has(&is_list) || has(&|it| it.key == "size") && has(&is_board))
        && !has(&|it| {
            it.holds == Holds::Boards
                || it.is_array()
                    && names_puzzle(&it.key) == Mention::Alone
                    && !is_board(it)
                    && it.holds == Holds::Nothing
        })
}

fn is_mostly(nodes: &[Node], test: impl Fn(&Node) -> bool) -> bool {
    nodes.iter().filter(|node| test(node)).count() * 3 >= nodes.len() * 2
}

fn is_board_array(notation: &Notation, items: &[Node]) -> bool {
    match items.len() {
        rows if (notation.size() / 3..2 * notation.size()).contains(&rows) => {
            is_mostly(items, |it| it.is_row(notation))
        }
        cells if cells.abs_diff(notation.cell_count()) <= notation.cell_count() / 3 => {
            is_mostly(items, |it| it.is_cell(notation))
        }
        _ => false,
    }
}

#[inline]
pub fn is_board_text(notation: &Notation, text: &str) -> bool {
    // Only a spreadsheet's `4.3E+78` is so short.
    if text.len() < notation.telling_cells() {
        return text.bytes().any(|byte| byte | 0x20 == b'e')
            && notation.is_spreadsheet_number(text.trim());
    }
    notation.is_nine() && run_of_cells(text).is_some()
        || ValueKind::of(notation, text).is_meant_as_board()
}

#[cfg(test)]
impl From<&Node<'_>> for serde_json::Value {
    fn from(node: &Node) -> Self {
        node.to_serde()
    }
}
