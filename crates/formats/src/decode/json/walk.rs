//! Finds the boards and records inside complete JSON values.

use std::collections::VecDeque;
use std::sync::Arc;

use super::node::{Holds, Node, Value};
use super::record::{Member, Records, members_of};
use super::shape::{is_numbered, is_one_puzzle, puzzle_column_of, transposed};
use crate::decode::columns::{puzzle_rank, shortened, solution_rank};
use crate::decode::faults;
use crate::decode::sink::Sink;
use crate::fault::Fault;

const MOST_SKIPPED_NAMES: usize = 20;

/// An array with more items is a list, not a row of a table.
const WIDEST_ROW: usize = 31;

/// What the containers around a value say about it.
#[derive(Clone)]
pub struct Place {
    /// The keys on the way to it that name a group of puzzles.
    name: Arc<str>,
    /// The key of the nearest container that has one.
    owner: Arc<str>,
    /// It is an item of an array, or one line of many.
    is_listed: bool,
    /// Its container holds boards.
    is_among_boards: bool,
}

impl Place {
    pub fn of_file(is_lines: bool) -> Self {
        let (name, owner) = Default::default();
        Self { name, owner, is_listed: is_lines, is_among_boards: true }
    }

    /// The place of the children of the container that stands here under `key`.
    pub fn inside(&self, key: &str, is_array: bool) -> Self {
        let owner = if key.is_empty() { self.owner.clone() } else { shortened(key).into() };
        Self { name: self.name_for(key).into(), owner, is_listed: is_array, is_among_boards: true }
    }

    pub fn among_boards(&self, is_among_boards: bool) -> Self {
        Self { is_among_boards, ..self.clone() }
    }

    fn name_for(&self, key: &str) -> String {
        let is_generic = ["data", "items", "records", "results", "rows"].contains(&key);
        match &*self.name {
            name if key.is_empty() || is_generic || !is_numbered(key) && puzzle_rank(key) >= 3 => {
                name.to_owned()
            }
            "" => shortened(key),
            name => shortened(&format!("{name}/{key}")),
        }
    }
}

#[derive(Default)]
pub struct Walker {
    waiting: VecDeque<(Node, Place)>,
    /// The names for rows that are arrays.
    header: Vec<String>,
    pub records: Records,
}

impl Walker {
    pub fn add(&mut self, node: Node, place: Place) {
        self.waiting.push_back((node, place));
    }

    /// Works through the waiting values until there are none or the sink is full.
    pub fn run(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        while !sink.is_full()
            && let Some((node, place)) = self.waiting.pop_front()
        {
            match node.holds {
                Holds::Nothing => self.without_boards(&node, &place, sink)?,
                Holds::Board => self.board(&node, &place, sink)?,
                Holds::Boards => self.container(node, &place, sink)?,
            }
        }
        Ok(())
    }

    fn without_boards(&mut self, node: &Node, place: &Place, sink: &mut Sink) -> Result<(), Fault> {
        let names_puzzle = |it: &Node| {
            self.records.is_usual_puzzle(&it.key) || it.is_text() && puzzle_rank(&it.key) == 4
        };
        let is_row = place.is_among_boards
            && (place.is_listed
                || is_numbered(&node.key)
                || node.children().iter().any(names_puzzle));
        match (&node.value, node.children()) {
            _ if self.is_header(node, place) => {
                self.header = node.children().iter().map(|it| shortened(&it.text())).collect();
            }
            (Value::Broken(cause), _) => {
                self.records.fail(
                    node.line,
                    faults::broken_record(format!("broken JSON: {cause}")),
                    sink,
                );
            }
            (_, [only]) if matches!(&*only.key, "summary" | "progress") => {
                sink.reading.lines_skipped += 1
            }
            (_, [only]) if &*only.key == "aborted" => {
                let detail = format!("this answer was cut short, so rows are missing: {only}");
                self.records.fail(node.line, faults::missing_puzzle(detail), sink);
            }
            (Value::Object(_), _) if is_row => {
                return self.record(node, &members_of(node), place, sink);
            }
            (Value::Array(items), _)
                if is_row && self.records.are_arrays && items.len() <= WIDEST_ROW =>
            {
                let members = self.cells_of(node);
                return self.record(node, &members, place, sink);
            }
            _ if is_row => return self.board(node, place, sink),
            _ => skip(node, place, sink),
        }
        Ok(())
    }

    fn board(&mut self, node: &Node, place: &Place, sink: &mut Sink) -> Result<(), Fault> {
        let is_named_solution = solution_rank(&node.key).max(solution_rank(&place.owner)) > 0;
        if is_named_solution && !node.look().is_unsolved() {
            skip(node, place, sink);
            return Ok(());
        }
        self.records.lone_board(node, &place.name_for(&node.key), sink)
    }

    fn record(
        &mut self,
        node: &Node,
        members: &[Member],
        place: &Place,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        self.records.read(node, members, &place.name_for(&node.key), sink)
    }

    fn container(&mut self, node: Node, place: &Place, sink: &mut Sink) -> Result<(), Fault> {
        sink.spend(node.bytes as usize / 4);
        let members = if node.is_object() { members_of(&node) } else { self.cells_of(&node) };
        if self.is_record(&node, &members, place, sink) {
            self.records.are_arrays = node.is_array();
            return self.record(&node, &members, place, sink);
        }
        let mut inside = place.inside(&node.key, node.is_array());
        let children = match puzzle_column_of(&node) {
            Some(column) => {
                let (records, others) = transposed(node, column);
                others.iter().for_each(|other| skip(other, &inside, sink));
                inside.is_listed = true;
                records
            }
            None => with_header_first(node.into_children()),
        };
        for child in children.into_iter().rev() {
            self.waiting.push_front((child, inside.clone()));
        }
        Ok(())
    }

    /// Whether the container is one puzzle with its details, and not a collection.
    fn is_record(&self, node: &Node, members: &[Member], place: &Place, sink: &Sink) -> bool {
        let boards = members.iter().filter(|it| it.node.holds == Holds::Board);
        let boards: Vec<_> = boards.collect();
        if boards.is_empty() || node.is_array() && members.len() > WIDEST_ROW {
            return false;
        }
        let is_chosen = |it: &&Member| {
            sink.options.puzzle_column.as_ref().is_some_and(|choice| choice.is_name(&it.name))
        };
        let has_header = node.is_array() && !self.header.is_empty();
        place.is_listed && (has_header || self.records.fits(node, members))
            || boards.iter().any(is_chosen)
            || is_one_puzzle(node, members, &boards, place.is_listed)
    }

    fn is_header(&self, node: &Node, place: &Place) -> bool {
        let names = node.children();
        let is_first_row = place.is_listed
            && self.header.is_empty()
            && names.len() > 1
            && names.iter().all(Node::is_text)
            && names.iter().any(|name| puzzle_rank(&name.text()) > 0);
        node.is_array() && !self.records.has_rows() && (is_first_row || &*node.key == "columns")
    }

    fn cells_of<'a>(&self, node: &'a Node) -> Vec<Member<'a>> {
        let items = node.children().iter().take(WIDEST_ROW + 1).enumerate();
        items.map(|(index, item)| Member::in_row(self.header.get(index), index, item)).collect()
    }
}

fn skip(node: &Node, place: &Place, sink: &mut Sink) {
    let is_own_name = !node.key.is_empty() && (!is_numbered(&node.key) || place.owner.is_empty());
    let name = if is_own_name { &node.key } else { &*place.owner };
    let skipped = &mut sink.reading.members_skipped;
    if skipped.len() < MOST_SKIPPED_NAMES
        && !name.is_empty()
        && !skipped.iter().any(|it| it == name)
    {
        skipped.push(shortened(name));
    }
}

fn with_header_first(mut children: Vec<Node>) -> Vec<Node> {
    children.sort_by_key(|child| &*child.key != "columns" || child.has_boards());
    children
}
