//! The marks by which a reply sets its thoughts and its answer apart.

use std::borrow::Cow;

use ninefold_core::unstable::Notation;

use super::tokens::{Token, Tokens, strip_word};

/// What opens a thought, and what closes it.
const THOUGHTS: [[&str; 2]; 8] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<reasoning>", "</reasoning>"],
    ["<scratchpad>", "</scratchpad>"],
    ["[think]", "[/think]"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel|>analysis", "<|channel|>final"],
];
const BOX: &str = "\\boxed";

/// A thought that is never closed runs to the end. One that was never opened began with the reply,
/// as when a chat's template has its opening tag.
pub fn without_thoughts(reply: &str) -> Cow<'_, str> {
    let (mut said, mut said_from) = (String::new(), 0);
    let mut awaited: Option<&str> = None;
    for at in memchr::memchr2_iter(b'<', b'[', reply.as_bytes()) {
        let is_here = |tag: &str| at >= said_from && strip_word(&reply[at..], tag).is_some();
        if let Some(closing) = awaited {
            if is_here(closing) {
                (awaited, said_from) = (None, at + closing.len());
            }
        } else if let Some([_, closing]) = THOUGHTS.iter().find(|[opening, _]| is_here(opening)) {
            said.extend([&reply[said_from..at], "\n"]);
            awaited = Some(closing);
        } else if let Some([_, closing]) = THOUGHTS.iter().find(|[_, closing]| is_here(closing)) {
            said.clear();
            said_from = at + closing.len();
        }
    }
    let rest = if awaited.is_some() { "" } else { &reply[said_from..] };
    if said.trim().is_empty() { rest.into() } else { (said + rest).into() }
}

/// What is in the last `<answer>` tags and in the last box, or all of it where it has neither. Both
/// may be left open, as a stop sequence leaves them.
pub fn marked_answer<'a>(said: &'a str, notation: &Notation) -> &'a str {
    let tags = |text: &'a str| memchr::memchr_iter(b'<', text.as_bytes());
    let opened = tags(said).rev().find_map(|at| strip_word(&said[at..], "<answer>"));
    let answer = opened.map_or(said, |rest| {
        let end = tags(rest).find(|&at| strip_word(&rest[at..], "</answer>").is_some());
        &rest[..end.unwrap_or(rest.len())]
    });
    last_box(answer, notation).unwrap_or(answer)
}

fn last_box<'a>(text: &'a str, notation: &Notation) -> Option<&'a str> {
    let mut next_box = text.len();
    for at in memchr::memmem::rfind_iter(text.as_bytes(), BOX) {
        let Some(rest) = text[at + BOX.len()..].trim_start().strip_prefix('{') else { continue };
        let inside = &rest[..closing_brace(rest).unwrap_or(rest.len())];
        let holds_a_box = text.len() - rest.len() + inside.len() > next_box;
        if holds_a_box || !is_emphasis(inside, notation) {
            return Some(inside);
        }
        next_box = at;
    }
    None
}

fn closing_brace(inside: &str) -> Option<usize> {
    let mut depth = 1_usize;
    memchr::memchr2_iter(b'{', b'}', inside.as_bytes()).find(|&at| {
        depth = if inside.as_bytes()[at] == b'{' { depth + 1 } else { depth - 1 };
        depth == 0
    })
}

/// Whether a box only draws the eye to a cell or to a row.
fn is_emphasis(inside: &str, notation: &Notation) -> bool {
    let cells = Tokens::of(inside, notation).try_fold(0, |cells, token| {
        let more = match token {
            Token::Cell(_) => 1,
            Token::Cells(word) => word.chars().count(),
            Token::Prose => return None,
            _ => 0,
        };
        Some(cells + more).filter(|&cells| cells <= notation.size())
    });
    cells > Some(0)
}
