//! Splits text into records and fields, as RFC 4180 says. Only a quote that breaks it is taken as text.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::unstable::Role;

use crate::read::table::sink::Sink;
use crate::read::table::value::{is_comment, read_board, resembles_board};
use crate::read::text::lines::{BOM, Cursor, Line, text_of};

/// A quote that stays open for more bytes is a stray one.
const LONGEST_QUOTE: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
    /// The record is one field.
    None,
}

impl Separator {
    /// In order of preference, where several read a file equally well.
    pub const ALL: [Self; 6] = [
        Self::Byte(b','),
        Self::Byte(b';'),
        Self::Byte(b'\t'),
        Self::Byte(b'|'),
        Self::Byte(b':'),
        Self::Spaces,
    ];

    pub fn symbol(self) -> Option<char> {
        match self {
            Self::Byte(byte) => Some(char::from(byte)),
            Self::Spaces => Some(' '),
            Self::None => None,
        }
    }

    fn find(self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(byte) => memchr::memchr(byte, text),
            Self::Spaces => memchr::memchr2(b' ', b'\t', text),
            Self::None => None,
        }
    }

    fn padding(self, text: &[u8]) -> usize {
        let pads = |byte: &&u8| **byte == b' ' || **byte == b'\t' && self != Self::Byte(b'\t');
        text.iter().take_while(pads).count()
    }
}

/// A field's place in its record, without its quotes.
#[derive(Clone)]
pub struct Field {
    pub span: Range<usize>,
    pub is_quoted: bool,
}

impl Field {
    /// With its spaces, which may be a board's blanks.
    pub fn text<'a>(&self, record: &'a str) -> Cow<'a, str> {
        let text = &record[self.span.clone()];
        match self.is_quoted && text.contains('"') {
            true => Cow::Owned(text.replace("\"\"", "\"")),
            false => Cow::Borrowed(text),
        }
    }

    /// Without the spaces that are outside quotes.
    pub fn trimmed<'a>(&self, record: &'a str) -> Cow<'a, str> {
        match self.is_quoted {
            true => self.text(record),
            false => Cow::Borrowed(record[self.span.clone()].trim_matches([' ', '\t'])),
        }
    }
}

#[derive(Clone)]
pub struct Splitter {
    pub separator: Separator,
    /// Those of the last record.
    pub fields: Vec<Field>,
    /// The lines before this one were searched in vain for a closing quote.
    searched_to: u64,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, fields: Vec::new(), searched_to: 0 }
    }

    /// `None` at the end of the file, or if the record has not all come.
    pub fn next<'a>(&mut self, cursor: &mut Cursor<'a>, sink: &mut Sink) -> Option<Line<'a>> {
        if cursor.is_skipping {
            cursor.skip_line(sink);
        }
        let (start, mut ahead) = (cursor.rest, *cursor);
        let mut first = ahead.next_line(sink)?;
        let after_first = ahead;
        // The room for a reply is none for millions of fields.
        let most_fields = sink.options.limits.max_record_bytes.saturating_add(1);
        let mut is_open = split(
            if first.is_too_long { "" } else { &first.text },
            self.separator,
            &mut self.fields,
            most_fields,
        );
        first.is_too_long |= self.fields.len() > most_fields;
        // A remark may have a quote after any of its spaces.
        if !is_open
            || first.number < self.searched_to
            || self.separator == Separator::Spaces && is_comment(&first.text)
        {
            *cursor = ahead;
            return Some(first);
        }
        let (mut last_line, longest) =
            (first.number, sink.options.with_room_for_reply(LONGEST_QUOTE));
        while is_open && start.len() - ahead.rest.len() < longest {
            let line = ahead.next_line(sink);
            (line.is_some() || ahead.is_all).then_some(())?;
            let Some(line) = line.filter(|line| !line.is_too_long) else { break };
            last_line = line.number;
            match scan_quoted(line.text.as_bytes(), 0, self.separator) {
                Quoted::Stray => break,
                Quoted::Open => {}
                Quoted::Closed { next, .. } => {
                    is_open =
                        split(&line.text[next..], self.separator, &mut Vec::new(), most_fields)
                }
            }
        }
        if !is_open {
            let bytes = &start[..start.len() - ahead.rest.len()];
            let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
            let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
            let text =
                text_of(bytes.strip_prefix(BOM).unwrap_or(bytes), &mut sink.detected.encoding);
            let mut fields = Vec::new();
            split(&text, self.separator, &mut fields, most_fields);
            // Two stray quotes would make one unreadable record of the rows between them.
            let is_readable = || {
                let values = fields.iter().filter(|it| it.span.len() < most_fields);
                values
                    .map(|it| it.text(&text))
                    .any(|it| read_board(&sink.notation, &it, Role::Board).is_ok())
            };
            let has_board = |line: &str| resembles_board(&sink.notation, line);
            let mut later_lines = text.split(['\n', '\r']).skip(1);
            if is_readable() || !has_board(&first.text) || !later_lines.any(has_board) {
                let is_too_long =
                    bytes.len() > sink.options.longest_record() || fields.len() > most_fields;
                (*cursor, self.fields) = (ahead, fields);
                return Some(Line { text, is_too_long, ..first });
            }
        }
        (*cursor, self.searched_to) = (after_first, last_line);
        Some(first)
    }
}

/// How the text after an opening quote goes on.
enum Quoted {
    /// `end` is the closing quote's place, and `next` that of the separator or the record's end.
    Closed {
        end: usize,
        next: usize,
    },
    Open,
    /// A lone quote stands in the middle, so the first one was no opening quote.
    Stray,
}

fn scan_quoted(text: &[u8], mut place: usize, separator: Separator) -> Quoted {
    while let Some(found) = memchr::memchr(b'"', &text[place..]) {
        let end = place + found;
        if text.get(end + 1) == Some(&b'"') {
            place = end + 2;
            continue;
        }
        let next = end + 1 + separator.padding(&text[end + 1..]);
        return match (text.get(next), separator) {
            (None, _) => Quoted::Closed { end, next },
            (Some(&byte), Separator::Byte(wanted)) if byte == wanted => {
                Quoted::Closed { end, next }
            }
            (_, Separator::Spaces) if next > end + 1 => Quoted::Closed { end, next: next - 1 },
            _ => Quoted::Stray,
        };
    }
    Quoted::Open
}

/// Replaces `fields`, and returns whether a quote was left open. Such a quote is taken as text.
/// It stops at the first field past the `most`.
fn split(record: &str, separator: Separator, fields: &mut Vec<Field>, most: usize) -> bool {
    let text = record.as_bytes();
    let (mut start, mut is_open) = (0, false);
    fields.clear();
    while start <= text.len() && fields.len() <= most {
        let first = start + separator.padding(&text[start..]);
        if separator == Separator::Spaces {
            if first == text.len() {
                break;
            }
            start = first;
        }
        if text.get(first) == Some(&b'"') {
            match scan_quoted(text, first + 1, separator) {
                Quoted::Closed { end, next } => {
                    fields.push(Field { span: first + 1..end, is_quoted: true });
                    start = next + 1;
                    continue;
                }
                Quoted::Open => is_open = true,
                Quoted::Stray => {}
            }
        }
        let end = separator.find(&text[start..]).map_or(text.len(), |length| start + length);
        fields.push(Field { span: start..end, is_quoted: false });
        start = end + 1;
    }
    is_open
}

/// Makes one field of those in `range`, with the text between them.
pub fn merge(fields: &mut Vec<Field>, range: Range<usize>) {
    if range.len() > 1 && range.end <= fields.len() {
        let (first, last) = (&fields[range.start], &fields[range.end - 1]);
        let start = first.span.start - usize::from(first.is_quoted);
        let end = last.span.end + usize::from(last.is_quoted);
        fields.splice(range, [Field { span: start..end, is_quoted: false }]);
    }
}
