//! New puzzles, and the kinds that can be asked for.

use std::ops::RangeInclusive;

use super::{Cell, Grid, Level, Sudoku, Technique, Tenths};

/// What new puzzles must be like.
#[derive(Debug, Clone, Default)]
pub struct Wishes {
    pub seed: u64,
    pub size: usize,
    pub variant: Option<Variant>,
    pub level: Option<Level>,
    pub symmetry: Symmetry,
    pub clues: Option<RangeInclusive<u8>>,
    pub rating: Option<RangeInclusive<Tenths>>,
    pub technique: Option<Technique>,
}

/// The pattern of the clues, cages and jigsaw regions: `rotational` looks the same upside down, and
/// `mirror` is the same on the left as on the right.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same upside down.
    Rotational,
    /// The same on the left as on the right.
    Mirror,
}

crate::named!(Symmetry { None = "none", Rotational = "rotational", Mirror = "mirror" });

impl Symmetry {
    /// The cell that is a clue whenever `cell` is, which may be `cell` itself.
    pub(crate) fn twin(self, cell: Cell) -> Cell {
        match self {
            Self::None => cell,
            Self::Rotational => Cell { row: 10 - cell.row, col: 10 - cell.col },
            Self::Mirror => Cell { row: cell.row, col: 10 - cell.col },
        }
    }

    /// The same on a board of any size, by places in reading order.
    pub(crate) fn twin_at(self, size: usize, cell: usize) -> usize {
        match self {
            Self::None => cell,
            Self::Rotational => size * size - 1 - cell,
            Self::Mirror => cell - cell % size + (size - 1 - cell % size),
        }
    }
}

/// The kinds of puzzle that can be made, besides plain ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Variant {
    /// No digit repeats on either diagonal.
    Diagonal,
    /// No digit repeats in the windows between the boxes.
    Windoku,
    /// No digit repeats a knight's move apart.
    AntiKnight,
    /// No digit repeats a king's move apart.
    AntiKing,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Cages with sums.
    Killer,
}

crate::named!(Variant {
    Diagonal = "diagonal",
    Windoku = "windoku",
    AntiKnight = "anti_knight",
    AntiKing = "anti_king",
    Jigsaw = "jigsaw",
    Killer = "killer",
});

/// A puzzle with exactly one solution.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// In JSON, a classic puzzle is its 81 cells and any other an object. `/solve` takes either.
    #[cfg_attr(feature = "schema", schema(schema_with = board_or_object))]
    pub puzzle: Sudoku,
    /// Its only solution.
    pub solution: Grid,
    /// How many cells are given. A killer up to 9×9 has none, unless some are asked for.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 256))]
    pub clues: usize,
    /// A classic puzzle's rating, as from `/rate`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(minimum = 1, example = 2.3, nullable = false))]
    pub rating: Option<f64>,
    /// That of its hardest step.
    pub level: Level,
}

#[cfg(feature = "schema")]
fn board_or_object() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
    let schema = serde_json::json!({"anyOf": [
        {"type": "string", "pattern": "^[1-9.]{81}$"},
        {"$ref": "#/components/schemas/PuzzleObject"},
    ]});
    serde_json::from_value(schema).expect("a schema")
}
