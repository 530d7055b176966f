//! The rows of a CSV answer.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;

use ninefold_core::Board;
use ninefold_core::Named;

use super::{push_json, push_number};
use crate::check::Check;
use crate::outcome::Outcome;
use crate::rows::{FieldName, Row, Written};
use crate::{AnswerOptions, Fault};

const COLUMNS: [&str; 7] = ["index", "line", "puzzle", "status", "solution", "check", "error"];
const RATING_COLUMNS: [&str; 3] = ["rating", "level", "lower_bound"];
const INPUT_COLUMNS: [&str; 2] = ["input_puzzle", "input_solution"];
const LAST_COLUMN: &str = "extra";
/// Excel shows a longer number as 1.2E+11, and saves it that way.
const MAX_SPREADSHEET_DIGITS: usize = 11;

fn option_columns(options: &AnswerOptions) -> &'static [&'static str] {
    if options.rate { &RATING_COLUMNS } else { &[] }
}

fn input_columns(options: &AnswerOptions) -> &'static [&'static str] {
    if options.keep_input { &INPUT_COLUMNS } else { &[] }
}

pub fn header(options: &AnswerOptions, columns: &[String], text: &mut Vec<u8>) {
    if options.spreadsheet {
        // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
        text.extend_from_slice("\u{feff}".as_bytes());
    }
    let ours = [&COLUMNS, option_columns(options), input_columns(options)].concat();
    text.extend_from_slice(ours.join(",").as_bytes());
    let mut taken: HashSet<String> = columns.iter().cloned().collect();
    for column in columns {
        let mut name = column.clone();
        if ours.contains(&column.as_str()) || column == LAST_COLUMN {
            while taken.contains(&name) || ours.contains(&name.as_str()) {
                name.insert_str(0, "input_");
            }
            taken.insert(name.clone());
        }
        text.push(b',');
        push_value(&name, options, text);
    }
    let _ = writeln!(text, ",{LAST_COLUMN}");
}

#[inline]
pub fn row(outcome: &Outcome<'_>, options: &AnswerOptions, columns: usize, text: &mut Vec<u8>) {
    push_number(outcome.index, text);
    text.push(b',');
    push_number(outcome.row.line, text);
    text.push(b',');
    push_board(outcome.row.puzzle.ok(), options, text);
    text.push(b',');
    text.extend_from_slice(outcome.status().as_bytes());
    text.push(b',');
    push_board(outcome.solution(), options, text);
    text.extend_from_slice(match outcome.check() {
        Some(Check::Correct) => b",correct,",
        Some(Check::Wrong) => b",wrong,",
        None => b",,",
    });
    if outcome.is_problem() {
        push_value(&problem(outcome), options, text);
    }
    match outcome.rating {
        Some(rated) => {
            let _ =
                write!(text, ",{:.1},{},{}", rated.rating, rated.level.name(), rated.lower_bound);
        }
        None => push_empty(option_columns(options).len(), text),
    }
    if options.keep_input {
        for which in [Written::Puzzle, Written::Solution] {
            text.push(b',');
            push_value(outcome.row.written(which), options, text);
        }
    }
    push_fields(&outcome.row, options, columns, text);
    text.push(b'\n');
}

pub fn aborted(fault: &Fault, options: &AnswerOptions, columns: usize, text: &mut Vec<u8>) {
    text.extend_from_slice(b",,,aborted,,,");
    push_value(&format!("{}: {}", fault.code, fault.detail), options, text);
    push_empty(option_columns(options).len() + input_columns(options).len() + columns + 1, text);
    text.push(b'\n');
}

/// The `error` column: why the row can't be read, its conflicts, or why its solution is wrong.
fn problem(outcome: &Outcome<'_>) -> String {
    let unread = outcome.row.puzzle.err().map(|error| format!("{}: {}", error.code, error.detail));
    let conflicts = outcome.conflicts().into_iter().map(|conflict| conflict.to_string());
    let flaw = outcome.flaw.as_ref().map(|flaw| flaw.detail.clone());
    unread.into_iter().chain(conflicts).chain(flaw).collect::<Vec<_>>().join("; ")
}

#[inline]
fn push_fields(row: &Row<'_>, options: &AnswerOptions, columns: usize, text: &mut Vec<u8>) {
    let by_column = |(name, value)| match name {
        FieldName::Column(column) => Some((column, value)),
        FieldName::Extra(_) => None,
    };
    let mut written = 0;
    let mut push_column = |(column, value): (usize, &str)| {
        push_empty(column + 1 - written, text);
        push_value(value, options, text);
        written = column + 1;
    };
    let values = row.fields().filter_map(by_column);
    if values.clone().is_sorted() {
        values.for_each(&mut push_column);
    } else {
        values.collect::<BTreeMap<_, _>>().into_iter().for_each(&mut push_column);
    }
    push_empty(columns + 1 - written, text);

    let extra = row.fields().filter_map(|(name, value)| match name {
        FieldName::Extra(name) => Some((name, value)),
        FieldName::Column(_) => None,
    });
    if extra.clone().next().is_some() {
        let mut json = Vec::new();
        push_json(&extra.collect::<BTreeMap<_, _>>(), &mut json);
        push_quoted(b"", &json, text);
    }
}

#[inline]
fn push_empty(count: usize, text: &mut Vec<u8>) {
    text.extend(std::iter::repeat_n(b',', count));
}

#[inline]
fn push_board(board: Option<&Board>, options: &AnswerOptions, text: &mut Vec<u8>) {
    match board {
        Some(board) if options.spreadsheet => push_kept_digits(&board.to_text(), text),
        Some(board) => text.extend_from_slice(&board.to_text()),
        None => {}
    }
}

/// `="0123"` is the one spelling that spreadsheets show as the text 0123.
fn push_kept_digits(digits: &[u8], text: &mut Vec<u8>) {
    text.extend_from_slice(b"\"=\"\"");
    text.extend_from_slice(digits);
    text.extend_from_slice(b"\"\"\"");
}

/// Writes a user's text so that it stays one cell of text.
fn push_value(value: &str, options: &AnswerOptions, text: &mut Vec<u8>) {
    let is_special = |byte: u8| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n');
    if options.spreadsheet && is_harmed_as_number(value) {
        push_kept_digits(value.as_bytes(), text);
    } else if is_formula(value) {
        push_quoted(b"'", value.as_bytes(), text);
    } else if value.bytes().any(is_special) {
        push_quoted(b"", value.as_bytes(), text);
    } else {
        text.extend_from_slice(value.as_bytes());
    }
}

fn push_quoted(prefix: &[u8], value: &[u8], text: &mut Vec<u8>) {
    text.push(b'"');
    text.extend_from_slice(prefix);
    for &byte in value {
        if byte == b'"' {
            text.push(b'"');
        }
        text.push(byte);
    }
    text.push(b'"');
}

fn is_formula(value: &str) -> bool {
    let starts_one = value.starts_with(['\t', '\r'])
        || value.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    starts_one && !value.parse::<f64>().is_ok_and(f64::is_finite)
}

fn is_harmed_as_number(value: &str) -> bool {
    // A formula's text may not be longer than this.
    const MAX_LITERAL: usize = 255;
    let loses_digits = value.len() > MAX_SPREADSHEET_DIGITS || value.starts_with('0');
    let is_whole_number = value.bytes().all(|byte| byte.is_ascii_digit());
    is_whole_number && loses_digits && (2..=MAX_LITERAL).contains(&value.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: &str, spreadsheet: bool) -> String {
        let mut text = Vec::new();
        push_value(value, &AnswerOptions { spreadsheet, ..Default::default() }, &mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn formulas_stay_text_and_numbers_are_left_alone() {
        for formula in ["=SUM(A1)", "+1+2", "-2+3", "@A1", " =A1", "\t1", "-inf", "＝A1"] {
            assert_eq!(written(formula, false), format!("\"'{formula}\""));
        }
        for plain in ["-1.5", "+3", "-1e5", "007", "a=b", ""] {
            assert_eq!(written(plain, false), plain);
        }
        assert_eq!(written("say \"a,b\"", false), "\"say \"\"a,b\"\"\"");
    }

    #[test]
    fn a_spreadsheet_keeps_leading_zeros_and_long_numbers() {
        assert_eq!(written("007", true), "\"=\"\"007\"\"\"");
        assert_eq!(written("123456789012", true), "\"=\"\"123456789012\"\"\"");
        assert_eq!(written("0", true), "0");
        assert_eq!(written("17", true), "17");
    }

    #[test]
    fn a_taken_column_name_gets_a_prefix_until_it_is_free() {
        let columns = ["status", "input_status", "extra", "=id"].map(String::from);
        let mut text = Vec::new();
        header(&AnswerOptions::default(), &columns, &mut text);
        assert_eq!(
            String::from_utf8(text).unwrap(),
            "index,line,puzzle,status,solution,check,error,\
             input_input_status,input_status,input_extra,\"'=id\",extra\n"
        );
    }
}
