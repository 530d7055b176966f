//! Parses JSON as RFC 8259 says. Comments, trailing commas and Python's quotes are let through.

use std::borrow::Cow;

use ninefold_core::unstable::{Notation, excerpt, is_missing_value, run_of_cells};

use super::node::{Holds, Node, Value};
use crate::read::text::{Cursor, layout::SAMPLE_BYTES, text_of};
use crate::read::{Sink, detected::Encoding};

pub const DEEPEST: usize = 64;

/// A value with more text or more values in it is not held whole. Either takes a few megabytes.
pub const HELD_BYTES: usize = 3 << 20;
const HELD_NODES: usize = 100_000;

/// A list this long is no record, so its puzzles need not wait for its end.
pub const LONG_LIST: usize = 32;

/// What holds a value. A file of JSON Lines holds many.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Container {
    #[default]
    File,
    Array,
    Object,
}

/// Why there is no value.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Stop {
    #[error("it has not all come")]
    Short,
    /// A container is then read one child at a time.
    #[error("no value ends within {HELD_BYTES} bytes")]
    Large,
    #[error("{0}")]
    Broken(Cow<'static, str>),
}

type Parsed<T> = Result<T, Stop>;

#[derive(Default)]
pub struct Parser<'a> {
    text: &'a [u8],
    /// What the end of `text` means, if that is not the end of the file.
    end: Option<Stop>,
    notation: Notation,
    longest_string: usize,
    /// In a trial, how much of a list is read. A value then ends where the sample or that does.
    sampled_bytes: Option<usize>,
    pub is_cut: bool,
    nodes: usize,
    pub at: usize,
    pub line: u64,
    pub depth: usize,
    /// Whether a value must end on the line that it starts on.
    pub is_by_line: bool,
    /// Whether a long list of records stops it.
    pub may_stream: bool,
    /// What it has passed, even in a value that it could not finish.
    pub has_boards: bool,
    pub has_strings: bool,
    pub comments: Vec<&'a [u8]>,
    pub encoding: Encoding,
}

impl<'a> Parser<'a> {
    pub fn new(cursor: Cursor<'a>, sink: &Sink) -> Self {
        let held_bytes = sink.options.with_room_for_reply(HELD_BYTES);
        let is_large = cursor.rest.len() > held_bytes;
        Self {
            text: &cursor.rest[..cursor.rest.len().min(held_bytes)],
            end: if is_large { Some(Stop::Large) } else { (!cursor.is_all).then_some(Stop::Short) },
            notation: sink.notation,
            longest_string: sink.options.limits.max_record_bytes,
            sampled_bytes: sink.is_trial.then_some(sink.bytes_left),
            line: cursor.line,
            may_stream: true,
            encoding: sink.detected.encoding,
            ..Self::default()
        }
    }

    /// The value, if `text` is just one.
    pub fn whole(text: &'a [u8], sink: &Sink) -> Option<Node<'a>> {
        let mut parser = Self::new(Cursor::over(text, 1), sink);
        parser.skip_space().ok()??;
        parser.value("".into(), 1).ok().filter(|_| matches!(parser.skip_space(), Ok(None)))
    }

    /// Moves to the next child of a container and gives its key, or moves past the container's end.
    pub fn next_child(&mut self, of: Container, is_first: bool) -> Parsed<Option<Cow<'a, str>>> {
        if of == Container::File {
            while self.skip_space()? == Some(b',') {
                self.at += 1;
            }
            return Ok((self.at < self.text.len()).then(Cow::default));
        }
        let (closing, wanted) =
            if of == Container::Array { (b']', "`,` or `]`") } else { (b'}', "`,` or `}`") };
        if !is_first && self.peek()? != closing {
            self.expect(b',', wanted)?;
        }
        match self.peek()? {
            byte if byte == closing => {
                self.at += 1;
                Ok(None)
            }
            _ if of == Container::Array => Ok(Some(Cow::default())),
            b'"' | b'\'' => {
                let key = self.string()?.unwrap_or(Cow::Borrowed("…"));
                self.expect(b':', "`:`")?;
                self.peek().map(|_| Some(key))
            }
            _ => Err(self.unexpected("a name in quotes")),
        }
    }

    /// The value that starts here. `number` counts it among its container's, from 1.
    pub fn value(&mut self, key: Cow<'a, str>, number: usize) -> Parsed<Node<'a>> {
        let (start, line) = (self.at, self.line);
        self.nodes += 1;
        let value = match self.text[start] {
            _ if self.nodes > HELD_NODES => return Err(Stop::Large),
            b'[' => Value::Array(self.children(Container::Array)?),
            b'{' => Value::Object(self.children(Container::Object)?),
            b'"' | b'\'' => self.string()?.map_or(Value::LongText, Value::Text),
            _ if self.depth == 0 => return Err(self.unexpected("an object, an array or a string")),
            _ => self.literal()?,
        };
        let mut node = Node::new(&self.notation, key, line, &self.text[start..self.at], value);
        if run_of_cells(&node.key).is_some() {
            node = node.with_key_as_puzzle(&self.notation, number);
        }
        self.has_boards |= node.has_boards();
        Ok(node)
    }

    /// The next byte that is no space or comment, or `None` at the end of the file.
    pub fn skip_space(&mut self) -> Parsed<Option<u8>> {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest {
                [b' ' | b'\t' | 0x1a, ..] => 1,
                [b'\n' | b'\r', ..] if self.is_by_line && self.depth > 0 => {
                    return Err(Stop::Broken(
                        "the line ends before its brackets are closed".into(),
                    ));
                }

                [b'\n' | b'\r', ..] => {
                    self.line += u64::from(!rest.starts_with(b"\r\n"));
                    1
                }
                [] | [b'/'] | [0xef] | [0xef, 0xbb] if self.end.is_some() => Err(self.ended(""))?,
                // Joined files bring their byte order marks along.
                [0xef, 0xbb, 0xbf, ..] => 3,
                [b'/', b'*', inside @ ..] => {
                    let end = memchr::memmem::find(inside, b"*/");
                    let end = end.ok_or_else(|| self.ended("the file ends inside a comment"))?;
                    self.line += memchr::memchr_iter(b'\n', &inside[..end]).count() as u64;
                    self.pass_comment(&rest[..end + 4])
                }
                [b'/', b'/', ..] | [b'#' | b'`', ..] => self.pass_comment(
                    &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())],
                ),
                _ => return Ok(rest.first().copied()),
            };
        }
    }

    fn pass_comment(&mut self, comment: &'a [u8]) -> usize {
        self.comments.extend(Some(comment).filter(|it| it.len() > self.notation.cell_count()));
        comment.len()
    }

    #[inline]
    fn peek(&mut self) -> Parsed<u8> {
        self.at += usize::from(self.text.get(self.at) == Some(&b' '));
        let next = match self.text.get(self.at) {
            Some(&byte @ (b'"' | b',' | b'0'..=b':' | b'[' | b']' | b'n' | b'{' | b'}')) => {
                Some(byte)
            }
            _ => self.skip_space()?,
        };
        next.ok_or_else(|| self.ended("the file ends before its brackets are closed"))
    }

    fn expect(&mut self, mark: u8, wanted: &str) -> Parsed<()> {
        if self.peek()? != mark {
            return Err(self.unexpected(wanted));
        }
        self.at += 1;
        Ok(())
    }

    fn children(&mut self, container: Container) -> Parsed<Vec<Node<'a>>> {
        (self.at, self.depth) = (self.at + 1, self.depth + 1);
        if self.depth > DEEPEST {
            return Err(Stop::Broken(
                format!("brackets are nested more than {DEEPEST} deep").into(),
            ));
        }
        let (mut children, may_stream) =
            (Vec::with_capacity(self.notation.size()), self.may_stream);
        match self.add_children(container, &mut children) {
            Err(Stop::Short | Stop::Large) if self.sampled_bytes.is_some() => self.is_cut = true,
            result => result?,
        }
        (self.depth, self.may_stream) = (self.depth - 1, may_stream);
        Ok(children)
    }

    fn add_children(&mut self, of: Container, children: &mut Vec<Node<'a>>) -> Parsed<()> {
        let (start, is_array) = (self.at, of == Container::Array);
        while !self.is_cut
            && let Some(key) = self.next_child(of, children.is_empty())?
        {
            let child = match is_array.then(|| self.cell()).flatten() {
                Some(cell) => cell,
                None => self.value(key, children.len() + 1)?,
            };
            let is_item = is_array && child.has_boards() && (child.is_object() || self.depth == 1);
            // The lists in a record are its details.
            self.may_stream &= is_array || child.holds != Holds::Board;
            // Part of a record is evidence only if there is no other.
            if !self.is_cut || !is_array || children.is_empty() {
                children.push(child);
            }
            // A short file is held whole, since rules may follow its list.
            let is_long =
                children.len() >= LONG_LIST && (self.depth == 1 || self.at > SAMPLE_BYTES);
            let is_enough = self.sampled_bytes.map(|most| is_array && self.at - start > most);
            if is_enough.unwrap_or(is_item && self.may_stream && is_long) {
                return Err(Stop::Large);
            }
        }
        Ok(())
    }

    /// A short cut for a digit or a `null` in an array, which most values are.
    #[inline(always)]
    fn cell(&mut self) -> Option<Node<'a>> {
        let (length, value) = match self.text[self.at..] {
            _ if self.nodes >= HELD_NODES => return None,
            [digit @ b'0'..=b'9', b',' | b']', ..] => {
                (1, Value::Word(&"0123456789"[usize::from(digit - b'0')..][..1]))
            }
            [b'n', b'u', b'l', b'l', b',' | b']', ..] => (4, Value::Null),
            _ => return None,
        };
        let raw = &self.text[self.at..][..length];
        (self.at, self.nodes) = (self.at + length, self.nodes + 1);
        Some(Node { key: Cow::default(), line: self.line, raw, value, holds: Holds::Nothing })
    }

    /// `None` if it is too long to be searched for boards.
    fn string(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        let (quote, inside) = (self.text[self.at], &self.text[self.at + 1..]);
        self.has_strings = true;
        let length = string_length(inside, quote)
            .map_err(|_| self.ended("the file ends inside a string"))?;
        if inside[length] != quote {
            return Err(Stop::Broken("the line ends inside a string".into()));
        }
        self.at += length + 2;
        let text =
            (length <= self.longest_string).then(|| text_of(&inside[..length], &mut self.encoding));
        text.map(|it| unescaped(it).ok_or(Stop::Broken("a string has a bad escape".into())))
            .transpose()
    }

    fn literal(&mut self) -> Parsed<Value<'a>> {
        let word = str::from_utf8(self.word()?).unwrap_or_default();
        let is_truth = || ["true", "false"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let value = match () {
            _ if is_missing_value(word) => Value::Null,
            _ if is_truth() || word.parse::<f64>().is_ok() => Value::Word(word),
            _ => return Err(self.unexpected("a value")),
        };
        self.at += word.len();
        Ok(value)
    }

    fn word(&self) -> Parsed<&'a [u8]> {
        let rest = &self.text[self.at..];
        let ends =
            |it: &u8| matches!(it, b',' | b']' | b'}' | b'[' | b'{' | b':' | b'"' | b'/' | ..=b' ');
        match rest.iter().position(ends) {
            Some(length) => Ok(&rest[..length]),
            None => self.end.clone().map_or(Ok(rest), Err),
        }
    }

    fn unexpected(&self, wanted: &str) -> Stop {
        self.word().map_or_else(std::convert::identity, |word| {
            let found = String::from_utf8_lossy(&self.text[self.at..][..word.len().max(1)]);
            Stop::Broken(format!("found `{}` in place of {wanted}", excerpt(&found)).into())
        })
    }

    fn ended(&self, cause: &'static str) -> Stop {
        self.end.clone().unwrap_or(Stop::Broken(cause.into()))
    }
}

/// Where the closing quote or the line's end is; or else how much is string beyond doubt.
pub fn string_length(inside: &[u8], quote: u8) -> Result<usize, usize> {
    // Most strings are names, which end before a search for longer ones has begun to pay.
    let is_special = |&byte: &u8| byte == quote || byte == b'\\' || byte < b' ';
    if let Some(end) = inside.iter().take(8).position(is_special).filter(|&it| inside[it] == quote)
    {
        return Ok(end);
    }
    let mut at = 0;
    loop {
        let rest = &inside[at..];
        let plain = &rest[..memchr::memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len())];
        at += memchr::memchr(b'\r', plain).unwrap_or(plain.len());
        match inside[at..] {
            [] | [b'\\'] => return Err(at),
            [b'\\', b'\n' | b'\r', ..] => return Ok(at + 1),
            [b'\\', ..] => at += 2,
            _ => return Ok(at),
        }
    }
}

/// The text of a string that still has its quotes, or if it has a bad escape, all of it.
pub fn string_of(quoted: &[u8]) -> Cow<'_, str> {
    let text = |bytes| text_of(bytes, &mut Encoding::default());
    unescaped(text(&quoted[1..quoted.len() - 1])).unwrap_or_else(|| text(quoted))
}

/// Half of a surrogate pair, as where a text was cut in an emoji, becomes U+FFFD.
fn unescaped(written: Cow<'_, str>) -> Option<Cow<'_, str>> {
    if !written.contains('\\') {
        return Some(written);
    }
    let mut text = &*written;
    let mut plain = String::with_capacity(text.len());
    while let Some((before, escape)) = text.split_once('\\') {
        plain += before;
        text = &text[before.len()..];
        let mut units = Vec::new();
        while let Some(rest) = text.strip_prefix("\\u") {
            let digits = rest.get(..4).filter(|it| !it.starts_with('+'))?;
            units.push(u16::from_str_radix(digits, 16).ok()?);
            text = &rest[4..];
        }
        if units.is_empty() {
            let place = "\"'\\/bfnrt".find(escape.get(..1)?)?;
            plain.push(char::from(b"\"'\\/\x08\x0c\n\r\t"[place]));
            text = &escape[1..];
        }
        plain += &String::from_utf16_lossy(&units);
    }
    Some((plain + text).into())
}
