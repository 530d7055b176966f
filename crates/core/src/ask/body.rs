//! A question as one text: `{"board": …}` with options beside it, or the board alone.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::Options;
use crate::model::{Code, ReadError};
use crate::read::{
    AnyBoard, BOARD_NAMES, Given, GivenRef, IGNORE_UNKNOWN_RULES, Role, is_foreign, is_label,
};

impl Options {
    /// The first character decides what the body is, since `curl -d` mislabels it.
    pub fn add_body(&mut self, text: &str) -> Result<(), ReadError> {
        match text.trim_ascii_start().bytes().next() {
            None => {}
            Some(b'{') => {
                let Members(members) = serde_json::from_str(text).map_err(broken_json)?;
                self.add_members(members)?;
            }
            Some(_) if !self.has_board => {
                let detail = "this route's options go in a JSON object, or in the query";
                return Err(ReadError::new(Code::BadOption, detail));
            }
            Some(b'[' | b'"') => match serde_json::from_str::<Value>(text) {
                Ok(board) => match board.as_array().map(Vec::as_slice) {
                    // A file of one record.
                    Some([Value::Object(record)]) => {
                        self.add_members(record.clone().into_iter().collect())?
                    }
                    _ => self.board = Some(Given::Json(board)),
                },
                // Brackets also start `[code]`, and rows as source code has them.
                Err(_)
                    if AnyBoard::read_any_size(GivenRef::Text(text), None, Role::Board).is_ok() =>
                {
                    self.board = Some(Given::Text(text.to_owned()));
                }
                Err(error) => return Err(broken_json(error)),
            },
            Some(_) => self.board = Some(Given::Text(text.to_owned())),
        }
        Ok(())
    }

    /// The members of a JSON object: the board, under any of its names, and options.
    pub fn add_members(&mut self, members: Vec<(String, Value)>) -> Result<(), ReadError> {
        if self.has_board && members.iter().any(|(name, value)| is_foreign(name, value)) {
            // f-puzzles has a `solution` of its own, which is no switch.
            let is_option = |it: &(String, Value)| {
                self.has(&it.0) && it.0 != "solution" || it.0 == IGNORE_UNKNOWN_RULES
            };
            let (options, puzzle): (Vec<_>, Vec<_>) = members.into_iter().partition(is_option);
            self.board = Some(Given::Json(Value::Object(puzzle.into_iter().collect())));
            return self.add_members(options);
        }
        let mut board_name = None;
        for (name, value) in members {
            let Some(name) = BOARD_NAMES.into_iter().find(|&it| self.has_board && it == name)
            else {
                if !(self.has_board && is_label(&name)) || self.has(&name) {
                    self.add(&name, Given::Json(value))?;
                }
                continue;
            };
            if let Some(first) = board_name.replace(name) {
                return Err(two_boards(first, name));
            }
            self.board = Some(Given::Json(value));
        }
        Ok(())
    }
}

fn broken_json(error: serde_json::Error) -> ReadError {
    let detail = format!("the body is not JSON: {error}");
    ReadError { is_malformed: true, ..ReadError::new(Code::BadJson, detail) }
}

fn two_boards(first: &str, second: &str) -> ReadError {
    if first == second {
        ReadError::new(Code::RepeatedKey, format!("`{first}` is given twice"))
    } else {
        let detail = format!("`{first}` and `{second}` both name the board; give only one");
        ReadError::new(Code::TwoBoards, detail)
    }
}

/// An object's members in order. A map would hide a repeated key.
struct Members(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
