//! Makes a row of a JSON record: one puzzle, perhaps its solution, and other members.

use std::borrow::Cow;
use std::collections::HashMap;

use ninefold_core::ReadError;

use super::node::{Holds, Node, Value};
use crate::decode::columns::{Column, Names, Roles, choose, numbered, shortened};
use crate::decode::sink::Sink;
use crate::decode::value::as_solution;
use crate::decode::{ColumnChoice, faults};
use crate::fault::Fault;
use crate::rows::{FieldName, Written};

/// A value in a record. One inside a nested object is named by its path, like `meta.author`.
pub struct Member<'a> {
    pub name: Cow<'a, str>,
    pub node: &'a Node,
    pub is_nested: bool,
}

impl<'a> Member<'a> {
    pub fn in_row(name: Option<&String>, index: usize, node: &'a Node) -> Self {
        let name = name.cloned().unwrap_or_else(|| numbered(index));
        Self { name: name.into(), node, is_nested: false }
    }
}

pub fn members_of(object: &Node) -> Vec<Member<'_>> {
    fn gather<'a>(object: &'a Node, path: &str, members: &mut Vec<Member<'a>>) {
        for node in object.children() {
            let name = match path {
                // Our own answers keep a row's fields there.
                "fields" if !matches!(&*node.key, "puzzle" | "solution") => {
                    Cow::Borrowed(&*node.key)
                }
                "" => Cow::Borrowed(&*node.key),
                _ => Cow::Owned(shortened(&format!("{path}.{}", node.key))),
            };
            if node.is_object() && !node.children().is_empty() {
                gather(node, &name, members);
            } else {
                members.push(Member { name, node, is_nested: !path.is_empty() });
            }
        }
    }
    let mut members = Vec::with_capacity(object.children().len());
    gather(object, "", &mut members);
    members
}

#[derive(Default)]
pub struct Records {
    /// The names of the puzzle and the solution in the last record that had a good puzzle.
    usual: Option<(String, Option<String>)>,
    /// Whether that record was an array.
    pub are_arrays: bool,
    /// The answer's columns, once the first row has fixed them.
    columns: Option<HashMap<String, usize>>,
}

impl Records {
    pub fn has_rows(&self) -> bool {
        self.columns.is_some()
    }

    pub fn is_usual_puzzle(&self, key: &str) -> bool {
        self.usual.as_ref().is_some_and(|(puzzle, _)| puzzle == key)
    }

    /// Whether the record is laid out like the earlier ones.
    pub fn fits(&self, node: &Node, members: &[Member]) -> bool {
        node.is_array() == self.are_arrays && self.usual_roles(members).is_some()
    }

    pub fn fail(&mut self, line: u64, error: ReadError, sink: &mut Sink) {
        self.columns.get_or_insert_default();
        sink.rows.push(line, Err(error));
    }

    /// A board that stands outside any record.
    pub fn lone_board(&mut self, node: &Node, name: &str, sink: &mut Sink) -> Result<(), Fault> {
        let options = sink.options;
        for (noun, choice) in
            [("puzzle", &options.puzzle_column), ("solution", &options.solution_column)]
        {
            match choice {
                Some(choice)
                    if *choice != ColumnChoice::None && !self.has_rows() && node.has_boards() =>
                {
                    return Err(faults::unknown_column(noun, choice, &[]));
                }
                _ => {}
            }
        }
        let board = match too_long(node, sink) {
            Some(error) => Err(error),
            None if node.is_empty() => Err(faults::missing_puzzle("the puzzle is empty")),
            None => node.read("puzzle"),
        };
        sink.rows.push(node.line, board);
        self.pass_through(&[], name, sink);
        Ok(())
    }

    pub fn read(
        &mut self,
        node: &Node,
        members: &[Member],
        name: &str,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        if let Some(error) = too_long(node, sink) {
            self.fail(node.line, error, sink);
            return Ok(());
        }
        let roles = match self.usual_roles(members) {
            Some(roles) => Ok(Some(roles)),
            None => self.choose(members, sink),
        };
        let (puzzle, solution) = match roles {
            Ok(Some(roles)) => (Some(roles.puzzle), roles.solution),
            Err(fault) if !self.has_rows() && node.has_boards() => return Err(fault),
            Err(fault) if fault.code == "ambiguous_columns" => {
                self.fail(node.line, ReadError::ambiguous(fault.detail), sink);
                return Ok(());
            }
            Ok(None) | Err(_) => (None, None),
        };
        let board = puzzle.map(|index| members[index].node).filter(|it| !it.is_empty());
        let missing = || Err(faults::missing_puzzle("the record has no puzzle"));
        sink.rows.push(node.line, board.map_or_else(missing, |it| it.read("puzzle")));
        if let Some(given) = solution.map(|index| members[index].node).filter(|it| !it.is_empty()) {
            let board = given.read("solution");
            let text = if board.is_err() { given.text() } else { Cow::Borrowed("") };
            sink.rows.set_solution(as_solution(board, &text));
        }
        let choice = sink.options.prediction_column.as_ref();
        if let Some(it) = members.iter().find(|it| choice.is_some_and(|own| own.is_name(&it.name)))
        {
            sink.rows.set_written(Written::Prediction, &it.node.text().replace("\\n", "\n"));
        }
        let is_other = |(index, _): &(usize, &Member)| ![puzzle, solution].contains(&Some(*index));
        let others: Vec<_> = members.iter().enumerate().filter(is_other).map(|it| it.1).collect();
        self.pass_through(&others, name, sink);
        Ok(())
    }

    /// `None` if the record lacks the usual puzzle, or has a board that could change the choice.
    fn usual_roles(&self, members: &[Member]) -> Option<Roles> {
        let (puzzle, solution) = self.usual.as_ref()?;
        let find = |name: &String| members.iter().position(|member| member.name == **name);
        let roles = Roles {
            puzzle: find(puzzle)?,
            solution: solution.as_ref().and_then(find),
            prediction: None,
        };
        let is_known = |(index, member): (usize, &Member)| {
            member.node.holds == Holds::Nothing
                || index == roles.puzzle
                || Some(index) == roles.solution
        };
        let lacks_solution =
            roles.solution.is_none() && members.iter().any(|it| it.name == "solution");
        (members.iter().enumerate().all(is_known) && !lacks_solution).then_some(roles)
    }

    fn choose(&mut self, members: &[Member], sink: &mut Sink) -> Result<Option<Roles>, Fault> {
        let column = |(position, member): (usize, &'_ Member)| (position, member.node.look());
        let columns: Vec<_> = (members.iter().enumerate().map(column))
            .map(|(position, look)| Column {
                name: &members[position].name,
                position,
                kinds: vec![look],
            })
            .collect();
        let mut roles = choose(&columns, sink.options);
        // A later record may simply have no solution.
        if self.has_rows() && roles.as_ref().is_err_and(|fault| fault.code == "bad_column") {
            let mut options = sink.options.clone();
            options.solution_column = Some(ColumnChoice::None);
            roles = choose(&columns, &options);
        }
        if let Ok(Some(Roles { puzzle, solution, .. })) = roles
            && columns[puzzle].kinds[0].is_board()
        {
            let name = |index: usize| members[index].name.to_string();
            sink.reading.puzzle_column.get_or_insert_with(|| shortened(&name(puzzle)));
            if let Some(solution) = solution {
                sink.reading.solution_column.get_or_insert_with(|| shortened(&name(solution)));
            }
            if columns[puzzle].kinds[0].is_unsolved() {
                self.usual = Some((name(puzzle), solution.map(name)));
            }
        }
        roles
    }

    fn pass_through(&mut self, members: &[&Member], name: &str, sink: &mut Sink) {
        let own = members.iter().map(|member| (&*member.name, member.node.text()));
        let fields = own.chain((!name.is_empty()).then_some(("name", Cow::Borrowed(name))));
        let is_as_usual = self.has_rows()
            && members.len() + usize::from(!name.is_empty()) <= sink.reading.columns.len()
            && members
                .iter()
                .map(|it| &*it.name)
                .chain((!name.is_empty()).then_some("name"))
                .zip(&sink.reading.columns)
                .all(|(name, column)| name == column);
        if is_as_usual {
            for (column, (_, value)) in fields.enumerate() {
                sink.rows.push_field(FieldName::Column(column), &value);
            }
            return;
        }

        let mut names = Names::default();
        let fields: Vec<_> =
            fields.enumerate().map(|(at, (name, value))| (names.claim(name, at), value)).collect();
        let columns = self.columns.get_or_insert_with(|| {
            sink.reading.columns = fields.iter().map(|(name, _)| name.clone()).collect();
            sink.reading.columns.iter().cloned().zip(0..).collect()
        });
        for (name, value) in &fields {
            let name =
                columns.get(name).map_or(FieldName::Extra(name), |&it| FieldName::Column(it));
            sink.rows.push_field(name, value);
        }
    }
}

fn too_long(node: &Node, sink: &Sink) -> Option<ReadError> {
    let limit = sink.options.max_record_bytes;
    let is_over = |node: &Node| node.bytes as usize > limit || matches!(node.value, Value::TooLong);
    (is_over(node) || node.children().iter().any(is_over)).then(|| faults::record_too_long(limit))
}
