//! Joins the lines of a quoted field, and keeps a stray quote from swallowing rows.

use super::split::{Quoted, Separator, scan_quoted, split};
use crate::decode::lines::Line;
use crate::decode::value::{is_comment, resembles_board};

/// A quote that stays open for longer is a stray one.
const MOST_LINES: usize = 256;

pub struct Joiner {
    separator: Separator,
    max_record_bytes: usize,
    /// The lines since a quote was opened.
    held: Vec<Line<'static>>,
    held_bytes: usize,
}

impl Joiner {
    pub fn new(separator: Separator, max_record_bytes: usize) -> Self {
        Self { separator, max_record_bytes, held: Vec::new(), held_bytes: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    /// Calls `emit` with each record that `line` completes.
    pub fn push(&mut self, line: Line, emit: &mut impl FnMut(Line)) {
        if !self.is_idle() {
            match self.stays_open_after(&line) {
                Some(true) => return self.hold(line),
                Some(false) => return emit(self.joined(&line)),
                None => self.release(emit),
            }
        }
        if !line.is_too_long && self.opens_quote(&line.text) && !is_comment(&line.text) {
            self.hold(line);
        } else {
            emit(line);
        }
    }

    /// Gives up on the open quote: each held line is a record of its own.
    pub fn release(&mut self, emit: &mut impl FnMut(Line)) {
        self.held_bytes = 0;
        self.held.drain(..).for_each(emit);
    }

    fn hold(&mut self, line: Line) {
        self.held_bytes += line.text.len() + 1;
        self.held.push(line.into_owned());
    }

    fn joined(&mut self, last: &Line) -> Line<'static> {
        let number = self.held[0].number;
        let mut text = String::with_capacity(self.held_bytes + last.text.len());
        self.release(&mut |line| text.extend([&*line.text, "\n"]));
        text.push_str(&last.text);
        Line { number, text: text.into(), is_too_long: false }
    }

    fn opens_quote(&self, text: &str) -> bool {
        text.contains('"') && split(text, self.separator, &mut Vec::new())
    }

    /// `None` if `line` cannot be the rest of the open field.
    fn stays_open_after(&self, line: &Line) -> Option<bool> {
        let text = &*line.text;
        if line.is_too_long
            || self.held.len() >= MOST_LINES
            || self.held_bytes + text.len() > self.max_record_bytes
        {
            return None;
        }
        let (inside, is_open) = match scan_quoted(text.as_bytes(), 0, self.separator) {
            Quoted::Stray => return None,
            Quoted::Open => (text, true),
            Quoted::Closed { end, next } => (&text[..end], self.opens_quote(&text[next..])),
        };
        let is_row = inside.contains(|symbol: char| symbol.is_ascii_digit())
            && (resembles_board(inside) || inside.split([',', ';', '\t']).any(resembles_board));
        (!is_row).then_some(is_open)
    }
}
