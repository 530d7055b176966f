//! A board as JSON: a string, nine rows or 81 cells.

use serde_json::Value;

use super::ReadError;
use super::drawing::Blanks;
use super::nine_rows::parse_rows;
use super::parse::parse_text_as;
use super::symbols::cell_of_word;
use crate::classic::{Board, Cell};

/// Reads a string in any text form, nine row strings, nine arrays of nine cells, or 81 cells.
pub fn parse_json(value: &Value) -> Result<Board, ReadError> {
    parse_json_as(value, "board")
}

/// [`parse_json`], where `noun` is what an error calls the board.
pub fn parse_json_as(value: &Value, noun: &str) -> Result<Board, ReadError> {
    match value {
        Value::String(text) => parse_text_as(text, noun),
        Value::Array(items) if items.len() != 81 && items.iter().any(is_row) => {
            parse_nine(items, noun)
        }
        Value::Array(items) if items.len() == 81 => {
            let mut board = Board::EMPTY;
            for (cell, item) in Cell::all().zip(items) {
                board.set(cell, parse_cell(item, cell)?);
            }
            Ok(board)
        }
        Value::Array(items) => Err(ReadError::wrong_count(
            format_args!("the {noun}"),
            items.len(),
            "cell",
            "it needs 81, or 9 rows of 9",
        )),
        Value::Number(_) => Err(ReadError::json_number(noun)),
        _ => Err(ReadError::not_a_board(noun, &value.to_string())),
    }
}

fn is_row(item: &Value) -> bool {
    item.is_array() || item.as_str().is_some_and(|text| text.len() > 4)
}

fn parse_nine(rows: &[Value], noun: &str) -> Result<Board, ReadError> {
    let rows: &[Value; 9] = rows.try_into().map_err(|_| ReadError::wrong_rows(noun, rows.len()))?;
    if rows.iter().all(Value::is_string) {
        let lines = rows.each_ref().map(|row| row.as_str().unwrap_or_default());
        return parse_rows(lines, Blanks::of(lines));
    }
    let mut board = Board::EMPTY;
    for (index, row) in rows.iter().enumerate() {
        let items = match row {
            Value::Array(items) => items,
            Value::String(text) => &text.chars().map(|it| Value::from(it.to_string())).collect(),
            _ => return Err(ReadError::not_a_row(index, &row.to_string())),
        };
        if items.len() != 9 {
            return Err(ReadError::wrong_row(index, items.len()));
        }
        for (cell, item) in Cell::all().skip(index * 9).zip(items) {
            board.set(cell, parse_cell(item, cell)?);
        }
    }
    Ok(board)
}

fn parse_cell(item: &Value, cell: Cell) -> Result<u8, ReadError> {
    let digit = match item {
        Value::Null => Some(0),
        Value::String(word) => cell_of_word(word.trim()),
        Value::Number(number) => number
            .as_f64()
            .filter(|value| value.fract() == 0.0 && (-1.0..=9.0).contains(value))
            .map(|value| value.max(0.0) as u8),
        _ => None,
    };
    digit.ok_or_else(|| ReadError::bad_cell(&item.to_string(), cell))
}
