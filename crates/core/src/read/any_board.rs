//! What a board's own text says.

use super::cells::{Blanks, Notation, parse_line, parse_rows, parse_text, run_of_cells};
use super::sizes::likely_sizes;
use super::{GivenRef, hodoku, jsudoku, link, marks};
use crate::model::{About, Alphabet, Board, Digits, Grid, ReadError, Rule, Shape, Unapplied};
use crate::read::Role;

/// A board, read without the terms beside it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum AnyBoard {
    /// Cells that a reader of 9×9 boards took without allocating.
    Classic(Board),
    Cells(Grid),
    Marks(Vec<Digits>),
    Described(Box<Described>),
}

/// A whole puzzle, from another program's form.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Described {
    pub shape: Shape,
    pub rules: Vec<Rule>,
    pub clues: Vec<u8>,
    pub candidates: Option<Vec<Digits>>,
    pub unapplied: Unapplied,
    pub about: About,
}

impl Described {
    pub(super) fn new(shape: Shape, rules: Vec<Rule>, clues: Vec<u8>) -> Self {
        let (unapplied, about) = Default::default();
        Self { shape, rules, clues, candidates: None, unapplied, about }
    }
}

impl AnyBoard {
    /// Whether `text` is meant as a whole puzzle in another program's form.
    pub fn is_described(text: &str) -> bool {
        let text = text.trim_start();
        jsudoku::is_killer(text) || link::packed_part(text).is_some() || hodoku::is_position(text)
    }

    /// Whether `text` is a link to a puzzle that we can't read there.
    pub fn is_unread_link(text: &str) -> bool {
        link::is_unread(text.trim())
    }

    /// Reads cells or marks in `notation`, or a puzzle that states its own size.
    pub fn read(source: GivenRef<'_>, notation: &Notation, role: Role) -> Result<Self, ReadError> {
        // A killer's numbers, or a stretch of a link, could pass for cells.
        if let Some(described) = described(source) {
            return described.map(|described| Self::Described(Box::new(described)));
        }
        notation.read(source, role).map(Self::Cells).or_else(|error| {
            let address = source.text().map(str::trim).filter(|text| link::is_address(text));
            let refusal = || Err(address.map_or(error, link::without_puzzle));
            Self::beyond_cells(source, notation).unwrap_or_else(refusal)
        })
    }

    /// Reads a text that holds a board's cells and nothing else.
    #[inline]
    pub fn of_cells(text: &str, notation: &Notation, role: Role) -> Result<Self, ReadError> {
        if let Some(board) = run_of_cells(text).filter(|_| notation.is_nine()) {
            return Ok(Self::Classic(board));
        }
        match (notation.is_nine(), text.contains(['\n', '\r'])) {
            (true, false) => parse_line(text, role).map(Self::Classic),
            (true, true) => parse_text(text, role).map(Self::Classic),
            (false, false) => notation.read_line(text, role).map(Self::Cells),
            (false, true) => notation.read_text(text, role).map(Self::Cells),
        }
    }

    /// Reads a board's cells from the line of each row.
    pub fn of_rows<'a>(line: impl Fn(usize) -> &'a str, blanks: Blanks) -> Result<Self, ReadError> {
        if blanks.notation().is_nine() {
            return parse_rows(std::array::from_fn(line), blanks).map(Self::Classic);
        }
        let lines: Vec<_> = (0..blanks.notation().size()).map(line).collect();
        blanks.read_rows(&lines, Role::Board).map(Self::Cells)
    }

    /// Reads what is meant as marks or as another program's puzzle, and nothing else.
    pub fn beyond_cells(
        source: GivenRef<'_>,
        notation: &Notation,
    ) -> Option<Result<Self, ReadError>> {
        match described(source) {
            Some(described) => Some(described.map(|it| Self::Described(Box::new(it)))),
            None => Some(marks::in_text(source.text()?, notation)?.map(Self::Marks)),
        }
    }

    /// Reads 729 digits and dots as marks, far sooner than finding that they are no board.
    pub fn plain_marks(text: &str, notation: &Notation) -> Option<Self> {
        marks::in_plain_places(text, notation).map(Self::Marks)
    }

    /// Reads a board at whatever size it has.
    pub fn read_any_size(
        source: GivenRef<'_>,
        symbols: Option<Alphabet>,
        role: Role,
    ) -> Result<Self, ReadError> {
        if let Some(symbols) = symbols {
            return Self::read(source, &Notation::new(symbols.size(), Some(symbols)), role);
        }
        Self::read(source, &Notation::NINE, role).or_else(|error| {
            let is_of_size = error.cause.may_be_of_size();
            let other = is_of_size.then(|| Self::at_other_size(source, 9, role)).flatten();
            other.map_or(Err(error), |(_, board)| board)
        })
    }

    /// The size other than `tried` that the board has the shape of, and what it is there.
    pub fn at_other_size(
        source: GivenRef<'_>,
        tried: usize,
        role: Role,
    ) -> Option<(usize, Result<Self, ReadError>)> {
        let sizes = likely_sizes(source).into_iter().filter(|&size| size != tried);
        let readings =
            sizes.map(|size| (size, Self::read(source, &Notation::new(size, None), role)));
        // 64 characters are an 8×8 board before they are the marks of a 4×4 one.
        let rank = |reading: &Result<Self, ReadError>, size| match reading {
            Ok(Self::Cells(_)) => Some(0),
            Ok(_) => Some(1),
            Err(_) => Notation::new(size, None).has_shape(source).then_some(2),
        };
        let ranked = readings.filter_map(|(size, it)| Some((rank(&it, size)?, (size, it))));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, reading)| reading)
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Classic(_) => 9,
            Self::Cells(grid) => grid.size(),
            Self::Marks(marks) => marks.len().isqrt(),
            Self::Described(described) => described.shape.size(),
        }
    }

    pub fn clues(&self) -> Grid {
        match self {
            Self::Classic(board) => (*board).into(),
            Self::Cells(grid) => grid.clone(),
            Self::Marks(all) => {
                Grid::new(marks::clues_of(all).collect::<Vec<_>>(), Alphabet::FROM_ONE)
            }
            Self::Described(described) => Grid::new(&*described.clues, Alphabet::FROM_ONE),
        }
    }

    /// The board, if it is nothing but 9×9 cells in the usual symbols.
    pub fn classic(&self) -> Option<Board> {
        match self {
            Self::Classic(board) => Some(*board),
            Self::Cells(grid) if *grid.alphabet() == Alphabet::FROM_ONE => grid.to_board(),
            _ => None,
        }
    }

    pub fn is_complete(&self) -> bool {
        match self {
            Self::Classic(board) => board.is_complete(),
            other => matches!(other, Self::Cells(grid) if grid.is_complete()),
        }
    }

    /// Whether no digit repeats in a row or a column, nor in a box of a classic board.
    pub fn is_lawful(&self) -> bool {
        if let Self::Classic(board) = self {
            return board.conflicts().is_empty();
        }
        self.clues().repeats_in_lines() == 0
    }
}

fn described(source: GivenRef<'_>) -> Option<Result<Described, ReadError>> {
    #[cfg(feature = "serde")]
    if let GivenRef::Json(puzzle) = source
        && let Some(described) = super::foreign::read(puzzle)
    {
        return Some(described);
    }
    let text = source.text()?.trim_start_matches('\u{feff}').trim();
    match () {
        _ if jsudoku::is_killer(text) => Some(jsudoku::read(text)),
        _ if hodoku::is_position(text) => Some(hodoku::read(text)),
        _ if link::is_unread(text) => Some(Err(link::without_puzzle(text))),
        _ => link::packed_part(text).map(link::read),
    }
}
