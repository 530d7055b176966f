//! A request's options, from its query or its JSON body. An unknown one is an error.

use std::ops::RangeInclusive;

use ninefold_core::Named;
use serde_json::Value;

use crate::http::problem::{Problem, quoted};

/// An option's value, as it was given.
pub enum Given {
    Query(String),
    Body(Value),
}

impl Given {
    /// A bad query is a malformed request, where a bad body is one that can't be processed.
    fn problem(&self, code: &'static str, detail: String) -> Problem {
        match self {
            Self::Query(_) => Problem::bad_request(code, detail),
            Self::Body(_) => Problem::unprocessable(code, detail),
        }
    }

    fn text(&self) -> Option<&str> {
        match self {
            Self::Query(text) => Some(text),
            Self::Body(value) => value.as_str(),
        }
    }
}

pub struct Options {
    known: &'static [&'static str],
    given: Vec<(&'static str, Given)>,
}

impl Options {
    pub fn from_query(
        query: Option<&str>,
        known: &'static [&'static str],
    ) -> Result<Self, Problem> {
        let mut options = Self { known, given: Vec::new() };
        for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
            options.add(&name, Given::Query(value.into_owned()))?;
        }
        Ok(options)
    }

    pub fn add(&mut self, name: &str, value: Given) -> Result<(), Problem> {
        let Some(&name) = self.known.iter().find(|&&known| known == name) else {
            let known = if self.known.is_empty() { "none".into() } else { self.known.join(", ") };
            let detail = format!("{} is no option of this route, which has: {known}", quoted(name));
            return Err(value.problem("unknown_option", detail));
        };
        if self.given.iter().any(|&(given, _)| given == name) {
            return Err(value.problem("repeated_key", format!("`{name}` is given twice")));
        }
        self.given.push((name, value));
        Ok(())
    }

    /// The option's value, unless it is absent or `null`.
    pub fn get(&self, name: &str) -> Option<&Given> {
        let given = self.given.iter().find(|&&(given, _)| given == name).map(|(_, value)| value);
        given.filter(|given| !matches!(given, Given::Body(Value::Null)))
    }

    pub fn integer(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, Problem> {
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, expected, |given| {
            let number = match given {
                Given::Query(text) => text.parse().ok(),
                // To JSON, 2.0 is the number 2.
                Given::Body(value) => value.as_u64().or_else(|| {
                    let whole = value.as_f64().filter(|real| real.fract() == 0.0 && *real >= 0.0);
                    whole.map(|whole| whole as u64)
                }),
            };
            number.filter(|number| range.contains(number))
        })
    }

    /// False when absent.
    pub fn flag(&self, name: &str) -> Result<bool, Problem> {
        let flag = self.read(
            name,
            || "true or false".into(),
            |given| match given {
                // Python's `requests` writes True and False.
                Given::Query(text) => text.to_ascii_lowercase().parse().ok(),
                Given::Body(value) => value.as_bool(),
            },
        );
        Ok(flag?.unwrap_or_default())
    }

    /// One of the words that the command line takes for the same option.
    pub fn choice<T: Named>(&self, name: &str) -> Result<Option<T>, Problem> {
        let expected = || format!("one of: {}", T::names().join(", "));
        self.read(name, expected, |given| T::from_name(given.text()?))
    }

    pub fn parsed<T: std::str::FromStr>(
        &self,
        name: &str,
        expected: &str,
    ) -> Result<Option<T>, Problem> {
        self.read(name, || expected.into(), |given| given.text()?.parse().ok())
    }

    fn read<T>(
        &self,
        name: &str,
        expected: impl FnOnce() -> String,
        parse: impl FnOnce(&Given) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        let Some(given) = self.get(name) else { return Ok(None) };
        parse(given).map(Some).ok_or_else(|| {
            let shown = match given {
                Given::Query(text) => quoted(text),
                Given::Body(value) => quoted(&value.to_string()),
            };
            given.problem("bad_option", format!("`{name}` is {shown}; it must be {}", expected()))
        })
    }
}
