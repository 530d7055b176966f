//! A question's board and options by name, as a query, a body, flags or keywords give them. An
//! unknown option is an error.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::model::{Code, Named, ReadError, excerpt};
use crate::read::{Given, TERM_NAMES};

/// A request that can be read from options.
#[doc(hidden)]
pub trait FromOptions: Sized {
    const HAS_BOARD: bool = true;
    /// The names of its options.
    const OPTIONS: &[&str];

    fn from_options(options: &Options) -> Result<Self, ReadError>;
}

/// A caller's text, quoted and cut short, for use in a detail.
fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

impl Given {
    /// Text comes from a query, where a bad value is a malformed request.
    pub fn refusal(&self, code: Code, detail: String) -> ReadError {
        ReadError { is_malformed: matches!(self, Self::Text(_)), ..ReadError::new(code, detail) }
    }

    pub fn integer(&self) -> Option<u64> {
        match self {
            Self::Text(text) => text.parse().ok(),
            // To JSON, 2.0 is the number 2.
            Self::Json(value) => value.as_u64().or_else(|| {
                let whole = value.as_f64().filter(|real| real.fract() == 0.0 && *real >= 0.0);
                whole.map(|whole| whole as u64)
            }),
        }
    }
}

/// Who asks. One who spends their own CPU may ask for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Caller {
    Remote,
    Local,
}

#[doc(hidden)]
pub struct Options {
    caller: Caller,
    known: &'static [&'static str],
    given: Vec<(&'static str, Given)>,
    pub(super) has_board: bool,
    has_terms: bool,
    /// Still unread, since options may say how to read it.
    pub board: Option<Given>,
}

impl Options {
    /// Options of the `known` names, and no board.
    pub fn new(caller: Caller, known: &'static [&'static str]) -> Self {
        Self { caller, known, given: Vec::new(), has_board: false, has_terms: false, board: None }
    }

    /// Ready to take what a `Request` has.
    pub fn of<Request: FromOptions>(caller: Caller) -> Self {
        Self { has_board: Request::HAS_BOARD, ..Self::new(caller, Request::OPTIONS) }
    }

    pub fn with_board(self) -> Self {
        Self { has_board: true, ..self }
    }

    pub fn is_remote(&self) -> bool {
        self.caller == Caller::Remote
    }

    /// Takes the terms of a puzzle too, though it has no board.
    pub fn with_terms(self) -> Self {
        Self { has_terms: true, ..self }
    }

    /// Whether `name` is one of the route's own options.
    pub(super) fn has(&self, name: &str) -> bool {
        self.known.contains(&name)
    }

    pub fn add(&mut self, name: &str, value: Given) -> Result<(), ReadError> {
        let terms = TERM_NAMES.iter().filter(|_| self.has_board || self.has_terms);
        let known = self.known.iter().chain(terms).copied();
        let Some(name) = known.clone().find(|&known| known == name) else {
            let known: Vec<_> = known.collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let detail = format!("{} is no option of this route, which has: {known}", quoted(name));
            return Err(value.refusal(Code::UnknownOption, detail));
        };
        if self.given.iter().any(|&(given, _)| given == name) {
            return Err(value.refusal(Code::RepeatedKey, format!("`{name}` is given twice")));
        }
        self.given.push((name, value));
        Ok(())
    }

    /// The option's value, unless it is absent or `null`.
    pub fn get(&self, name: &str) -> Option<&Given> {
        let given = self.given.iter().find(|&&(given, _)| given == name).map(|(_, value)| value);
        given.filter(|given| !matches!(given, Given::Json(Value::Null)))
    }

    pub fn integer(
        &self,
        name: &str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, ReadError> {
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, expected, |given| given.integer().filter(|number| range.contains(number)))
    }

    /// False when absent.
    pub fn flag(&self, name: &str) -> Result<bool, ReadError> {
        let flag = self.read(
            name,
            || "true or false".into(),
            |given| match given {
                // Python's `requests` writes True and False.
                Given::Text(text) => text.to_ascii_lowercase().parse().ok(),
                Given::Json(value) => value.as_bool(),
            },
        );
        Ok(flag?.unwrap_or_default())
    }

    /// A title or a name.
    pub fn label(&self, name: &str) -> Result<Option<String>, ReadError> {
        const LONGEST: usize = 200;
        self.read(
            name,
            || format!("text of at most {LONGEST} characters"),
            |given| given.text().filter(|text| text.chars().count() <= LONGEST).map(String::from),
        )
    }

    /// One of the words that the command line takes for the same option.
    pub fn choice<T: Named>(&self, name: &str) -> Result<Option<T>, ReadError> {
        let expected = || format!("one of: {}", T::names().join(", "));
        self.read(name, expected, |given| T::from_name(given.text()?))
    }

    pub fn parsed<T: std::str::FromStr>(
        &self,
        name: &str,
        expected: &str,
    ) -> Result<Option<T>, ReadError> {
        self.read(name, || expected.into(), |given| given.text()?.parse().ok())
    }

    /// The option as `parse` reads it. `expected` ends the sentence "it must be …".
    pub fn read<T>(
        &self,
        name: &str,
        expected: impl FnOnce() -> String,
        parse: impl FnOnce(&Given) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some(given) = self.get(name) else { return Ok(None) };
        parse(given).map(Some).ok_or_else(|| {
            let shown = match given {
                Given::Text(text) => quoted(text),
                Given::Json(value) => quoted(&value.to_string()),
            };
            given
                .refusal(Code::BadOption, format!("`{name}` is {shown}; it must be {}", expected()))
        })
    }
}
