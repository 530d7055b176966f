//! Terms by name, as a request, a flag or a file's record gives them.

use std::borrow::Cow;

use serde_json::Value;

use super::rules::RuleList;
use super::{AnyBoard, Given, GivenRef, Size, Terms, is_foreign};
use crate::model::{Alphabet, Code, Digits, MAX_SIZE, MIN_SIZE, ReadError, Shape, Sudoku, excerpt};
use crate::read::Role;

#[doc(hidden)]
pub const BOARD_NAMES: [&str; 3] = ["board", "puzzle", "grid"];

#[doc(hidden)]
pub const IGNORE_UNKNOWN_RULES: &str = "ignore_unknown_rules";

#[doc(hidden)]
pub const TERM_NAMES: [&str; 10] = [
    "size",
    "box",
    "regions",
    "candidates",
    "rules",
    "variant",
    "symbols",
    "cages",
    "constraints",
    IGNORE_UNKNOWN_RULES,
];

/// Whether a column or member of this name, or the last part of this path, is one of the terms.
pub fn is_term(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    TERM_NAMES.iter().any(|term| last.eq_ignore_ascii_case(term))
}

/// Whether a record's member of this name only tells puzzles apart, and so changes no answer.
pub fn is_label(name: &str) -> bool {
    const LABELS: &str = "name id title author source date comment note difficulty level rating";
    LABELS.split(' ').any(|label| name.eq_ignore_ascii_case(label))
}

#[doc(hidden)]
impl Terms {
    /// Takes one of [`TERM_NAMES`]. Rules add to those that are there; any other term replaces.
    pub fn set(&mut self, name: &str, given: GivenRef<'_>) -> Result<(), ReadError> {
        if let ("rules", Some(text)) = (name, given.text())
            && let Some(cages) = RuleList::of_plain_cages(text)
        {
            self.unread_rules.push(cages);
            return Ok(());
        }
        let value = as_json(given);
        let bad = |code, need: &str| {
            let shown = excerpt(&given.text().map_or_else(|| value.to_string(), String::from));
            ReadError::new(code, format!("`{name}` is `{shown}`; it must be {need}"))
        };
        match name {
            _ if value.is_null() => {}
            "size" => {
                let need = || format!("{MIN_SIZE} to {MAX_SIZE}, or auto");
                self.size = Some(size_of(&value).ok_or_else(|| bad(Code::BadOption, &need()))?);
            }
            "box" => {
                let need = "a box's rows and columns, such as [2, 3] or 2x3";
                self.box_size = Some(pair_of(&value).ok_or_else(|| bad(Code::BadRule, need))?);
            }
            "regions" => self.regions = Some(Given::Json(value.into_owned())),
            "candidates" => self.candidates = Some(Given::Json(value.into_owned())),
            "rules" if value.is_array() => {
                self.unread_rules.push(RuleList::Json(value.into_owned()))
            }
            "rules" => {
                return Err(bad(Code::BadRule, "a JSON list, such as [{\"type\": \"diagonal\"}]"));
            }
            "variant" => self.add_variants(&value),
            "cages" if value.get(0).is_some_and(Value::is_object) => {
                self.cages = Some(value.into_owned());
            }
            "cages" | "constraints" => self.leave_out(name, given),
            IGNORE_UNKNOWN_RULES => {
                // Python's `requests` writes True and False.
                let flag = value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok());
                self.unapplied.is_ignored =
                    flag.ok_or_else(|| bad(Code::BadOption, "true or false"))?;
            }
            "symbols" => {
                let symbols = given.text().ok_or_else(|| bad(Code::BadOption, "a string"))?;
                Self::new().symbols(symbols).alphabet()?;
                self.symbols = Some(symbols.into());
            }
            _ => {
                let detail =
                    format!("the board is an object, and a puzzle has no `{}`", excerpt(name));
                return Err(ReadError::new(Code::NotABoard, detail));
            }
        }
        Ok(())
    }

    /// Reads a board that is a JSON object, or the text of one: another program's, or a board with terms
    /// of its own.
    pub(super) fn read_object(&self, board: GivenRef<'_>) -> Option<Result<Sudoku, ReadError>> {
        let puzzle = as_json(board);
        let members = puzzle.as_object().filter(|members| !members.is_empty())?;
        let read = || {
            if members.iter().any(|(name, value)| is_foreign(name, value)) {
                return self.apply(self.board(GivenRef::Json(&puzzle), Role::Board)?);
            }
            let (mut terms, mut board) = (self.clone(), None);
            for (name, value) in members.iter().filter(|(name, _)| !is_label(name)) {
                if !BOARD_NAMES.contains(&name.as_str()) {
                    terms.set(name, GivenRef::Json(value))?;
                } else if board.replace(GivenRef::Json(value)).is_some() {
                    return Err(ReadError::new(Code::TwoBoards, "the puzzle has two boards"));
                }
            }
            terms.read_source(board)
        };
        Some(read())
    }
}

impl AnyBoard {
    /// What it says besides its clues, as the names and texts of a record's fields.
    pub fn own_terms(&self) -> Vec<(&'static str, String)> {
        let (size, alphabet) = (self.size(), Alphabet::FROM_ONE);
        let (marks, described) = match self {
            Self::Classic(_) | Self::Cells(_) => return Vec::new(),
            Self::Marks(marks) => (Some(marks), None),
            Self::Described(described) => (described.candidates.as_ref(), Some(described)),
        };
        let in_places = |marks: &Vec<Digits>| {
            let mut text = vec![0; marks.len() * size];
            for (places, marks) in text.chunks_exact_mut(size).zip(marks) {
                for (digit, place) in (1..).zip(places) {
                    *place = alphabet.symbol(digit * u8::from(marks.contains(digit))) as u8;
                }
            }
            String::from_utf8(text).expect("the usual symbols are ASCII")
        };
        let labels = |shape: &Shape| {
            shape.regions().map_or("none".into(), |all| alphabet.text(all.iter().map(|it| it + 1)))
        };
        let shape = described.map(|it| &it.shape).filter(|it| !it.is_usual());
        let rules = described.map(|it| &it.rules).filter(|rules| !rules.is_empty());
        let about = described.map(|it| it.about.clone()).unwrap_or_default();
        let terms = [
            ("size", (size != 9).then(|| size.to_string())),
            ("regions", shape.map(labels)),
            ("candidates", marks.map(in_places)),
            ("rules", rules.and_then(|rules| serde_json::to_string(rules).ok())),
            ("title", about.title),
            ("author", about.author),
            ("ruleset", about.ruleset),
        ];
        terms.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }
}

/// Text that is a JSON list or object, as in a query or a table's field, counts as that.
pub(super) fn as_json(given: GivenRef<'_>) -> Cow<'_, Value> {
    let text = given.text().map(str::trim).filter(|text| text.starts_with(['[', '{']));
    match (text.and_then(|text| serde_json::from_str(text).ok()), given) {
        (Some(value), _) => Cow::Owned(value),
        (None, GivenRef::Json(value)) => Cow::Borrowed(value),
        (None, GivenRef::Text(text)) => Cow::Owned(text.into()),
    }
}

/// Takes 6.0 too, as data frames write it.
pub(super) fn whole(value: &Value) -> Option<usize> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && number >= 0.0).then_some(number as usize)
}

fn size_of(value: &Value) -> Option<Size> {
    if value == "auto" {
        return Some(Size::Auto);
    }
    let square = || pair_of(value).filter(|(rows, columns)| rows == columns).map(|it| it.0);
    whole(value).or_else(square).filter(|it| (MIN_SIZE..=MAX_SIZE).contains(it)).map(Size::Fixed)
}

fn pair_of(value: &Value) -> Option<(usize, usize)> {
    if let Some([rows, columns]) = value.as_array().map(Vec::as_slice) {
        return whole(rows).zip(whole(columns));
    }
    let (rows, columns) = value.as_str()?.split_once(['x', 'X', '×', ','])?;
    rows.trim().parse().ok().zip(columns.trim().parse().ok())
}
