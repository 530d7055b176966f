//! What a board's own text says.

use super::sizes::likely_sizes;
use super::{jsudoku, link, marks};
use crate::general::{Digits, Grid, Rule, Shape};
use crate::text::{Alphabet, ReadError, Side, Source, Warning};

/// A board, read without the terms beside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AnyBoard {
    LineCells(Grid),
    Marks(Vec<Digits>),
    Described(Box<Described>),
}

/// A whole puzzle, from another program's form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Described {
    pub shape: Shape,
    pub rules: Vec<Rule>,
    pub clues: Vec<u8>,
    pub candidates: Option<Vec<Digits>>,
    pub warning: Option<Warning>,
}

impl AnyBoard {
    /// Whether `text` is meant as a whole puzzle in another program's form.
    pub fn is_described(text: &str) -> bool {
        let text = text.trim_start();
        jsudoku::is_killer(text) || link::packed_part(text).is_some()
    }

    /// Reads cells or marks on `side`, or a puzzle that states its own size.
    pub fn read(source: Source<'_>, side: &Side, noun: &str) -> Result<Self, ReadError> {
        if let Some(described) = described(source) {
            return described.map(|described| Self::Described(Box::new(described)));
        }
        let error = match side.read(source, noun) {
            Ok(grid) => return Ok(Self::LineCells(grid)),
            Err(error) => error,
        };
        match source.text().map(str::trim) {
            Some(text) if link::is_address(text) => Err(link::without_puzzle(text)),
            Some(text) => marks::in_text(text, side).unwrap_or(Err(error)).map(Self::Marks),
            None => Err(error),
        }
    }

    /// Reads a board at whatever size it has.
    pub fn read_any_size(
        source: Source<'_>,
        symbols: Option<Alphabet>,
        noun: &str,
    ) -> Result<Self, ReadError> {
        if let Some(symbols) = symbols {
            return Self::read(source, &Side::new(symbols.size(), Some(symbols)), noun);
        }
        Self::read(source, &Side::NINE, noun).or_else(|error| {
            let is_of_size = matches!(error.code, "wrong_length" | "bad_character" | "not_a_board");
            let other = is_of_size.then(|| Self::at_other_size(source, 9, noun)).flatten();
            other.map_or(Err(error), |(_, board)| board)
        })
    }

    /// The size other than `tried` that the board has the shape of, and what it is there.
    pub(super) fn at_other_size(
        source: Source<'_>,
        tried: usize,
        noun: &str,
    ) -> Option<(usize, Result<Self, ReadError>)> {
        let sizes = likely_sizes(source).into_iter().filter(|&size| size != tried);
        let readings = sizes.map(|size| (size, Self::read(source, &Side::new(size, None), noun)));
        // 64 characters are an 8×8 board before they are the marks of a 4×4 one.
        let rank = |reading: &Result<Self, ReadError>, size| match reading {
            Ok(Self::LineCells(_)) => Some(0),
            Ok(_) => Some(1),
            Err(_) => Side::new(size, None).has_shape(source).then_some(2),
        };
        let ranked = readings.filter_map(|(size, it)| Some((rank(&it, size)?, (size, it))));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, reading)| reading)
    }

    pub fn size(&self) -> usize {
        match self {
            Self::LineCells(grid) => grid.size(),
            Self::Marks(marks) => marks.len().isqrt(),
            Self::Described(described) => described.shape.size(),
        }
    }

    pub fn is_complete(&self) -> bool {
        matches!(self, Self::LineCells(grid) if grid.is_complete())
    }
}

fn described(source: Source<'_>) -> Option<Result<Described, ReadError>> {
    #[cfg(feature = "serde")]
    if let Source::Json(puzzle) = source
        && super::is_fpuzzles_grid(&puzzle["grid"])
    {
        return Some(super::fpuzzles::read(puzzle));
    }
    let text = source.text()?.trim_start_matches('\u{feff}').trim();
    match jsudoku::is_killer(text) {
        true => Some(jsudoku::read(text)),
        false => link::packed_part(text).map(link::read),
    }
}
