//! The rows of a CSV answer.

use std::collections::BTreeMap;

use super::columns::{self, Cell};
use super::{push_json, push_number};
use crate::outcome::Outcome;
use crate::rows::{FieldName, Row};
use crate::{BatchOptions, Fault};

/// Excel shows a longer number as 1.2E+11, and saves it that way.
const MAX_SPREADSHEET_DIGITS: usize = 11;
/// A formula's text may not be longer than this. So long a board has letters, and stays text.
const MAX_LITERAL: usize = 255;

pub fn header(options: &BatchOptions, passed: &[String], text: &mut Vec<u8>) {
    if options.spreadsheet {
        // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
        text.extend_from_slice("\u{feff}".as_bytes());
    }
    for name in columns::names(options, passed) {
        push_value(&name, options, text);
        text.push(b',');
    }
    text.pop();
    text.push(b'\n');
}

#[inline]
pub fn row(outcome: &Outcome<'_>, options: &BatchOptions, passed: usize, text: &mut Vec<u8>) {
    columns::visit(
        options,
        Some(outcome),
        #[inline(always)]
        |_, cell| push_cell(cell, options, text),
    );
    push_fields(&outcome.row, options, passed, text);
    text.push(b'\n');
}

pub fn aborted(fault: &Fault, options: &BatchOptions, passed: usize, text: &mut Vec<u8>) {
    let error = format!("{}: {}", fault.code, fault.detail);
    columns::visit(options, None, |name, empty| match name {
        "status" => push_cell(Cell::Word(Some("aborted")), options, text),
        "error" => push_cell(Cell::Text(Some((*error).into())), options, text),
        _ => push_cell(empty, options, text),
    });
    push_empty(passed, text);
    text.push(b'\n');
}

/// With a comma after it.
#[inline(always)]
fn push_cell(cell: Cell<'_>, options: &BatchOptions, text: &mut Vec<u8>) {
    match cell {
        Cell::Count(Some(count)) => push_number(count, text),
        Cell::Number(Some(number)) => push_json(&number, text),
        Cell::Flag(Some(flag)) => push_json(&flag, text),
        Cell::Board(Some(board)) if options.spreadsheet && board.digits().len() <= MAX_LITERAL => {
            push_kept_digits(board.to_string().as_bytes(), text)
        }
        Cell::Board(Some(board)) => board.write(text),
        Cell::Word(Some(word)) => text.extend_from_slice(word.as_bytes()),
        Cell::Text(Some(value)) => push_value(&value, options, text),
        _ => {}
    }
    text.push(b',');
}

#[inline]
fn push_fields(row: &Row<'_>, options: &BatchOptions, passed: usize, text: &mut Vec<u8>) {
    let by_column = |(name, value)| match name {
        FieldName::Column(column) => Some((column, value)),
        FieldName::Extra(_) => None,
    };
    let mut written = 0;
    let mut push_column = |(column, value): (usize, &str)| {
        push_empty(column - written, text);
        push_value(value, options, text);
        written = column;
    };
    let values = row.fields().filter_map(by_column);
    if values.clone().is_sorted() {
        values.for_each(&mut push_column);
    } else {
        values.collect::<BTreeMap<_, _>>().into_iter().for_each(&mut push_column);
    }
    push_empty(passed - written, text);
    if let Some(json) = columns::extra(row) {
        push_quoted(b"", json.as_bytes(), text);
    }
}

#[inline]
fn push_empty(count: usize, text: &mut Vec<u8>) {
    text.extend(std::iter::repeat_n(b',', count));
}

/// `="0123"` is the one spelling that spreadsheets show as the text 0123.
fn push_kept_digits(digits: &[u8], text: &mut Vec<u8>) {
    text.extend_from_slice(b"\"=\"\"");
    text.extend_from_slice(digits);
    text.extend_from_slice(b"\"\"\"");
}

/// Writes a user's text so that it stays one cell of text.
fn push_value(value: &str, options: &BatchOptions, text: &mut Vec<u8>) {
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
    let loses_digits = value.len() > MAX_SPREADSHEET_DIGITS || value.starts_with('0');
    let is_whole_number = value.bytes().all(|byte| byte.is_ascii_digit());
    is_whole_number && loses_digits && (2..=MAX_LITERAL).contains(&value.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: &str, spreadsheet: bool) -> String {
        let mut text = Vec::new();
        push_value(value, &BatchOptions { spreadsheet, ..Default::default() }, &mut text);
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
        header(&BatchOptions::default(), &columns, &mut text);
        assert_eq!(
            String::from_utf8(text).unwrap(),
            "index,line,puzzle,status,solution,check,error,\
             input_input_status,input_status,input_extra,\"'=id\",extra\n"
        );
    }
}
