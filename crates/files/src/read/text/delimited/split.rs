//! Splits text into records and fields, as RFC 4180 says. Only a quote that breaks it is taken as text.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::unstable::Role;

use crate::read::Sink;
use crate::read::table::{is_comment, read_board, resembles_board};
use crate::read::text::{BOM, Cursor, Line, text_of};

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

    /// If it `is_padded`, without the spaces that are outside quotes.
    pub fn value<'a>(&self, record: &'a str, is_padded: bool) -> Cow<'a, str> {
        let trimmed = || record[self.span.clone()].trim_matches([' ', '\t']).into();
        if is_padded && !self.is_quoted { trimmed() } else { self.text(record) }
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
        let separator = self.separator;
        let split = |text: &str, fields: &mut _| split(text, separator, fields, most_fields);
        let mut is_open = split(if first.is_too_long { "" } else { &first.text }, &mut self.fields);
        first.is_too_long |= self.fields.len() > most_fields;
        // A remark may have a quote after any of its spaces.
        let is_remark = || separator == Separator::Spaces && is_comment(&first.text);
        if !is_open || first.number < self.searched_to || is_remark() {
            *cursor = ahead;
            return Some(first);
        }
        let (mut last, longest) = (first.number, sink.options.with_room_for_reply(LONGEST_QUOTE));
        while is_open && start.len() - ahead.rest.len() < longest {
            let line = ahead.next_line(sink);
            (line.is_some() || ahead.is_all).then_some(())?;
            let Some(line) = line.filter(|line| !line.is_too_long) else { break };
            last = line.number;
            match scan_quoted(line.text.as_bytes(), 0, separator) {
                Quoted::Stray => break,
                Quoted::Open => {}
                Quoted::Closed(_, next) => is_open = split(&line.text[next..], &mut Vec::new()),
            }
        }
        if !is_open {
            let bytes = &start[..start.len() - ahead.rest.len()];
            let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
            let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
            let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
            let (text, mut fields) = (text_of(bytes, &mut sink.detected.encoding), Vec::new());
            split(&text, &mut fields);
            // Two stray quotes would make one unreadable record of the rows between them.
            let mut values =
                fields.iter().filter(|it| it.span.len() < most_fields).map(|it| it.text(&text));
            let is_readable = values.any(|it| read_board(&sink.notation, &it, Role::Board).is_ok());
            let has_board = |line: &str| resembles_board(&sink.notation, line);
            let mut later_lines = text.split(['\n', '\r']).skip(1);
            if is_readable || !has_board(&first.text) || !later_lines.any(has_board) {
                let is_too_long =
                    bytes.len() > sink.options.longest_record() || fields.len() > most_fields;
                (*cursor, self.fields) = (ahead, fields);
                return Some(Line { text, is_too_long, ..first });
            }
        }
        (*cursor, self.searched_to) = (after_first, last);
        Some(first)
    }
}

/// How the text after an opening quote goes on.
enum Quoted {
    /// The closing quote's place, and that of the separator or the record's end.
    Closed(usize, usize),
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
            (None, _) => Quoted::Closed(end, next),
            (Some(&byte), Separator::Byte(wanted)) if byte == wanted => Quoted::Closed(end, next),
            (_, Separator::Spaces) if next > end + 1 => Quoted::Closed(end, next - 1),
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
        start = if separator == Separator::Spaces { first } else { start };
        let quoted =
            (text.get(first) == Some(&b'"')).then(|| scan_quoted(text, first + 1, separator));
        if let Some(Quoted::Closed(end, next)) = quoted {
            fields.push(Field { span: first + 1..end, is_quoted: true });
            start = next + 1;
            continue;
        } else if separator == Separator::Spaces && first == text.len() {
            break;
        }
        is_open |= matches!(quoted, Some(Quoted::Open));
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
