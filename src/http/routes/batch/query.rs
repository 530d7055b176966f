//! What a `/batch` request asks for, in its query and its `Accept` headers.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, ACCEPT_ENCODING};
use ninefold_core::Terms;
use ninefold_core::unstable::{Caller, Code, Options};
use ninefold_files::read::Host;
use ninefold_files::{AnswerOptions, Coding, ColumnChoice, Format, Only, Sameness};
use utoipa::IntoParams;

use crate::batch::FileOptions;
use crate::http::extract::accept::{preference, preferred};
use crate::http::extract::question::with_query;
use crate::http::problem::Problem;

pub const OPTIONS: &[&str] = &[
    "format",
    "only",
    "puzzle_column",
    "solution_column",
    "spreadsheet",
    "duplex",
    "progress",
    "rate",
    "canonical",
    "duplicates",
    "prediction_column",
    "steps",
    "keep_input",
    "sheet",
    "member",
];

pub const PARQUET: &str = "application/vnd.apache.parquet";
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BatchQuery {
    /// Without it `Accept` chooses among `ndjson`, `csv` and `parquet`. It never leaves out the rows, so
    /// `application/json` gets `ndjson`.
    #[param(inline, nullable = false)]
    format: Option<Format>,
    /// `clean` keeps the rows that are `unique`, not `wrong` and without `duplicate_of`; `problems` keeps the others.
    #[param(inline, nullable = false)]
    only: Option<Only>,
    /// A header name, or a position from 1. `name:1` is the column named `1`.
    #[param(value_type = Option<String>, nullable = false, pattern = "[^0]")]
    puzzle_column: Option<ColumnChoice>,
    /// The same for the solutions to check, or `none` to check nothing.
    #[param(value_type = Option<String>, nullable = false, pattern = "[^0]")]
    solution_column: Option<ColumnChoice>,
    /// CSV that a spreadsheet opens without turning boards into numbers. It goes with no other `format`.
    #[param(nullable = false)]
    spreadsheet: Option<bool>,
    /// Answer while the upload is still arriving. Not every client or proxy can take that.
    #[param(nullable = false)]
    pub duplex: Option<bool>,
    /// Send a `progress` line after 200 ms with nothing else to send, for a progress display.
    #[param(nullable = false)]
    progress: Option<bool>,
    /// Add `rating` and `level` to each unique row.
    #[param(nullable = false)]
    rate: Option<bool>,
    /// Add `canonical`, the minlex form, to each readable 9×9 row.
    #[param(nullable = false)]
    canonical: Option<bool>,
    /// Add `duplicate_of` to each row that repeats an earlier one, as it is or rearranged.
    #[param(inline, nullable = false)]
    duplicates: Option<Sameness>,
    /// The column of a model's answers. Adds `grade` and `cell_accuracy` to each readable row.
    #[param(value_type = Option<String>, nullable = false, pattern = "[^0]")]
    prediction_column: Option<ColumnChoice>,
    /// Add `steps`, the way to the solution, to each unique row.
    #[param(nullable = false)]
    steps: Option<bool>,
    /// Add the file's own text of each puzzle and solution, as `input_puzzle` and `input_solution`.
    #[param(nullable = false)]
    keep_input: Option<bool>,
    #[param(ignore, value_type = String)]
    terms: Terms,
    /// The sheet to read in a workbook: a name, or a position from 1.
    #[param(nullable = false)]
    sheet: Option<String>,
    /// The file to read in a zip archive: a name, or a position from 1.
    #[param(nullable = false)]
    member: Option<String>,
}

impl BatchQuery {
    pub fn read(query: Option<&str>) -> Result<Self, Problem> {
        const COLUMN: &str = "a header name, or a position from 1";
        let options = with_query(Options::new(Caller::Remote, OPTIONS).with_terms(), query)?;
        Ok(Self {
            format: options.choice("format")?,
            only: options.choice("only")?,
            puzzle_column: options.parsed("puzzle_column", COLUMN)?,
            solution_column: options.parsed("solution_column", COLUMN)?,
            spreadsheet: Some(options.flag("spreadsheet")?),
            duplex: Some(options.flag("duplex")?),
            progress: Some(options.flag("progress")?),
            rate: Some(options.flag("rate")?),
            canonical: Some(options.flag("canonical")?),
            duplicates: options.choice("duplicates")?,
            prediction_column: options.parsed("prediction_column", COLUMN)?,
            steps: Some(options.flag("steps")?),
            keep_input: Some(options.flag("keep_input")?),
            terms: options.terms()?,
            sheet: options.parsed("sheet", "a name")?,
            member: options.parsed("member", "a name")?,
        })
    }

    pub fn answer_options(&self, headers: &HeaderMap) -> Result<AnswerOptions, Problem> {
        let spreadsheet = self.spreadsheet.unwrap_or_default();
        let unasked = accepted_format(headers);
        let format = Format::choose(self.format, spreadsheet, unasked)
            .map_err(|detail| Problem::bad_request(Code::BadOption, detail))?;
        Ok(AnswerOptions {
            format,
            only: self.only,
            spreadsheet,
            rate: self.rate.unwrap_or_default(),
            keep_input: self.keep_input.unwrap_or_default(),
            canonical: self.canonical.unwrap_or_default(),
            duplicates: self.duplicates,
            steps: self.steps.unwrap_or_default(),
            leaks: false,
            grade: false,
            // Parquet packs its own pages.
            coding: if format == Format::Parquet {
                Coding::Identity
            } else {
                accepted_coding(headers)
            },
        })
    }

    pub fn heartbeat_interval(&self, usual: Duration) -> Duration {
        if self.progress.unwrap_or_default() { usual.min(PROGRESS_INTERVAL) } else { usual }
    }

    pub fn file_options(
        &self,
        content_encoding: Option<String>,
        host: Arc<dyn Host>,
    ) -> FileOptions {
        FileOptions {
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            prediction_column: self.prediction_column.clone(),
            keep_input: self.keep_input.unwrap_or_default(),
            sheet: self.sheet.clone(),
            member: self.member.clone(),
            terms: self.terms.clone(),
            content_encoding,
            host: Some(host),
            against: None,
        }
    }
}

fn accepted_format(headers: &HeaderMap) -> Format {
    let offers = [
        ("application/x-ndjson", Format::Ndjson),
        ("text/csv", Format::Csv),
        (PARQUET, Format::Parquet),
        // Clients send this unasked, and must still get their rows.
        ("application/json", Format::Ndjson),
    ];
    preferred(headers, &ACCEPT, offers).map_or(Format::Ndjson, |(_, format)| format)
}

fn accepted_coding(headers: &HeaderMap) -> Coding {
    // gzip wins a tie because some clients stop after the first of several zstd frames.
    let packed =
        preferred(headers, &ACCEPT_ENCODING, [("gzip", Coding::Gzip), ("zstd", Coding::Zstd)]);
    let plain = preference(headers, &ACCEPT_ENCODING, "identity");
    match packed {
        Some((wish, coding)) if Some(wish) > plain || (wish.is_named && Some(wish) == plain) => {
            coding
        }
        _ => Coding::Identity,
    }
}

#[cfg(test)]
mod tests {
    use axum::http::{HeaderName, HeaderValue};

    use super::*;

    fn with(name: HeaderName, value: &'static str) -> HeaderMap {
        HeaderMap::from_iter([(name, HeaderValue::from_static(value))])
    }

    #[test]
    fn accept_is_weighed_by_its_most_specific_item() {
        for (accept, format) in [
            ("*/*", Format::Ndjson),
            ("text/html", Format::Ndjson),
            ("application/json", Format::Ndjson),
            ("application/json, text/csv;q=0.1", Format::Ndjson),
            ("application/json, text/plain, */*", Format::Ndjson),
            ("application/*, text/csv;q=0.1", Format::Ndjson),
            ("*/*, TEXT/CSV", Format::Csv),
            ("text/*", Format::Csv),
            (PARQUET, Format::Parquet),
            ("text/*, text/csv;q=0, */*;q=0.1", Format::Ndjson),
            ("text/csv; charset=utf-8; Q=0.5, */*;q=0.8", Format::Ndjson),
        ] {
            assert_eq!(accepted_format(&with(ACCEPT, accept)), format, "{accept}");
        }
    }

    #[test]
    fn so_is_accept_encoding() {
        for (accept, coding) in [
            ("", Coding::Identity),
            ("*", Coding::Identity),
            ("gzip;Q=0", Coding::Identity),
            ("gzip;q=0.1", Coding::Gzip),
            ("identity, zstd, gzip", Coding::Gzip),
            ("identity, gzip;q=0.9", Coding::Identity),
            ("*, identity;q=0, gzip;q=0", Coding::Zstd),
        ] {
            assert_eq!(accepted_coding(&with(ACCEPT_ENCODING, accept)), coding, "{accept}");
        }
    }
}
