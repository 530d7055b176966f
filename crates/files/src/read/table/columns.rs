//! What each field of a record is for, and the row that they make. A table has one set of columns;
//! JSON has one for each order of its members.

use std::collections::HashMap;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Code, Role};

use super::value::Found;
use super::{Candidate, Mention, Value, ValueKind, choose_roles, distinct_names};
use super::{is_about_rules, names_puzzle, read_board};
use crate::read::{ColumnChoice, Fault, Layout, Sink, faults};
use crate::rows::{FieldName, Written};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Puzzle,
    Solution,
    /// Passes through, as this column of the answer.
    Column(usize),
    /// Passes through under its name, as the answer has no column for it.
    Unused,
}

#[derive(Clone, Default)]
pub struct Columns {
    pub names: Vec<String>,
    pub slots: Vec<Slot>,
    /// The fields that are about rules: each one's index, and the term that it states.
    pub terms: Vec<(usize, String)>,
    /// Whether a full grid in the puzzle's place may be the solution of the row before.
    pub pairs: bool,
}

#[derive(Default)]
pub struct Record<'a> {
    pub line: u64,
    /// What to show of it if it has no puzzle.
    pub text: &'a str,
    pub values: &'a [Value<'a>],
    /// What spoils its puzzle from outside.
    pub flaw: Option<ReadError>,
    /// The terms that the file states around it.
    pub outer: &'a [(String, String)],
}

impl Columns {
    /// Plans a table from each column's position in the file and its title, and its first rows.
    pub fn of_table(
        titles: &[(usize, &str)],
        rows: &[Vec<Value>],
        sink: &mut Sink,
    ) -> Result<Self, Fault> {
        let (names, absent) = (distinct_names(titles.iter().copied()), Value::default());
        let column = |(index, &(position, title))| {
            let values = rows.iter().map(|row| row.get(index).unwrap_or(&absent));
            let values = values.map(|value: &Value| (value, value.kind(&sink.notation))).collect();
            Candidate { name: String::as_str(&names[index]), title, position, values }
        };
        let columns: Vec<_> = titles.iter().enumerate().map(column).collect();
        choose_roles(&columns, sink)?;
        let plan = &mut sink.detected;
        plan.puzzle_column = plan.puzzle_column.take().or(names.first().cloned());
        plan.layout = Some(if names.len() == 1 { Layout::List } else { Layout::Table });
        // A trailing separator makes a column with no title and no values.
        let is_used = |column: &&Candidate| {
            !column.title.is_empty()
                || plan.prediction_column.as_deref() == Some(column.name)
                || column.values.iter().any(|(_, kind)| *kind != ValueKind::Empty)
        };
        let used = columns.iter().filter(is_used).map(|column| column.name.to_owned()).collect();
        plan.pass_through(used);
        Ok(Self::named(names, sink))
    }

    /// What the plan makes of fields with these names, which are distinct.
    pub fn named(names: Vec<String>, sink: &mut Sink) -> Self {
        let plan = &sink.detected;
        let place = |role: &Option<String>| names.iter().position(|it| Some(it) == role.as_ref());
        // Joined files may differ in their word for a puzzle, and solutions may start late.
        let puzzle = place(&plan.puzzle_column)
            .or_else(|| names.iter().position(|it| names_puzzle(it) == Mention::Alone));
        let late = || place(&Some("solution".into())).filter(|_| sink.options.seeks_solution());
        let solution = place(&plan.solution_column).or_else(late);
        let columns: HashMap<_, _> = plan.columns.iter().zip(0..).collect();
        let solution = solution.filter(|&it| Some(it) != place(&plan.prediction_column));
        let slot = |(index, name)| match Some(index) {
            index if index == puzzle => Slot::Puzzle,
            index if index == solution => Slot::Solution,
            _ => columns.get(name).map_or(Slot::Unused, |&column| Slot::Column(column)),
        };
        let slots: Vec<_> = names.iter().enumerate().map(slot).collect();
        let term = |(index, name): (usize, &String)| match slots[index] {
            Slot::Puzzle | Slot::Solution => None,
            _ if plan.regions_column.as_ref() == Some(name) => Some((index, "regions".to_owned())),
            _ => is_about_rules(name).then(|| (index, name.clone())),
        };
        let terms = names.iter().enumerate().filter_map(term).collect();
        let (pairs, work) = (plan.may_pair, (names.len() + columns.len()) * size_of::<String>());
        sink.spend(work);
        Self { names, slots, terms, pairs }
    }

    pub fn place(&self, slot: Slot) -> Option<usize> {
        self.slots.iter().position(|&it| it == slot)
    }

    /// Makes the row of a record with no more values than there are columns, unless it belongs to
    /// the row before.
    pub fn read(&self, record: Record, sink: &mut Sink) {
        let Record { line, values, .. } = record;
        let outer = record.outer.iter().map(|(name, value)| (&**name, &**value));
        let own =
            self.terms.iter().filter_map(|(at, term)| Some((&**term, &*values.get(*at)?.text)));
        sink.restate(outer.chain(own));

        let filled =
            |slot| self.place(slot).filter(|&it| values.get(it).is_some_and(|it| !it.is_empty()));
        let puzzle = filled(Slot::Puzzle).map(|index| &values[index]);
        let limit = sink.options.limits.max_record_bytes;
        let readable = match (record.flaw, puzzle) {
            (Some(flaw), _) => Err(flaw),
            (_, None) => Err(ReadError::new(Code::MissingPuzzle, "the puzzle is empty or absent")),
            (_, Some(value)) if value.text.len() > limit => Err(faults::record_too_long(limit)),
            (_, Some(value)) => Ok(sink.read(value, Role::Puzzle)),
        };
        let mut found = readable.unwrap_or_else(|error| Found::bare(Err(error)));
        let given = filled(Slot::Solution).or_else(|| self.stray_solution(values, &found, sink));
        let text = puzzle.map_or("", |value| &value.text);
        if !self.pairs || given.is_some() || found.solution.is_some() {
            sink.push(line, found.board, text);
        } else if !sink.push_or_pair(line, found.board, text) {
            return;
        }
        if puzzle.is_none() {
            sink.rows.set_written(Written::Record, record.text);
        }
        if let Some(value) = given.map(|index| &values[index]) {
            let solution = sink.read(value, Role::Solution);
            found.note = [found.note, solution.note].join(" ").trim().to_owned();
            sink.set_solution(solution.board, &value.text);
        }
        // A full grid that shares the puzzle's value is checked, unless another has a better claim.
        let is_checked = sink.options.asked.solution_column != Some(ColumnChoice::None);
        if let Some((grid, text)) = found.solution.take_if(|_| given.is_none() && is_checked) {
            sink.set_solution(grid, &text);
        } else if let (Some((Ok(grid), _)), Some(at)) = (found.solution, self.place(Slot::Puzzle)) {
            sink.note_unread(&self.names[at], ValueKind::of_board(&grid));
        }
        for index in (0..values.len()).filter(|&index| Some(index) != given) {
            self.pass_through(index, &values[index], sink);
        }
        if !found.note.is_empty() {
            let mut names = (0..).map(|taken| format!("note{}", "_".repeat(taken)));
            let name = names.find(|it| !self.names.contains(it)).unwrap_or_default();
            sink.push_extra(&name, &found.note);
        }
    }

    /// Where the plan has no column of solutions, a field that is just a full grid is one.
    fn stray_solution(&self, values: &[Value], puzzle: &Found, sink: &Sink) -> Option<usize> {
        let plan = &sink.detected;
        let is_solution = |&index: &usize| {
            let Value { text, may_be_board, .. } = &values[index];
            (*may_be_board && text.len() == sink.notation.cell_count())
                && self.slots[index] != Slot::Puzzle
                && plan.prediction_column.as_ref() != Some(&self.names[index])
                && !self.terms.iter().any(|term| term.0 == index)
                && read_board(&sink.notation, text, Role::Board)
                    .is_ok_and(|it| it.is_complete() && it.is_lawful())
        };
        let seeks = sink.options.seeks_solution() && plan.solution_column.is_none();
        (0..values.len()).filter(|_| seeks && puzzle.solution.is_none()).find(is_solution)
    }

    fn pass_through(&self, index: usize, value: &Value, sink: &mut Sink) {
        let (name, text) = (&self.names[index], &*value.text);
        match self.slots[index] {
            Slot::Puzzle | Slot::Solution => return,
            Slot::Column(column) => sink.rows.push_field(FieldName::Column(column), text),
            Slot::Unused if text.is_empty() && name.starts_with("column_") => {}
            Slot::Unused => sink.rows.push_field(FieldName::Extra(name), text),
        }
        if sink.detected.prediction_column.as_ref() == Some(name) {
            sink.rows.set_written(Written::Prediction, text);
        } else if value.may_be_board
            && text.len() >= sink.notation.cell_count()
            && !self.terms.iter().any(|term| term.0 == index)
        {
            sink.note_unread(name, value.kind(&sink.notation));
        }
    }
}
