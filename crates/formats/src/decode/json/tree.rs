//! Builds values from tokens. A container that grows large is not kept whole: from then on it hands
//! over each child as soon as that is complete.

use ninefold_core::internals::text::syntax::{excerpt, is_missing_value, run_of_cells};

use super::lexer::Token;
use super::node::{Node, Value};
use super::walk::{Place, Walker};

const DEEPEST: usize = 64;

/// The memory that unfinished containers may hold.
const HELD_BYTES: usize = 4 << 20;

/// A list this long is no record, so its puzzles need not wait for its end.
const LONG_LIST: usize = 32;

/// A file whose records fill that memory, this many or more, without a board holds no puzzles.
const BARREN: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Holds the top-level values, of which JSON Lines has many.
    File,
    Array,
    Object,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Key,
    Colon,
    Value,
    Comma,
}

struct Frame {
    kind: Kind,
    expect: Expect,
    key: Box<str>,
    line: u64,
    offset: u64,
    /// The key of the child to come.
    next_key: Box<str>,
    children: Vec<Node>,
    has_boards: bool,
    /// Set once it hands its children over.
    place: Option<Place>,
}

impl Frame {
    fn new(kind: Kind, key: Box<str>, line: u64, offset: u64) -> Self {
        let expect = if kind == Kind::Object { Expect::Key } else { Expect::Value };
        let (next_key, children) = Default::default();
        Self { kind, expect, key, line, offset, next_key, children, has_boards: false, place: None }
    }
}

/// Where a token ends.
#[derive(Clone, Copy)]
pub struct Spot {
    pub line: u64,
    pub offset: u64,
}

pub struct Tree {
    /// The file first; never empty.
    frames: Vec<Frame>,
    pub held_bytes: usize,
    /// How many keys have been puzzles.
    keyed_puzzles: u64,
    /// How many top-level values have ended.
    pub values: u64,
    /// Whether the first of them had a line to itself.
    is_lines: bool,
    /// Whether it gave up waiting for a board.
    pub is_barren: bool,
    /// The first broken line and its cause.
    pub first_break: Option<(u64, String)>,
}

impl Default for Tree {
    fn default() -> Self {
        let frames = vec![Frame::new(Kind::File, Box::default(), 1, 0)];
        Self {
            frames,
            held_bytes: 0,
            keyed_puzzles: 0,
            values: 0,
            is_lines: false,
            is_barren: false,
            first_break: None,
        }
    }
}

impl Tree {
    /// An error says what is wrong with the token.
    pub fn push(&mut self, token: Token, spot: Spot, walker: &mut Walker) -> Result<(), String> {
        let is_open = self.is_open();
        let is_lines = self.is_lines;
        let top = self.top();
        let value = match (token, top.expect) {
            (Token::Bad(cause), _) => return Err(cause.to_owned()),
            (Token::LineEnd, _) if is_open && is_lines => {
                return Err("the line ends before its brackets are closed".to_owned());
            }
            (Token::LineEnd, _) => return Ok(()),
            (Token::Mark(b','), _) if !is_open => return Ok(()),
            (Token::Mark(b','), Expect::Comma) => {
                top.expect = if top.kind == Kind::Object { Expect::Key } else { Expect::Value };
                return Ok(());
            }
            (Token::Mark(b':'), Expect::Colon) => {
                top.expect = Expect::Value;
                return Ok(());
            }
            (Token::Text(key), Expect::Key) => {
                (top.next_key, top.expect) = (key.into(), Expect::Colon);
                return Ok(());
            }
            (Token::Mark(b']'), Expect::Value | Expect::Comma) if top.kind == Kind::Array => {
                return self.close(spot, walker);
            }
            (Token::Mark(b'}'), Expect::Key | Expect::Comma) if top.kind == Kind::Object => {
                return self.close(spot, walker);
            }
            (Token::Mark(b'['), Expect::Value) => return self.open(Kind::Array, spot),
            (Token::Mark(b'{'), Expect::Value) => return self.open(Kind::Object, spot),
            (Token::Text(text), Expect::Value) => Value::Text(text.into()),
            (Token::Digit(digit), Expect::Value) if is_open => Value::Digit(digit),
            (Token::TooLong, Expect::Value) => Value::TooLong,
            (Token::Word(word), Expect::Value) if is_missing_value(&word) && is_open => Value::Null,
            (Token::Word(word), Expect::Value) if is_literal(&word) && is_open => {
                Value::Word(word.into())
            }
            (token, _) => return Err(unexpected(&token, top)),
        };
        let key = std::mem::take(&mut top.next_key);
        self.add(Node::new(key, spot.line, value, 0), spot, walker);
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.frames.len() > 1
    }

    /// The line on which the unfinished top-level value starts.
    pub fn open_line(&self) -> Option<u64> {
        self.frames.get(1).map(|frame| frame.line)
    }

    /// Whether a break on `line` spoils no more than one line of JSON Lines.
    pub fn can_recover_on(&self, line: u64) -> bool {
        self.is_lines || self.frames.get(1).is_none_or(|it| it.line == line && it.place.is_none())
    }

    /// Puts an error in the place of the unfinished top-level value.
    pub fn abandon(&mut self, cause: String, spot: Spot, walker: &mut Walker) {
        let line = self.open_line().unwrap_or(spot.line);
        let dropped = self.frames.drain(1..).flat_map(|frame| frame.children);
        self.held_bytes -= dropped.map(|node| node.total_weight()).sum::<usize>();
        self.first_break.get_or_insert_with(|| (line, cause.clone()));
        let node = Node::new(Box::default(), line, Value::Broken(cause.into()), 0);
        self.add(node, Spot { line, ..spot }, walker);
    }

    pub fn has_boards(&self) -> bool {
        self.frames[0].has_boards
    }

    /// Hands over what is left.
    pub fn finish(&mut self, walker: &mut Walker) {
        let place = Place::of_file(self.values > 1);
        self.frames[0].children.drain(..).for_each(|node| walker.add(node, place.clone()));
    }

    fn top(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    fn open(&mut self, kind: Kind, spot: Spot) -> Result<(), String> {
        if self.frames.len() > DEEPEST {
            return Err(format!("brackets are nested more than {DEEPEST} deep"));
        }
        let key = std::mem::take(&mut self.top().next_key);
        self.frames.push(Frame::new(kind, key, spot.line, spot.offset - 1));
        Ok(())
    }

    fn close(&mut self, spot: Spot, walker: &mut Walker) -> Result<(), String> {
        let frame = self.frames.pop().ok_or("a bracket closes nothing")?;
        if frame.place.is_some() {
            self.top().has_boards |= frame.has_boards;
            self.after_value(frame.line, spot);
            return Ok(());
        }
        let children = frame.children.into_boxed_slice();
        let value = if frame.kind == Kind::Array {
            Value::Array(children)
        } else {
            Value::Object(children)
        };
        self.add(Node::new(frame.key, frame.line, value, spot.offset - frame.offset), spot, walker);
        Ok(())
    }

    fn after_value(&mut self, first_line: u64, spot: Spot) {
        if self.is_open() {
            self.top().expect = Expect::Comma;
        } else {
            self.is_lines |= self.values == 0 && first_line == spot.line;
            self.values += 1;
        }
    }

    fn add(&mut self, mut node: Node, spot: Spot, walker: &mut Walker) {
        if run_of_cells(&node.key).is_some() {
            self.held_bytes -= node.total_weight() - node.weight();
            self.keyed_puzzles += 1;
            node = node.with_key_as_puzzle(self.keyed_puzzles);
            self.held_bytes += node.total_weight() - node.weight();
        }
        self.after_value(node.line, spot);
        self.held_bytes += node.weight();
        let depth = self.frames.len();
        let top = self.top();
        let is_record = node.has_boards() && (node.is_object() || depth == 2);
        top.has_boards |= node.has_boards();
        top.children.push(node);
        let is_ripe = match top.kind {
            _ if top.place.is_some() => true,
            Kind::File => top.has_boards && top.children.len() > 1,
            Kind::Array => is_record && top.children.len() >= LONG_LIST,
            Kind::Object => false,
        };
        if is_ripe {
            (0..depth).for_each(|level| self.hand_over(level, walker));
        }
        if self.held_bytes > HELD_BYTES {
            for level in 0..depth {
                if self.held_bytes > HELD_BYTES / 2 {
                    self.hand_over(level, walker);
                }
            }
        }
    }

    /// Every frame outside `level` already hands its children over.
    fn hand_over(&mut self, level: usize, walker: &mut Walker) {
        let (outer, inner) = self.frames.split_at_mut(level);
        let (outside, frame) = (outer.last().and_then(|it| it.place.as_ref()), &mut inner[0]);
        let place = frame.place.get_or_insert_with(|| match outside {
            Some(outside) => outside.inside(&frame.key, frame.kind == Kind::Array),
            None => Place::of_file(true),
        });
        // Whatever the outermost list holds is meant as rows.
        let is_outermost_list = level <= 1 && frame.kind != Kind::Object;
        self.is_barren |= is_outermost_list && !frame.has_boards && frame.children.len() >= BARREN;
        for node in frame.children.drain(..) {
            self.held_bytes -= node.total_weight();
            walker.add(node, place.among_boards(frame.has_boards || is_outermost_list));
        }
    }
}

fn is_literal(word: &str) -> bool {
    ["true", "false"].iter().any(|it| word.eq_ignore_ascii_case(it)) || word.parse::<f64>().is_ok()
}

fn unexpected(token: &Token, frame: &Frame) -> String {
    let found = match token {
        Token::Mark(mark) => format!("`{}`", char::from(*mark)),
        Token::Digit(digit) => digit.to_string(),
        Token::Text(text) | Token::Word(text) => format!("{:?}", excerpt(text)),
        _ => "a very long value".to_owned(),
    };
    let wanted = match (frame.expect, frame.kind) {
        (_, Kind::File) => "an object, an array or a string",
        (Expect::Key, _) => "a name in quotes",
        (Expect::Colon, _) => "`:`",
        (Expect::Value, _) => "a value",
        (Expect::Comma, Kind::Array) => "`,` or `]`",
        (Expect::Comma, _) => "`,` or `}`",
    };
    format!("found {found} in place of {wanted}")
}
