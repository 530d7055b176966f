//! Boards and puzzles through the standard traits, and serde's.

use std::str::FromStr;

use super::cells::parse_text;
use super::{Role, Terms};
use crate::model::{Board, ReadError, Sudoku};

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse_text(text, Role::Board)
    }
}

impl FromStr for Sudoku {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Terms::new().read(text)
    }
}

/// From a string in any text form, nine rows, or 81 cells.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A compact format such as bincode can't say what comes next, and holds what we wrote.
        let board = if deserializer.is_human_readable() {
            super::cells::parse_json(&serde_json::Value::deserialize(deserializer)?)
        } else {
            String::deserialize(deserializer)?.parse()
        };
        board.map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sudoku {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let given = super::GivenRef::Json(&value);
        Terms::new().read_source(Some(given)).map_err(serde::de::Error::custom)
    }
}

/// A classic board as its 81 characters, and any other as the object that a request takes, without
/// the members that have their default. Rules that were not applied stay named, as `constraints`,
/// so that it gets the same verdict again.
#[cfg(feature = "serde")]
impl serde::Serialize for Sudoku {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        use crate::model::Alphabet;

        if let Some(board) = self.bare_board() {
            return board.serialize(serializer);
        }
        let text =
            |digits: &[u8], first| Alphabet::FROM_ONE.text(digits.iter().map(|it| it + first));
        let (shape, rules) = (self.rulebook().shape(), self.rulebook().rules());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("size", &shape.size())?;
        map.serialize_entry("board", &text(self.digits(), 0))?;
        match (shape.box_size(), shape.regions()) {
            _ if shape.is_usual() => {}
            (Some(sides), _) => map.serialize_entry("box", &sides)?,
            (None, Some(regions)) => map.serialize_entry("regions", &text(regions, 1))?,
            (None, None) => map.serialize_entry("regions", "none")?,
        }
        if let Some(candidates) = self.candidates() {
            let lists = candidates.iter().map(|digits| digits.iter().collect::<Vec<_>>());
            map.serialize_entry("candidates", &lists.collect::<Vec<_>>())?;
        }
        if !rules.is_empty() {
            map.serialize_entry("rules", rules)?;
        }
        if !self.binding_rules().is_empty() {
            map.serialize_entry("constraints", self.binding_rules())?;
        }
        map.end()
    }
}
