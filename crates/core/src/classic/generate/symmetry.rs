//! Patterns for a puzzle's clues.

use crate::classic::Cell;

/// The pattern of the clues: `rotational` looks the same upside down, and `mirror` is the same on
/// the left as on the right.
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
    pub(super) fn twin(self, cell: Cell) -> Cell {
        match self {
            Self::None => cell,
            Self::Rotational => Cell { row: 10 - cell.row, col: 10 - cell.col },
            Self::Mirror => Cell { row: cell.row, col: 10 - cell.col },
        }
    }
}
