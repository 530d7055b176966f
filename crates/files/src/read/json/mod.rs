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

use ninefold_core::Warning;

use crate::fault::Fault;
use crate::read::detected::Layout;
use crate::read::faults;
use crate::read::table::sink::Sink;
use crate::read::text::lines::Cursor;
use crate::read::text::pattern::{Learner, Pattern};
use node::{Holds, Node};
use parse::{Container, HELD_BYTES, Parser, Stop, string_length};
use walk::{Place, Walker};

/// A container that was entered.
#[derive(Clone)]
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
    /// The file first.
    entered: Vec<Entered>,
    /// Whether each value has a line to itself, so that a broken one spoils no other.
    is_by_line: bool,
    has_boards: bool,
    /// Whether a sample ended inside its first value.
    is_cut: bool,
    /// The quote that ends a string too long to hold.
    open_quote: Option<u8>,
    walker: Walker,
    learner: Learner,
}

impl JsonReader {
    fn new(is_many: bool, is_by_line: bool) -> Self {
        let mut place = Place::default();
        (place.is_listed, place.is_among_boards) = (is_many, true);
        let file = Entered {
            container: Container::File,
            place,
            children: 0,
            line: 0,
            records_before: 0,
            is_dropped: false,
        };
        Self { entered: vec![file], is_by_line, ..Self::default() }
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
        if !sink.is_trial() {
            self.give_waiting(sink);
        }
        Ok(has_read)
    }

    fn next_value(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> Result<bool, Fault> {
        let (depth, Some(inner)) = (self.entered.len(), self.entered.last_mut()) else {
            return Ok(false);
        };
        if let Some(quote) = self.open_quote {
            return self.pass_string(quote, cursor, sink);
        }
        inner.children += self.learner.read(cursor, sink) as usize;
        if sink.is_full() {
            return Ok(false);
        }

        let mut parser = Parser::new(*cursor, sink);
        (parser.depth, parser.is_by_line) = (depth - 1, self.is_by_line);
        parser.may_stream = !inner.place.is_listed;
        let key = match parser.next_child(inner.container, inner.children == 0) {
            Ok(Some(key)) => key,
            Ok(None) => return Ok(self.leave(&parser, cursor, sink)),
            Err(Stop::Short) => return Ok(false),
            Err(Stop::Large) => {
                return Err(faults::broken_json(
                    parser.line,
                    &format!("there is no value in {HELD_BYTES} bytes"),
                ));
            }
            Err(Stop::Broken(cause)) => return Err(faults::broken_json(parser.line, &cause)),
        };
        let mut start = *cursor;
        start.advance(parser.at, parser.line - cursor.line);
        let value = parser.value(key.clone(), inner.children + 1);
        sink.spend(parser.at);
        self.has_boards |= parser.has_boards;
        if matches!(value, Err(Stop::Short)) || parser.is_cut && inner.children > 0 {
            return Ok(false);
        }
        inner.children += 1;
        if depth == 1 {
            inner.place.is_listed |= inner.children > 1;
            sink.detected.layout =
                Some(if inner.place.is_listed { Layout::JsonLines } else { Layout::Json });
        }
        match value {
            Ok(node) => {
                let (record, line) = (&cursor.rest[..parser.at], cursor.line);
                pass(&parser, cursor, sink);
                self.visit(&node, record, line, sink)?;
                self.is_cut = parser.is_cut;
                return Ok(!parser.is_cut);
            }
            Err(Stop::Broken(cause))
                if depth == 1
                    && inner.place.is_listed
                    && (self.is_by_line || parser.line == start.line) =>
            {
                let line = start
                    .rest
                    .split(|byte| matches!(byte, b'\n' | b'\r'))
                    .next()
                    .unwrap_or_default();
                // What spoils a row is a whole line, so that its text does not depend on the packets.
                if line.len() == start.rest.len()
                    && line.len() <= sink.options.limits.max_record_bytes
                    && !cursor.is_all
                {
                    inner.children -= 1;
                    return Ok(false);
                }
                if self.walker.records.count > 0
                    || line.iter().any(|byte| b"\"'[]{}".contains(byte))
                {
                    let error = faults::broken_record(format!("broken JSON: {cause}"));
                    self.walker.records.fail(start.line, error, line);
                } else {
                    sink.detected.lines_skipped += 1;
                }
                *cursor = Cursor { is_skipping: true, ..start };
            }
            Err(Stop::Broken(cause)) => return Err(faults::broken_json(parser.line, &cause)),
            Err(_) => {
                *cursor = start;
                self.enter(&key, parser.has_boards, cursor, sink)?;
            }
        }
        Ok(true)
    }

    /// `record` is the text since the value before, from `line` on.
    fn visit(
        &mut self,
        node: &Node,
        record: &[u8],
        line: u64,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Some(inner) = self.entered.last_mut().filter(|inner| !inner.is_dropped) else {
            return Ok(());
        };
        inner.place.is_among_boards |= node.has_boards();
        // The object that was entered is itself a record.
        if inner.container == Container::Object
            && node.holds == Holds::Board
            && shape::is_puzzle_key(&node.key)
        {
            inner.is_dropped = true;
            self.walker.records.fail_as_too_long(inner.line, node.raw, sink);
            return Ok(());
        }
        if inner.container == Container::Object && !node.has_boards() {
            let earlier = inner.place.clone();
            inner.place.add_terms(node, sink);
            let is_late = self.walker.records.count > inner.records_before;
            if is_late && inner.place.terms.len() > earlier.terms.len() {
                let fault = faults::late_rule(&node.key);
                match [&earlier, &inner.place].map(|place| place.read_terms(sink)) {
                    [before, after] if before == after => {}
                    [Ok(before), Ok(after)] if !after.binds_beyond(&before) => {
                        sink.detected.warn(Warning::new("not_applied", fault.detail));
                    }
                    _ => return Err(fault),
                }
            }
        }
        let (rows_before, records_before) = (sink.rows.len(), self.walker.records.count);
        self.walker.visit(node, &inner.place, sink);
        if sink.is_trial() {
            return Ok(());
        }
        self.walker.records.choose_roles(sink)?;
        self.walker.records.give(sink);
        if inner.place.is_listed
            && inner.children > 1
            && self.learner.is_due()
            && (sink.rows.len(), self.walker.records.count) == (rows_before + 1, records_before + 1)
            && let Some(holes) = self.walker.holes_of(node, &inner.place, record, sink)
        {
            self.learner.pattern = Pattern::learn(record, line, &holes, sink).map(Into::into);
        }
        Ok(())
    }

    fn enter(
        &mut self,
        key: &str,
        has_boards: bool,
        cursor: &mut Cursor,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let (is_outermost, first) = (self.entered.len() == 1, cursor.rest[0]);
        let Some(Entered { place, is_dropped, .. }) = self.entered.last() else { return Ok(()) };
        let is_record =
            first == b'{' && self.walker.records.has_roles || matches!(first, b'"' | b'\'');
        let is_too_long = is_record && place.is_listed && place.is_among_boards && !is_dropped;
        let (mut place, is_dropped) =
            (place.inside(key, first == b'['), *is_dropped || is_too_long);
        place.is_among_boards = has_boards;
        if is_too_long {
            self.walker.records.fail_as_too_long(cursor.line, cursor.rest, sink);
        }
        match first {
            b'[' if is_outermost && !has_boards && self.walker.records.count == 0 => {
                return Err(faults::no_puzzles("the first part of the JSON"));
            }
            b'[' | b'{' => {
                let container = if first == b'[' { Container::Array } else { Container::Object };
                self.entered.push(Entered {
                    container,
                    place,
                    children: 0,
                    line: cursor.line,
                    records_before: self.walker.records.count,
                    is_dropped,
                });
            }
            b'"' | b'\'' => self.open_quote = Some(first),
            _ => {
                return Err(faults::broken_json(
                    cursor.line,
                    &format!("a word is over {HELD_BYTES} bytes long"),
                ));
            }
        }
        (self.learner, sink.is_open) = (Learner::default(), false);
        cursor.advance(1, 0);
        Ok(())
    }

    /// Returns false at the end of the file.
    fn leave(&mut self, parser: &Parser, cursor: &mut Cursor, sink: &mut Sink) -> bool {
        pass(parser, cursor, sink);
        let Some(inner) = self.entered.pop_if(|inner| inner.container != Container::File) else {
            return false;
        };
        (self.learner, sink.is_open) = (Learner::default(), false);
        self.is_by_line |= self.entered.len() == 1 && inner.line == cursor.line;
        if let Some(outer) = self.entered.last_mut() {
            outer.place.is_among_boards |= inner.place.is_among_boards;
        }
        true
    }

    fn pass_string(
        &mut self,
        quote: u8,
        cursor: &mut Cursor,
        sink: &mut Sink,
    ) -> Result<bool, Fault> {
        let length;
        (length, self.open_quote) = match string_length(cursor.rest, quote) {
            Ok(length) if cursor.rest[length] == quote => (length + 1, None),
            Err(length) if !cursor.is_all => (length, Some(quote)),
            _ => return Err(faults::broken_json(cursor.line, "a string is never closed")),
        };
        sink.spend(length);
        cursor.advance(length, 0);
        Ok(self.open_quote.is_none())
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
    let mut parser = Parser::new(Cursor::over(text.as_bytes(), 1), sink);
    parser.skip_space().ok()??;
    let node = parser.value("".into(), 1).ok()?;
    parser.skip_space().ok()?.is_none().then(|| node.text().parse().ok())?
}
