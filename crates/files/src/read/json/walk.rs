//! Finds the boards and records inside whole JSON values.

use std::ops::Range;
use std::sync::Arc;

use ninefold_core::{ReadError, Terms};

use super::members::{self, Member, members_of};
use super::node::{Holds, Node, Value, states_puzzle};
use super::parse::LONG_LIST;
use super::record::Records;
use super::shape::{has_same_keys, is_numbered, is_one_puzzle, is_puzzle_key, puzzle_column_of};
use crate::read::detected::MOST_NAMES;
use crate::read::faults;
use crate::read::table::columns::Slot;
use crate::read::table::roles::{
    Mention, declares_puzzle, names_puzzle, names_solution, shortened,
};
use crate::read::table::sink::Sink;
use crate::read::table::stated::{is_about_rules, read_stated};
use crate::read::table::value::ValueKind;
use crate::read::text::pattern::Hole;

/// What the containers around a value say about it.
#[derive(Clone, Default)]
pub struct Place {
    /// The keys on the way to it that name a group of puzzles.
    name: String,
    /// The key of the nearest container that has one.
    owner: String,
    /// It is an item of an array, or one line of many.
    pub is_listed: bool,
    /// Its container holds boards, or is meant to.
    pub is_among_boards: bool,
    /// The terms that stand beside those containers, and so hold for every puzzle in them.
    pub terms: Arc<[(String, String)]>,
}

impl Place {
    /// The place of the children of the container that stands here under `key`.
    pub fn inside(&self, key: &str, is_array: bool) -> Self {
        let owner = if key.is_empty() { self.owner.clone() } else { shortened(key) };
        let (name, terms) = (self.name_for(key), self.terms.clone());
        Self { name, owner, is_listed: is_array, is_among_boards: true, terms }
    }

    /// Takes the terms in a member that has no boards. A `size` out there may as well count the puzzles.
    pub fn add_terms(&mut self, node: &Node, sink: &Sink) {
        let mut members = Vec::new();
        members::add((*node.key).into(), node, false, &mut members, sink);
        members.retain(|it| !node.has_boards() && it.name != "size" && is_about_rules(&it.name));
        let terms = members.iter().map(|it| (it.name.to_string(), it.node.text().into_owned()));
        let terms: Vec<_> = terms.take(MOST_NAMES.saturating_sub(self.terms.len())).collect();
        if !terms.is_empty() {
            self.terms = [&self.terms[..], &terms].concat().into();
        }
    }

    pub fn read_terms(&self, sink: &Sink) -> Result<Terms, ReadError> {
        read_stated(&sink.options.asked.terms, &self.terms, sink.detected)
    }

    fn name_for(&self, key: &str) -> String {
        match &*self.name {
            name if ["", "data", "items", "records", "results", "rows"].contains(&key)
                || is_puzzle_key(key) =>
            {
                name.to_owned()
            }
            "" => shortened(key),
            name => shortened(&format!("{name}/{key}")),
        }
    }

    fn names_solution(&self, key: &str) -> bool {
        [key, &self.owner]
            .iter()
            .any(|name| !name.is_empty() && names_solution(name) > Mention::None)
    }
}

#[derive(Clone, Default)]
pub struct Walker {
    /// The names for rows that are arrays.
    header: Vec<String>,
    /// Whether the last record was an array.
    are_arrays: bool,
    pub records: Records,
}

impl Walker {
    pub fn visit(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        match node.holds {
            Holds::Nothing => self.without_boards(node, place, sink),
            Holds::Board => self.board(node, place, sink),
            Holds::Boards => self.container(node, place, sink),
        }
    }

    /// Where the value that made the last row has its boards and its fields.
    pub fn holes_of(
        &self,
        node: &Node,
        place: &Place,
        record: &[u8],
        sink: &Sink,
    ) -> Option<Vec<(Range<usize>, Hole, usize)>> {
        let span = |raw: &[u8], margin: usize| {
            let start = raw.as_ptr().addr() - record.as_ptr().addr();
            start + margin..start + raw.len() - margin
        };
        let board = |node: &Node, hole| {
            let is_plain = !node.is_text() || node.raw.len() == sink.notation.cell_count() + 2;
            is_plain.then(|| (span(node.raw, usize::from(node.is_text())), hole, 0))
        };
        if node.holds == Holds::Board {
            return Some(vec![board(node, Hole::Puzzle).filter(|_| !place.names_solution(""))?]);
        }
        let (members, columns) = (members_of(node, &self.header, sink), &self.records.columns);
        (self.records.has_roles && self.is_as_usual(node, &members, place, sink)).then_some(())?;
        let mut fields = 0..;
        let hole = |(index, member): (usize, &Member)| match (
            *columns.slots.get(index)?,
            &member.node.value,
        ) {
            _ if member.title.is_some() || member.holds != member.node.holds => Some(None),
            (Slot::Puzzle, _) => Some(board(member.node, Hole::Puzzle)),
            (Slot::Solution, _) => {
                member.node.has_boards().then(|| board(member.node, Hole::Solution))
            }
            _ if member.node.has_boards() => Some(None),
            // Other terms make another puzzle.
            _ if columns.terms.iter().any(|term| term.0 == index) => fields.next().and(None),
            (_, Value::Text(_)) if member.node.raw[0] == b'"' => {
                Some(Some((span(member.node.raw, 1), Hole::Text, fields.next()?)))
            }
            (_, Value::Word(_)) => {
                Some(Some((span(member.node.raw, 0), Hole::Word, fields.next()?)))
            }
            _ => fields.next().and(None),
        };
        members.iter().enumerate().filter_map(hole).collect()
    }

    fn without_boards(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let names_puzzle = |it: &Node| {
            sink.detected.puzzle_column.as_deref() == Some(&it.key)
                || it.is_text() && declares_puzzle(&it.key)
        };
        let is_row = place.is_among_boards
            && (place.is_listed
                || is_numbered(&node.key)
                || node.children().iter().any(names_puzzle));
        let is_record = node.is_object()
            || node.is_array() && self.are_arrays && node.children().len() < LONG_LIST;
        match node.children() {
            names if self.is_header(node, place) => {
                self.header = names.iter().map(|it| shortened(&it.text())).collect()
            }
            // Our own answers end in these, and a chat has more to say than boards.
            [only] if matches!(&*only.key, "summary" | "progress") => {
                sink.detected.lines_skipped += 1
            }
            _ if members::turn(node).is_some() => sink.detected.lines_skipped += 1,
            [only] if only.key == "aborted" => {
                let detail =
                    format!("this answer was cut short, so rows are missing: {}", only.text());
                self.records.fail(node.line, faults::missing_puzzle(detail), node.raw);
            }
            _ if is_row && is_record => {
                let members = members_of(node, &self.header, sink);
                self.records.add(node, &members, &place.name_for(&node.key), place, sink);
            }
            _ if is_row => self.board(node, place, sink),
            _ => skip(node, place, sink),
        }
    }

    fn board(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let is_read = |kind: ValueKind| {
            kind.is_unsolved() || self.records.is_open(sink) && kind.is_complete()
        };
        match place.names_solution(&node.key) && !is_read(node.kind(&sink.notation)) {
            true => skip(node, place, sink),
            false => self.records.lone_board(node, &place.name_for(&node.key), place, sink),
        }
    }

    fn container(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let header = if node.is_array() { self.header.clone() } else { Vec::new() };
        let members = members_of(node, &header, sink);
        if self.is_record(node, &members, place, sink) {
            self.are_arrays = node.is_array();
            return self.records.add(node, &members, &place.name_for(&node.key), place, sink);
        }
        let (mut inside, puzzles) =
            (place.inside(&node.key, node.is_array()), puzzle_column_of(node, sink));
        let is_column = |it: &&Node| puzzles.is_some_and(|puzzles| has_same_keys(it, puzzles));
        let (columns, mut others): (Vec<_>, Vec<_>) = node.children().iter().partition(is_column);
        others
            .iter()
            .filter(|it| node.is_object() && !it.has_boards())
            .for_each(|it| inside.add_terms(it, sink));
        self.records.is_apart = true;
        if let Some(puzzles) = puzzles {
            others.into_iter().for_each(|other| skip(other, &inside, sink));
            for (row, puzzle) in puzzles.children().iter().enumerate() {
                let mut members = Vec::with_capacity(columns.len());
                columns.iter().for_each(|it| {
                    members::add((*it.key).into(), &it.children()[row], true, &mut members, sink)
                });
                self.records.add(puzzle, &members, &inside.name, &inside, sink);
            }
        } else {
            others.sort_by_key(|it| it.key != "columns" || it.has_boards());
            others.into_iter().for_each(|child| self.visit(child, &inside, sink));
        }
        self.records.is_apart = true;
    }

    /// Whether the container is one puzzle with its details, and not a collection.
    fn is_record(&self, node: &Node, members: &[Member], place: &Place, sink: &Sink) -> bool {
        if node.is_object() && states_puzzle(node.children()) {
            return true;
        }
        let boards: Vec<_> = members.iter().filter(|it| it.holds == Holds::Board).collect();
        if boards.is_empty() || node.is_array() && members.len() >= LONG_LIST {
            return false;
        }
        let choices = sink.options.choices();
        let is_chosen = |it: &Member| {
            choices.iter().filter_map(|it| it.1).any(|choice| choice.is_name(&it.name))
        };
        place.is_listed && node.is_array() && !self.header.is_empty()
            || self.is_as_usual(node, members, place, sink)
            || members.iter().any(is_chosen)
            || is_one_puzzle(node, members, &boards, place.is_listed, sink)
    }

    fn is_as_usual(&self, node: &Node, members: &[Member], place: &Place, sink: &Sink) -> bool {
        let is_puzzle = |it: &Member| sink.detected.puzzle_column.as_deref() == Some(&it.name);
        place.is_listed && node.is_array() == self.are_arrays && members.iter().any(is_puzzle)
    }

    fn is_header(&self, node: &Node, place: &Place) -> bool {
        let names = node.children();
        let is_first_row = || {
            place.is_listed
                && self.header.is_empty()
                && names.len() > 1
                && names.iter().all(Node::is_text)
                && names.iter().any(|name| names_puzzle(&name.text()) > Mention::None)
        };
        node.is_array() && self.records.count == 0 && (node.key == "columns" || is_first_row())
    }
}

fn skip(node: &Node, place: &Place, sink: &mut Sink) {
    let is_own_name = !node.key.is_empty() && (!is_numbered(&node.key) || place.owner.is_empty());
    let name = if is_own_name { &node.key } else { &*place.owner };
    let skipped = &mut sink.detected.members_skipped;
    let is_term = place.terms.iter().any(|term| term.0 == name);
    if !is_term
        && skipped.len() < MOST_NAMES
        && !name.is_empty()
        && !skipped.iter().any(|it| it == name)
    {
        skipped.push(shortened(name));
    }
    if node.has_boards() {
        sink.detected.note_unread(name, node.first_board().kind(&sink.notation));
    }
}
