//! Files of boards that take nine lines each, or that have their names on lines of their own.

mod cut;
mod hollow;
mod window;

use ninefold_core::internals::text::syntax::{Blanks, LineCells, LineKind, parse_rows, row_text};
use ninefold_core::{Board, ReadError};

use super::columns::{shortened, solution_rank};
use super::detected::Layout;
use super::lines::Line;
use super::sink::Sink;
use super::value::{Found, find_board, is_comment, resembles_board};
use super::{ColumnChoice, faults};
use crate::fault::Fault;
use crate::rows::{FieldName, UnreadSolution};
use cut::Cut;
use window::{COMMENT, GridRow, NAME, Window};

/// However short a row is, it costs about as much as this many bytes of a table.
const WORK_PER_ROW: usize = 32;

pub struct GridReader {
    window: Window,
    /// What has come since the last row.
    gap: u32,
    name: Option<String>,
    /// The last board, held back in case its solution follows.
    last: Option<Entry>,
    has_rows: bool,
}

struct Entry {
    line: u64,
    name: Option<String>,
    found: Found,
}

/// How many of `lines` are, beyond much doubt, rows of a board.
pub fn count_rows(lines: &[&str]) -> usize {
    let blanks = Blanks::of(lines.iter().copied());
    let is_row = |line: &&str| {
        matches!(blanks.kind_of(line), LineKind::Row | LineKind::Doubtful | LineKind::Hollow)
    };
    let rows: Vec<_> = lines.iter().copied().filter(is_row).collect();
    if blanks.are_spaces() && rows.array_windows().any(|&nine| parse_rows(nine, blanks).is_ok()) {
        return rows.len();
    }
    let is_whole = |line: &&&str| {
        let cells = LineCells::of(row_text(line));
        (8..=20).contains(&cells.count) && cells.strays <= 1 && cells.clues + cells.marks > 0
    };
    rows.iter().filter(is_whole).count()
}

impl GridReader {
    pub fn new(sample: &[&str], sink: &mut Sink) -> Result<Self, Fault> {
        let options = sink.options;
        for (noun, choice) in
            [("puzzle", &options.puzzle_column), ("solution", &options.solution_column)]
        {
            if let Some(choice) = choice.as_ref().filter(|&choice| *choice != ColumnChoice::None) {
                return Err(faults::unknown_column(noun, choice, &[]));
            }
        }
        sink.reading.layout = Some(Layout::Grids);
        let window = Window::new(Blanks::of(sample.iter().copied()));
        Ok(Self { window, gap: 0, name: None, last: None, has_rows: false })
    }

    pub fn push(&mut self, line: Line, sink: &mut Sink) {
        let text = &*line.text;
        if is_comment(text) {
            return self.note(text, COMMENT, sink);
        }
        if line.is_too_long {
            let error = faults::record_too_long(sink.options.max_record_bytes);
            return self.one_line(line.number, Found::alone(Err(error)), sink);
        }
        if resembles_board(text) && text.contains(|symbol: char| symbol.is_ascii_digit()) {
            let found = find_board(text, "puzzle", sink.options.seeks_solution());
            return self.one_line(line.number, found, sink);
        }
        match self.window.blanks.kind_of(text) {
            LineKind::Text => self.note(text, NAME, sink),
            LineKind::Blank | LineKind::Rule | LineKind::Labels => {
                self.gap = widened(self.gap);
                sink.reading.lines_skipped += 1;
            }
            kind @ (LineKind::Row | LineKind::Doubtful | LineKind::Hollow) => {
                self.window.rows.push_back(GridRow {
                    line: line.number,
                    text: line.text.into_owned(),
                    kind,
                    gap: std::mem::take(&mut self.gap),
                    name: self.name.take(),
                    board: Default::default(),
                });
                sink.spend(WORK_PER_ROW);
                self.cut(sink);
            }
        }
    }

    pub fn finish(&mut self, sink: &mut Sink) {
        self.close(sink);
        self.release(sink);
    }

    /// The last line of text before a board is its name. So is a comment, if it stands alone.
    fn note(&mut self, text: &str, weight: u32, sink: &mut Sink) {
        sink.reading.lines_skipped += 1;
        let name =
            text.trim_matches(|it: char| it.is_whitespace() || "#*/%=-`\",;:[]".contains(it));
        let name = Some(shortened(name)).filter(|name| !name.is_empty());
        match (self.gap, weight) {
            (NAME, COMMENT) => {}
            (COMMENT, COMMENT) => self.name = None,
            _ => self.name = name.or(self.name.take()),
        }
        self.gap = self.gap.max(weight);
    }

    fn one_line(&mut self, line: u64, found: Found, sink: &mut Sink) {
        self.close(sink);
        let name = self.name.take();
        self.gap = 0;
        self.emit(Entry { line, name, found }, sink);
    }

    fn close(&mut self, sink: &mut Sink) {
        self.window.is_closed = true;
        self.cut(sink);
        self.window.is_closed = false;
        self.window.follows_board = false;
    }

    fn cut(&mut self, sink: &mut Sink) {
        while let Some(cut) = cut::next(&self.window) {
            match cut {
                Cut::Boards(count) => {
                    (0..count).for_each(|_| self.take_board(sink));
                    if self.window.follows_board && self.window.is(0, LineKind::Row) {
                        self.window.usual_hollows.get_or_insert(0);
                    }
                }
                Cut::BoardAfter(hollows) => {
                    if self.window.follows_board && hollows > 0 {
                        self.window.usual_hollows = Some(hollows);
                    }
                    (0..hollows).for_each(|_| self.drop_row(0, sink));
                    self.take_board(sink);
                }
                Cut::Bad { rows, boards } => self.take_bad(rows, boards, sink),
                Cut::Unclear { rows } => {
                    let detail = "empty rows above and below leave it unclear where the board \
                                  starts; write 0 or . for a blank";
                    self.take(rows, Err(ReadError::ambiguous(detail)), sink);
                }
                Cut::Drop(index) => self.drop_row(index, sink),
            }
        }
    }

    fn drop_row(&mut self, index: usize, sink: &mut Sink) {
        let Some(dropped) = self.window.rows.remove(index) else { return };
        sink.reading.lines_skipped += 1;
        if dropped.kind == LineKind::Doubtful {
            self.window.labels = Some(dropped.text);
        }
        self.window.follows_board &= index > 0;
        self.window.rows.iter_mut().take(index).for_each(|row| drop(row.board.take()));
        let (gap, name) = match self.window.rows.get_mut(index) {
            Some(next) => (&mut next.gap, &mut next.name),
            None => (&mut self.gap, &mut self.name),
        };
        *gap = widened((*gap).max(dropped.gap));
        *name = name.take().or(dropped.name);
    }

    fn take_board(&mut self, sink: &mut Sink) {
        let rows = self.window.rows.len().min(9);
        let board = self.window.board(0).cloned();
        self.take(rows, board.unwrap_or_else(|| Err(ReadError::wrong_rows("board", rows))), sink);
    }

    fn take_bad(&mut self, rows: usize, boards: usize, sink: &mut Sink) {
        let (first, last) = (self.window.rows[0].line, self.window.rows[rows - 1].line);
        let intruder = self.window.rows.iter().take(rows).skip(1).find(|row| row.gap == NAME);
        let error = match intruder {
            Some(row) => faults::broken_record(format!(
                "the text before line {} stands among the board's rows",
                row.line
            )),
            None if boards == 1 => ReadError::wrong_rows("board", rows),
            None => ReadError::ambiguous(format!(
                "lines {first} to {last} hold {rows} rows for {boards} boards, \
                 and it is unclear which of them is the bad one"
            )),
        };
        for _ in 1..boards {
            self.take(9, Err(error.clone()), sink);
        }
        self.take(rows - 9 * (boards - 1), Err(error), sink);
    }

    fn take(&mut self, rows: usize, board: Result<Board, ReadError>, sink: &mut Sink) {
        let first = self.window.rows.drain(..rows).next();
        self.window.follows_board = self.window.rows.front().is_some_and(|row| row.gap == 0);
        if let Some(GridRow { line, name, .. }) = first {
            self.emit(Entry { line, name, found: Found::alone(board) }, sink);
        }
    }

    fn emit(&mut self, entry: Entry, sink: &mut Sink) {
        let is_named_solution =
            |name: &Option<String>| name.as_deref().is_some_and(|it| solution_rank(it) > 0);
        if let Some(last) = &mut self.last
            && last.found.solution.is_none()
            && is_named_solution(&entry.name)
            && !is_named_solution(&last.name)
            && entry.found.board.as_ref().map_or(true, Board::is_complete)
        {
            if sink.options.seeks_solution() {
                let unread = |error| UnreadSolution { text: String::new(), error };
                last.found.solution = Some(entry.found.board.map_err(unread));
            }
            return self.release(sink);
        }
        self.release(sink);
        self.last = Some(entry);
    }

    fn release(&mut self, sink: &mut Sink) {
        let Some(Entry { line, name, found }) = self.last.take() else { return };
        if !std::mem::replace(&mut self.has_rows, true) && name.is_some() {
            sink.reading.columns.push("name".to_owned());
        }
        sink.rows.push(line, found.board);
        if let Some(solution) = found.solution {
            sink.rows.set_solution(solution);
        }
        if let Some(name) = name {
            let has_column = !sink.reading.columns.is_empty();
            let field = if has_column { FieldName::Column(0) } else { FieldName::Extra("name") };
            sink.rows.push_field(field, &name);
            sink.reading.lines_skipped -= 1;
        }
        if !found.note.is_empty() {
            sink.rows.push_field(FieldName::Extra("note"), &found.note);
        }
    }
}

fn widened(gap: u32) -> u32 {
    if gap >= COMMENT { gap } else { (gap + 1).min(COMMENT - 1) }
}
