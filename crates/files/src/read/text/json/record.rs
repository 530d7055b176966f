//! JSON's records on their way to rows. They wait here, since one value may hold more of them than
//! a call has room for, and since a sample's are weighed together.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use ninefold_core::ReadError;

use super::members::{Member, is_prediction};
use super::node::{Holds, Node};
use super::walk::Place;
use crate::read::table::{Candidate, Columns, Record, Slot, Value, ValueKind};
use crate::read::table::{choose_roles, distinct_names, shortened};
use crate::read::{Fault, Sink, faults};

/// More than an error row shows of its record.
const SHOWN_BYTES: usize = 1024;

/// The titles of a board that stands outside any record, and of its name.
pub const LONE_BOARD: &str = "\0";
const NAME: &str = "name";

/// Each value's name, and the title by which its role is judged.
type Names = Arc<[(String, String)]>;

#[derive(Clone, Default)]
struct Waiting {
    line: u64,
    text: String,
    error: Option<ReadError>,
    names: Names,
    values: Vec<Value<'static>>,
    outer: Arc<[(String, String)]>,
    /// Whether it is in another container than the one before, and so no solution of that.
    is_apart: bool,
}

#[derive(Clone, Default)]
pub struct Records {
    waiting: VecDeque<Waiting>,
    /// How many have come, and the names of the last.
    pub count: u64,
    names: Names,
    pub is_apart: bool,
    /// Whether the plan's columns have shown a puzzle. Until then they may be chosen again.
    pub has_roles: bool,
    /// The columns of the last row, and the names that they were made for.
    pub columns: Columns,
    columns_names: Option<Names>,
}

impl Records {
    pub fn memory(&self) -> usize {
        let values = self.waiting.iter().flat_map(|it| &it.values);
        self.waiting.iter().map(|it| size_of::<Waiting>() + it.text.len()).sum::<usize>()
            + values.map(|it| size_of::<Value>() + it.text.len()).sum::<usize>()
    }

    /// Whether a full grid that comes now may be the solution of the board before.
    pub fn is_open(&self, sink: &Sink) -> bool {
        !self.is_apart && (sink.is_open || !self.waiting.is_empty())
    }

    fn push(&mut self, raw: &[u8], record: Waiting) {
        let raw = &raw[..raw.len().min(SHOWN_BYTES)];
        let text =
            str::from_utf8(raw).map_or_else(|_| String::from_utf8_lossy(raw).into(), str::to_owned);
        let is_apart = std::mem::take(&mut self.is_apart);
        self.waiting.push_back(Waiting { text, is_apart, ..record });
        self.count += 1;
    }

    pub fn fail(&mut self, line: u64, error: ReadError, raw: &[u8]) {
        self.push(raw, Waiting { line, error: Some(error), ..Waiting::default() });
    }

    pub fn fail_as_too_long(&mut self, line: u64, raw: &[u8], sink: &Sink) {
        self.fail(line, faults::record_too_long(sink.options.longest_record()), raw);
    }

    /// `node` is the record, or its puzzle if the file has it in columns. It stands under `key`.
    pub fn add(
        &mut self,
        node: &Node,
        key: &str,
        members: &[Member],
        place: &Place,
        sink: &mut Sink,
    ) {
        let limit = sink.options.longest_record();
        if node.raw.len() > limit || members.iter().any(|it| it.node.raw.len() > limit) {
            return self.fail_as_too_long(node.line, node.raw, sink);
        }
        let name = Some(place.name_for(key)).filter(|it| !it.is_empty());
        let own = members.iter().map(|it| (&*it.name, it.title.unwrap_or(&it.name)));
        let names = own.chain(name.as_ref().map(|_| (NAME, NAME)));
        if !names.clone().eq(self.names.iter().map(|(name, title)| (&**name, &**title))) {
            // A repeated name is numbered among those that pass through.
            let (mut passed, holds) = (0.., |at: usize| members.get(at).map(|it| it.holds));
            let number =
                |at| if holds(at) == Some(Holds::Board) { at } else { passed.next().unwrap_or(at) };
            let distinct = distinct_names((0..).map(number).zip(names.clone().map(|it| it.0)));
            self.names = distinct.into_iter().zip(names.map(|it| shortened(it.1))).collect();
        }
        let mut values = Vec::with_capacity(self.names.len());
        for Member { name, node, holds, .. } in members {
            let may_be_board = *holds == Holds::Board;
            if node.has_boards() && !may_be_board && !is_prediction(name, sink) {
                sink.detected.note_unread(name, node.first_board().kind(&sink.notation));
            }
            values.push(Value { may_be_board, ..node.to_field() });
        }
        values.extend(name.map(|name| Value { text: name.into(), ..Value::default() }));
        let (line, names, outer) = (node.line, self.names.clone(), place.terms.clone());
        self.push(node.raw, Waiting { line, names, values, outer, ..Waiting::default() });
    }

    /// Gives the plan its columns, from all the records that wait, unless it has them.
    pub fn choose_roles(&mut self, sink: &mut Sink) -> Result<(), Fault> {
        let has_boards = |it: &Waiting| it.values.iter().any(|value| value.may_be_board);
        if self.has_roles || !self.waiting.iter().any(has_boards) {
            return Ok(());
        }
        // Records that each have members of their own would make a table of any size.
        const MOST_VALUES: usize = 64 << 10;
        let records =
            self.waiting.iter().filter(|it| it.names.first().is_some_and(|it| it.0 != LONE_BOARD));
        let (absent, mut places, mut columns) = (Value::default(), HashMap::new(), Vec::new());
        let rows = records.clone().count().min(MOST_VALUES / 64);
        for (row, record) in records.take(rows).enumerate() {
            for ((name, title), value) in record.names.iter().zip(&record.values) {
                let position = *places.entry(name).or_insert(columns.len());
                if position == columns.len() && position * rows < MOST_VALUES {
                    let values = vec![(&absent, ValueKind::Empty); rows];
                    columns.push(Candidate { name, title, position, values });
                }
                if let Some(column) = columns.get_mut(position) {
                    column.values[row] = (value, value.kind(&sink.notation));
                }
            }
        }
        (self.has_roles, self.columns_names) = (choose_roles(&columns, sink)?, None);
        Ok(())
    }

    /// Makes rows of as many as the sink has room for. The first fixes the answer's columns.
    pub fn give(&mut self, sink: &mut Sink) {
        while !sink.is_full()
            && let Some(record) = self.waiting.pop_front()
        {
            let Waiting { line, text, error, names, values, outer, is_apart } = record;
            let list = || names.iter().map(|it| it.0.clone());
            if self.count == self.waiting.len() as u64 + 1 {
                sink.detected.pass_through(list().filter(|it| it != LONE_BOARD).collect());
            }
            sink.is_open &= !is_apart;
            if let Some(error) = error {
                sink.push(line, Err(error), &text);
                continue;
            }
            if !self.columns_names.as_ref().is_some_and(|it| Arc::ptr_eq(it, &names)) {
                self.columns = Columns::named(list().collect(), sink);
                self.columns_names = Some(names.clone());
                if names.first().is_some_and(|it| it.0 == LONE_BOARD) {
                    (self.columns.slots[0], self.columns.pairs) = (Slot::Puzzle, true);
                }
            }
            sink.spend(outer.iter().map(|(_, value)| value.len()).sum());
            let record = Record { line, text: &text, values: &values, flaw: None, outer: &outer };
            self.columns.read(record, sink);
        }
    }
}
