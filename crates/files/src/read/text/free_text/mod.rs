//! Free text: boards on one line or nine, among whatever else a file or a value has.

mod cut;
mod fragments;
mod hollow;
mod scanner;
mod window;

use ninefold_core::unstable::{AnyBoard, Blanks, Notation};
pub use scanner::Finding;

use super::pattern::{Hole, Holes, LONGEST_RECORD, Learner, Pattern};
use super::{Cursor, Line};
use crate::read::table::{ValueKind, is_comment, is_nearly_full};
use crate::read::{Fault, Layout, Sink, faults};
use crate::rows::FieldName;
use scanner::Scanner;

/// However short a line is, it costs about as much as this many bytes of a table.
const WORK_PER_LINE: usize = 64;

/// Scans one value, in which a `#` starts a heading and hides nothing.
pub fn scan_text(notation: &Notation, text: &str) -> Vec<Finding> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut scanner = Scanner::new(Blanks::on(notation, lines.clone()), true);
    for (number, line) in (1..).zip(lines) {
        while !scanner.push(number, line) {}
    }
    scanner.close();
    scanner.found
}

#[derive(Clone, Default)]
pub struct FreeTextReader {
    scanner: Scanner,
    is_markup: bool,
    has_rows: bool,
    /// The lines that hold boards or their names, and the last of them.
    lines_used: u64,
    last_line: u64,
    /// A solution that waits for its puzzle, in a file that starts with one.
    early_solution: Option<Finding>,
    are_solutions_early: bool,
    learner: Learner<usize>,
    /// The text since a gap last ended a board, the line that it starts on, and the lines it uses.
    record: Vec<u8>,
    record_line: Option<u64>,
    lines_per_record: u64,
}

impl FreeTextReader {
    pub fn new(sample: &[Line], is_markup: bool, sink: &mut Sink) -> Result<Self, Fault> {
        if let Some((option, Some(choice))) =
            sink.options.choices().iter().find(|it| it.1.is_some())
        {
            return Err(faults::unknown_column(option, choice, &[]));
        }
        sink.detected.layout = Some(Layout::Grids);
        let blanks = Blanks::on(&sink.notation, sample.iter().map(|line| &*line.text));
        Ok(Self { scanner: Scanner::new(blanks, false), is_markup, ..Self::default() })
    }

    /// Gives the rows that wait for more lines.
    pub fn close(&mut self, sink: &mut Sink) {
        self.scanner.close();
        self.emit_found(sink);
        self.early_solution.take().into_iter().for_each(|grid| self.emit(grid, sink));
    }

    /// Returns false if it needs more text, or the file has ended.
    pub fn read(&mut self, cursor: &mut Cursor, sink: &mut Sink) -> bool {
        let start = *cursor;
        let line = if self.is_markup { cursor.next_element(sink) } else { cursor.next_line(sink) };
        let Some(line) = line else {
            if cursor.is_all {
                self.close(sink);
                sink.detected.lines_skipped = (cursor.line - 1).saturating_sub(self.lines_used);
            }
            return false;
        };
        sink.spend(WORK_PER_LINE);
        if is_comment(&line.text) {
            sink.note_text(&line.text);
        } else if line.is_too_long {
            self.scanner.close();
            self.emit_found(sink);
            sink.push_too_long(line.number, &line.text);
            (self.has_rows, self.lines_used, self.record_line) = (true, self.lines_used + 1, None);
            return true;
        }
        if !self.scanner.push(line.number, &line.text) {
            *cursor = start;
            self.end_record(cursor, sink);
            return true;
        }
        // Most lines are rows of digits, which name nothing.
        if line.text.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            sink.note_rule(&line.text);
        }
        let is_short = self.record.len() < LONGEST_RECORD && !line.is_too_long;
        self.record_line = self.record_line.filter(|_| is_short && self.scanner.found.is_empty());
        if self.record_line.is_some() {
            self.record.extend_from_slice(&start.rest[..start.rest.len() - cursor.rest.len()]);
        }
        self.emit_found(sink);
        true
    }

    /// A gap has ended a board, and nothing else waits: the next ones may be just like it.
    fn end_record(&mut self, cursor: &mut Cursor, sink: &mut Sink) {
        let (line, used_before) = (self.record_line.filter(|_| !self.is_markup), self.lines_used);
        let holes = line.and_then(|line| holes_of(self.scanner.found.last()?, &self.record, line));
        self.emit_found(sink);
        if self.are_solutions_early {
            return;
        }
        self.learner.follow(self.scanner.row_length);
        if let Some((holes, line)) = holes.zip(line).filter(|_| self.learner.is_due())
            && let Some(mut pattern) = Pattern::learn(&self.record, line, holes, sink)
            && pattern.may_start(cursor.rest, sink)
        {
            pattern.needs_follower = true;
            self.learner.pattern = Some(pattern.into());
            self.lines_per_record = self.lines_used - used_before;
        }
        self.lines_used += self.learner.read(cursor, sink) * self.lines_per_record;
        self.record.clear();
        self.record_line = Some(cursor.line);
    }

    fn emit_found(&mut self, sink: &mut Sink) {
        for found in std::mem::take(&mut self.scanner.found) {
            self.lines_used += found.lines - u64::from(found.line == self.last_line);
            self.last_line = found.line;
            let is_puzzle = |it: &AnyBoard| {
                it.clues().clue_count() > 0 && !is_nearly_full(&sink.notation, &found.text)
            };
            let is_solution = found.is_named_solution && !found.board.as_ref().is_ok_and(is_puzzle);
            // A form may leave room for a solution.
            if is_solution && !found.text.contains(|it: char| it.is_alphanumeric() && it != '0') {
                continue;
            }
            let is_checked = sink.options.seeks_solution();
            self.are_solutions_early |= is_solution && !self.has_rows && is_checked;
            match self.early_solution.take() {
                Some(solution) if !is_solution => {
                    self.emit(found, sink);
                    sink.set_solution(solution.board, &solution.text);
                }
                earlier if is_solution && self.are_solutions_early => {
                    earlier.into_iter().for_each(|grid| self.emit(grid, sink));
                    self.early_solution = Some(found);
                }
                _ if is_solution && sink.is_open => sink.set_solution(found.board, &found.text),
                _ if is_solution && self.has_rows && !is_checked => {
                    let kind = found.board.as_ref().map_or(ValueKind::Other, ValueKind::of_board);
                    sink.detected.note_unread("solution", kind);
                }
                _ => self.emit(found, sink),
            }
        }
    }

    fn emit(&mut self, found: Finding, sink: &mut Sink) {
        sink.restate(std::iter::empty());
        if !sink.push_or_pair(found.line, found.board, &found.text) {
            return;
        }
        if !std::mem::replace(&mut self.has_rows, true) {
            sink.detected.columns = found.name.iter().map(|_| "name".to_owned()).collect();
        }
        match found.name {
            Some(name) if sink.detected.columns.is_empty() => sink.push_extra("name", &name),
            Some(name) => sink.rows.push_field(FieldName::Column(0), &name),
            None => {}
        }
        sink.push_extra("note", &found.note);
    }
}

/// Where the name and the rows of an unsolved board are in its `record`.
fn holes_of(found: &Finding, record: &[u8], first_line: u64) -> Option<Holes> {
    found.board.as_ref().ok().filter(|board| !board.is_complete() && !found.is_named_solution)?;
    let lines = record.split_inclusive(|&byte| byte == b'\n');
    let rows = lines.take((found.line - first_line) as usize).map(<[u8]>::len).sum();
    let mut holes = vec![(rows..record.len(), Hole::Puzzle)];
    if let Some(name) = &found.name {
        let at = memchr::memmem::rfind(&record[..rows], name.as_bytes())?;
        holes.insert(0, (at..at + name.len(), Hole::Numbered));
    }
    Some(holes)
}
