//! A board as JSON: a string, its rows or its cells.

use serde_json::Value;

use super::drawing::Blanks;
use super::parse::parse_text;
use super::{Notation, to_board};
use crate::model::{Board, Grid, ReadError};
use crate::read::Role;

/// A string no longer than this may be one cell, such as `null` or `-1.0`.
const LONGEST_CELL: usize = 4;

/// Reads a string in any text form, nine row strings, nine arrays of nine cells, or 81 cells.
pub fn parse_json(value: &Value) -> Result<Board, ReadError> {
    match value {
        Value::String(text) => parse_text(text, Role::Board),
        _ => to_board(Notation::NINE.read_json(value, Role::Board)),
    }
}

impl Notation {
    /// Reads a string in any text form, a string or an array for each row, or all the cells.
    pub fn read_json(&self, value: &Value, role: Role) -> Result<Grid, ReadError> {
        let (size, cells) = (self.size(), self.cell_count());
        let is_row = |item: &Value| {
            item.is_array() || item.as_str().is_some_and(|it| it.len() > LONGEST_CELL.min(size - 1))
        };
        let is_wrapped_board =
            |item: &Value| is_row(item) && item.as_array().is_none_or(|it| it.len() > 1);
        let is_triple = |item: &Value| item.as_array().is_some_and(|it| it.len() == 3);
        match value {
            Value::String(text) => self.read_text(text, role),
            Value::Array(items) if items.len() == 1 && is_wrapped_board(&items[0]) => {
                self.read_json(&items[0], role)
            }
            Value::Array(items) if items.len() > 2 && items.iter().all(is_triple) => {
                Err(ReadError::triples(role))
            }
            Value::Array(items) if items.len() == cells => {
                let mut codes = Vec::with_capacity(cells);
                self.push_codes(items, &mut codes)?;
                self.grid(codes)
            }
            Value::Array(items) if items.iter().any(is_row) => self.read_json_rows(items, role),
            Value::Array(items) => Err(ReadError::wrong_count(
                format_args!("the {role}"),
                items.len(),
                "cell",
                &format!("it needs {cells}, or {size} rows of {size}"),
            )),
            Value::Number(_) => Err(self.json_number(role)),
            _ => Err(self.not_a_board(role, &value.to_string())),
        }
    }

    fn read_json_rows(&self, rows: &[Value], role: Role) -> Result<Grid, ReadError> {
        if rows.len() != self.size() {
            return Err(self.wrong_rows(role, rows.len()));
        }
        if let Some(lines) = rows.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
            return Blanks::on(self, lines.iter().copied()).read_rows(&lines, role);
        }
        let mut codes = Vec::with_capacity(self.cell_count());
        for (index, row) in rows.iter().enumerate() {
            let items = match row {
                Value::Array(items) => items,
                Value::String(text) => &text.chars().map(|it| it.to_string().into()).collect(),
                _ => return Err(ReadError::not_a_row(index, &row.to_string())),
            };
            if items.len() != self.size() {
                return Err(self.wrong_row(index, items.len()));
            }
            self.push_codes(items, &mut codes)?;
        }
        self.grid(codes)
    }

    fn push_codes(&self, items: &[Value], codes: &mut Vec<u8>) -> Result<(), ReadError> {
        for item in items {
            let code = match item {
                Value::Null => Some(0),
                Value::String(word) => self.code_of_word(word.trim()),
                Value::Number(number) => number
                    .as_f64()
                    .filter(|it| it.fract() == 0.0 && (-1.0..=self.size() as f64).contains(it))
                    .map(|number| number.max(0.0) as u8),
                _ => None,
            };
            codes.push(
                code.ok_or_else(|| self.bad_cell(&item.to_string(), self.cell(codes.len())))?,
            );
        }
        Ok(())
    }
}
