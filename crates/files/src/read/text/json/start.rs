//! What a file's first values show: whether it is JSON at all, and whether it is one value or many.

use super::JsonReader;
use super::parse::{Container, DEEPEST, Parser, Stop};
use crate::read::text::{Cursor, Line, layout::CLEAR_ROWS};
use crate::read::{Fault, Sink, faults};

impl JsonReader {
    /// `None` if `sample`, whose lines are `lines`, is not JSON. Brackets also start `[Puzzle]`, a
    /// log's lines, and rows as source code or NumPy prints them.
    pub fn of(sample: Cursor, lines: &[Line], sink: &Sink) -> Option<Self> {
        let mut parser = Parser::new(sample, sink);
        let by_line = || are_records(lines, sink).then(|| Self::new(true, true));
        if !matches!(parser.skip_space(), Ok(Some(b'[' | b'{'))) {
            return by_line();
        }
        let first_line = parser.line;
        let first = match parser.value("".into(), 1) {
            Ok(first) if !parser.is_cut => first,
            Err(Stop::Broken(_)) => {
                let is_json = parser.has_strings || parser.has_boards || parser.depth > DEEPEST;
                let is_one_of_many = parser.line == first_line
                    && lines.last().is_some_and(|it| it.number > first_line);
                return by_line().or(is_json.then(|| Self::new(is_one_of_many, is_one_of_many)));
            }
            _ => return Some(Self::new(false, false)),
        };
        let last_line = parser.line;
        let Ok(Some(_)) = parser.next_child(Container::File, false) else {
            return Some(Self::new(false, false));
        };
        let is_numbers = first.is_array() && !first.has_boards() && !parser.has_strings;
        let is_document = parser.line > last_line && (first_line == last_line || first.is_object());
        let is_json = !is_numbers
            && !first.is_row(&sink.notation)
            && (is_document || matches!(sample.rest[parser.at], b'[' | b'{'));
        is_json.then(|| Self::new(true, first_line == last_line))
    }

    /// Reads `sample` on trial. Gives the reader for the file, and whether more would add nothing.
    pub fn try_on(mut self, mut sample: Cursor, sink: &mut Sink) -> Result<(Self, bool), Fault> {
        let (mut tried, bytes) = (self.clone(), sink.bytes_left);
        let is_object = sample.rest.trim_ascii_start().starts_with(b"{");
        while !sink.is_full()
            && (!sample.is_skipping || sample.skip_line(sink))
            && tried.read(&mut sample, sink)?
        {}
        // Its puzzles, their solutions or their rules may be yet to come.
        let is_open = is_object && tried.is_cut;
        if !tried.has_boards && !is_open {
            let part = if sample.is_all && !tried.is_cut { "" } else { "the first part of " };
            return Err(faults::no_puzzles(format!("{part}the JSON")));
        }
        tried.walker.records.choose_roles(sink)?;
        self.walker.records.has_roles = tried.walker.records.has_roles;
        sink.bytes_left = bytes;
        tried.give_waiting(sink);
        Ok((self, sink.evidence.puzzles.len() >= CLEAR_ROWS && !is_open))
    }
}

/// Whether lines that start with a title, or with a line that was cut, go on as JSON Lines.
fn are_records(lines: &[Line], sink: &Sink) -> bool {
    let objects = lines.iter().filter(|it| it.text.starts_with('{'));
    let parsed = objects.filter_map(|line| Parser::whole(line.text.as_bytes(), sink));
    let records = parsed.filter(|node| node.has_boards()).take(2).count();
    records > 1
        || records == 1 && lines.iter().filter(|line| !line.text.trim().is_empty()).count() <= 2
}
