//! A JSON value that knows its line and whether it holds boards.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use ninefold_core::internals::text::syntax::{
    LineCells, cell_of_word, is_spreadsheet_number, parse_json_as, parse_text_as,
};
use ninefold_core::{Board, ReadError};

use crate::decode::value::{TELLING_CELLS, ValueKind, is_empty, resembles_board};

pub struct Node {
    /// Its name, if it is a member of an object.
    pub key: Box<str>,
    pub line: u64,
    pub value: Value,
    /// Its length in the file.
    pub bytes: u32,
    pub holds: Holds,
}

pub enum Value {
    Null,
    Digit(u8),
    /// Any other number, `true` or `false`, as written.
    Word(Box<str>),
    Text(Box<str>),
    Array(Box<[Node]>),
    Object(Box<[Node]>),
    TooLong,
    /// A line of JSON Lines that is no JSON, and why.
    Broken(Box<str>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Nothing,
    /// It is a board, or was meant as one.
    Board,
    /// There is a board somewhere inside it.
    Boards,
}

impl Node {
    pub fn new(key: Box<str>, line: u64, value: Value, bytes: u64) -> Self {
        let has_boards = |nodes: &[Node]| nodes.iter().any(Node::has_boards);
        let holds = match &value {
            Value::Text(text) if is_board_text(text) => Holds::Board,
            Value::Word(word) if is_board_number(word) => Holds::Board,
            Value::Array(items) | Value::Object(items) if has_boards(items) => Holds::Boards,
            Value::Array(items) if is_board_array(items) => Holds::Board,
            _ => Holds::Nothing,
        };
        Self { key, line, value, bytes: u32::try_from(bytes).unwrap_or(u32::MAX), holds }
    }

    /// In an object that maps puzzles to their solutions, makes a record of one member.
    pub fn with_key_as_puzzle(self, number: u64) -> Self {
        let puzzle = Self::new("puzzle".into(), self.line, Value::Text(self.key), 0);
        let key = if self.holds == Holds::Board { "solution" } else { "detail" };
        let members = Box::new([puzzle, Self { key: key.into(), ..self }]);
        Self::new(number.to_string().into(), self.line, Value::Object(members), 0)
    }

    pub fn has_boards(&self) -> bool {
        self.holds != Holds::Nothing
    }

    pub fn children(&self) -> &[Node] {
        match &self.value {
            Value::Array(nodes) | Value::Object(nodes) => nodes,
            _ => &[],
        }
    }

    pub fn into_children(self) -> Vec<Node> {
        match self.value {
            Value::Array(nodes) | Value::Object(nodes) => nodes.into_vec(),
            _ => Vec::new(),
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Null => true,
            Value::Text(text) => is_empty(text),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    pub fn read(&self, noun: &str) -> Result<Board, ReadError> {
        match &self.value {
            Value::Text(text) => parse_text_as(text, noun),
            _ => parse_json_as(&self.to_serde(), noun),
        }
    }

    pub fn look(&self) -> ValueKind {
        match &self.value {
            Value::Text(text) if !self.has_boards() => ValueKind::of(text),
            _ if self.holds == Holds::Board => {
                self.read("").map_or_else(|_| ValueKind::damaged(&self.text()), ValueKind::board)
            }
            _ if self.is_empty() => ValueKind::Empty,
            Value::Digit(_) | Value::Word(_) => ValueKind::Figure,
            _ => ValueKind::Other,
        }
    }

    /// As it passes through: a string's own text, nothing for `null`, and otherwise JSON.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Null => Cow::Borrowed(""),
            Value::Text(text) | Value::Word(text) => Cow::Borrowed(text),
            _ => Cow::Owned(self.to_string()),
        }
    }

    /// Roughly the memory that it takes.
    pub fn weight(&self) -> usize {
        let inner = match &self.value {
            Value::Text(text) | Value::Word(text) | Value::Broken(text) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + self.key.len() + inner
    }

    pub fn total_weight(&self) -> usize {
        self.weight() + self.children().iter().map(Self::total_weight).sum::<usize>()
    }

    fn to_serde(&self) -> serde_json::Value {
        match &self.value {
            Value::Digit(digit) => (*digit).into(),
            Value::Word(word) => {
                let number = word.parse().map(serde_json::Value::Number).ok();
                number
                    .or_else(|| word.parse::<f64>().ok().map(Into::into))
                    .unwrap_or_else(|| (**word).into())
            }
            Value::Text(text) => (**text).into(),
            Value::Array(items) => items.iter().map(Self::to_serde).collect(),
            Value::Object(members) => members.iter().map(|it| (&*it.key, it.to_serde())).collect(),
            Value::Null => serde_json::Value::Null,
            Value::TooLong | Value::Broken(_) => "…".into(),
        }
    }

    fn is_cell(&self) -> bool {
        match &self.value {
            Value::Null | Value::Digit(_) => true,
            Value::Word(word) | Value::Text(word) => cell_of_word(word.trim()).is_some(),
            _ => false,
        }
    }

    fn is_row(&self) -> bool {
        match &self.value {
            Value::Array(cells) => {
                (6..=12).contains(&cells.len()) && is_mostly(cells, Self::is_cell)
            }
            Value::Text(text) if (7..=40).contains(&text.len()) => {
                let cells = LineCells::of(text);
                cells.strays == 0 && (cells.count == 9 || text.len() == 9)
            }
            _ => false,
        }
    }
}

impl Display for Node {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (open, close) = match &self.value {
            Value::Array(_) => ('[', ']'),
            Value::Object(_) => ('{', '}'),
            Value::Word(word) => return word.fmt(formatter),
            _ => return self.to_serde().fmt(formatter),
        };
        open.fmt(formatter)?;
        for (index, child) in self.children().iter().enumerate() {
            formatter.write_str(if index > 0 { "," } else { "" })?;
            if self.is_object() {
                write!(formatter, "{}:", serde_json::Value::from(&*child.key))?;
            }
            child.fmt(formatter)?;
        }
        close.fmt(formatter)
    }
}

fn is_mostly(nodes: &[Node], test: fn(&Node) -> bool) -> bool {
    nodes.iter().filter(|node| test(node)).count() * 3 >= nodes.len() * 2
}

fn is_board_array(items: &[Node]) -> bool {
    match items.len() {
        3..=16 => is_mostly(items, Node::is_row),
        60..=100 => is_mostly(items, Node::is_cell),
        _ => false,
    }
}

fn is_board_text(text: &str) -> bool {
    resembles_board(text)
        || text.len() >= TELLING_CELLS && text.contains('\n') && parse_text_as(text, "").is_ok()
}

fn is_board_number(word: &str) -> bool {
    is_spreadsheet_number(word)
        || word.len() >= TELLING_CELLS && word.bytes().all(|it| it.is_ascii_digit())
}
