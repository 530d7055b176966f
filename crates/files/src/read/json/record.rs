//! Makes a row of a JSON record: one puzzle, perhaps its solution, and other members.

use std::borrow::Cow;
use std::collections::HashMap;

use ninefold_core::ReadError;
use ninefold_core::unstable::Role;

use super::members::Member;
use super::node::{Holds, Node, Value};
use crate::fault::Fault;
use crate::read::table::columns::take_own_solution;
use crate::read::table::roles::{Column, Names, Roles, choose, find, may_pair, shortened};
use crate::read::table::sink::Sink;
use crate::read::table::stated::is_symbols;
use crate::read::table::value::{Found, OwnSolution, ValueKind};
use crate::read::{ColumnChoice, faults};
use crate::rows::{FieldName, Written};

#[derive(Default)]
pub struct Records {
    /// The names of the puzzle, the solution and the prediction in the last record that had a good
    /// puzzle, and whether a full grid in the puzzle's place is a solution.
    usual: Option<(String, [Option<String>; 2], bool)>,
    /// Whether that record was an array.
    pub are_arrays: bool,
    /// How often the roles were chosen afresh.
    pub choices: u64,
    /// The answer's columns, once the first row has fixed them.
    columns: Option<HashMap<String, usize>>,
}

impl Records {
    pub fn has_rows(&self) -> bool {
        self.columns.is_some()
    }

    pub fn usual_puzzle(&self) -> Option<&str> {
        self.usual.as_ref().map(|(puzzle, ..)| puzzle.as_str())
    }

    pub fn fail(&mut self, line: u64, error: ReadError, text: &[u8], sink: &mut Sink) {
        self.columns.get_or_insert_default();
        let text = &text[..text.len().min(sink.options.limits.max_record_bytes)];
        sink.push(line, Err(error), &String::from_utf8_lossy(text));
    }

    pub fn fail_as_too_long(&mut self, line: u64, text: &[u8], sink: &mut Sink) {
        self.fail(line, faults::record_too_long(sink.options.longest_record()), text, sink);
    }

    /// A board that stands outside any record.
    pub fn lone_board(&mut self, node: &Node, name: &str, sink: &mut Sink) -> Result<(), Fault> {
        if !self.has_rows() && node.has_boards() {
            faults::check_no_columns(sink.options)?;
        }
        if node.raw.len() > sink.options.limits.max_record_bytes {
            self.fail_as_too_long(node.line, node.raw, sink);
        } else if let Some(found) =
            push_puzzle(node.line, Some(node), "the puzzle is empty", true, sink)
        {
            take_own_solution(found, false, name, sink);
            self.pass_through(&[], name, sink);
        }
        Ok(())
    }

    /// `raw` is the record's text, or its puzzle's if the file has it in columns.
    pub fn read(
        &mut self,
        line: u64,
        raw: &[u8],
        members: &[Member],
        name: &str,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let limit = sink.options.longest_record();
        if raw.len() > limit || members.iter().any(|it| it.node.raw.len() > limit) {
            self.fail_as_too_long(line, raw, sink);
            return Ok(());
        }
        let roles = match self
            .usual_roles(members)
            .map_or_else(|| self.choose(members, sink), |it| Ok(Some(it)))
        {
            Err(fault) if !self.has_rows() && members.iter().any(|it| it.node.has_boards()) => {
                return Err(fault);
            }
            Err(fault) if fault.choices.is_some() => {
                self.fail(line, ReadError::ambiguous(fault.detail), raw, sink);
                return Ok(());
            }
            roles => roles.ok().flatten(),
        };
        sink.keeps_text =
            sink.options.asked.keep_input || members.iter().any(|it| is_symbols(&it.name));
        let offer = |index: Option<usize>| members[index?].offer.filter(|it| !it.is_empty());
        let (puzzle, solution) = (roles.map(|it| it.puzzle), roles.and_then(|it| it.solution));
        let puzzle_name = puzzle.map_or("", |index| &members[index].name);
        let pairs =
            solution.is_none() && self.usual.as_ref().is_some_and(|it| it.2 && it.0 == puzzle_name);
        let Some(own) = push_puzzle(line, offer(puzzle), "the record has no puzzle", pairs, sink)
        else {
            return Ok(());
        };
        if offer(puzzle).is_none() {
            sink.rows.set_written(Written::Record, &String::from_utf8_lossy(raw));
        }
        if let Some(given) = offer(solution) {
            let board = given.read(&sink.notation, Role::Solution).board;
            let text =
                if board.is_err() || sink.keeps_text { given.text() } else { Cow::default() };
            sink.set_solution(board, &text);
        }
        take_own_solution(own, offer(solution).is_some(), puzzle_name, sink);

        let mut others = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let (is_read, node) = ([puzzle, solution].contains(&Some(index)), member.node);
            others.extend(Some(member).filter(|_| !is_read));
            if roles.is_some_and(|it| it.prediction == Some(index)) {
                sink.rows.set_written(Written::Prediction, &node.text());
            } else if is_read && node.holds == Holds::Boards {
                let mut further = node.children().iter().filter(|it| it.has_boards()).skip(1);
                further.next().into_iter().for_each(|it| {
                    sink.note_unread(&member.name, it.first_board().kind(&sink.notation))
                });
            } else if !is_read && node.has_boards() {
                sink.note_unread(&member.name, node.first_board().kind(&sink.notation));
            }
        }
        self.pass_through(&others, name, sink);
        Ok(())
    }

    /// `None` if the record lacks the usual puzzle, or has a board that could change the choice.
    pub fn usual_roles(&self, members: &[Member]) -> Option<Roles> {
        let (puzzle, others, _) = self.usual.as_ref()?;
        let find = |name: &String| members.iter().position(|member| member.name == **name);
        let [solution, prediction] = others.each_ref().map(|name| name.as_ref().and_then(find));
        let roles = Roles { puzzle: find(puzzle)?, solution, prediction };
        let is_known = |(index, member): (usize, &Member)| {
            roles.has(index)
                || member.holds() == Holds::Nothing
                    && (solution.is_some() || member.name != "solution")
        };
        members.iter().enumerate().all(is_known).then_some(roles)
    }

    fn choose(&mut self, members: &[Member], sink: &mut Sink) -> Result<Option<Roles>, Fault> {
        let column = |position: usize| {
            let Member { name, title, offer, .. } = &members[position];
            let kinds = vec![offer.map_or(ValueKind::Other, |it| it.kind(&sink.notation))];
            Column { name, title: title.unwrap_or(name), position, kinds }
        };
        let columns: Vec<_> = (0..members.len()).map(column).collect();
        // A later record may simply have no solution, or no prediction.
        let is_lacking =
            |choice: &ColumnChoice| self.has_rows() && find(&columns, choice).is_none();
        let mut options = sink.options.clone();
        options.asked.solution_column = options
            .asked
            .solution_column
            .map(|it| if is_lacking(&it) { ColumnChoice::None } else { it });
        options.asked.prediction_column.take_if(|it| is_lacking(it));
        self.choices += 1;
        let roles = choose(&columns, &options)?;
        if let Some(Roles { puzzle, solution, prediction }) = roles
            && columns[puzzle].kinds[0].is_board()
        {
            let name = |index: usize| members[index].name.to_string();
            let detected = &mut *sink.detected;
            let chosen = [
                &mut detected.puzzle_column,
                &mut detected.solution_column,
                &mut detected.prediction_column,
            ];
            for (chosen, index) in chosen.into_iter().zip([Some(puzzle), solution, prediction]) {
                *chosen = chosen.take().or_else(|| index.map(|index| shortened(&name(index))));
            }
            if columns[puzzle].kinds[0].is_unsolved() {
                let pairs = may_pair(columns[puzzle].title, sink.options);
                // A record without a reply says nothing of where the next has its own.
                let earlier = self.usual.take().and_then(|(_, [_, prediction], _)| prediction);
                let others = [solution.map(name), prediction.map(name).or(earlier)];
                self.usual = Some((name(puzzle), others, pairs));
            }
        }
        Ok(roles)
    }

    fn pass_through(&mut self, members: &[&Member], name: &str, sink: &mut Sink) {
        let name = (!name.is_empty()).then_some(name);
        let names = || members.iter().map(|it| &*it.name).chain(name.map(|_| "name"));
        let values = members.iter().map(|it| it.node.text()).chain(name.map(Cow::Borrowed));
        let usual = sink.detected.columns.iter().take(names().count());
        if self.has_rows() && names().eq(usual) {
            return values.enumerate().for_each(|(column, value)| {
                sink.rows.push_field(FieldName::Column(column), &value)
            });
        }
        let mut taken = Names::default();
        let names: Vec<_> =
            names().enumerate().map(|(index, name)| taken.claim(name, index)).collect();
        let columns = self.columns.get_or_insert_with(|| {
            sink.detected.columns.clone_from(&names);
            names.iter().cloned().zip(0..).collect()
        });
        for (name, value) in names.iter().zip(values) {
            sink.rows.push_field(
                columns.get(name).map_or(FieldName::Extra(name), |&it| FieldName::Column(it)),
                &value,
            );
        }
    }
}

/// Starts a row, and gives the solution that shares its puzzle's value. `None` if there is no row,
/// because the board was the solution of the one before.
fn push_puzzle(
    line: u64,
    node: Option<&Node>,
    missing: &str,
    pairs: bool,
    sink: &mut Sink,
) -> Option<OwnSolution> {
    let node = node.filter(|it| !it.is_empty());
    let Found { board, solution, .. } = node.map_or_else(
        || Found::bare(Err(faults::missing_puzzle(missing))),
        |it| it.read(&sink.notation, Role::Puzzle),
    );
    let is_kept =
        |it: &&Node| board.is_err() || sink.keeps_text || matches!(it.value, Value::Text(_));
    let text = node.filter(is_kept).map(Node::text).unwrap_or_default();
    if pairs && solution.is_none() {
        return sink.push_or_pair(line, board, &text).then_some(None);
    }
    sink.push(line, board, &text);
    Some(solution)
}
