//! Finds the boards and records inside whole JSON values.

use std::sync::Arc;

use ninefold_core::unstable::{Code, excerpt};
use ninefold_core::{ReadError, Warning};

use super::members::{self, Member, members_of};
use super::node::{Holds, Node, Value, states_puzzle};
use super::parse::LONG_LIST;
use super::record::{LONE_BOARD, Records};
use super::shape::{has_same_keys, is_numbered, is_one_puzzle, is_puzzle_key, puzzle_column_of};
use crate::read::table::{self, Mention, Slot, names_puzzle, names_solution, shortened};
use crate::read::text::pattern::{Hole, Holes};
use crate::read::{Fault, MOST_NAMES, Sink};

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
    fn add_terms(&mut self, node: &Node, sink: &Sink) {
        let mut members = Vec::new();
        Member::new((*node.key).into(), node).add_to(&mut members, false, sink);
        members.retain(|it| it.name != "size" && table::is_about_rules(&it.name));
        let terms = members.iter().map(|it| (it.name.to_string(), it.node.text().into_owned()));
        let terms: Vec<_> = terms.take(MOST_NAMES.saturating_sub(self.terms.len())).collect();
        if !terms.is_empty() {
            self.terms = [&self.terms[..], &terms].concat().into();
        }
    }

    /// The same in an object that is read as a stream, which `has_rows` that are out already.
    pub fn add_late_terms(
        &mut self,
        node: &Node,
        has_rows: bool,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let earlier = self.terms.clone();
        self.add_terms(node, sink);
        if !has_rows || self.terms.len() == earlier.len() {
            return Ok(());
        }
        let detail = format!(
            "{:?} stands after puzzles that were answered without it; put it before them, \
             or give it as an option and set `ignore_unknown_rules`",
            excerpt(&node.key)
        );
        let read = |stated| table::read_stated(&sink.options.asked.terms, stated, &sink.detected);
        match [read(&earlier), read(&self.terms)] {
            [before, after] if before == after => {}
            [Ok(before), Ok(after)] if !after.binds_beyond(&before) => {
                sink.detected.warn(Warning::new("not_applied", detail))
            }
            _ => return Err(Fault::new(Code::BadRule, detail)),
        }
        Ok(())
    }

    pub fn name_for(&self, key: &str) -> String {
        let is_generic = ["", "data", "items", "records", "results", "rows"].contains(&key);
        match &*self.name {
            name if is_generic || is_puzzle_key(key) => name.to_owned(),
            "" => shortened(key),
            name => shortened(&format!("{name}/{key}")),
        }
    }

    fn names_solution(&self, key: &str) -> bool {
        [key, &self.owner].iter().any(|it| !it.is_empty() && names_solution(it) > Mention::None)
    }
}

#[derive(Clone, Default)]
pub struct Walker {
    /// The names for rows that are arrays.
    header: Vec<String>,
    /// Whether the last record was an array.
    pub are_arrays: bool,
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
    pub fn holes_of(&self, node: &Node, place: &Place, text: &[u8], sink: &Sink) -> Option<Holes> {
        let at = |node: &Node, hole| {
            let (start, quote) =
                (node.raw.as_ptr().addr() - text.as_ptr().addr(), usize::from(node.is_text()));
            (start + quote..start + node.raw.len() - quote, hole)
        };
        let is_plain = |it: &Node| !it.is_text() || it.raw.len() == sink.notation.cell_count() + 2;
        if node.holds == Holds::Board {
            return (is_plain(node) && !place.names_solution(""))
                .then(|| vec![at(node, Hole::Puzzle)]);
        }
        let (members, columns) = (members_of(node, &self.header, sink), &self.records.columns);
        (self.records.has_roles && self.is_as_usual(node, &members, place, sink)).then_some(())?;
        let (mut holes, mut fields) = (Vec::new(), 0..);
        for (index, (member, slot)) in members.iter().zip(&columns.slots).enumerate() {
            let &Member { node, title, holds, .. } = member;
            match (slot, &node.value) {
                _ if title.is_some() || holds != node.holds => return None,
                (Slot::Solution | Slot::Unused, _) if !node.has_boards() => {}
                (Slot::Puzzle, _) if is_plain(node) => holes.push(at(node, Hole::Puzzle)),
                (Slot::Solution, _) if is_plain(node) => holes.push(at(node, Hole::Solution)),
                _ if node.has_boards() || *slot == Slot::Puzzle => return None,
                // Other terms make another puzzle.
                _ if columns.terms.iter().any(|term| term.0 == index) => _ = fields.next(),
                (_, Value::Text(_)) if node.raw[0] == b'"' => {
                    holes.push(at(node, Hole::Text(fields.next()?)))
                }
                (_, Value::Word(_)) => holes.push(at(node, Hole::Word(fields.next()?))),
                _ => _ = fields.next(),
            }
        }
        Some(holes)
    }

    fn without_boards(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let names_puzzle = |it: &Node| {
            sink.detected.puzzle_column.as_deref() == Some(&it.key)
                || it.is_text() && table::declares_puzzle(&it.key) == Mention::Alone
        };
        let children = node.children();
        let is_row = place.is_among_boards
            && (place.is_listed || is_numbered(&node.key) || children.iter().any(names_puzzle));
        let is_record =
            node.is_object() || node.is_array() && self.are_arrays && children.len() < LONG_LIST;
        // Our own answers end in these, and a chat has more to say than boards.
        let is_notice = matches!(children, [only] if matches!(&*only.key, "summary" | "progress"));
        match children {
            names if self.is_header(node, place) => {
                self.header = names.iter().map(|it| shortened(&it.text())).collect()
            }
            _ if is_notice || members::turn(node).is_some() => sink.detected.lines_skipped += 1,
            [only] if only.key == "aborted" => {
                let detail =
                    format!("this answer was cut short, so rows are missing: {}", only.text());
                self.records.fail(node.line, ReadError::new(Code::MissingPuzzle, detail), node.raw);
            }
            _ if is_row && is_record => self.records.add(
                node,
                &node.key,
                &members_of(node, &self.header, sink),
                place,
                sink,
            ),
            _ if is_row => self.board(node, place, sink),
            _ => skip(node, place, sink),
        }
    }

    fn board(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let kind = place.names_solution(&node.key).then(|| node.kind(&sink.notation));
        if kind
            .is_some_and(|it| !(it.is_unsolved() || self.records.is_open(sink) && it.is_complete()))
        {
            return skip(node, place, sink);
        }
        self.records.add(node, &node.key, &[Member::new(LONE_BOARD.into(), node)], place, sink);
    }

    fn container(&mut self, node: &Node, place: &Place, sink: &mut Sink) {
        let header = if node.is_array() { self.header.clone() } else { Vec::new() };
        let members = members_of(node, &header, sink);
        if self.is_record(node, &members, place, sink) {
            self.are_arrays = node.is_array();
            return self.records.add(node, &node.key, &members, place, sink);
        }
        let mut inside = place.inside(&node.key, node.is_array());
        let puzzles = puzzle_column_of(node, sink);
        let is_column = |it: &&Node| puzzles.is_some_and(|puzzles| has_same_keys(it, puzzles));
        let (columns, mut others): (Vec<_>, Vec<_>) = node.children().iter().partition(is_column);
        let details = others.iter().filter(|it| node.is_object() && !it.has_boards());
        details.for_each(|it| inside.add_terms(it, sink));
        self.records.is_apart = true;
        if let Some(puzzles) = puzzles {
            others.into_iter().for_each(|other| skip(other, &inside, sink));
            for (row, puzzle) in puzzles.children().iter().enumerate() {
                let mut members = Vec::with_capacity(columns.len());
                let cells =
                    columns.iter().map(|it| Member::new((*it.key).into(), &it.children()[row]));
                cells.for_each(|cell| cell.add_to(&mut members, true, sink));
                self.records.add(puzzle, "", &members, &inside, sink);
            }
        } else {
            others.sort_by_key(|it| it.key != "columns" || it.has_boards());
            others.into_iter().for_each(|child| self.visit(child, &inside, sink));
        }
        self.records.is_apart = true;
    }

    /// Whether the container is one puzzle with its details, and not a collection.
    fn is_record(&self, node: &Node, members: &[Member], place: &Place, sink: &Sink) -> bool {
        let has_boards = members.iter().any(|it| it.holds == Holds::Board);
        if node.is_object() && states_puzzle(node.children()) {
            return true;
        } else if !has_boards || node.is_array() && members.len() >= LONG_LIST {
            return false;
        }
        place.is_listed && node.is_array() && !self.header.is_empty()
            || self.is_as_usual(node, members, place, sink)
            || members.iter().any(|it| sink.options.chooses(&it.name))
            || is_one_puzzle(node, members, place.is_listed, sink)
    }

    fn is_as_usual(&self, node: &Node, members: &[Member], place: &Place, sink: &Sink) -> bool {
        let is_puzzle = |it: &Member| sink.detected.puzzle_column.as_deref() == Some(&it.name);
        place.is_listed && node.is_array() == self.are_arrays && members.iter().any(is_puzzle)
    }

    fn is_header(&self, node: &Node, place: &Place) -> bool {
        let names = node.children();
        let is_first_row = place.is_listed && self.header.is_empty() && names.len() > 1;
        let are_names = || {
            names.iter().all(Node::is_text)
                && names.iter().any(|name| names_puzzle(&name.text()) > Mention::None)
        };
        node.is_array()
            && self.records.count == 0
            && (node.key == "columns" || is_first_row && are_names())
    }
}

fn skip(node: &Node, place: &Place, sink: &mut Sink) {
    let is_own_name = !node.key.is_empty() && (!is_numbered(&node.key) || place.owner.is_empty());
    let name = if is_own_name { &node.key } else { &*place.owner };
    let skipped = &mut sink.detected.members_skipped;
    let is_known = place.terms.iter().any(|it| it.0 == name) || skipped.iter().any(|it| it == name);
    if !is_known && skipped.len() < MOST_NAMES && !name.is_empty() {
        skipped.push(shortened(name));
    }
    if node.has_boards() {
        sink.detected.note_unread(name, node.first_board().kind(&sink.notation));
    }
}
