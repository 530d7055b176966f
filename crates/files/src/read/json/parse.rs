//! Parses JSON as RFC 8259 says. Comments, trailing commas and Python's quotes are let through.

use std::borrow::Cow;

use ninefold_core::unstable::{Notation, excerpt, is_missing_value, run_of_cells};

use super::node::{Holds, Node, Value};
use crate::read::detected::Encoding;
use crate::read::table::sink::Sink;
use crate::read::text::layout::SAMPLE_BYTES;
use crate::read::text::lines::{Cursor, text_of};

pub const DEEPEST: usize = 64;

/// A value with more text or more values in it is not held whole. Either takes a few megabytes.
pub const HELD_BYTES: usize = 3 << 20;
const HELD_NODES: usize = 100_000;

/// A list this long is no record, so its puzzles need not wait for its end.
pub const LONG_LIST: usize = 32;

/// What holds a value. A file of JSON Lines holds many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    File,
    Array,
    Object,
}

/// Why there is no value.
pub enum Stop {
    /// It has not all come.
    Short,
    /// It is to be read one child at a time.
    Large,
    Broken(String),
}

pub struct Parser<'a> {
    text: &'a [u8],
    /// What the end of `text` means, if that is not the end of the file.
    end: Option<fn() -> Stop>,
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
        let end: Option<fn() -> Stop> = match cursor.is_all {
            _ if cursor.rest.len() > held_bytes => Some(|| Stop::Large),
            false => Some(|| Stop::Short),
            true => None,
        };
        Self {
            text: &cursor.rest[..cursor.rest.len().min(held_bytes)],
            end,
            notation: sink.notation,
            longest_string: sink.options.limits.max_record_bytes,
            sampled_bytes: sink.is_trial().then_some(sink.bytes_left),
            is_cut: false,
            nodes: 0,
            at: 0,
            line: cursor.line,
            depth: 0,
            is_by_line: false,
            may_stream: true,
            has_boards: false,
            has_strings: false,
            comments: Vec::new(),
            encoding: sink.detected.encoding,
        }
    }

    /// Moves to the next child of a container and gives its key, or moves past the container's end.
    pub fn next_child(
        &mut self,
        container: Container,
        is_first: bool,
    ) -> Result<Option<Cow<'a, str>>, Stop> {
        if container == Container::File {
            while self.skip_space()? == Some(b',') {
                self.at += 1;
            }
            return Ok((self.at < self.text.len()).then(Cow::default));
        }
        let closing = if container == Container::Array { b']' } else { b'}' };
        if !is_first && self.peek()? != closing {
            self.expect(
                b',',
                if container == Container::Array { "`,` or `]`" } else { "`,` or `}`" },
            )?;
        }
        match self.peek()? {
            byte if byte == closing => {
                self.at += 1;
                Ok(None)
            }
            _ if container == Container::Array => Ok(Some(Cow::default())),
            b'"' | b'\'' => {
                let key = self.string()?.unwrap_or(Cow::Borrowed("…"));
                self.expect(b':', "`:`")?;
                self.peek().map(|_| Some(key))
            }
            _ => Err(self.unexpected("a name in quotes")),
        }
    }

    /// The value that starts here. `number` counts it among its container's, from 1.
    pub fn value(&mut self, key: Cow<'a, str>, number: usize) -> Result<Node<'a>, Stop> {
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
        let node = Node::new(&self.notation, key, line, &self.text[start..self.at], value);
        let node = if run_of_cells(&node.key).is_some() {
            node.with_key_as_puzzle(&self.notation, number)
        } else {
            node
        };
        self.has_boards |= node.has_boards();
        Ok(node)
    }

    /// The next byte that is no space or comment, or `None` at the end of the file.
    pub fn skip_space(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest {
                [b' ' | b'\t' | 0x1a, ..] => 1,
                [b'\n' | b'\r', ..] if self.is_by_line && self.depth > 0 => {
                    return Err(Stop::Broken(
                        "the line ends before its brackets are closed".to_owned(),
                    ));
                }
                [b'\n' | b'\r', ..] => {
                    self.line += u64::from(!rest.starts_with(b"\r\n"));
                    1
                }
                [] | [b'/'] | [0xef] | [0xef, 0xbb] if self.end.is_some() => {
                    return Err(self.ended(""));
                }
                // Joined files bring their byte order marks along.
                [0xef, 0xbb, 0xbf, ..] => 3,
                [b'/', b'*', inside @ ..] => {
                    let end = memchr::memmem::find(inside, b"*/")
                        .ok_or_else(|| self.ended("the file ends inside a comment"))?;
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
    fn peek(&mut self) -> Result<u8, Stop> {
        match self.text.get(self.at) {
            Some(&byte @ (b'"' | b',' | b'0'..=b':' | b'[' | b']' | b'{' | b'}')) => Ok(byte),
            _ => self
                .skip_space()?
                .ok_or_else(|| self.ended("the file ends before its brackets are closed")),
        }
    }

    fn expect(&mut self, mark: u8, wanted: &str) -> Result<(), Stop> {
        if self.peek()? != mark {
            return Err(self.unexpected(wanted));
        }
        self.at += 1;
        Ok(())
    }

    fn children(&mut self, container: Container) -> Result<Vec<Node<'a>>, Stop> {
        (self.at, self.depth) = (self.at + 1, self.depth + 1);
        if self.depth > DEEPEST {
            return Err(Stop::Broken(format!("brackets are nested more than {DEEPEST} deep")));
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

    fn add_children(
        &mut self,
        container: Container,
        children: &mut Vec<Node<'a>>,
    ) -> Result<(), Stop> {
        let (start, is_array) = (self.at, container == Container::Array);
        while !self.is_cut
            && let Some(key) = self.next_child(container, children.is_empty())?
        {
            let child = self.value(key, children.len() + 1)?;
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
            if self.sampled_bytes.map_or(is_item && self.may_stream && is_long, |most| {
                is_array && self.at - start > most
            }) {
                return Err(Stop::Large);
            }
        }
        Ok(())
    }

    /// `None` if it is too long to be searched for boards.
    fn string(&mut self) -> Result<Option<Cow<'a, str>>, Stop> {
        let (quote, inside) = (self.text[self.at], &self.text[self.at + 1..]);
        self.has_strings = true;
        let length = string_length(inside, quote)
            .map_err(|_| self.ended("the file ends inside a string"))?;
        if inside[length] != quote {
            return Err(Stop::Broken("the line ends inside a string".to_owned()));
        }
        self.at += length + 2;
        if length > self.longest_string {
            return Ok(None);
        }
        unescaped(text_of(&inside[..length], &mut self.encoding))
            .map(Some)
            .ok_or_else(|| Stop::Broken("a string has a bad escape".to_owned()))
    }

    fn literal(&mut self) -> Result<Value<'a>, Stop> {
        let word = str::from_utf8(self.word()?).unwrap_or_default();
        let is_truth = || ["true", "false"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let value = match word.as_bytes() {
            [b'0'..=b'9'] => Value::Word(word),
            _ if is_missing_value(word) => Value::Null,
            _ if is_truth() || word.parse::<f64>().is_ok() => Value::Word(word),
            _ => return Err(self.unexpected("a value")),
        };
        self.at += word.len();
        Ok(value)
    }

    fn word(&self) -> Result<&'a [u8], Stop> {
        let rest = &self.text[self.at..];
        let ends = |byte: &u8| {
            matches!(byte, b',' | b']' | b'}' | b'[' | b'{' | b':' | b'"' | b'/' | ..=b' ')
        };
        match (rest.iter().position(ends), self.end) {
            (None, Some(stop)) => Err(stop()),
            (length, _) => Ok(&rest[..length.unwrap_or(rest.len())]),
        }
    }

    fn unexpected(&self, wanted: &str) -> Stop {
        self.word().map_or_else(std::convert::identity, |word| {
            let found = String::from_utf8_lossy(&self.text[self.at..][..word.len().max(1)]);
            Stop::Broken(format!("found `{}` in place of {wanted}", excerpt(&found)))
        })
    }

    fn ended(&self, cause: &str) -> Stop {
        self.end.map_or_else(|| Stop::Broken(cause.to_owned()), |stop| stop())
    }
}

/// Where the closing quote or the line's end is; or else how much is string beyond doubt.
pub fn string_length(inside: &[u8], quote: u8) -> Result<usize, usize> {
    // Most strings are names, which end before a search for longer ones has begun to pay.
    let is_special = |&byte: &u8| byte == quote || byte == b'\\' || byte < b' ';
    let mut at = 0;
    if let Some(end) = inside.iter().take(8).position(is_special)
        && inside[end] == quote
    {
        return Ok(end);
    }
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

/// The text of a string that still has its quotes. `None` if it has a bad escape.
pub fn string_of(quoted: &[u8]) -> Option<Cow<'_, str>> {
    unescaped(text_of(quoted.get(1..quoted.len() - 1)?, &mut Encoding::default()))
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
            units.push(
                u16::from_str_radix(rest.get(..4).filter(|it| !it.starts_with('+'))?, 16).ok()?,
            );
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
