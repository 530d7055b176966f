//! Where one call puts what it decodes, and how much it may still do.

use std::sync::Arc;

use ninefold_core::unstable::{AnyBoard, GivenRef, Notation, Role, is_term};
use ninefold_core::{Board, Grid, Warning};

use super::plan::Evidence;
use super::stated::rule_named_in;
use super::value::{
    BoardResult, Value, ValueKind, is_nearly_full, lost_clues, region_map, resembles_board,
};
use crate::read::detected::{MOST_NAMES, Maps};
use crate::read::fast_path::{FastPath, Prepared};
use crate::read::row_terms::RowTerms;
use crate::read::{DecodeOptions, DetectedFormat, faults};
use crate::rows::{FieldName, Rows, UnreadSolution, Written};

/// The most text that a reader takes in one bite.
pub const BITE: usize = 256 << 10;

/// A little over a bite, so that a whole bite does not leave the sink full.
const BYTES_PER_CALL: usize = BITE + (8 << 10);
/// These keep one call's rows to a megabyte or so, however short they are in the file.
const ROWS_PER_CALL: usize = 4096;
const FIELDS_PER_CALL: usize = 64 << 10;
/// A byte of a link, or of a board that is tried at other sizes, costs as much as this many.
const WORK_PER_HARD_BYTE: usize = 16;

/// Columns of our own answers that hold another form of the row's boards.
const DERIVED_COLUMNS: [&str; 2] = ["canonical", "input_solution"];

/// What one call leaves for the next.
#[derive(Default)]
pub struct Backlog {
    /// The last row, while its solution or its map may still follow.
    pub held: Rows,
    is_open: bool,
    pub terms: Option<RowTerms>,
    /// In a file with maps: the last puzzle that has none yet, and the last map.
    unmapped: Option<AnyBoard>,
    map: Option<String>,
    /// In a trial, the boards go here, and the rows are only counted.
    pub evidence: Option<Evidence>,
    /// What another thread made of this call's input.
    pub prepared: Option<Prepared>,
    #[cfg(test)]
    pub records_adopted: u64,
}

pub struct Sink<'a> {
    pub rows: &'a mut Rows,
    pub detected: &'a mut DetectedFormat,
    pub options: &'a DecodeOptions,
    pub notation: Notation,
    /// Whether a full grid that comes next may be the last row's solution.
    pub is_open: bool,
    /// The last that read a run of records.
    pub fast_path: Option<Arc<dyn FastPath>>,
    pub backlog: &'a mut Backlog,
    row_limit: usize,
    field_limit: usize,
    pub bytes_left: usize,
}

impl<'a> Sink<'a> {
    pub fn new(
        rows: &'a mut Rows,
        backlog: &'a mut Backlog,
        detected: &'a mut DetectedFormat,
        options: &'a DecodeOptions,
    ) -> Self {
        let is_open = backlog.is_open;
        backlog.held.move_last(rows);
        let (row_limit, field_limit) =
            (rows.len() + ROWS_PER_CALL, rows.field_count() + FIELDS_PER_CALL);
        let (notation, bytes_left) = (detected.notation, BYTES_PER_CALL);
        Self {
            rows,
            detected,
            options,
            notation,
            is_open,
            fast_path: None,
            backlog,
            row_limit,
            field_limit,
            bytes_left,
        }
    }

    /// Ends the call, and leaves in `rows` those that are final.
    pub fn close(self, is_last: bool) {
        self.backlog.is_open = self.is_open;
        if (self.is_open || self.backlog.unmapped.is_some()) && !is_last {
            self.rows.move_last(&mut self.backlog.held);
        }
    }

    pub fn is_trial(&self) -> bool {
        self.backlog.evidence.is_some()
    }

    /// The fast paths keep no text, and know of nothing that stands outside a record.
    #[inline]
    pub fn has_fast_paths(&self) -> bool {
        let (asked, plan) = (&self.options.asked, &self.detected);
        !(asked.keep_input || asked.prediction_column.is_some() || self.is_trial())
            && plan.maps.is_none()
            && plan.named_rules.is_empty()
    }

    /// Whether the call should return. A stage that stops for any other reason has nothing waiting.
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
        let terms = self.terms().filter(|_| self.is_trial());
        let (has_regions, has_rules) =
            terms.map_or((false, false), |it| (it.has_regions(), it.can_replace_board()));
        let keeps_text = puzzle.is_err() || self.options.asked.keep_input;
        (self.is_open, self.backlog.unmapped) = (false, None);
        self.rows.push(line, puzzle.as_ref().map(|_| Board::EMPTY).map_err(Clone::clone));
        match (&mut self.backlog.evidence, puzzle) {
            (Some(evidence), Ok(board)) => {
                evidence.has_regions |= has_regions;
                evidence.has_rules |= has_rules;
                evidence.puzzles.push(board);
            }
            (Some(evidence), Err(_)) => {
                let is_rows = text.contains('\n') && self.notation.has_shape(GivenRef::Text(text));
                evidence.damaged += 1;
                evidence.shaped += usize::from(is_rows);
            }
            (None, Ok(board)) => match self.backlog.map.clone() {
                Some(map) => self.place_in_regions(board, &map),
                None => {
                    self.backlog.unmapped = self.detected.maps.map(|_| board.clone());
                    self.place(board);
                }
            },
            (None, Err(_)) => {}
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
        let is_puzzle = match &board {
            Ok(board) => !board.is_complete(),
            Err(_) => {
                resembles_board(&self.notation, text) && !is_nearly_full(&self.notation, text)
            }
        };
        self.push(line, board, text);
        self.is_open = is_puzzle && self.options.seeks_solution();
        true
    }

    /// Takes a board that is by the plan a map, or the last puzzle's solution or pencil marks.
    pub fn joins_neighbour(&mut self, board: &BoardResult, text: &str) -> bool {
        if let Some(evidence) = &mut self.backlog.evidence {
            evidence.undeclared.extend(board.as_ref().map(AnyBoard::clues));
            return false;
        }
        let map = self
            .detected
            .maps
            .and_then(|it| Some((it, region_map(&board.as_ref().ok()?.clues())?)));
        let clues = self.rows.last().filter(|_| self.is_open).and_then(|row| row.puzzle.ok());
        let keeps_clues = |board: &AnyBoard| {
            clues.map(|it| it.grid().digits()).is_some_and(|clues| {
                clues.iter().any(|&clue| clue != 0)
                    && lost_clues(clues, board.clues().digits()) == 0
            })
        };
        let lacks_marks = clues.is_some_and(|it| it.view().candidates.is_none());
        let is_solution = self.is_open && self.detected.solutions_follow;
        match (map, board) {
            (Some((Maps::Before, map)), _) => self.backlog.map = Some(map.to_string()),
            (Some((Maps::After, map)), _) => match self.backlog.unmapped.take() {
                Some(puzzle) => self.place_in_regions(puzzle, &map.to_string()),
                None => return false,
            },
            // Simple Sudoku writes the clues, and then the same position with its pencil marks.
            (_, Ok(marks @ AnyBoard::Marks(_)))
                if text.contains('\n') && lacks_marks && keeps_clues(marks) =>
            {
                self.place(marks.clone());
            }
            (_, Ok(grid)) if grid.is_complete() && (is_solution || keeps_clues(grid)) => {
                self.set_solution(board.clone(), text);
            }
            (_, Err(_)) if is_solution && is_nearly_full(&self.notation, text) => {
                self.set_solution(board.clone(), text);
            }
            _ => return false,
        }
        true
    }

    pub fn set_solution(&mut self, solution: BoardResult, text: &str) {
        let mut solution = solution.map(|board| board.clues());
        self.is_open = false;
        if let Some(evidence) = &mut self.backlog.evidence {
            return evidence.solutions.extend(solution);
        }
        if let Some(puzzle) = self.rows.last().and_then(|row| row.puzzle.ok())
            && let notation = puzzle.notation()
            && !notation.is_nine()
        {
            // It may be readable only at its puzzle's size.
            let value = Value { is_json: text.starts_with('['), ..Value::of(text, self.options) };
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
        let is_puzzle = |puzzle: AnyBoard| kind.is_same_board(ValueKind::of_board(&puzzle));
        let puzzle = match &self.backlog.evidence {
            Some(evidence) => evidence.puzzles.last().cloned(),
            None => self
                .rows
                .last()
                .and_then(|row| row.puzzle.ok())
                .map(|it| AnyBoard::Cells(it.grid().to_grid())),
        };
        if !DERIVED_COLUMNS.contains(&name) && !is_term(name) && !puzzle.is_some_and(is_puzzle) {
            self.detected.note_unread(name, kind);
        }
    }

    /// Accounts for a comment, a title or other text that makes no row.
    pub fn note_text(&mut self, text: &str) {
        if !self.is_trial() && ValueKind::of(&self.notation, text).is_board() {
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
            self.backlog.terms.iter_mut().for_each(|terms| terms.is_stale = true);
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
