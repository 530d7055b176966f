//! The terms that a record states in its own columns or members.
//!
//! A file may use these names for other things, such as `rules` for a prompt or `size` for
//! "small". What is not meant as a term passes through, noted if it may be a rule. What is
//! meant as one and is wrong spoils its row.

use std::collections::{BTreeMap, HashSet};

use ninefold_core::unstable::{
    GivenRef, IGNORE_UNKNOWN_RULES, Notation, TERM_NAMES, excerpt, is_missing_value, is_separator,
};
use ninefold_core::{ReadError, Terms, Warning};

use crate::read::DetectedFormat;

/// What f-puzzles calls a puzzle's rules in words.
const RULESET: &str = "ruleset";

/// Where our own CSV answers keep the fields that have no column.
const EXTRA: &str = "extra";

const FEWEST_CELLS: usize = FEWEST_ROWS * FEWEST_ROWS;
const FEWEST_ROWS: usize = *Notation::SIZES.start();

/// Whether a field of this name, or this path, may say something of its puzzle's rules.
pub fn is_about_rules(name: &str) -> bool {
    let is_known = |part: &str| {
        TERM_NAMES.iter().chain(&[RULESET]).any(|known| part.eq_ignore_ascii_case(known))
    };
    name == EXTRA || name.split('.').any(is_known)
}

/// The file's terms, and then those among `fields`.
pub fn read_stated(
    file: &Terms,
    fields: &[(String, String)],
    detected: &DetectedFormat,
) -> Result<Terms, ReadError> {
    let extra = fields.iter().filter(|(name, _)| name == EXTRA);
    let extra = extra.filter_map(|it| serde_json::from_str::<BTreeMap<String, String>>(&it.1).ok());
    let extra: Vec<_> = extra.flatten().filter(|(name, _)| is_about_rules(name)).collect();
    // In `{"puzzle": {"board": …, "rules": …}}` the terms stand beside the board.
    let beside =
        detected.puzzle_column.as_ref().and_then(|it| Some(it.rsplit_once('.')?.0.to_owned()));

    let mut terms = file.clone();
    for (path, value) in fields.iter().chain(&extra) {
        let (name, value) = (path.to_ascii_lowercase(), value.trim());
        let name = beside
            .as_ref()
            .and_then(|it| name.strip_prefix(it)?.strip_prefix('.'))
            .unwrap_or(&name);
        if value.is_empty() || is_missing_value(value) && (name, value) != ("regions", "none") {
            continue;
        }
        match name {
            "rules" | "regions" | "candidates" if is_meant_as(name, value) => {
                terms.set(name, GivenRef::Text(&as_json(value)))?;
            }
            "variant" | "cages" | "constraints" => {
                terms.set(name, GivenRef::Text(&as_json(value)))?
            }
            "size" | "box" | "symbols" => drop(terms.set(name, GivenRef::Text(value))),
            _ if !may_be_a_rule(name) => {}
            _ if is_prose_or_label(name, value) => terms.leave_out_words(path),
            _ => terms.leave_out(path, GivenRef::Text(&as_json(value))),
        }
    }
    Ok(terms)
}

/// Whether a field of this name or path gives its record's symbols.
pub fn is_symbols(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("symbols"))
}

/// Whether leaving out a field of this name or path could change an answer unnoticed.
fn may_be_a_rule(name: &str) -> bool {
    let is_harmless =
        |part: &str| ["size", "symbols", "box", IGNORE_UNKNOWN_RULES, EXTRA].contains(&part);
    name.split('.').any(|part| is_about_rules(part) && !is_harmless(&part.to_lowercase()))
}

/// Files use these names for prompts, places and counts, so only data of the right form is a rule.
fn is_prose_or_label(path: &str, value: &str) -> bool {
    match path.rsplit('.').next().unwrap_or(path) {
        "rules" | RULESET => !value.starts_with(['[', '{']),
        name @ ("regions" | "candidates") => !is_meant_as(name, value),
        _ => false,
    }
}

/// Warns of a member that stands outside the records, and so belongs to no one row.
pub fn warn_unapplied(name: &str, detected: &mut DetectedFormat) {
    if may_be_a_rule(name) {
        let detail = format!(
            "{:?} was not applied, as it does not state one puzzle's rules in a form that we read",
            excerpt(name)
        );
        detected.warn(Warning::new("not_applied", detail));
    }
}

/// Tells rules, labels or marks, right or wrong, from prose and counts.
fn is_meant_as(name: &str, value: &str) -> bool {
    let symbols = || value.chars().filter(|&symbol| !is_separator(symbol));
    let is_long = || symbols().nth(FEWEST_CELLS - 1).is_some();
    match (name, value.strip_prefix('[')) {
        ("rules", list) => list.is_some_and(|items| items.trim_start().starts_with(['{', ']'])),
        // Labels repeat, at least four times each; the letters of prose do so less.
        ("regions", None) => {
            let distinct = symbols().collect::<HashSet<_>>().len();
            value == "none" || is_long() && distinct * 3 <= symbols().count()
        }
        ("regions", Some(_)) => is_long(),
        (_, Some(items)) => items.matches(',').count() + 1 >= FEWEST_ROWS && is_long(),
        (_, None) => symbols().filter(char::is_ascii_digit).count() >= FEWEST_CELLS,
    }
}

/// pandas writes a list to CSV as Python spells it. Our terms have no text that this could harm.
fn as_json(value: &str) -> String {
    let spellings = [
        ("'", "\""),
        ("True", "true"),
        ("False", "false"),
        ("None", "null"),
        ("(", "["),
        (")", "]"),
    ];
    let respell = |text: String, (python, json): (&str, &str)| text.replace(python, json);
    let is_spelt = |(python, _): &(&str, _)| value.starts_with('[') && value.contains(python);
    spellings.into_iter().filter(is_spelt).fold(value.to_owned(), respell)
}
