//! Where a reader puts what it finds, and how much it may still do in its turn.

use std::sync::Arc;

use ninefold_core::unstable::{AnyBoard, GivenRef, Notation, Role, is_term};
use ninefold_core::{Board, Grid, Warning};

use super::plan::Evidence;
use super::stated::rule_named_in;
use super::terms::RowTerms;
use super::value::{lost_clues, region_map};
use super::{BoardResult, Value, ValueKind, is_nearly_full, resembles_board};
use crate::read::detected::{DetectedFormat, MOST_NAMES, Maps};
use crate::read::{DecodeOptions, FastPath, Prepared, faults};
use crate::rows::{FieldName, Rows, UnreadSolution, Written};

/// The most text that a reader takes in one bite.
pub const BITE: usize = 256 << 10;

/// A little over a bite, so that a whole bite does not leave the sink full.
const BYTES_PER_TURN: usize = BITE + (8 << 10);
/// These keep one turn's rows to a megabyte or so, however short they are in the file.
const ROWS_PER_TURN: usize = 4096;
const FIELDS_PER_TURN: usize = 64 << 10;
/// A byte of a link, or of a board that is tried at other sizes, costs as much as this many.
const WORK_PER_HARD_BYTE: usize = 16;

/// Columns of our own answers that hold another form of the row's boards.
const DERIVED_COLUMNS: [&str; 2] = ["canonical", "input_solution"];

#[derive(Default)]
pub struct Sink {
    /// Between turns, only a last row whose solution or map may still follow.
    pub rows: Rows,
    pub detected: DetectedFormat,
    pub options: Arc<DecodeOptions>,
    pub notation: Notation,
    /// Whether a full grid that comes next may be the last row's solution.
    pub is_open: bool,
    pub(super) terms: RowTerms,
    /// In a file with maps: the last puzzle that has none yet, and the last map.
    unmapped: Option<AnyBoard>,
    map: Option<String>,
    /// In a trial, the boards go to `evidence`, and the rows are only counted.
    pub is_trial: bool,
    pub evidence: Evidence,
    /// The last that read a run of records in this turn.
    pub fast_path: Option<Arc<dyn FastPath>>,
    /// What another thread made of this turn's input.
    pub prepared: Option<Prepared>,
    #[cfg(test)]
    pub records_adopted: u64,
    row_limit: usize,
    field_limit: usize,
    pub bytes_left: usize,
}

impl Sink {
    pub fn new(options: Arc<DecodeOptions>) -> Self {
        let notation = options.stated_notation().unwrap_or_default();
        let (row_limit, field_limit, bytes_left) = (ROWS_PER_TURN, FIELDS_PER_TURN, BYTES_PER_TURN);
        Self { options, notation, row_limit, field_limit, bytes_left, ..Self::default() }
    }

    /// A sink in which to read on trial, which is full after about `bytes`.
    pub fn on_trial(&self, notation: Notation, bytes: usize) -> Self {
        let (detected, bytes_left) = (self.detected.clone(), bytes.min(BYTES_PER_TURN));
        Self { detected, notation, bytes_left, is_trial: true, ..Self::new(self.options.clone()) }
    }

    /// Borrows `rows` for a turn, until they are given back.
    pub fn begin_turn(&mut self, rows: &mut Rows) {
        self.rows.move_last(rows);
        (self.row_limit, self.field_limit) =
            (rows.len() + ROWS_PER_TURN, rows.field_count() + FIELDS_PER_TURN);
        (self.bytes_left, self.fast_path) = (BYTES_PER_TURN, None);
        std::mem::swap(&mut self.rows, rows);
    }

    /// Gives back the rows that are final.
    pub fn end_turn(&mut self, rows: &mut Rows, is_last: bool) {
        std::mem::swap(&mut self.rows, rows);
        if (self.is_open || self.unmapped.is_some()) && !is_last {
            rows.move_last(&mut self.rows);
        }
        self.prepared = None;
    }

    /// The fast paths keep no text, and know of nothing that stands outside a record.
    #[inline]
    pub fn has_fast_paths(&self) -> bool {
        let (asked, plan) = (&self.options.asked, &self.detected);
        !(asked.keep_input || asked.prediction_column.is_some() || self.is_trial)
            && plan.maps.is_none()
            && plan.named_rules.is_empty()
    }

    /// Whether the turn is over. A stage that stops for any other reason has nothing waiting.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes_left == 0
            || self.rows.len() >= self.row_limit
            || self.rows.field_count() >= self.field_limit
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

    /// Starts a row from a puzzle and the text that it was read from, on the terms last stated.
    pub fn push(&mut self, line: u64, puzzle: BoardResult, text: &str) {
        if matches!(puzzle, Ok(AnyBoard::Described(_)) | Err(_)) {
            self.spend(text.len() * WORK_PER_HARD_BYTE);
        }
        let puzzle = puzzle.or_else(|error| self.reread(error, text));
        let keeps_text = puzzle.is_err() || self.options.asked.keep_input;
        (self.is_open, self.unmapped) = (false, None);
        self.rows.push(line, puzzle.as_ref().map(|_| Board::EMPTY).map_err(Clone::clone));
        match (puzzle, self.map.clone()) {
            (Ok(board), _) if self.is_trial => self.evidence.add(board, &self.terms.terms),
            (Err(_), _) if self.is_trial => {
                let is_rows = text.contains('\n') && self.notation.has_shape(GivenRef::Text(text));
                self.evidence.damaged += 1;
                self.evidence.has_shaped |= is_rows;
            }
            (Ok(board), Some(map)) => self.place_in_regions(board, &map),
            (Ok(board), None) => {
                self.unmapped = self.detected.maps.map(|_| board.clone());
                self.place(board);
            }
            (Err(_), _) => {}
        }
        if keeps_text {
            self.rows.set_written(Written::Puzzle, text);
        }
    }

    pub fn push_too_long(&mut self, line: u64, text: &str) {
        let start = &text[..text.floor_char_boundary(self.options.limits.max_record_bytes)];
        self.push(line, Err(faults::record_too_long(self.options.longest_record())), start);
    }

    /// Takes a board that nothing declares to be a puzzle. Returns false if it makes no row, because
    /// it is a part of its neighbour's.
    pub fn push_or_pair(&mut self, line: u64, board: BoardResult, text: &str) -> bool {
        if self.joins_neighbour(&board, text) {
            return false;
        }
        let was_puzzle =
            || resembles_board(&self.notation, text) && !is_nearly_full(&self.notation, text);
        let is_puzzle = board.as_ref().map_or_else(|_| was_puzzle(), |board| !board.is_complete());
        self.push(line, board, text);
        self.is_open = is_puzzle && self.options.seeks_solution();
        true
    }

    /// Takes a board that is by the plan a map, or the last puzzle's solution or pencil marks.
    pub fn joins_neighbour(&mut self, board: &BoardResult, text: &str) -> bool {
        if self.is_trial {
            self.evidence.undeclared.extend(board.as_ref().map(AnyBoard::clues));
            return false;
        }
        let map = self.detected.maps.and_then(|_| region_map(&board.as_ref().ok()?.clues()));
        let last = self.rows.last().filter(|_| self.is_open).and_then(|row| row.puzzle.ok());
        let clues = last.map(|it| it.grid().digits()).filter(|it| it.iter().any(|&clue| clue != 0));
        let keeps_clues =
            |it: &AnyBoard| clues.is_some_and(|clues| lost_clues(clues, it.clues().digits()) == 0);
        // Simple Sudoku writes the clues, and then the same position with its pencil marks.
        let may_be_marks =
            text.contains('\n') && last.is_some_and(|it| it.view().candidates.is_none());
        let is_due = self.is_open && self.detected.solutions_follow;
        let is_solution = || match board {
            Ok(grid) => grid.is_complete() && (is_due || keeps_clues(grid)),
            Err(_) => is_due && is_nearly_full(&self.notation, text),
        };
        match (map.map(|it| it.to_string()), board) {
            (Some(map), _) if self.detected.maps == Some(Maps::Before) => self.map = Some(map),
            (Some(map), _) => match self.unmapped.take() {
                Some(puzzle) => self.place_in_regions(puzzle, &map),
                None => return false,
            },
            (_, Ok(it @ AnyBoard::Marks(_))) if may_be_marks && keeps_clues(it) => {
                self.place(it.clone())
            }
            _ if is_solution() => self.set_solution(board.clone(), text),
            _ => return false,
        }
        true
    }

    pub fn set_solution(&mut self, solution: BoardResult, text: &str) {
        let mut solution = solution.map(|board| board.clues());
        self.is_open = false;
        if self.is_trial {
            return self.evidence.solutions.extend(solution);
        } else if let Some(puzzle) = self.rows.last().and_then(|row| row.puzzle.ok())
            && let notation = puzzle.notation()
            && !notation.is_nine()
        {
            // It may be readable only at its puzzle's size.
            let value = Value { is_json: text.starts_with('['), ..Value::of(text, &self.options) };
            solution =
                solution.or_else(|_| Ok(value.read(&notation, Role::Solution).board?.clues()));
            let reread =
                solution.as_ref().ok().and_then(|it| in_alphabet_of(it, &puzzle.grid().to_grid()));
            reread.into_iter().for_each(|clues| self.place(AnyBoard::Cells(clues)));
        }
        let unread = |error| UnreadSolution { text: text.trim().to_owned(), error };
        self.rows.set_solution(solution.map_err(unread));
        if self.options.asked.keep_input {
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
        let last = self.rows.last().and_then(|row| row.puzzle.ok()).filter(|_| !self.is_trial);
        let last = last.map(|it| AnyBoard::Cells(it.grid().to_grid()));
        let last = last.as_ref().or(self.evidence.puzzles.last()).map(ValueKind::of_board);
        let is_known = DERIVED_COLUMNS.contains(&name) || is_term(name);
        if !is_known && !last.is_some_and(|puzzle| kind.is_same_board(puzzle)) {
            self.detected.note_unread(name, kind);
        }
    }

    /// Accounts for a comment, a title or other text that makes no row.
    pub fn note_text(&mut self, text: &str) {
        if !self.is_trial && ValueKind::of(&self.notation, text).is_board() {
            let detail = "comments hold boards that were neither solved nor checked";
            self.detected.warn(Warning::new("unread_boards", detail));
        }
        self.note_rule(text);
    }

    /// A rule that the text names is one that every row lacks, since only its name is known.
    pub fn note_rule(&mut self, text: &str) {
        let known = &mut self.detected.named_rules;
        let rule = rule_named_in(text).map(|rule| ("constraints".to_owned(), rule.to_owned()));
        if let Some(rule) = rule.filter(|it| known.len() < MOST_NAMES && !known.contains(it)) {
            known.push(rule);
            self.terms.is_current = false;
        }
    }
}

/// A puzzle may lack the symbols that would show its alphabet, such as `0` in `0`…`F`. Its
/// solution has them all.
fn in_alphabet_of(solution: &Grid, puzzle: &Grid) -> Option<Grid> {
    let fits = |grid: &Grid| lost_clues(grid.digits(), solution.digits()) == 0;
    (solution.alphabet() != puzzle.alphabet() && !fits(puzzle)).then_some(())?;
    let notation = Notation::like(puzzle.size(), *solution.alphabet());
    notation.read_text(&puzzle.to_string(), Role::Board).ok().filter(fits)
}
