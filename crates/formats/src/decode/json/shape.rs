//! Tells a record from a collection, and a table that is stored column by column from both.

use super::node::{Holds, Node, Value};
use super::record::Member;
use crate::decode::columns::{puzzle_rank, shortened, solution_rank};

/// Whether a key is one of a series, like `17` or `puzzle_3`.
pub fn is_numbered(key: &str) -> bool {
    key.ends_with(|symbol: char| symbol.is_ascii_digit())
}

/// Whether the `boards` among a container's `members` belong to one puzzle. A container that
/// `is_listed` with others like it is the likelier to be a record.
pub fn is_one_puzzle(node: &Node, members: &[Member], boards: &[&Member], is_listed: bool) -> bool {
    let is_named =
        |it: &&Member| !it.is_nested && !is_numbered(&it.name) && puzzle_rank(&it.name) >= 3;
    if boards.iter().any(is_named) {
        return true;
    }
    if members.iter().any(|it| it.node.holds == Holds::Boards) || is_series(node) {
        return false;
    }
    let has_details = members.len() > boards.len();
    let looks: Vec<_> = boards.iter().map(|it| it.node.look()).collect();
    let is_pair = looks.len() == 2 && looks.iter().filter(|look| look.is_complete()).count() == 1;
    match node.children() {
        _ if node.is_array() && is_listed => is_pair || has_details && looks.len() <= 2,
        _ if node.is_array() => is_pair && looks.iter().all(|look| look.is_board()),
        // A wrapper, whose key is the name of what it holds.
        [only] if only.is_object() || !is_listed => false,
        _ => {
            is_pair
                || boards.iter().filter(|it| solution_rank(&it.name) == 0).count() <= 1
                || is_listed && has_details && boards.iter().all(|it| !it.is_nested)
        }
    }
}

/// Whether the members with boards are numbered, or are objects of one pattern.
fn is_series(node: &Node) -> bool {
    let bearers = || node.children().iter().filter(|it| it.has_boards());
    let may_be_puzzle = |it: &&Node| it.is_object() && solution_rank(&it.key) == 0;
    let has_twin = |first: &Node| {
        let objects = node.children().iter().filter(may_be_puzzle);
        objects.filter(|it| has_same_keys(first, it)).count() > 1
    };
    bearers().all(|it| is_numbered(&it.key)) || bearers().find(may_be_puzzle).is_some_and(has_twin)
}

/// Which member holds the puzzles, if the object is a table stored column by column.
pub fn puzzle_column_of(node: &Node) -> Option<usize> {
    let members = node.children();
    let bearers = || (0..members.len()).filter(|&it| members[it].holds == Holds::Boards);
    let holds_puzzles = |&index: &usize| {
        solution_rank(&members[index].key) == 0
            && !members[index].children().iter().all(|cell| cell.look().is_complete())
    };
    let mut candidates = bearers().filter(|_| node.is_object()).filter(holds_puzzles);
    let (index, None) = (candidates.next()?, candidates.next()) else { return None };
    let puzzles = &members[index];
    let is_board_column = |it: &Node| {
        it.children().iter().any(|cell| cell.holds == Holds::Board) && has_same_keys(it, puzzles)
    };
    let is_table = (puzzles.is_array() || puzzles.children().iter().all(|it| is_numbered(&it.key)))
        && bearers().all(|it| is_board_column(&members[it]))
        && members.iter().all(|it| !it.has_boards() || has_same_keys(it, puzzles))
        && members.iter().filter(|it| has_same_keys(it, puzzles)).count() > 1;
    is_table.then_some(index)
}

/// One record for each row of such a table, and the members that are no columns.
pub fn transposed(node: Node, puzzle_column: usize) -> (Vec<Node>, Vec<Node>) {
    let puzzles = &node.children()[puzzle_column];
    let is_column: Vec<_> = node.children().iter().map(|it| has_same_keys(it, puzzles)).collect();
    let mut rows: Vec<_> = puzzles.children().iter().map(|it| (it.line, Vec::new())).collect();
    let mut others = Vec::new();
    for (member, is_column) in node.into_children().into_iter().zip(is_column) {
        if !is_column {
            others.push(member);
            continue;
        }
        let key: Box<str> = shortened(&member.key).into();
        for ((_, cells), cell) in rows.iter_mut().zip(member.into_children()) {
            cells.push(Node { key: key.clone(), ..cell });
        }
    }
    let record = |(line, cells): (_, Vec<_>)| {
        Node::new(Box::default(), line, Value::Object(cells.into()), 0)
    };
    (rows.into_iter().map(record).collect(), others)
}

fn has_same_keys(one: &Node, other: &Node) -> bool {
    one.children().iter().map(|it| &it.key).eq(other.children().iter().map(|it| &it.key))
}
