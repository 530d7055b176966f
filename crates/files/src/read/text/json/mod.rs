//! JSON and JSON Lines: boards or records, at any depth, read as a stream.
//!
//! A value is parsed whole and then searched. One that is too large for that is entered, and the
//! same is done for each of its children.

mod by_columns;
mod members;
mod node;
mod parse;
mod record;
mod shape;
mod start;
mod walk;

pub use by_columns::{ColumnSpool, Replay};
pub use node::is_board_text;

use ninefold_core::{ReadError, unstable::Code};

use super::Cursor;
use super::pattern::{Learner, Pattern};
use crate::read::faults::{self, broken_json};
use crate::read::{Fault, Layout, Sink};
use node::{Holds, Node};
use parse::{Container, Parser, Stop, string_length};
use walk::{Place, Walker};

/// A container that was entered.
#[derive(Clone, Default)]
struct Entered {
    container: Container,
    place: Place,
    children: usize,
    line: u64,
    /// How many records came before it.
    records_before: u64,
    /// It is in a record that has had its error row.
    is_dropped: bool,
}

#[derive(Clone, Default)]
pub struct JsonReader {
    /// The container that it is in, and those around that, from the file inwards.
    inner: Entered,
    outer: Vec<Entered>,
    /// Whether each value has a line to itself, so that a broken one spoils no other.
    is_by_line: bool,
    has_boards: bool,
    /// Whether a sample ended inside its first value.
    is_cut: bool,
    /// The quote that ends a string too long to hold.
    open_quote: Option<u8>,
    walker: Walker,
    learner: Learner<(bool, bool)>,
}

impl JsonReader {
    fn new(is_many: bool, is_by_line: bool) -> Self {
        let mut reader = Self { is_by_line, ..Self::default() };
        (reader.inner.place.is_listed, reader.inner.place.is_among_boards) = (is_many, true);
        reader
    }

    pub fn memory(&self) -> usize {
        self.walker.records.memory()
    }

    /// Makes rows of the records that were found, as far as the sink has room.
    pub fn give_waiting(&mut self, sink: &mut Sink) {
        self.walker.records.give(sink);
    }

    /// Returns false if it needs more text, or the file has ended. In a trial the records are left
    /// waiting.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        let has_read = self.next_value(cursor, sink)?;
        if !sink.is_trial {
            self.give_waiting(sink);
        }
        Ok(has_read)
    }

    fn next_value(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        if let Some(quote) = self.open_quote {
            return self.pass_string(quote, cursor, sink);
        }
        let (inner, depth) = (&mut self.inner, self.outer.len());
        inner.children += self.learner.read(cursor, sink) as usize;
        if sink.is_full() {
            return Ok(false);
        }
        let mut parser = Parser::new(*cursor, sink);
        (parser.depth, parser.is_by_line) = (depth, self.is_by_line);
        parser.may_stream = !inner.place.is_listed;
        let key = match parser.next_child(inner.container, inner.children == 0) {
            Ok(Some(key)) => key,
            Ok(None) => return Ok(self.leave(&parser, cursor, sink)),
            Err(Stop::Short) => return Ok(false),
            Err(stop) => return Err(broken_json(parser.line, stop)),
        };
        let start = Cursor { rest: &cursor.rest[parser.at..], line: parser.line, ..*cursor };
        let value = parser.value(key.clone(), inner.children + 1);
        sink.spend(parser.at);
        self.has_boards |= parser.has_boards;
        if matches!(value, Err(Stop::Short)) || parser.is_cut && inner.children > 0 {
            return Ok(false);
        }
        if depth == 0 {
            inner.place.is_listed |= inner.children > 0;
            sink.detected.layout =
                Some(if inner.place.is_listed { Layout::JsonLines } else { Layout::Json });
        }
        let is_line =
            depth == 0 && inner.place.is_listed && (self.is_by_line || parser.line == start.line);
        match value {
            Ok(node) => {
                let (record, line) = (&cursor.rest[..parser.at], cursor.line);
                pass(&parser, cursor, sink);
                self.visit(&node, record, line, sink)?;
                self.is_cut = parser.is_cut;
                Ok(!parser.is_cut)
            }
            Err(Stop::Broken(cause)) if is_line => {
                Ok(self.give_up_line(&cause, start, cursor, sink))
            }
            Err(Stop::Broken(cause)) => Err(broken_json(parser.line, cause)),
            Err(_) => {
                *cursor = start;
                self.enter(&key, parser.has_boards, cursor, sink).map(|()| true)
            }
        }
    }

    /// What spoils a row is a whole line, so that its text does not depend on the packets.
    fn give_up_line<'a>(
        &mut self,
        cause: &str,
        start: Cursor<'a>,
        cursor: &mut Cursor<'a>,
        sink: &mut Sink,
    ) -> bool {
        let end = memchr::memchr2(b'\n', b'\r', start.rest);
        let line = &start.rest[..end.unwrap_or(start.rest.len())];
        if end.is_none() && line.len() <= sink.options.limits.max_record_bytes && !start.is_all {
            return false;
        } else if self.walker.records.count > 0 || line.iter().any(|it| b"\"'[]{}".contains(it)) {
            let error = ReadError::new(Code::BrokenRecord, format!("broken JSON: {cause}"));
            self.walker.records.fail(start.line, error, line);
        } else {
            sink.detected.lines_skipped += 1;
        }
        self.inner.children += 1;
        *cursor = Cursor { is_skipping: true, ..start };
        true
    }

    /// `text` is all since the value before, from `line` on.
    fn visit(&mut self, node: &Node, text: &[u8], line: u64, sink: &mut Sink) -> Result<(), Fault> {
        let Self { inner, walker, learner, .. } = self;
        inner.children += 1;
        if inner.is_dropped {
            return Ok(());
        }
        inner.place.is_among_boards |= node.has_boards();
        let is_member = inner.container == Container::Object;
        // The object that was entered is itself a record.
        if is_member && node.holds == Holds::Board && shape::is_puzzle_key(&node.key) {
            inner.is_dropped = true;
            walker.records.fail_as_too_long(inner.line, node.raw, sink);
            return Ok(());
        } else if is_member && !node.has_boards() {
            inner.place.add_late_terms(node, walker.records.count > inner.records_before, sink)?;
        }
        let (rows, records) = (sink.rows.len(), walker.records.count);
        walker.visit(node, &inner.place, sink);
        learner.follow((walker.are_arrays, walker.records.is_apart));
        if sink.is_trial {
            return Ok(());
        }
        walker.records.choose_roles(sink)?;
        walker.records.give(sink);
        let is_one_row = (sink.rows.len(), walker.records.count) == (rows + 1, records + 1);
        let is_record = inner.place.is_listed && !walker.records.is_apart;
        let may_learn = is_record && inner.children > 1 && learner.is_due() && is_one_row;
        if may_learn && let Some(holes) = walker.holes_of(node, &inner.place, text, sink) {
            learner.pattern = Pattern::learn(text, line, holes, sink).map(Into::into);
        }
        Ok(())
    }

    fn enter(
        &mut self,
        key: &str,
        has_boards: bool,
        at: &mut Cursor,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let (first, line, records) = (at.rest[0], at.line, &mut self.walker.records);
        let Entered { place, is_dropped, .. } = &self.inner;
        let is_record = first == b'{' && records.has_roles || matches!(first, b'"' | b'\'');
        let is_too_long = is_record && place.is_listed && place.is_among_boards && !is_dropped;
        if is_too_long {
            records.fail_as_too_long(line, at.rest, sink);
        }
        let (mut place, records_before) = (place.inside(key, first == b'['), records.count);
        place.is_among_boards = has_boards;
        match first {
            b'[' if self.outer.is_empty() && !has_boards && records_before == 0 => {
                return Err(faults::no_puzzles("the first part of the JSON"));
            }
            b'[' | b'{' => {
                let container = if first == b'[' { Container::Array } else { Container::Object };
                let is_dropped = *is_dropped || is_too_long;
                let inner =
                    Entered { container, place, children: 0, line, records_before, is_dropped };
                self.inner.children += 1;
                self.outer.push(std::mem::replace(&mut self.inner, inner));
            }
            b'"' | b'\'' => {
                (self.open_quote, self.inner.children) = (Some(first), self.inner.children + 1)
            }
            _ => return Err(broken_json(line, Stop::Large)),
        }
        (self.learner, sink.is_open) = (Learner::default(), false);
        at.advance(1, 0);
        Ok(())
    }

    /// Returns false at the end of the file.
    fn leave(&mut self, parser: &Parser, cursor: &mut Cursor, sink: &mut Sink) -> bool {
        pass(parser, cursor, sink);
        let Some(outer) = self.outer.pop() else { return false };
        let left = std::mem::replace(&mut self.inner, outer);
        (self.learner, sink.is_open) = (Learner::default(), false);
        self.is_by_line |= self.outer.is_empty() && left.line == cursor.line;
        self.inner.place.is_among_boards |= left.place.is_among_boards;
        true
    }

    fn pass_string(&mut self, quote: u8, at: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        let (length, has_ended) = match string_length(at.rest, quote) {
            Ok(length) if at.rest[length] == quote => (length + 1, true),
            Err(length) if !at.is_all => (length, false),
            _ => return Err(broken_json(at.line, "a string is never closed")),
        };
        sink.spend(length);
        at.advance(length, 0);
        Ok(self.open_quote.take_if(|_| has_ended).is_some())
    }
}

/// Moves the cursor to where the parser is.
fn pass(parser: &Parser, cursor: &mut Cursor, sink: &mut Sink) {
    parser.comments.iter().for_each(|comment| sink.note_text(&String::from_utf8_lossy(comment)));
    sink.detected.encoding = parser.encoding;
    cursor.advance(parser.at, parser.line - cursor.line);
}

#[cfg(test)]
pub fn parse_whole(text: &str, sink: &Sink) -> Option<serde_json::Value> {
    Parser::whole(text.as_bytes(), sink)?.text().parse().ok()
}
