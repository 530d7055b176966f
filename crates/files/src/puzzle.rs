//! A row's puzzle, grids and answer, whichever engine they are for.
//!
//! Each is an enum and not a slice, so that a classic row is still compared and written by code
//! that knows its length.

use std::fmt;
use std::sync::Arc;

use ninefold_core::unstable::{Alphabet, Digits, Notation, Rulebook, SudokuRef};
use ninefold_core::{Answer, Board, Cell, Conflict, Grid, Rule, Status, Sudoku};
use serde::{Serialize, Serializer};

/// All of a puzzle but its clues. Rows that have the same share one.
#[derive(Debug, PartialEq, Eq)]
pub struct Setup {
    pub rulebook: Arc<Rulebook>,
    pub candidates: Option<Vec<Digits>>,
    pub alphabet: Alphabet,
}

impl Setup {
    pub fn of(sudoku: &Sudoku) -> Self {
        let (rulebook, alphabet) = (sudoku.rulebook().clone(), *sudoku.alphabet());
        Self { rulebook, candidates: sudoku.candidates().map(Vec::from), alphabet }
    }

    /// The puzzle that has these clues.
    #[inline]
    pub fn with<'a>(&'a self, clues: &'a [u8]) -> SudokuRef<'a> {
        let Self { rulebook, candidates, alphabet } = self;
        SudokuRef { rulebook, clues, candidates: candidates.as_deref(), alphabet }
    }

    pub fn size(&self) -> usize {
        self.rulebook.shape().size()
    }

    /// Roughly the bytes that it holds.
    pub fn memory(&self) -> usize {
        let bytes =
            |rule: &Rule| size_of::<Rule>() + rule.listed_cells().count() * size_of::<Cell>();
        let rules: usize = self.rulebook.rules().iter().map(bytes).sum();
        rules + self.candidates.as_deref().map_or(0, size_of_val) + self.size().pow(2)
    }

    /// Whether only its symbols, if anything, set it apart from a classic board.
    pub fn is_classic(&self) -> bool {
        self.rulebook.is_classic() && self.candidates.is_none()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowPuzzle<'a> {
    Classic(&'a Board),
    Other(&'a [u8], &'a Setup),
}

/// A puzzle's clues, or one of its solutions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowGrid<'a> {
    Classic(&'a Board),
    Other(&'a [u8], &'a Alphabet),
}

#[derive(Clone, Copy)]
pub enum RowAnswer<'a> {
    Classic(&'a Answer),
    /// The cells of its solutions follow each other.
    Other(Status, &'a [u8], &'a Setup),
}

impl<'a> RowPuzzle<'a> {
    #[inline(always)]
    pub fn grid(self) -> RowGrid<'a> {
        match self {
            Self::Classic(board) => RowGrid::Classic(board),
            Self::Other(clues, setup) => RowGrid::Other(clues, &setup.alphabet),
        }
    }

    pub fn view(self) -> SudokuRef<'a> {
        match self {
            Self::Classic(board) => board.into(),
            Self::Other(clues, setup) => setup.with(clues),
        }
    }

    /// How its solutions are written.
    pub fn notation(self) -> Notation {
        match self {
            Self::Classic(_) => Notation::NINE,
            Self::Other(_, setup) => Notation::like(setup.size(), setup.alphabet),
        }
    }

    /// What `grid`, which must be of the puzzle's size, breaks of its rules.
    pub fn conflicts_in(self, grid: RowGrid<'_>) -> Vec<Conflict> {
        SudokuRef { clues: grid.digits(), ..self.view() }.conflicts()
    }
}

impl<'a> RowGrid<'a> {
    #[inline(always)]
    pub fn digits(self) -> &'a [u8] {
        match self {
            Self::Classic(board) => board.digits(),
            Self::Other(digits, _) => digits,
        }
    }

    pub fn to_grid(self) -> Grid {
        match self {
            Self::Classic(&board) => board.into(),
            Self::Other(digits, &alphabet) => Grid::new(digits, alphabet),
        }
    }

    pub fn to_board(self) -> Option<Board> {
        Board::from_digits(self.digits().try_into().ok()?).ok()
    }

    #[inline(always)]
    pub fn has_digits_of(self, other: RowGrid<'_>) -> bool {
        match (self, other) {
            (Self::Classic(one), RowGrid::Classic(other)) => one == other,
            _ => self.digits() == other.digits(),
        }
    }

    /// Appends letters, digits and dots, which need no quoting or escaping.
    #[inline(always)]
    pub fn write(self, text: &mut Vec<u8>) {
        match self {
            Self::Classic(board) => text.extend_from_slice(&board.to_text()),
            Self::Other(digits, alphabet) => alphabet.write(digits, text),
        }
    }
}

impl<'a> RowAnswer<'a> {
    #[inline(always)]
    pub fn status(self) -> Status {
        match self {
            Self::Classic(answer) => answer.status(),
            Self::Other(status, ..) => status,
        }
    }

    /// The first solution is at 0, and a second at 1.
    #[inline(always)]
    pub fn solution(self, place: usize) -> Option<RowGrid<'a>> {
        match self {
            Self::Classic(answer) => answer.solutions().get(place).map(RowGrid::Classic),
            Self::Other(_, cells, setup) => {
                let digits = cells.chunks_exact(setup.size().pow(2)).nth(place)?;
                Some(RowGrid::Other(digits, &setup.alphabet))
            }
        }
    }
}

impl fmt::Display for RowGrid<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_grid().fmt(formatter)
    }
}

impl Serialize for RowGrid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Classic(board) => board.serialize(serializer),
            Self::Other(..) => serializer.collect_str(self),
        }
    }
}
