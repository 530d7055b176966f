//! The wording of every file fault and row error that the decoder has of its own.

use std::fmt::Display;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Code, excerpt};

use super::{ColumnChoice, DecodeOptions};
use crate::fault::Fault;
use crate::fault::FaultKind::{Broken, TooLarge, Unprocessable, Unsupported};

pub fn unsupported_encoding(what: impl Display) -> Fault {
    Fault::new(Unsupported, Code::UnsupportedEncoding, what.to_string())
}

pub fn unsupported_file(what: &str, advice: &str) -> Fault {
    Fault::new(Unsupported, Code::UnsupportedFile, format!("the file is {what}; {advice}"))
}

pub fn broken_compression(detail: String) -> Fault {
    Fault::new(Broken, Code::BrokenCompression, detail)
}

pub fn broken_json(line: u64, cause: &str) -> Fault {
    Fault::new(Broken, Code::BrokenJson, format!("the JSON is broken on line {line}: {cause}"))
}

pub fn unpacked_too_large(limit: u64) -> Fault {
    let detail = format!("the file unpacks to more than the limit of {limit} bytes; split it up");
    Fault::new(TooLarge, Code::UnpackedTooLarge, detail)
}

pub fn empty_file() -> Fault {
    Fault::new(Unprocessable, Code::EmptyFile, "the file is empty")
}

pub fn no_puzzles(scope: impl Display) -> Fault {
    let detail =
        format!("nothing in {scope} resembles a puzzle; a puzzle is 81 cells, or 9 rows of 9");
    Fault::new(Unprocessable, Code::NoPuzzles, detail)
}

pub fn line_ends_stripped(passed_limit: Option<usize>) -> Fault {
    let limit = passed_limit
        .map(|limit| format!(", over the limit of {limit} bytes for a record"))
        .unwrap_or_default();
    let detail = format!(
        "the file is one long line{limit}, as if its line ends were stripped; \
         `curl -d @file` does that, so use `curl --data-binary @file`"
    );
    Fault::new(Unprocessable, Code::LineEndsStripped, detail)
}

pub fn ambiguous_columns(option: &str, candidates: &[&str]) -> Fault {
    let noun = option.trim_end_matches("_column");
    let detail = format!(
        "more than one column could be the {noun}: {}; choose one with {option}, \
         by its name or its position from 1",
        listed(candidates)
    );
    Fault::new(Unprocessable, Code::AmbiguousColumns, detail)
}

/// `values` are those of `option` that fit the file equally well.
pub fn two_plans(option: &'static str, values: Vec<String>) -> Fault {
    let plans: Vec<_> = values.iter().map(|value| format!("{option}={value}")).collect();
    let detail = format!("the boards fit {} equally well; choose one", plans.join(" and "));
    Fault::new(Unprocessable, Code::AmbiguousBoard, detail).with_choices(option, values)
}

pub fn late_rule(name: &str) -> Fault {
    let detail = format!(
        "{:?} stands after puzzles that were answered without it; put it before them, \
         or give it as an option and set `ignore_unknown_rules`",
        excerpt(name)
    );
    Fault::new(Unprocessable, Code::BadRule, detail)
}

pub fn unwritten(error: std::io::Error) -> Fault {
    let detail = format!("a temporary file could not be written: {error}");
    Fault::new(crate::FaultKind::Unavailable, Code::SpoolFull, detail)
}

pub fn unknown_column(option: &str, choice: &ColumnChoice, names: &[&str]) -> Fault {
    let known = match names {
        [] => "the file has no columns".to_owned(),
        _ => format!("the columns are {}", listed(names)),
    };
    let choice = excerpt(&choice.to_string());
    bad_column(format!("{option}={choice} matches no column; {known}"))
}

/// For a layout that has no columns.
pub fn check_no_columns(options: &DecodeOptions) -> Result<(), Fault> {
    let mut chosen =
        options.choices().into_iter().filter_map(|(option, choice)| Some((option, choice?)));
    chosen.next().map_or(Ok(()), |(option, choice)| Err(unknown_column(option, choice, &[])))
}

pub fn same_column() -> Fault {
    bad_column("the puzzle, the solution and the prediction cannot be the same column")
}

pub fn no_puzzle_column() -> Fault {
    bad_column("puzzle_column cannot be none; for a column of that name, write name:none")
}

fn bad_column(detail: impl Into<String>) -> Fault {
    Fault::new(Unprocessable, Code::BadColumn, detail)
}

fn listed(names: &[&str]) -> String {
    const SHOWN: usize = 20;
    let shown = names.iter().take(SHOWN).map(|name| format!("{:?}", excerpt(name)));
    let more = (names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

pub fn record_too_long(limit: usize) -> ReadError {
    ReadError::new(Code::RecordTooLong, format!("the record is over the limit of {limit} bytes"))
}

pub fn missing_puzzle(detail: impl Into<String>) -> ReadError {
    ReadError::new(Code::MissingPuzzle, detail)
}

pub fn broken_record(detail: impl Into<String>) -> ReadError {
    ReadError::new(Code::BrokenRecord, detail)
}
