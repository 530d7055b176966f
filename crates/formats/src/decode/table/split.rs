//! Splits a record into fields.

use std::borrow::Cow;
use std::ops::Range;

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
    pub const ALL: [Self; 7] = [
        Self::Byte(b','),
        Self::Byte(b';'),
        Self::Byte(b'\t'),
        Self::Byte(b'|'),
        Self::Byte(b':'),
        Self::Spaces,
        Self::None,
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

    /// As it passes through: spaces count only inside quotes.
    pub fn value<'a>(&self, record: &'a str) -> Cow<'a, str> {
        match self.is_quoted {
            true => self.text(record),
            false => Cow::Borrowed(record[self.span.clone()].trim_matches([' ', '\t'])),
        }
    }
}

/// How the text after an opening quote goes on.
pub enum Quoted {
    /// `end` is the closing quote's place, and `next` that of the separator or the record's end.
    Closed {
        end: usize,
        next: usize,
    },
    Open,
    /// A lone quote stands in the middle, so the first one was no opening quote.
    Stray,
}

pub fn scan_quoted(text: &[u8], mut place: usize, separator: Separator) -> Quoted {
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
pub fn split(record: &str, separator: Separator, fields: &mut Vec<Field>) -> bool {
    let text = record.as_bytes();
    let (mut start, mut is_open) = (0, false);
    fields.clear();
    while start <= text.len() {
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
