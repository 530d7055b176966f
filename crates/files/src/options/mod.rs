//! What a caller may ask of a batch. A query, flags and Python's keywords are all read here.

mod values;

use std::sync::Arc;

use ninefold_core::unstable::{Code, Options};
use ninefold_core::{ReadError, Terms};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use values::{ColumnChoice, Format, Only, OptionValue, Sameness};

use crate::Coding;
use crate::batch::study::Seen;

/// Makes each line a field, a name that callers may give, and a parameter in `openapi.yaml`.
macro_rules! batch_options {
    ($($(#[doc = $about:literal])+ $name:ident: $type:ty,)*) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        pub struct BatchOptions {
            $($(#[doc = $about])+ pub $name: $type,)*
            /// The size and rules of every puzzle, unless its record has its own.
            #[serde(skip)]
            pub terms: Terms,
            /// How the answer is compressed.
            #[serde(skip)]
            pub coding: Coding,
            /// Another file's puzzles. A row that is among them is marked as a leak.
            #[serde(skip)]
            pub other_file: Option<Arc<Seen>>,
        }

        impl BatchOptions {
            /// Those of the options, apart from the terms.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            /// Each option's name, description and schema.
            pub fn described() -> Vec<(&'static str, &'static str, Value)> {
                vec![$((stringify!($name), concat!($($about),+).trim(), <$type>::schema())),*]
            }

            fn read_each(options: &Options) -> Result<Self, ReadError> {
                Ok(Self {
                    $($name: OptionValue::read(options, stringify!($name))?,)*
                    terms: options.terms()?,
                    ..Self::default()
                })
            }
        }
    };
}

batch_options! {
    /// Without it `Accept` chooses among `ndjson`, `csv` and `parquet`. It never leaves out the
    /// rows, so `application/json` gets `ndjson`.
    format: Format,
    /// `clean` keeps the rows that are `unique`, not `wrong` and without `duplicate_of`; `problems`
    /// keeps the others.
    only: Option<Only>,
    /// A header name, or a position from 1. `name:1` is the column named `1`.
    puzzle_column: Option<ColumnChoice>,
    /// The same for the solutions to check, or `none` to check nothing.
    solution_column: Option<ColumnChoice>,
    /// The column of a model's answers. Adds `grade`, `cell_accuracy` and `predicted` to each
    /// readable row.
    prediction_column: Option<ColumnChoice>,
    /// The sheet to read in a workbook: a name, a position from 1, or `all`.
    sheet: Option<String>,
    /// The file to read in a zip archive: a name, a position from 1, or `all`.
    member: Option<String>,
    /// CSV that a spreadsheet opens without turning boards into numbers. It goes with no other
    /// `format`.
    spreadsheet: bool,
    /// Add `rating` and `level` to each unique row.
    rate: bool,
    /// Add `canonical`, the minlex form, to each readable 9×9 row.
    canonical: bool,
    /// Add `duplicate_of` to each row that repeats an earlier one, as it is or rearranged.
    duplicates: Option<Sameness>,
    /// Add `steps`, the way to the solution, to each unique row.
    steps: bool,
    /// Add the file's own text of each puzzle and solution, as `input_puzzle` and `input_solution`.
    keep_input: bool,
}

impl BatchOptions {
    /// `usual_format` is for options that name none.
    pub fn read(options: &Options, usual_format: Format) -> Result<Self, ReadError> {
        let mut asked = Self::read_each(options)?;
        let named = options.get("format");
        if named.is_none() {
            asked.format = if asked.spreadsheet { Format::Csv } else { usual_format };
        }
        let detail = match asked.format {
            Format::Parquet if !cfg!(feature = "parquet") => {
                "Parquet answers need the feature `parquet`, which this build lacks"
            }
            format if asked.spreadsheet && format != Format::Csv => {
                "`spreadsheet` is for CSV, so `format` must be csv or absent"
            }
            _ => return Ok(asked),
        };
        let refusal = named.map(|it| it.refusal(Code::BadOption, detail.into()));
        Err(refusal.unwrap_or(ReadError::new(Code::BadOption, detail)))
    }

    /// Whether rows keep their typed columns, for an answer that has types too.
    pub(crate) fn keeps_types(&self) -> bool {
        self.format == Format::Parquet
    }

    pub(crate) fn has_predictions(&self) -> bool {
        self.prediction_column.as_ref().is_some_and(|it| *it != ColumnChoice::None)
    }

    /// Whether rows have any [`Findings`](crate::batch::study::Findings).
    pub(crate) fn asks_for_findings(&self) -> bool {
        let compares = self.duplicates.is_some() || self.other_file.is_some();
        self.rate || self.canonical || compares || self.has_predictions() || self.steps
    }
}

/// The settings that bound one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub max_record_bytes: usize,
    /// With a prediction column, what a record may have beyond that. Its values that are over
    /// `max_record_bytes` pass through, and are not searched for boards.
    pub max_reply_bytes: usize,
    pub max_unpacked_bytes: u64,
    pub max_distinct_rows: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_record_bytes: 64 << 10,
            max_reply_bytes: 16 << 20,
            max_unpacked_bytes: 8 << 30,
            max_distinct_rows: 100_000_000,
        }
    }
}
