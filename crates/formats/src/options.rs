//! What a caller may ask of a batch's answer.

use serde::Serialize;
use utoipa::ToSchema;

use crate::Coding;

/// The form of a batch's answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// One JSON line for each puzzle, then a summary line.
    #[default]
    Ndjson,
    /// One row for each puzzle, with no summary.
    Csv,
    /// The summary line alone.
    Summary,
}

ninefold_core::named!(Format { Ndjson = "ndjson", Csv = "csv", Summary = "summary" });

impl Format {
    /// The format that was asked for, by name or through `spreadsheet`, or else `unasked`.
    pub fn choose(
        named: Option<Self>,
        spreadsheet: bool,
        unasked: Self,
    ) -> Result<Self, &'static str> {
        match (named, spreadsheet) {
            (None | Some(Self::Csv), true) => Ok(Self::Csv),
            (Some(_), true) => Err("`spreadsheet` is for CSV, so `format` must be csv or absent"),
            (named, false) => Ok(named.unwrap_or(unasked)),
        }
    }
}

/// Which rows to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    /// Leave out the rows that are `unique` and not `wrong`.
    Problems,
}

ninefold_core::named!(Only { Problems = "problems" });

#[derive(Debug, Clone, Copy, Default)]
pub struct AnswerOptions {
    pub format: Format,
    pub only: Option<Only>,
    /// CSV that a spreadsheet opens without turning boards into numbers.
    pub spreadsheet: bool,
    pub rate: bool,
    /// Write the file's own text of each puzzle and solution. The decoder must keep it, too.
    pub keep_input: bool,
    pub coding: Coding,
}
