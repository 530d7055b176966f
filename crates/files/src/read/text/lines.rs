//! A reader's place in the text, and the lines that follow it. They end in LF, CRLF or a bare CR.

use std::borrow::Cow;

use crate::read::{Sink, detected::Encoding};

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// The text that has arrived and is not read yet. A reader looks ahead with a copy.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
    /// The line that `rest` starts in, from 1.
    pub line: u64,
    /// Whether `rest` ends where the file does.
    pub is_all: bool,
    /// Whether `rest` starts with what is left of a line that was given up.
    pub is_skipping: bool,
}

/// A line without its end, or several that a quoted field joins.
#[derive(Clone)]
pub struct Line<'a> {
    pub number: u64,
    pub text: Cow<'a, str>,
    /// Over the limit for a record; `text` is only its start.
    pub is_too_long: bool,
}

type FindEnd = fn(&[u8]) -> Option<usize>;

impl<'a> Cursor<'a> {
    pub fn over(text: &'a [u8], line: u64) -> Self {
        Self { rest: text, line, is_all: true, is_skipping: false }
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        self.rest = &self.rest[bytes..];
        self.line += lines;
    }

    /// The first `lines` lines or `bytes` bytes, or all that the file has. `None` if it takes more text.
    pub fn start(self, lines: usize, bytes: usize) -> Option<Self> {
        let within = &self.rest[..self.rest.len().min(bytes)];
        let is_end = |&at: &usize| {
            within[at] == b'\n' || self.rest.get(at + 1).is_some_and(|&it| it != b'\n')
        };
        let last_end = memchr::memchr2_iter(b'\n', b'\r', within).filter(is_end).nth(lines - 1);
        match last_end.map(|at| at + 1).or((self.rest.len() > bytes).then_some(bytes)) {
            Some(end) => Some(Self { rest: &self.rest[..end], is_all: false, ..self }),
            None => self.is_all.then_some(self),
        }
    }

    /// `None` at the end of the file, or if the line has not all come.
    pub fn next_line(&mut self, sink: &mut Sink) -> Option<Line<'a>> {
        self.next_piece(sink, |text| memchr::memchr2(b'\n', b'\r', text))
    }

    /// Like [`Self::next_line`], but stops before each opening tag, as markup needs no line ends.
    pub fn next_element(&mut self, sink: &mut Sink) -> Option<Line<'a>> {
        self.next_piece(sink, |text| {
            memchr::memchr3_iter(b'\n', b'\r', b'<', text).find(|&at| {
                let opens = || text.get(at + 1).is_some_and(u8::is_ascii_alphabetic);
                text[at] != b'<' || opens() && !text[..at].trim_ascii_start().is_empty()
            })
        })
    }

    fn next_piece(&mut self, sink: &mut Sink, end_of: FindEnd) -> Option<Line<'a>> {
        if self.is_skipping && !self.skip_line(sink) || self.rest.is_empty() {
            return None;
        }
        let (number, limit) = (self.line, sink.options.longest_record());
        let within = &self.rest[..self.rest.len().min(limit.saturating_add(2))];
        let bytes = &within[..end_of(within).unwrap_or(within.len())];
        sink.spend(bytes.len() + 1);
        if bytes.len() > limit && (self.is_all || self.rest.len() > limit + 1) {
            self.is_skipping = true;
            let text = String::from_utf8_lossy(&bytes[..limit]);
            return Some(Line { number, text, is_too_long: true });
        }
        self.pass_line_end(bytes.len())?;
        // Joined files bring their byte order marks along, and DOS tools end a file with Ctrl-Z.
        let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
        let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
        Some(Line { number, text: text_of(bytes, &mut sink.detected.encoding), is_too_long: false })
    }

    /// Drops the line that was given up, as far as it has come. Returns whether that was all of it.
    pub fn skip_line(&mut self, sink: &mut Sink) -> bool {
        let length = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        sink.spend(length / 16);
        self.advance(length, 0);
        self.is_skipping = self.pass_line_end(0).is_none();
        !self.is_skipping
    }

    fn pass_line_end(&mut self, at: usize) -> Option<()> {
        match self.rest[at..] {
            [] | [b'\r'] if !self.is_all => return None,
            [] => self.advance(at, 1),
            [b'\r', b'\n', ..] => self.advance(at + 2, 1),
            [b'\r' | b'\n', ..] => self.advance(at + 1, 1),
            _ => self.advance(at, 0),
        }
        Some(())
    }
}

/// Reads UTF-8, or else Windows-1252. Deciding afresh for each line needs no look ahead, and suits
/// files that were joined from both.
pub fn text_of<'a>(bytes: &'a [u8], encoding: &mut Encoding) -> Cow<'a, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        *encoding = Encoding::Windows1252;
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
    })
}
