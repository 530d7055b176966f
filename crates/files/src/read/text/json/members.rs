//! The values of a JSON record, as the columns of a table would hold them.

use std::borrow::Cow;

use super::node::{Holds, Node};
use crate::read::table::{Sink, numbered, shortened};

const SPEAKER_KEYS: [&str; 2] = ["role", "from"];
const TEXT_KEYS: [&str; 4] = ["content", "value", "text", "parts"];
const ASSISTANTS: [&str; 5] = ["assistant", "gpt", "model", "ai", "bot"];

/// A value in a record. One inside a nested object is named by its path, like `meta.author`.
pub struct Member<'a> {
    pub name: Cow<'a, str>,
    /// What its place in a chat makes it, whatever its name.
    pub title: Option<&'static str>,
    pub node: &'a Node<'a>,
    /// An example earlier in a chat holds nothing that could be chosen.
    pub holds: Holds,
    pub is_nested: bool,
}

/// The members of an object, the items of a row under its `header`, or the turns of a chat.
pub fn members_of<'a>(node: &'a Node<'a>, header: &'a [String], sink: &Sink) -> Vec<Member<'a>> {
    if is_chat(node) {
        return turns_of("", node, sink);
    } else if node.is_object() {
        return children_of("", node, sink);
    }
    let name = |index| header.get(index).map_or_else(|| numbered(index).into(), Cow::from);
    node.children().iter().enumerate().map(|(index, it)| Member::new(name(index), it)).collect()
}

fn children_of<'a>(path: &str, object: &'a Node<'a>, sink: &Sink) -> Vec<Member<'a>> {
    let has_board = object.children().iter().any(|it| it.holds == Holds::Board);
    let mut members = Vec::with_capacity(object.children().len());
    for node in object.children() {
        // Our own answers keep a row's fields there.
        let is_field = path == "fields" && !matches!(&*node.key, "puzzle" | "solution");
        let nested = || shortened(&format!("{path}.{}", node.key)).into();
        let name = if is_field || path.is_empty() { (*node.key).into() } else { nested() };
        Member { is_nested: !path.is_empty(), ..Member::new(name, node) }.add_to(
            &mut members,
            has_board,
            sink,
        );
    }
    members
}

impl<'a> Member<'a> {
    pub fn new(name: Cow<'a, str>, node: &'a Node<'a>) -> Self {
        Self { name, title: None, node, holds: node.holds, is_nested: false }
    }

    /// Adds itself, or what is inside it.
    pub fn add_to(self, members: &mut Vec<Self>, is_beside_board: bool, sink: &Sink) {
        let (name, node) = (&self.name, self.node);
        let is_solution = |it: &Node| it.kind(&sink.notation).is_complete();
        if is_chat(node) {
            members.extend(turns_of(name, node, sink));
        } else if node.children().is_empty()
            || node.holds == Holds::Board
            || is_prediction(name, sink)
        {
            members.push(self);
        } else if node.is_object() {
            members.extend(children_of(name, node, sink));
        } else if is_beside_board && node.has_boards() && node.children().iter().all(is_solution) {
            // The first is checked, and the others pass through.
            members.extend((1..).zip(node.children()).map(|(number, grid)| match number {
                1 => Self::new(name.clone(), grid),
                _ => Self {
                    holds: Holds::Nothing,
                    ..Self::new(format!("{name}.{number}").into(), grid)
                },
            }));
        } else {
            members.push(self);
        }
    }
}

/// The puzzle is the last board that the assistant is given, and the solution its last reply.
fn turns_of<'a>(path: &str, chat: &'a Node<'a>, sink: &Sink) -> Vec<Member<'a>> {
    let turns: Vec<_> = chat.children().iter().filter_map(turn).collect();
    let is_reply = |speaker: &str| ASSISTANTS.iter().any(|it| speaker.eq_ignore_ascii_case(it));
    let asked = turns.iter().rposition(|(speaker, text)| !is_reply(speaker) && text.has_boards());
    let reply = turns.iter().rposition(|it| is_reply(&it.0)).filter(|&it| Some(it) > asked);
    let member = |(index, (speaker, node)): (usize, (_, &'a Node))| {
        let (title, name) = match Some(index) {
            it if it == asked => (Some("question"), format!("{path}.{speaker}")),
            it if it != reply => (None, format!("{path}.{}.{speaker}", index + 1)),
            _ if is_prediction(path, sink) => (Some("its answer"), path.to_owned()),
            _ => (Some("its answer"), format!("{path}.{speaker}")),
        };
        let node = if title.is_some() { node.first_board() } else { node };
        let holds = title.map_or(Holds::Nothing, |_| node.holds);
        Member { title, holds, ..Member::new(shortened(name.trim_start_matches('.')).into(), node) }
    };
    turns.into_iter().enumerate().map(member).collect()
}

pub fn is_prediction(name: &str, sink: &Sink) -> bool {
    sink.options.asked.prediction_column.as_ref().is_some_and(|choice| choice.is_name(name))
}

fn is_chat(node: &Node) -> bool {
    let turns = node.children();
    node.is_array() && !turns.is_empty() && turns.iter().all(|it| turn(it).is_some())
}

/// Who speaks in a chat's message, and what they say.
pub fn turn<'a>(message: &'a Node<'a>) -> Option<(Cow<'a, str>, &'a Node<'a>)> {
    let member = |keys: &[&str]| message.children().iter().find(|it| keys.contains(&&*it.key));
    Some((member(&SPEAKER_KEYS).filter(|it| it.is_text())?.text(), member(&TEXT_KEYS)?))
}
