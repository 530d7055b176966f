//! The terms that a record states in its own columns or members.
//!
//! A file may use these names for other things, such as `rules` for a prompt or `size` for
//! "small". What is not meant as a term passes through, noted if it may be a rule. What is
//! meant as one and is wrong spoils its row.

use std::collections::{BTreeMap, HashSet};

use ninefold_core::unstable::{
    GivenRef, IGNORE_UNKNOWN_RULES, Notation, TERM_NAMES, is_missing_value, is_separator,
};
use ninefold_core::{ReadError, Terms};

use crate::read::DetectedFormat;

/// What f-puzzles calls a puzzle's rules in words.
const RULESET: &str = "ruleset";

/// Where our own CSV answers keep the fields that have no column.
const EXTRA: &str = "extra";

const FEWEST_CELLS: usize = FEWEST_ROWS * FEWEST_ROWS;
const FEWEST_ROWS: usize = *Notation::SIZES.start();

/// Other programs' names for the two sides of a box, as [`squashed`] spells them.
const BOX_SIDES: [&str; 2] =
    ["boxrow boxheight blockrow blockheight", "boxcol boxcolumn boxwidth blockcol blockwidth"];

/// Names of rules that mean nothing else in a file of puzzles, spelled in the same way.
const RULE_WORDS: &str = "antiknight antiking knight diagonal windoku hyper killer killercage jigsaw \
    irregular thermo thermometer kropki nonconsecutive sandwich renban whisper palindrome arrow \
    disjointgroup littlekiller";

/// A label's letters in lower case, without `is`, `sudoku` or a plural. Empty for a longer text.
fn squashed(label: &str) -> String {
    const LONGEST_LABEL: usize = 40;
    let letters = label.chars().filter(|it| label.len() <= LONGEST_LABEL && it.is_alphabetic());
    let word = letters.flat_map(char::to_lowercase).collect::<String>().replace("sudoku", "");
    word.trim_start_matches("is").trim_end_matches('s').to_owned()
}

fn is_among(words: &str, label: &str) -> bool {
    let word = squashed(label);
    words.split(' ').any(|known| known == word)
}

/// The rule in a line such as `AntiKnight:`, `variant = killer` or `# Diagonal Sudoku 12`.
pub fn rule_named_in(line: &str) -> Option<&str> {
    const LONGEST_LINE: usize = 80;
    let parts =
        || line.split([':', '=', ',']).map(|it| it.trim_matches(|it: char| !it.is_alphanumeric()));
    let is_off =
        |part: &str| ["0", "false", "no", "off"].iter().any(|it| part.eq_ignore_ascii_case(it));
    // `Symmetry: diagonal` names none.
    let is_key = |part: &&str| is_among("variant type rule constraint mode title name", part);
    let rule = (line.len() <= LONGEST_LINE).then(|| parts().find(|part| !is_key(part)))??;
    is_among(RULE_WORDS, rule).then_some(())?;
    (!parts().any(is_off)).then(|| rule.trim_matches(|it: char| !it.is_alphabetic()))
}

/// Whether a field of this name, or this path, may say something of its puzzle's rules.
pub fn is_about_rules(name: &str) -> bool {
    name == EXTRA
        || name.split('.').any(is_term_or_rule)
        || BOX_SIDES.iter().any(|side| is_among(side, last_part(name)))
}

fn is_term_or_rule(part: &str) -> bool {
    TERM_NAMES.iter().chain(&[RULESET]).any(|known| part.eq_ignore_ascii_case(known))
        || is_among(RULE_WORDS, part)
}

fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// The file's terms and the rules that its text names, and then the terms among `fields`.
pub fn read_stated(
    file: &Terms,
    fields: &[(String, String)],
    plan: &DetectedFormat,
) -> Result<Terms, ReadError> {
    let extra = fields.iter().filter(|(name, _)| name == EXTRA);
    let extra = extra.filter_map(|it| serde_json::from_str::<BTreeMap<String, String>>(&it.1).ok());
    let extra: Vec<_> = extra.flatten().filter(|(name, _)| is_about_rules(name)).collect();
    // In `{"puzzle": {"board": …, "rules": …}}` the terms stand beside the board.
    let puzzle = plan.puzzle_column.as_deref().unwrap_or_default();
    let beside = &puzzle[..puzzle.len() - last_part(puzzle).len()];

    let mut terms = file.clone();
    let side = |names: &str| {
        let (_, value) = fields.iter().find(|(name, _)| is_among(names, last_part(name)))?;
        value.trim().trim_end_matches(".0").parse().ok()
    };
    if let [Some(rows), Some(columns)] = BOX_SIDES.map(side)
        && !fields.iter().any(|(name, value)| name == "regions" && !value.is_empty())
    {
        terms = terms.boxes(rows, columns);
    }
    for (path, value) in plan.named_rules.iter().chain(fields).chain(&extra) {
        let (name, value) = (path.to_ascii_lowercase(), value.trim());
        let name = name.strip_prefix(beside).unwrap_or(&name);
        if value.is_empty() || is_missing_value(value) && (name, value) != ("regions", "none") {
            continue;
        }
        let is_term = match name {
            "rules" | "regions" | "candidates" => is_meant_as(name, value),
            _ => matches!(name, "variant" | "cages" | "constraints"),
        };
        match name {
            _ if is_term => terms.set(name, GivenRef::Text(&as_json(value)))?,
            "size" | "box" | "symbols" => drop(terms.set(name, GivenRef::Text(value))),
            _ if !may_be_a_rule(name) => {}
            _ if is_prose_or_label(name, value) => terms.leave_out_words(path),
            _ => terms.leave_out(path, GivenRef::Text(&as_json(value))),
        }
    }
    Ok(terms)
}

/// Whether leaving out a field of this name or path could change an answer unnoticed.
fn may_be_a_rule(name: &str) -> bool {
    let is_harmless = |part: &str| ["size", "symbols", "box", IGNORE_UNKNOWN_RULES].contains(&part);
    name.split('.').any(|part| is_term_or_rule(part) && !is_harmless(&part.to_lowercase()))
}

/// Files use these names for prompts, places and counts, so only data of the right form is a rule.
fn is_prose_or_label(path: &str, value: &str) -> bool {
    match last_part(path) {
        "rules" | RULESET => !value.starts_with(['[', '{']),
        name @ ("regions" | "candidates") => !is_meant_as(name, value),
        _ => false,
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
    let python = ["'", "True", "False", "None", "(", ")"].into_iter();
    let spellings = python.zip(["\"", "true", "false", "null", "[", "]"]);
    let used = spellings.filter(|(python, _)| value.starts_with('[') && value.contains(python));
    used.fold(value.to_owned(), |text, (python, json)| text.replace(python, json))
}
