//! Places on the board: cells, and the rows, columns and boxes that hold them.

use std::fmt;

/// A place on the board, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Cell {
    /// From the top, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25))]
    pub row: u8,
    /// From the left, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25))]
    pub col: u8,
}

impl Cell {
    /// The cell at `index`, 0 to 80 in reading order.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self::on(9, index)
    }

    /// The cell at `index` in reading order, where a row has `size` cells.
    #[inline]
    pub(crate) const fn on(size: usize, index: usize) -> Self {
        Self { row: (index / size) as u8 + 1, col: (index % size) as u8 + 1 }
    }

    /// The 81 cells of a classic board, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self::at)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.row as usize - 1) * 9 + self.col as usize - 1
    }

    /// As in `r1c2`.
    pub(crate) fn name(self) -> String {
        format!("r{}c{}", self.row, self.col)
    }

    /// The cell's row, column and box.
    #[inline]
    pub(crate) const fn units(self) -> [Unit; 3] {
        let box_index = (self.row - 1) / 3 * 3 + (self.col - 1) / 3 + 1;
        [
            Unit { kind: UnitKind::Row, index: self.row },
            Unit { kind: UnitKind::Column, index: self.col },
            Unit { kind: UnitKind::Box, index: box_index },
        ]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.col)
    }
}

/// The three kinds of unit in which a digit may stand once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum UnitKind {
    Row,
    Column,
    Box,
}

/// A row, column or box, counted from 1. Boxes are numbered in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    pub kind: UnitKind,
    pub index: u8,
}

impl Unit {
    /// The unit at `slot`: rows are 0 to 8, columns 9 to 17, boxes 18 to 26.
    pub const fn at(slot: usize) -> Self {
        let kind = [UnitKind::Row, UnitKind::Column, UnitKind::Box][slot / 9];
        Self { kind, index: (slot % 9) as u8 + 1 }
    }

    #[inline]
    pub const fn slot(self) -> usize {
        self.kind as usize * 9 + self.index as usize - 1
    }

    /// The unit's nine cells in reading order.
    pub fn cells(self) -> [Cell; 9] {
        let unit = usize::from(self.index) - 1;
        std::array::from_fn(|place| {
            Cell::at(match self.kind {
                UnitKind::Row => unit * 9 + place,
                UnitKind::Column => place * 9 + unit,
                UnitKind::Box => unit / 3 * 27 + unit % 3 * 3 + place / 3 * 9 + place % 3,
            })
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
        };
        write!(formatter, "{kind} {}", self.index)
    }
}
