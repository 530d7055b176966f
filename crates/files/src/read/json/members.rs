//! The values of a JSON record, as the columns of a table would hold them.

use std::borrow::Cow;

use super::node::{Holds, Node};
use crate::read::table::roles::{numbered, shortened};
use crate::read::table::sink::Sink;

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

impl<'a> Member<'a> {
    pub fn new(name: Cow<'a, str>, node: &'a Node<'a>) -> Self {
        Self { name, title: None, node, holds: node.holds, is_nested: false }
    }
}

/// The members of an object, the items of a row under its `header`, or the turns of a chat.
pub fn members_of<'a>(node: &'a Node<'a>, header: &'a [String], sink: &Sink) -> Vec<Member<'a>> {
    let mut members = Vec::with_capacity(node.children().len());
    if is_chat(node) {
        add_turns("", node, &mut members, sink);
    } else if node.is_object() {
        add_children("", node, &mut members, sink);
    } else {
        let name = |index| header.get(index).map_or_else(|| numbered(index).into(), Cow::from);
        let item = |(index, node)| Member::new(name(index), node);
        members.extend(node.children().iter().enumerate().map(item));
    }
    members
}

fn add_children<'a>(path: &str, object: &'a Node<'a>, members: &mut Vec<Member<'a>>, sink: &Sink) {
    let has_board = object.children().iter().any(|it| it.holds == Holds::Board);
    for node in object.children() {
        let name = match path {
            // Our own answers keep a row's fields there.
            "fields" if !matches!(&*node.key, "puzzle" | "solution") => Cow::Borrowed(&*node.key),
            "" => Cow::Borrowed(&*node.key),
            _ => Cow::Owned(shortened(&format!("{path}.{}", node.key))),
        };
        add(name, node, has_board, members, sink);
        if let Some(member) = members.last_mut().filter(|member| std::ptr::eq(member.node, node)) {
            member.is_nested = !path.is_empty();
        }
    }
}

/// Adds one value, or what is inside it.
pub fn add<'a>(
    name: Cow<'a, str>,
    node: &'a Node<'a>,
    is_beside_board: bool,
    members: &mut Vec<Member<'a>>,
    sink: &Sink,
) {
    if is_chat(node) {
        return add_turns(&name, node, members, sink);
    }
    if node.is_object()
        && !node.children().is_empty()
        && node.holds != Holds::Board
        && !is_prediction(&name, sink)
    {
        return add_children(&name, node, members, sink);
    }
    let is_solution = |it: &Node| it.kind(&sink.notation).is_complete();
    let lists_solutions =
        is_beside_board && node.holds == Holds::Boards && node.children().iter().all(is_solution);
    if !lists_solutions || is_prediction(&name, sink) {
        return members.push(Member::new(name, node));
    }
    // The first is checked, and the others pass through.
    for (number, grid) in (1..).zip(node.children()) {
        let name = if number == 1 { name.clone() } else { format!("{name}.{number}").into() };
        let holds = if number == 1 { Holds::Board } else { Holds::Nothing };
        members.push(Member { holds, ..Member::new(name, grid) });
    }
}

/// The puzzle is the last board that the assistant is given, and the solution its last reply.
fn add_turns<'a>(path: &str, chat: &'a Node<'a>, members: &mut Vec<Member<'a>>, sink: &Sink) {
    let turns: Vec<_> = chat.children().iter().filter_map(turn).collect();
    let is_reply = |speaker: &str| ASSISTANTS.iter().any(|it| speaker.eq_ignore_ascii_case(it));
    let asked = turns.iter().rposition(|(speaker, text)| !is_reply(speaker) && text.has_boards());
    let reply =
        turns.iter().rposition(|(speaker, _)| is_reply(speaker)).filter(|&it| Some(it) > asked);
    for (index, (speaker, node)) in turns.into_iter().enumerate() {
        let title = [(asked, "question"), (reply, "its answer")]
            .into_iter()
            .find(|it| it.0 == Some(index))
            .map(|it| it.1);
        let name = match title {
            _ if Some(index) == reply && is_prediction(path, sink) => path.to_owned(),
            Some(_) => format!("{path}.{speaker}"),
            None => format!("{path}.{}.{speaker}", index + 1),
        };
        let name = shortened(name.trim_start_matches('.')).into();
        let node = if title.is_some() { node.first_board() } else { node };
        let holds = title.map_or(Holds::Nothing, |_| node.holds);
        members.push(Member { title, holds, ..Member::new(name, node) });
    }
}

pub fn is_prediction(name: &str, sink: &Sink) -> bool {
    sink.options.asked.prediction_column.as_ref().is_some_and(|choice| choice.is_name(name))
}

fn is_chat(node: &Node) -> bool {
    node.is_array()
        && !node.children().is_empty()
        && node.children().iter().all(|it| turn(it).is_some())
}

/// Who speaks in a chat's message, and what they say.
pub fn turn<'a>(message: &'a Node<'a>) -> Option<(Cow<'a, str>, &'a Node<'a>)> {
    let member = |keys: &[&str]| message.children().iter().find(|it| keys.contains(&&*it.key));
    Some((member(&SPEAKER_KEYS).filter(|it| it.is_text())?.text(), member(&TEXT_KEYS)?))
}
