//! The faults that more than one reader has.

use std::fmt::Display;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Code, excerpt};

use super::{ColumnChoice, Fault, MOST_NAMES};

pub fn unsupported_file(what: &str, advice: &str) -> Fault {
    Fault::new(Code::UnsupportedFile, format!("the file is {what}; {advice}"))
}

pub fn broken_json(line: u64, cause: impl Display) -> Fault {
    Fault::new(Code::BrokenJson, format!("the JSON is broken on line {line}: {cause}"))
}

pub fn unpacked_too_large(limit: u64) -> Fault {
    let detail = format!("the file unpacks to more than the limit of {limit} bytes; split it up");
    Fault::new(Code::UnpackedTooLarge, detail)
}

pub fn no_puzzles(scope: impl Display) -> Fault {
    let puzzle = "a puzzle is 81 cells, or 9 rows of 9";
    Fault::new(Code::NoPuzzles, format!("nothing in {scope} resembles a puzzle; {puzzle}"))
}

/// `values` are those of `option` that fit the file equally well.
pub fn two_plans(option: &str, values: Vec<String>) -> Fault {
    let plans: Vec<_> = values.iter().map(|value| format!("{option}={value}")).collect();
    let detail = format!("the boards fit {} equally well; choose one", plans.join(" and "));
    Fault::new(Code::AmbiguousBoard, detail).with_choices(option, values)
}

pub fn unwritten(error: std::io::Error) -> Fault {
    Fault::new(Code::SpoolFull, format!("a temporary file could not be written: {error}"))
}

pub fn unknown_column(option: &str, choice: &ColumnChoice, names: &[&str]) -> Fault {
    let known = match names {
        [] => "the file has no columns".to_owned(),
        _ => format!("the columns are {}", listed(names.iter().copied())),
    };
    let choice = excerpt(&choice.to_string());
    Fault::new(Code::BadColumn, format!("{option}={choice} matches no column; {known}"))
}

/// The first few names, and how many more there are.
pub fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = (names.len() > MOST_NAMES).then(|| format!("and {} more", names.len() - MOST_NAMES));
    let shown = names.take(MOST_NAMES).map(|name| format!("{:?}", super::table::shortened(name)));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

pub fn record_too_long(limit: usize) -> ReadError {
    ReadError::new(Code::RecordTooLong, format!("the record is over the limit of {limit} bytes"))
}
