//! The kinds of value that a batch's options take.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Given, Named, Options};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The type of an option. One that is left out has the default.
pub trait OptionValue: Default {
    fn read(options: &Options, name: &str) -> Result<Self, ReadError>;

    /// Its JSON schema in a query.
    fn schema() -> Value;
}

/// Each type with what reads it, and its schema.
macro_rules! option_values {
    ($($type:ty: $read:expr, $schema:tt;)*) => {$(
        impl OptionValue for $type {
            fn read(options: &Options, name: &str) -> Result<Self, ReadError> {
                $read(options, name)
            }

            fn schema() -> Value {
                json!($schema)
            }
        }
    )*};
}

option_values! {
    bool: Options::flag, {"type": "boolean"};
    Format: choice_or_default, {"type": "string", "enum": Format::names()};
    Option<Only>: Options::choice, {"type": "string", "enum": Only::names()};
    Option<Sameness>: Options::choice, {"type": "string", "enum": Sameness::names()};
    Option<String>: name_or_position, {"type": "string"};
    Option<ColumnChoice>: name_or_position, {"type": "string", "pattern": "[^0]"};
}

fn choice_or_default<T: Named + Default>(options: &Options, name: &str) -> Result<T, ReadError> {
    options.choice(name).map(Option::unwrap_or_default)
}

fn name_or_position<T: FromStr>(options: &Options, name: &str) -> Result<Option<T>, ReadError> {
    let parse = |given: &Given| match given {
        Given::Json(value) if value.is_u64() => value.to_string().parse().ok(),
        _ => given.text()?.parse().ok(),
    };
    options.read(name, || "a name, or a position from 1".into(), parse)
}

/// The form of a batch's answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// One JSON line for each puzzle, then a summary line.
    #[default]
    Ndjson,
    /// One row for each puzzle, with no summary.
    Csv,
    /// The summary line alone.
    Summary,
    /// The CSV's columns with their types, and the summary in the file's metadata.
    Parquet,
}

ninefold_core::named!(Format { Ndjson = "ndjson", Csv = "csv", Summary = "summary", Parquet = "parquet" });

/// Which rows to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Only {
    /// The rows that are not clean.
    Problems,
    /// The rows that are `unique`, not `wrong`, and not marked as a duplicate or a leak.
    Clean,
}

ninefold_core::named!(Only { Problems = "problems", Clean = "clean" });

/// What makes a puzzle a duplicate of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sameness {
    /// The same clues in the same cells.
    Exact,
    /// The same canonical form.
    Equivalent,
}

ninefold_core::named!(Sameness { Exact = "exact", Equivalent = "equivalent" });

/// A column of a table, or a member of a JSON record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnChoice {
    Name(String),
    /// Counted from 1.
    Position(NonZeroUsize),
    None,
}

impl ColumnChoice {
    pub(crate) fn is_name(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if own.eq_ignore_ascii_case(name))
    }
}

impl FromStr for ColumnChoice {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("name:") {
            Some("") => Err(()),
            Some(name) => Ok(Self::Name(name.to_owned())),
            None if text.eq_ignore_ascii_case("none") => Ok(Self::None),
            None if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                text.parse().map(Self::Position).map_err(drop)
            }
            None => Ok(Self::Name(text.to_owned())),
        }
    }
}

impl fmt::Display for ColumnChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => formatter.write_str(name),
            Self::Position(position) => position.fmt(formatter),
            Self::None => formatter.write_str("none"),
        }
    }
}
