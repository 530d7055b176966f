//! Cuts text into lines at LF, CRLF or a bare CR.

use std::borrow::Cow;

use super::charset::text_of;
use super::sink::{BITE, Sink};
use super::sniff::BOM;

/// A line without its end, or several that a quoted field joins.
#[derive(Clone)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: Cow<'a, str>,
    /// Over the limit for a record; `text` is only its start.
    pub is_too_long: bool,
}

impl Line<'_> {
    pub fn into_owned(self) -> Line<'static> {
        Line { text: Cow::Owned(self.text.into_owned()), ..self }
    }

    pub fn borrowed(&self) -> Line<'_> {
        Line { text: Cow::Borrowed(&self.text), ..*self }
    }
}

#[derive(Default)]
pub struct Splitter {
    /// The start of a line whose end has not come, up to one byte over the limit.
    carried: Vec<u8>,
    after_cr: bool,
    /// How many lines have ended.
    pub count: u64,
}

impl Splitter {
    /// Whether `input` starts a line, once any LF that belongs to the last line is taken off.
    pub fn is_at_line_start(&mut self, input: &mut &[u8]) -> bool {
        if self.after_cr && !input.is_empty() {
            self.after_cr = false;
            *input = input.strip_prefix(b"\n").unwrap_or(input);
        }
        self.carried.is_empty()
    }

    /// Takes from `input` up to the next line end, or a bite if there is none.
    pub fn next<'a>(&mut self, input: &mut &'a [u8], sink: &mut Sink) -> Option<Line<'a>> {
        let is_fresh = self.is_at_line_start(input);
        let bite = &input[..input.len().min(BITE)];
        let end = memchr::memchr2(b'\n', b'\r', bite);
        let bytes = &bite[..end.unwrap_or(bite.len())];
        let taken = bytes.len() + usize::from(end.is_some());
        *input = &input[taken..];
        sink.spend(taken);
        if end.is_none() || !is_fresh {
            let room = sink.options.max_record_bytes.saturating_add(1) - self.carried.len();
            self.carried.extend_from_slice(&bytes[..bytes.len().min(room)]);
        }
        self.after_cr = bite[end?] == b'\r';
        if is_fresh { Some(self.line(bytes, sink)) } else { self.rest(sink) }
    }

    /// The line that has no end, if there is one.
    pub fn rest(&mut self, sink: &mut Sink) -> Option<Line<'static>> {
        let carried = std::mem::take(&mut self.carried);
        (!carried.is_empty()).then(|| self.line(&carried, sink).into_owned())
    }

    fn line<'a>(&mut self, bytes: &'a [u8], sink: &mut Sink) -> Line<'a> {
        self.count += 1;
        let limit = sink.options.max_record_bytes;
        if bytes.len() > limit {
            let text = String::from_utf8_lossy(&bytes[..limit]);
            return Line { number: self.count, text, is_too_long: true };
        }
        // Joined files bring their byte order marks along, and DOS tools end a file with Ctrl-Z.
        let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
        let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
        Line { number: self.count, text: text_of(bytes, sink.reading), is_too_long: false }
    }
}
