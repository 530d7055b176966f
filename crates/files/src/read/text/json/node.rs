//! A JSON value that knows its line, its text and whether it holds boards.

use std::borrow::Cow;

use ninefold_core::Board;
use ninefold_core::unstable::{AnyBoard, BOARD_NAMES, LineCells, Notation, is_term, run_of_cells};

use super::parse::string_of;
use crate::read::table::{self, Mention, ValueKind, names_puzzle};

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
    #[inline(always)]
    pub fn new(
        of: &Notation,
        key: Cow<'a, str>,
        line: u64,
        raw: &'a [u8],
        value: Value<'a>,
    ) -> Self {
        let any_boards = |nodes: &[Node]| nodes.iter().any(Node::has_boards);
        // A score such as 0.1234 is as long as a small board.
        let is_score = |word: &str| word.contains('.') && !word.contains(['e', 'E']);
        let holds = match &value {
            Value::Object(members) if is_foreign(members) => Holds::Board,
            Value::Object(members) if states_puzzle(members) => Holds::Boards,
            Value::Array(nodes) | Value::Object(nodes) if any_boards(nodes) => Holds::Boards,
            // Labels of regions and pencil marks look like boards, and are terms of one.
            Value::Text(_) | Value::Array(_) if is_term(&key) => Holds::Nothing,
            Value::Text(text) if is_board_text(of, text) => Holds::Board,
            Value::Word(word) if is_board_text(of, word) && !is_score(word) => Holds::Board,
            Value::Array(items) if is_board_array(of, items) => Holds::Board,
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

    /// The first board inside it, or else itself.
    pub fn first_board(&self) -> &Self {
        self.children().iter().find(|it| it.has_boards()).map_or(self, Self::first_board)
    }

    /// As a table's field would hold it.
    pub fn to_field(&self) -> table::Value<'static> {
        let is_json = matches!(self.value, Value::Word(_) | Value::Array(_) | Value::Object(_));
        let (text, may_be_board) = (self.text().into_owned().into(), self.holds == Holds::Board);
        table::Value { text, is_json, may_be_board, classic: self.classic().map(Box::new) }
    }

    /// The board, if it is 81 digits and nulls, or nine arrays of nine.
    fn classic(&self) -> Option<Board> {
        let is_flat = self.children().len() == 81;
        let rows = if is_flat { std::slice::from_ref(self) } else { self.children() };
        let is_row = |row: &Self| row.is_array() && (is_flat || row.children().len() == 9);
        (self.is_array() && (is_flat || rows.len() == 9) && rows.iter().all(is_row))
            .then_some(())?;
        let mut digits = [0; 81];
        for (digit, cell) in digits.iter_mut().zip(rows.iter().flat_map(Self::children)) {
            *digit = match (&cell.value, cell.raw) {
                (Value::Null, _) => 0,
                (_, &[digit @ b'0'..=b'9']) => digit - b'0',
                _ => return None,
            };
        }
        Board::from_digits(digits).ok()
    }

    pub fn kind(&self, notation: &Notation) -> ValueKind {
        self.to_field().kind(notation)
    }

    /// A string's own text, nothing for `null`, and otherwise JSON on one line.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Null => Cow::Borrowed(""),
            Value::Text(text) => Cow::Borrowed(text),
            Value::Word(word) => Cow::Borrowed(word),
            Value::LongText => string_of(self.raw),
            Value::Array(_) | Value::Object(_) => {
                let mut json = String::with_capacity(self.raw.len());
                self.write(&mut json);
                json.into()
            }
        }
    }

    fn write(&self, json: &mut String) {
        let is_special = |byte: u8| matches!(byte, b'"' | b'\\' | ..b' ');
        let quote = |text: &str, json: &mut String| match text.bytes().any(is_special) {
            true => *json += &serde_json::Value::from(text).to_string(),
            false => json.extend(["\"", text, "\""]),
        };
        match &self.value {
            Value::Null => *json += "null",
            Value::Word(word @ ("True" | "False")) => *json += &word.to_lowercase(),
            Value::Word(word) => *json += word,
            Value::Text(_) | Value::LongText => quote(&self.text(), json),
            Value::Array(children) | Value::Object(children) => {
                json.push(if self.is_array() { '[' } else { '{' });
                for (index, child) in children.iter().enumerate() {
                    json.extend((index > 0).then_some(','));
                    if self.is_object() {
                        quote(&child.key, json);
                        json.push(':');
                    }
                    child.write(json);
                }
                json.push(if self.is_array() { ']' } else { '}' });
            }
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

    pub fn is_row(&self, notation: &Notation) -> bool {
        let size = notation.size();
        match &self.value {
            Value::Array(cells) => are_cells(notation, cells, size),
            Value::Text(text) if (size - 2..notation.telling_cells()).contains(&text.len()) => {
                let cells = LineCells::on(notation, text);
                cells.strays == 0 && (cells.count == size || text.len() == size)
            }
            _ => false,
        }
    }
}

/// Whether this is the JSON of f-puzzles or of SudokuMaker.
fn is_foreign(members: &[Node]) -> bool {
    let first_cell = |grid: &Node| Some(grid.children().first()?.children().first()?.is_object());
    let is_grid = |it: &Node| it.key == "grid" && it.is_array() && first_cell(it) == Some(true);
    let has = |name: &str| members.iter().any(|it| it.key == name);
    members.iter().any(is_grid) || has("formatVersion") && has("puzzle")
}

/// Whether an object's terms show it to be one puzzle, whose board may be left out or be of a size
/// that the rest of the file is not.
pub fn states_puzzle(members: &[Node]) -> bool {
    let has = |test: &dyn Fn(&Node) -> bool| members.iter().any(test);
    let is_board = |it: &Node| BOARD_NAMES.contains(&&*it.key) && !it.is_object();
    let is_rule = |rule: &Node| rule.children().iter().any(|it| it.key == "type");
    let are_rules = |it: &Node| it.key == "rules" && it.children().iter().any(is_rule);
    let are_marks = |it: &Node| it.key == "candidates" && it.raw.len() > FEWEST_MARKS_BYTES;
    let is_list = |it: &Node| it.is_array() && !it.has_boards() && !is_board(it);
    (has(&are_rules) || has(&are_marks) || has(&|it| it.key == "size") && has(&is_board))
        && !has(&|it| {
            it.holds == Holds::Boards || is_list(it) && names_puzzle(&it.key) == Mention::Alone
        })
}

fn is_mostly(nodes: &[Node], test: impl Fn(&Node) -> bool) -> bool {
    nodes.iter().filter(|node| test(node)).count() * 3 >= nodes.len() * 2
}

/// A damaged row or board is within a third of its `count` of cells.
fn are_cells(notation: &Notation, items: &[Node], count: usize) -> bool {
    items.len().abs_diff(count) <= count / 3 && is_mostly(items, |it| it.is_cell(notation))
}

fn is_board_array(notation: &Notation, items: &[Node]) -> bool {
    match (notation.size() / 3..2 * notation.size()).contains(&items.len()) {
        true => is_mostly(items, |it| it.is_row(notation)),
        false => are_cells(notation, items, notation.cell_count()),
    }
}

#[inline]
pub fn is_board_text(notation: &Notation, text: &str) -> bool {
    // Only a spreadsheet's `4.3E+78`, or a short link, is so short.
    if text.len() < notation.telling_cells() {
        return text.bytes().any(|byte| byte | 0x20 == b'e')
            && (notation.is_spreadsheet_number(text.trim()) || AnyBoard::is_unread_link(text));
    }
    notation.is_nine() && run_of_cells(text).is_some()
        || table::resembles_board(notation, text)
        || ValueKind::of(notation, text).is_meant_as_board()
}
