//! What a file's first values show: whether it is JSON at all, and whether it is one value or many.

use ninefold_core::unstable::Notation;

use super::node::Node;
use super::parse::{Container, DEEPEST, HELD_BYTES, Parser, Stop};
use crate::fault::Fault;
use crate::read::faults;
use crate::read::table::sink::Sink;
use crate::read::table::size::common_notation;
use crate::read::text::lines::{Cursor, Line};

/// A file with a 9×9 board in this much is read as 9×9.
const CLASSIC_BYTES: usize = 128 << 10;
/// Enough for a 25×25 board with a line for each cell, and little enough to try at every size.
const SIZING_BYTES: usize = 16 << 10;
const LONGEST_SIZED_STRING: usize = SIZING_BYTES / 2;

/// `None` if it takes more text. Brackets also start `[Puzzle]`, a log's lines, and rows as source
/// code or NumPy prints them.
pub fn starts_file(cursor: Cursor, sink: &Sink) -> Option<bool> {
    let mut parser = Parser::new(cursor, sink);
    match parser.skip_space() {
        Ok(Some(b'[' | b'{')) => {}
        Err(Stop::Short) => return None,
        _ => return Some(false),
    }
    let first = match parser.value("".into(), 1) {
        Ok(first) => first,
        Err(Stop::Short) => return None,
        Err(Stop::Large) => return Some(true),
        Err(Stop::Broken(_)) => {
            return Some(parser.has_strings || parser.has_boards || parser.depth > DEEPEST);
        }
    };
    let last_line = parser.line;
    let next = match parser.next_child(Container::File, false) {
        Ok(Some(_)) => cursor.rest[parser.at],
        Err(Stop::Short) => return None,
        _ => return Some(true),
    };
    let is_numbers = first.is_array() && !first.has_boards() && !parser.has_strings;
    let is_document = parser.line > last_line && (first.line == last_line || first.is_object());
    Some(
        !is_numbers
            && !first.is_row(&sink.notation)
            && (is_document || matches!(next, b'[' | b'{')),
    )
}

/// Whether lines that start with a title, or with a line that was cut, go on as JSON Lines.
pub fn are_records(lines: &[Line], sink: &Sink) -> bool {
    let is_record = |line: &&Line| {
        let mut parser = Parser::new(Cursor::over(line.text.as_bytes(), 1), sink);
        line.text.starts_with('{')
            && parser.value("".into(), 1).is_ok_and(|node| node.has_boards())
            && matches!(parser.skip_space(), Ok(None))
    };
    let records = lines.iter().filter(is_record).count();
    records > 1
        || records == 1 && lines.iter().filter(|line| !line.text.trim().is_empty()).count() <= 2
}

#[derive(Clone, Copy)]
pub struct Start {
    pub is_many: bool,
    /// Whether each value has a line to itself, so that a broken one spoils no other.
    pub is_by_line: bool,
}

/// Settles the file's size, from its first values. Returns false if that takes more text.
pub fn find_size(cursor: Cursor, sink: &mut Sink) -> bool {
    let Some(reply_bytes) = first_replies(cursor, sink) else { return false };
    let boards_on = |notation: &Notation, limit: usize| {
        let length = cursor.rest.len().min(limit + reply_bytes);
        let head = Cursor { rest: &cursor.rest[..length], ..cursor };
        let mut parser = Parser::new(head, sink);
        if !notation.is_nine() && reply_bytes > 0 {
            parser.longest_string = LONGEST_SIZED_STRING;
        }
        (parser.notation, parser.boards, parser.may_stream) = (*notation, Some(Vec::new()), false);
        let is_enough =
            |parser: &Parser| notation.is_nine() && parser.boards.iter().flatten().next().is_some();
        while !is_enough(&parser)
            && let Ok(Some(key)) = parser.next_child(Container::File, false)
        {
            if let Err(stop) = parser.value(key, 1) {
                // A broken line of JSON Lines hides nothing after it.
                let rest = head.rest.get(parser.at..).filter(|_| matches!(stop, Stop::Broken(_)));
                let Some(end) = rest.and_then(|rest| memchr::memchr(b'\n', rest)) else { break };
                (parser.at, parser.depth) = (parser.at + end + 1, 0);
            }
        }
        parser.boards.unwrap_or_default()
    };
    if !sink.options.leaves_size_open() || !boards_on(&Notation::NINE, CLASSIC_BYTES).is_empty() {
        return true;
    }
    let is_enough = cursor.is_all || cursor.rest.len() >= CLASSIC_BYTES + reply_bytes;
    if is_enough {
        let notation = common_notation(&[], |notation| boards_on(notation, SIZING_BYTES));
        sink.set_notation(notation);
    }
    is_enough
}

/// The bytes of long replies in the first value, whose puzzle may come after them. `None` if it
/// takes more text.
fn first_replies(cursor: Cursor, sink: &Sink) -> Option<usize> {
    if !sink.options.has_predictions() {
        return Some(0);
    }
    let mut parser = Parser::new(cursor, sink);
    parser.longest_string = LONGEST_SIZED_STRING;
    let key = parser.next_child(Container::File, false);
    let first = key.and_then(|key| key.map(|key| parser.value(key, 1)).transpose());
    (!matches!(first, Err(Stop::Short))).then_some(parser.long_bytes)
}

/// Looks ahead to the first board, so that a file without one is refused before it has given rows.
pub fn survey(mut cursor: Cursor, sink: &mut Sink) -> Result<Option<Start>, Fault> {
    let (length, mut values, mut first_break) = (cursor.rest.len(), 0, None);
    let scope = loop {
        let offset = length - cursor.rest.len();
        if offset > HELD_BYTES / 2 {
            break format!("the first {offset} bytes");
        }
        if cursor.is_skipping && !cursor.skip_line(sink) {
            return Ok(None);
        }
        let mut parser = Parser::new(cursor, sink);
        parser.is_by_line = first_break.is_some();
        let (start, value) = match parser.next_child(Container::File, false) {
            Ok(None) => break "the JSON".to_owned(),
            Ok(Some(key)) => ((parser.at, parser.line), parser.value(key, 1)),
            Err(stop) => ((0, cursor.line), Err(stop)),
        };
        let (end, is_one_line) = ((parser.at, parser.line), parser.line == start.1);
        match value.and_then(|node: Node| Ok((node, parser.skip_space()?))) {
            Err(Stop::Short) => return Ok(None),
            Err(Stop::Large) => {
                return Ok(Some(Start { is_many: values > 0, is_by_line: first_break.is_some() }));
            }
            Err(Stop::Broken(cause)) => {
                first_break.get_or_insert((parser.line, cause));
                cursor.advance(start.0, start.1 - cursor.line);
                cursor.is_skipping = true;
            }
            // It is an item of the broken value, and no line of its own.
            Ok((_, Some(b','))) if first_break.is_some() => break String::new(),
            Ok((node, next)) if node.has_boards() && (first_break.is_none() || !node.is_text()) => {
                let is_many = values > 0 || next.is_some();
                return Ok(Some(Start { is_many, is_by_line: is_many && is_one_line }));
            }
            Ok(_) => cursor.advance(end.0, end.1 - cursor.line),
        }
        values += 1;
    };
    Err(first_break.map_or_else(
        || faults::no_puzzles(scope),
        |(line, cause)| faults::broken_json(line, &cause),
    ))
}
