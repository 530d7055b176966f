//! Tells a record from a collection, and a table that is stored column by column from both.

use super::members::Member;
use super::node::{Holds, Node};
use crate::read::table::{Mention, Sink, names_puzzle, names_solution};

/// Whether a key is one of a series, like `17` or `puzzle_3`.
pub fn is_numbered(key: &str) -> bool {
    key.ends_with(|symbol: char| symbol.is_ascii_digit())
}

/// Whether a key is `puzzle`, `board` or the like.
pub fn is_puzzle_key(key: &str) -> bool {
    !is_numbered(key) && names_puzzle(key) == Mention::Alone
}

/// Whether the boards among a container's `members` belong to one puzzle. A container that
/// `is_listed` with others like it is the likelier to be a record.
pub fn is_one_puzzle(node: &Node, members: &[Member], is_listed: bool, sink: &Sink) -> bool {
    let boards: Vec<_> = members.iter().filter(|it| it.holds == Holds::Board).collect();
    if boards.iter().any(|it| it.title.is_some() || !it.is_nested && is_puzzle_key(&it.name)) {
        return true;
    } else if members.iter().any(|it| it.holds == Holds::Boards) || is_series(node) {
        return false;
    }
    let has_details = members.len() > boards.len();
    let kinds: Vec<_> = boards.iter().take(3).map(|it| it.node.kind(&sink.notation)).collect();
    let is_pair = kinds.len() == 2 && kinds.iter().filter(|kind| kind.is_complete()).count() == 1;
    match node.children() {
        _ if node.is_array() && is_listed => is_pair || has_details && kinds.len() <= 2,
        _ if node.is_array() => is_pair && kinds.iter().all(|kind| kind.is_board()),
        // A wrapper, whose key is the name of what it holds.
        [only] if only.is_object() || !is_listed => false,
        _ => {
            is_pair
                || boards.iter().filter(|it| names_solution(&it.name) == Mention::None).count() <= 1
                || is_listed && has_details && boards.iter().all(|it| !it.is_nested)
        }
    }
}

/// Whether the members with boards are numbered, or are objects of one pattern.
fn is_series(node: &Node) -> bool {
    let bearers = || node.children().iter().filter(|it| it.has_boards());
    let may_be_puzzle = |it: &&Node| it.is_object() && names_solution(&it.key) == Mention::None;
    let has_twin = |first: &Node| {
        let objects = node.children().iter().filter(may_be_puzzle);
        objects.filter(|it| has_same_keys(first, it)).count() > 1
    };
    bearers().all(|it| is_numbered(&it.key)) || bearers().find(may_be_puzzle).is_some_and(has_twin)
}

/// The member that holds the puzzles, if the object is a table stored column by column.
pub fn puzzle_column_of<'a>(node: &'a Node<'a>, sink: &Sink) -> Option<&'a Node<'a>> {
    let bearers = || node.children().iter().filter(|it| node.is_object() && it.has_boards());
    let holds_puzzles = |it: &&Node| {
        names_solution(&it.key) == Mention::None
            && !it.children().iter().all(|cell| cell.kind(&sink.notation).is_complete())
    };
    // Two lists of puzzles, such as `easy` and `hard`, are no table unless one is singled out.
    let puzzles = match bearers().filter(holds_puzzles).collect::<Vec<_>>()[..] {
        [only] => only,
        [first, ..] if sink.options.asked.puzzle_column.is_some() => first,
        ref several => several.iter().find(|it| is_puzzle_key(&it.key))?,
    };
    let is_table = (puzzles.is_array() || puzzles.children().iter().all(|it| is_numbered(&it.key)))
        && bearers().all(|it| {
            it.children().iter().any(|cell| cell.holds == Holds::Board)
                && has_same_keys(it, puzzles)
        })
        && node.children().iter().filter(|it| has_same_keys(it, puzzles)).count() > 1;
    is_table.then_some(puzzles)
}

pub fn has_same_keys(one: &Node, other: &Node) -> bool {
    one.children().iter().map(|it| &it.key).eq(other.children().iter().map(|it| &it.key))
}
