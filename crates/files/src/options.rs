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
    /// The CSV's columns with their types, and the summary in the file's metadata.
    Parquet,
}

ninefold_core::named!(Format { Ndjson = "ndjson", Csv = "csv", Summary = "summary", Parquet = "parquet" });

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
            (named, false)
                if named.unwrap_or(unasked) == Self::Parquet && !cfg!(feature = "parquet") =>
            {
                Err("Parquet needs the feature `parquet`, which this build lacks; ask for CSV")
            }
            (named, false) => Ok(named.unwrap_or(unasked)),
        }
    }
}

/// Which rows to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    /// The rows that are not clean.
    Problems,
    /// The rows that are `unique`, not `wrong`, and not marked as a duplicate or a leak.
    Clean,
}

ninefold_core::named!(Only { Problems = "problems", Clean = "clean" });

/// What makes a puzzle a duplicate of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sameness {
    /// The same clues in the same cells.
    Exact,
    /// The same canonical form.
    Equivalent,
}

ninefold_core::named!(Sameness { Exact = "exact", Equivalent = "equivalent" });

#[derive(Debug, Clone, Copy, Default)]
pub struct AnswerOptions {
    pub format: Format,
    pub only: Option<Only>,
    /// CSV that a spreadsheet opens without turning boards into numbers.
    pub spreadsheet: bool,
    pub rate: bool,
    /// Write the file's own text of each puzzle and solution. The decoder must keep it, too.
    pub keep_input: bool,
    pub canonical: bool,
    pub duplicates: Option<Sameness>,
    /// Mark the rows that another file has. The [`FileWork`](crate::chunk::FileWork) must have it.
    pub leaks: bool,
    /// Grade each row's prediction. The decoder must be told its column.
    pub grade: bool,
    pub steps: bool,
    pub coding: Coding,
}

impl AnswerOptions {
    /// Whether rows have any [`Findings`](crate::study::Findings).
    pub fn asks_for_findings(&self) -> bool {
        let compares = self.duplicates.is_some() || self.leaks;
        self.rate || self.canonical || compares || self.grade || self.steps
    }
}
