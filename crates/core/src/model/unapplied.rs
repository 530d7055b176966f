//! What a puzzle states that is not applied, and what that makes of its verdict.
//!
//! Every route, command, library call and file asks here.

use super::{Code, ReadError, Status, Warning};

/// A puzzle may have any number of members, and a message stays short.
const MOST_NAMES: usize = 20;

/// The names of the members, columns and drawings that were left out of a puzzle's rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Unapplied {
    rules: Vec<String>,
    /// Prose, which mostly repeats the rules that are stated anyway.
    words: Vec<String>,
    /// The option `ignore_unknown_rules`.
    pub(crate) is_ignored: bool,
}

impl Unapplied {
    pub(crate) fn add_rule(&mut self, name: impl Into<String>) {
        add(&mut self.rules, name.into());
    }

    pub(crate) fn add_words(&mut self, name: impl Into<String>) {
        add(&mut self.words, name.into());
    }

    pub(crate) fn add_all(&mut self, other: Self) {
        other.rules.into_iter().for_each(|name| self.add_rule(name));
        other.words.into_iter().for_each(|name| self.add_words(name));
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.words.is_empty()
    }

    /// Whether [`Self::warning`] depends on the status.
    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// The rules that can cause a refusal.
    pub fn binding_rules(&self) -> &[String] {
        if self.is_ignored { &[] } else { &self.rules }
    }

    /// Why `status`, found without these rules, can't be given as the puzzle's.
    ///
    /// A missing rule may rule out all solutions but one. It may also stand in place of a usual
    /// rule, as a jigsaw's regions do, so finding no solution proves nothing either.
    pub fn refusal(&self, status: Status) -> Option<ReadError> {
        let found = match status {
            _ if self.binding_rules().is_empty() => return None,
            Status::Unique | Status::Undecided => return None,
            Status::Multiple => "several solutions",
            Status::Unsolvable | Status::Invalid => "no solution",
        };
        let detail = format!(
            "the puzzle states rules that were not applied (`{}`), and without them it has \
             {found}; give them as `rules`, or set `ignore_unknown_rules` for that answer",
            self.rules.join("`, `")
        );
        Some(ReadError::new(Code::BadRule, detail))
    }

    /// Whether the prose deserves a warning. A puzzle that is unique without it hardly needs it.
    pub fn misses_words(&self, status: Status) -> bool {
        self.has_words() && status != Status::Unique
    }

    /// What to say beside a puzzle that has this status without them.
    pub fn warning(&self, status: Status) -> Option<Warning> {
        let words = self.words.iter().filter(|_| self.misses_words(status));
        let names: Vec<_> = self.rules.iter().chain(words).map(String::as_str).collect();
        (!names.is_empty()).then(|| {
            let names = names.join("`, `");
            let detail = format!("these may state rules, and were not applied: `{names}`");
            Warning::new("not_applied", detail)
        })
    }
}

fn add(names: &mut Vec<String>, name: String) {
    if names.len() < MOST_NAMES && !names.contains(&name) {
        names.push(name);
    }
}
