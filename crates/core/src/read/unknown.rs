//! Tells what a term that we can't apply amounts to: nothing, prose, or a rule that is missing.

use serde_json::Value;

use super::members::as_json;
use super::{GivenRef, Terms};
use crate::model::{Code, Named, ReadError, Rule, RuleKind, Sudoku, Unapplied, excerpt};

/// Names of the rules that every puzzle has.
const USUAL_NAMES: [&str; 14] = [
    "", "none", "classic", "standard", "normal", "regular", "sudoku", "vanilla", "row", "rows",
    "column", "columns", "box", "boxes",
];

/// A rule's name, such as "region sum line", has fewer.
const FEWEST_WORDS_OF_PROSE: usize = 4;

#[doc(hidden)]
impl Terms {
    /// Notes a member that may state a rule, in a form that we don't read.
    pub fn leave_out(&mut self, name: &str, given: GivenRef<'_>) {
        let (name, value) = (excerpt(name), as_json(given));
        let is_off = |text: &str| ["0", "false"].iter().any(|off| text.eq_ignore_ascii_case(off));
        for item in items(&value) {
            match item {
                Value::Null | Value::Bool(false) => {}
                Value::Number(count) if count.as_f64() == Some(0.0) => {}
                Value::Object(members) if members.is_empty() => {}
                Value::String(text) if is_prose(text) => self.unapplied.add_words(&name),
                Value::String(text) if is_off(text) || names_in(text).all(|it| is_usual(&it)) => {}
                Value::String(text) => {
                    self.unapplied.add_rule(format!("{name}: {}", excerpt(text)))
                }
                _ => self.unapplied.add_rule(&name),
            }
        }
    }

    /// Notes a member that is prose or a label, whatever it says.
    pub fn leave_out_words(&mut self, name: &str) {
        self.unapplied.add_words(excerpt(name));
    }

    /// For an option that a caller typed, where an unknown name is a slip and not a puzzle's rule.
    pub fn check_variants(given: GivenRef<'_>) -> Result<(), ReadError> {
        let value = as_json(given);
        let is_known =
            |text: &str| names_in(text).all(|it| it.is_empty() || rule_of(&it).is_some());
        if items(&value).iter().all(|item| item.as_str().is_some_and(is_known)) {
            return Ok(());
        }
        let shown = excerpt(&given.text().map_or_else(|| value.to_string(), String::from));
        let names = RuleKind::names().into_iter().filter(|name| rule_of(name).is_some());
        let detail = format!(
            "`variant` is `{shown}`; it must be some of: {}; a jigsaw needs `regions`, and a \
             killer `rules`",
            names.collect::<Vec<_>>().join(", ")
        );
        Err(ReadError::new(Code::BadOption, detail))
    }

    pub(super) fn add_variants(&mut self, value: &Value) {
        for item in items(value) {
            let Some(text) = item.as_str().filter(|text| !is_prose(text)) else {
                self.leave_out("variant", GivenRef::Json(item));
                continue;
            };
            for name in names_in(text).filter(|name| !is_usual(name)) {
                match rule_of(&name) {
                    Some(rule) if self.rules.contains(&rule) => {}
                    Some(rule) => self.rules.push(rule),
                    None => self.other_variants.push(name),
                }
            }
        }
    }

    /// `killer` beside cages, or `jigsaw` beside regions, only names what is applied.
    pub(super) fn note_other_variants(&self, puzzle: &Sudoku, unapplied: &mut Unapplied) {
        if self.other_variants.is_empty() {
            return;
        }
        let has =
            |kind: &RuleKind| puzzle.rulebook().rules().iter().any(|rule| rule.kind() == *kind);
        let kinds: Vec<_> = RuleKind::ALL.iter().copied().filter(has).collect();
        for name in &self.other_variants {
            let is_spelled_out = match name.as_str() {
                "killer" => kinds.contains(&RuleKind::Cage),
                "kropki" => {
                    kinds.contains(&RuleKind::Difference) || kinds.contains(&RuleKind::Ratio)
                }
                "xv" | "little_killer" => kinds.contains(&RuleKind::Sum),
                "jigsaw" | "irregular" => {
                    self.regions.is_some() || puzzle.rulebook().shape().box_size().is_none()
                }
                "sukaku" => puzzle.candidates().is_some() || self.has_candidates(),
                name => RuleKind::from_name(name).is_some_and(|kind| kinds.contains(&kind)),
            };
            if !is_spelled_out {
                unapplied.add_rule(format!("variant: {}", excerpt(name)));
            }
        }
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// "Anti-Knight Sudoku" is `anti_knight`.
fn names_in(text: &str) -> impl Iterator<Item = String> {
    text.split(',').map(|name| {
        let name = name.trim().to_lowercase().replace(['-', ' '], "_");
        name.strip_suffix("_sudoku").map(String::from).unwrap_or(name)
    })
}

fn rule_of(name: &str) -> Option<Rule> {
    Rule::without_fields(RuleKind::from_name(name)?)
}

/// A size, such as `9x9`, adds no rule either.
fn is_usual(name: &str) -> bool {
    let is_size = |(rows, columns): (&str, &str)| rows == columns && rows.parse::<u8>().is_ok();
    USUAL_NAMES.contains(&name) || name.split_once(['x', '×']).is_some_and(is_size)
}

/// Words in a row, as neither a list of names nor another program's notation has.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| word.trim_end_matches('.').chars().all(char::is_alphabetic);
    let words = |clause: &str| clause.split_whitespace().filter(is_word).count();
    text.split(',').any(|clause| words(clause) >= FEWEST_WORDS_OF_PROSE)
}
