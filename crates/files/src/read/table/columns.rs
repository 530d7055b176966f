//! What each column of a table is for, and the row that a record's values make.

use ninefold_core::ReadError;
use ninefold_core::unstable::{Role, is_term};

use super::roles::{Column, Names, Roles, choose, may_pair, numbered};
use super::sink::{Backlog, Sink};
use super::size::common_notation;
use super::stated::{is_about_rules, is_symbols};
use super::value::{Found, OwnSolution, ValueKind, is_empty, read_board, read_value};
use crate::fault::Fault;
use crate::read::{ColumnChoice, DecodeOptions, DetectedFormat, Layout, faults};
use crate::rows::{FieldName, Rows, Written};

/// Few enough to try at every size.
const SIZING_ROWS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Puzzle,
    Solution,
    /// Passes through, as this column of the answer.
    Column(usize),
    /// Has no name and seemed empty, as after a trailing separator.
    Unused,
}

pub struct Columns {
    slots: Vec<Slot>,
    pub(crate) roles: Roles,
    /// Whether a full grid in the puzzle's column is the solution of the row before.
    pub(crate) pairs: bool,
    /// Whether a full grid in any other field is the row's solution.
    pub(crate) seeks_solution: bool,
    /// Whether a column gives each row's symbols, so that its boards must keep their text.
    pub(crate) has_symbols: bool,
    /// The name of each slot.
    names: Vec<String>,
    taken: Names,
}

impl Columns {
    /// For a table whose values are split already. `sample` is its first rows.
    pub fn new(
        titles: &[String],
        sample: &[Vec<String>],
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) -> Result<Self, Fault> {
        if options.leaves_size_open() {
            detected.notation = common_notation(&[], |notation| {
                let rows =
                    sample.iter().take(if notation.is_nine() { sample.len() } else { SIZING_ROWS });
                let boards = rows
                    .flatten()
                    .filter_map(|value| read_value(notation, value, Role::Puzzle).board.ok());
                boards.take(SIZING_ROWS).collect()
            });
        }
        let notation = detected.notation;
        let column = |(position, title): (usize, &'_ String)| {
            let kind =
                |row: &Vec<String>| ValueKind::of(&notation, row.get(position).map_or("", |it| it));
            (title.clone(), position, sample.iter().map(kind).collect())
        };
        let columns: Vec<(_, _, Vec<_>)> = titles.iter().enumerate().map(column).collect();
        let has_boards = columns.iter().flat_map(|it| &it.2).any(|kind| kind.is_meant_as_board());
        if !has_boards && options.asked.puzzle_column.is_none() {
            return Err(faults::no_puzzles("the table's first rows"));
        }
        Ok(Self { pairs: false, ..Self::of_kinds(columns, options, detected)? })
    }

    /// Each column is its title, its position in the file, and its first values.
    pub(crate) fn of_kinds(
        columns: Vec<(String, usize, Vec<ValueKind>)>,
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) -> Result<Self, Fault> {
        let mut taken = Names::default();
        let name = |(title, position, _): &(String, usize, _)| {
            taken.claim(
                &if title.is_empty() { numbered(*position) } else { title.clone() },
                *position,
            )
        };
        let names: Vec<_> = columns.iter().map(name).collect();
        let named = columns.iter().zip(&names);
        let columns: Vec<_> = named
            .map(|((title, position, kinds), name)| Column {
                name,
                title,
                position: *position,
                kinds: kinds.clone(),
            })
            .collect();
        let roles = choose(&columns, options)?.unwrap_or_default();
        let slot = |(index, column): (usize, &Column)| match index {
            _ if index == roles.puzzle => Slot::Puzzle,
            _ if Some(index) == roles.solution => Slot::Solution,
            _ if column.title.is_empty()
                && !roles.has(index)
                && column.kinds.iter().all(|&it| it == ValueKind::Empty) =>
            {
                Slot::Unused
            }
            _ => {
                detected.columns.push(column.name.to_owned());
                Slot::Column(detected.columns.len() - 1)
            }
        };
        let slots = columns.iter().enumerate().map(slot).collect();
        detected.layout = Some(if names.len() == 1 { Layout::List } else { Layout::Table });
        detected.puzzle_column = names.get(roles.puzzle).cloned();
        detected.solution_column = roles.solution.map(|index| names[index].clone());
        detected.prediction_column = roles.prediction.map(|index| names[index].clone());
        let seeks_solution = roles.solution.is_none() && options.seeks_solution();
        let pairs = seeks_solution
            && columns.get(roles.puzzle).is_some_and(|it| may_pair(it.title, options));
        let has_symbols = names.iter().any(|name| is_symbols(name));
        Ok(Self { slots, roles, pairs, seeks_solution, has_symbols, names, taken })
    }

    /// Whether a row's own fields may add to its rules.
    pub(crate) fn has_terms(&self) -> bool {
        self.names.iter().any(|name| is_about_rules(name))
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Appends exactly one row.
    pub fn push(
        &self,
        line: u64,
        values: &[&str],
        rows: &mut Rows,
        options: &DecodeOptions,
        detected: &mut DetectedFormat,
    ) {
        if options.has_fast_paths()
            && !self.has_symbols
            && self.push_plain(line, values, rows, options.limits.max_record_bytes).is_some()
        {
            return;
        }
        let mut backlog = Backlog::default();
        let sink = &mut Sink::new(rows, &mut backlog, detected, options);
        let text = values.get(self.roles.puzzle).copied();
        match values.iter().map(|value| value.len()).sum::<usize>() > options.longest_record() {
            true => sink.push_too_long(line, text.unwrap_or_default()),
            false => self.read(line, values, self.roles.puzzle, None, sink),
        }
    }

    /// A short cut for boards of 81 characters beside values that are too short to be boards.
    #[inline]
    fn push_plain(&self, line: u64, values: &[&str], rows: &mut Rows, limit: usize) -> Option<()> {
        let board = |index: usize| values.get(index)?.as_bytes().as_array();
        let solution = self.roles.solution.map_or(Some(None), |index| board(index).map(Some))?;
        let is_short = |(slot, value): (&Slot, &&str)| match slot {
            Slot::Column(_) => value.len() < 81,
            _ => *slot != Slot::Unused || value.is_empty(),
        };
        let fits = values.len() == self.slots.len()
            && values.len() * 81 <= limit
            && self.slots.iter().zip(values).all(is_short);
        (fits && rows.push_text(line, board(self.roles.puzzle)?, solution)).then_some(())?;
        for (slot, value) in self.slots.iter().zip(values) {
            if let Slot::Column(column) = *slot {
                rows.push_field(FieldName::Column(column), value);
            }
        }
        Some(())
    }

    /// `puzzle_at` is where this record has its puzzle, and `flaw` what spoils that from outside.
    pub(crate) fn read(
        &self,
        line: u64,
        values: &[impl AsRef<str>],
        puzzle_at: usize,
        flaw: Option<ReadError>,
        sink: &mut Sink,
    ) {
        sink.keeps_text |= self.has_symbols;
        let text = values.get(puzzle_at).map(AsRef::as_ref);
        let mut found = match (flaw, text) {
            (Some(flaw), _) => Found::bare(Err(flaw)),
            (_, None) => {
                let detail =
                    format!("the row ends before column {}, which holds the puzzle", puzzle_at + 1);
                Found::bare(Err(faults::missing_puzzle(detail)))
            }
            (_, Some(text)) if is_empty(text) => {
                Found::bare(Err(faults::missing_puzzle("the puzzle's field is empty")))
            }
            (_, Some(text)) if !sink.options.is_searched(text) => {
                Found::bare(Err(faults::record_too_long(sink.options.limits.max_record_bytes)))
            }
            (_, Some(text)) => read_value(&sink.notation, text, Role::Puzzle),
        };
        // The fields after a puzzle that is out of place have moved with it.
        let slot_of = |index: usize| match index.checked_sub(puzzle_at) {
            Some(after) => Some(self.roles.puzzle + after).filter(|&slot| slot < self.slots.len()),
            None => Some(index).filter(|&slot| slot < self.roles.puzzle),
        };
        let values = values
            .iter()
            .map(AsRef::as_ref)
            .enumerate()
            .map(|(index, value)| (index, slot_of(index), value));
        let is_solution =
            |&(_, slot, value): &(usize, Option<usize>, &str)| match self.roles.solution {
                // A solution that is spread over columns is empty if they all are.
                Some(_) => {
                    slot == self.roles.solution && !is_empty(value.trim_matches([',', ';', '\t']))
                }
                None => {
                    let is_free = self.seeks_solution
                        && found.solution.is_none()
                        && value.len() == sink.notation.cell_count()
                        && !slot.is_some_and(|it| self.roles.has(it) || is_term(&self.names[it]));
                    is_free
                        && read_board(&sink.notation, value, Role::Board)
                            .is_ok_and(|board| board.is_complete())
                }
            };
        let given = values.clone().find(is_solution);

        let text = text.unwrap_or_default();
        if !self.pairs || given.is_some() || found.solution.is_some() {
            sink.push(line, found.board, text);
        } else if !sink.push_or_pair(line, found.board, text) {
            return;
        }
        if let Some((.., text)) = given {
            let solution = read_value(&sink.notation, text, Role::Solution);
            found.note = [found.note, solution.note].join(" ").trim().to_owned();
            sink.set_solution(solution.board, text);
        }
        take_own_solution(found.solution, given.is_some(), &self.names[self.roles.puzzle], sink);

        for (index, slot, value) in
            values.filter(|it| it.0 != puzzle_at && Some(it.0) != given.map(|it| it.0))
        {
            let numbered =
                if slot.is_none() { self.taken.unclaimed(numbered(index)) } else { String::new() };
            let name = slot.map_or(&numbered, |slot| &self.names[slot]);
            match slot.map(|slot| self.slots[slot]) {
                Some(Slot::Column(column)) => {
                    sink.rows.push_field(FieldName::Column(column), value)
                }
                Some(Slot::Puzzle | Slot::Solution) => continue,
                Some(Slot::Unused) | None => sink.push_extra(name, value),
            }
            if slot.is_some() && slot == self.roles.prediction {
                sink.rows.set_written(Written::Prediction, value);
            } else if value.len() >= sink.notation.cell_count() && sink.options.is_searched(value) {
                sink.note_unread(name, ValueKind::of(&sink.notation, value));
            }
        }
        if !found.note.is_empty() {
            sink.push_extra(&self.taken.unclaimed("note".to_owned()), &found.note);
        }
    }
}

/// Checks a full grid that shares the puzzle's value, unless the row has a better claim.
pub(crate) fn take_own_solution(
    solution: OwnSolution,
    has_other: bool,
    name: &str,
    sink: &mut Sink,
) {
    match solution {
        Some((board, text))
            if !has_other && sink.options.asked.solution_column != Some(ColumnChoice::None) =>
        {
            sink.set_solution(board, &text)
        }
        Some((Ok(board), _)) => sink.note_unread(name, ValueKind::of_board(board)),
        _ => {}
    }
}
