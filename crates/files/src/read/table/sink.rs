//! Where one call puts what it decodes, and how much it may still do.

use std::collections::VecDeque;
use std::sync::Arc;

use ninefold_core::unstable::{AnyBoard, Notation, is_term};
use ninefold_core::{Board, Warning};

use super::value::{BoardResult, ValueKind, is_nearly_full, resembles_board};
use crate::read::fast_path::{FastPath, Prepared};
use crate::read::{DecodeOptions, DetectedFormat, faults};
use crate::rows::{FieldName, Rows, UnreadSolution, Written};

/// The most text that a reader takes in one bite.
pub const BITE: usize = 256 << 10;

/// A little over a bite, so that a whole bite does not leave the sink full.
const BYTES_PER_CALL: usize = BITE + (8 << 10);
/// These keep one call's rows to a megabyte or so, however short they are in the file.
const ROWS_PER_CALL: usize = 4096;
const FIELDS_PER_CALL: usize = 64 << 10;

/// Columns of our own answers that hold another form of the row's boards.
const DERIVED_COLUMNS: [&str; 2] = ["canonical", "input_solution"];

/// Rows that are decoded, and that the caller does not have yet.
#[derive(Default)]
pub struct Backlog {
    /// One JSON value may hold more rows than a call gives.
    surplus: VecDeque<Rows>,
    /// The last puzzle, while a full grid may still follow as its solution.
    open: Rows,
    /// Whether one has followed before.
    pub has_pairs: bool,
    /// What another thread made of this call's input.
    pub prepared: Option<Prepared>,
    #[cfg(test)]
    pub records_adopted: u64,
}

impl Backlog {
    /// Moves a call's worth of surplus rows to `rows`, if there are any.
    pub fn give(&mut self, rows: &mut Rows) -> bool {
        self.surplus.pop_front().map(|mut surplus| surplus.move_tail(0, rows)).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.surplus.is_empty()
    }

    pub fn memory(&self) -> usize {
        self.surplus.iter().map(Rows::memory).sum()
    }
}

pub struct Sink<'a> {
    pub rows: &'a mut Rows,
    pub detected: &'a mut DetectedFormat,
    pub options: &'a DecodeOptions,
    pub notation: Notation,
    /// Whether a full grid that comes next is the last row's solution.
    pub is_open: bool,
    /// Whether rows keep the text of their boards: for the answer, or to be read in their `symbols`.
    pub keeps_text: bool,
    /// The last that read a run of records.
    pub fast_path: Option<Arc<dyn FastPath>>,
    pub backlog: &'a mut Backlog,
    row_limit: usize,
    field_limit: usize,
    bytes_left: usize,
}

impl<'a> Sink<'a> {
    pub fn new(
        rows: &'a mut Rows,
        backlog: &'a mut Backlog,
        detected: &'a mut DetectedFormat,
        options: &'a DecodeOptions,
    ) -> Self {
        let is_open = !backlog.open.is_empty();
        backlog.open.move_tail(0, rows);
        let (row_limit, field_limit) =
            (rows.len() + ROWS_PER_CALL, rows.field_count() + FIELDS_PER_CALL);
        let (notation, bytes_left) = (detected.notation, BYTES_PER_CALL);
        Self {
            rows,
            detected,
            options,
            notation,
            is_open,
            keeps_text: options.asked.keep_input,
            fast_path: None,
            backlog,
            row_limit,
            field_limit,
            bytes_left,
        }
    }

    /// Settles the size that the file is read at.
    pub fn set_notation(&mut self, notation: Notation) {
        (self.notation, self.detected.notation) = (notation, notation);
    }

    /// Ends the call, and leaves in `rows` those that are final.
    pub fn close(self, is_last: bool) {
        if self.is_open && !is_last {
            self.rows.move_tail(self.rows.len() - 1, &mut self.backlog.open);
        }
        if let Some(first) = self.backlog.surplus.pop_front() {
            self.backlog.surplus.push_back(std::mem::replace(self.rows, first));
        }
    }

    /// Whether the call should return. A stage that stops for any other reason has nothing waiting.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes_left == 0 || self.has_all_its_rows()
    }

    #[inline]
    fn has_all_its_rows(&self) -> bool {
        self.rows.len() >= self.row_limit || self.rows.field_count() >= self.field_limit
    }

    /// How many more rows of this length, without fields, it takes before it is full.
    pub fn room_for(&self, length: usize) -> usize {
        match self.is_full() {
            true => 0,
            false => self.bytes_left.div_ceil(length).min(self.row_limit - self.rows.len()),
        }
    }

    /// Counts work, in bytes of text.
    #[inline]
    pub fn spend(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
    }

    /// Does `work` with a sink that is full after `bytes`, or sooner.
    pub fn within<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept_back = self.bytes_left.saturating_sub(bytes);
        self.bytes_left -= kept_back;
        let result = work(self);
        self.bytes_left += kept_back;
        result
    }

    /// Starts a row from a puzzle and the text that it was read from.
    pub fn push(&mut self, line: u64, puzzle: BoardResult, text: &str) {
        if self.has_all_its_rows() {
            self.backlog.surplus.push_back(std::mem::take(self.rows));
            (self.row_limit, self.field_limit, self.bytes_left) =
                (ROWS_PER_CALL, FIELDS_PER_CALL, 0);
        }
        let keeps_text = puzzle.is_err() || self.keeps_text;
        self.rows.push_any(line, puzzle);
        self.is_open = false;
        if keeps_text {
            self.rows.set_written(Written::Puzzle, text);
        }
    }

    pub fn push_too_long(&mut self, line: u64, text: &str) {
        let start = &text[..text.floor_char_boundary(self.options.limits.max_record_bytes)];
        self.push(line, Err(faults::record_too_long(self.options.longest_record())), start);
    }

    /// Takes a board that nothing declares to be a puzzle. A full grid that follows a puzzle is its
    /// solution, right or wrong, and makes no row: then this returns false.
    pub fn push_or_pair(&mut self, line: u64, board: BoardResult, text: &str) -> bool {
        let is_full = board
            .as_ref()
            .map_or_else(|_| is_nearly_full(&self.notation, text), AnyBoard::is_complete);
        if self.is_open && is_full && (board.is_ok() || self.backlog.has_pairs) {
            self.backlog.has_pairs = true;
            self.set_solution(board, text);
            return false;
        }
        // Simple Sudoku writes the clues, and then the same position with its pencil marks.
        if let (true, Ok(marks @ AnyBoard::Marks(_))) =
            (self.is_open && text.contains('\n'), &board)
            && self.rows.add_marks(marks)
        {
            return false;
        }
        let is_puzzle = !is_full && (board.is_ok() || resembles_board(&self.notation, text));
        self.push(line, board, text);
        self.is_open = is_puzzle && self.options.seeks_solution();
        true
    }

    pub fn set_solution(&mut self, solution: BoardResult, text: &str) {
        let unread = |error| UnreadSolution { text: text.trim().to_owned(), error };
        match solution {
            Ok(AnyBoard::Classic(board)) => self.rows.set_solution(Ok(board)),
            other => self.rows.set_any_solution(other.map(|board| board.clues()).map_err(unread)),
        }
        self.is_open = false;
        if self.keeps_text {
            self.rows.set_written(Written::Solution, text);
        }
    }

    /// Passes a value through that has no column of its own.
    pub fn push_extra(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.rows.push_field(FieldName::Extra(name), value);
        }
    }

    /// Warns if a value beside the last row's puzzle is a board, other than that puzzle over again.
    pub fn note_unread(&mut self, name: &str, kind: ValueKind) {
        let is_puzzle =
            |puzzle: &Board| kind.is_same_board(ValueKind::of_board(AnyBoard::Classic(*puzzle)));
        if kind.is_board()
            && !DERIVED_COLUMNS.contains(&name)
            && !is_term(name)
            && !self.rows.puzzles().last().is_some_and(is_puzzle)
        {
            self.detected.note_unread(name, kind);
        }
    }

    pub fn note_comment(&mut self, comment: &str) {
        if ValueKind::of(&self.notation, comment).is_board() {
            let detail = "comments hold boards that were neither solved nor checked";
            self.detected.warn(Warning::new("unread_boards", detail));
        }
    }
}
