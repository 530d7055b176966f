//! Changes that give a board one solution.

use super::{Board, Status, Warning};

/// One cell of a repair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Change {
    /// From the top, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 9))]
    pub row: u8,
    /// From the left, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 9))]
    pub col: u8,
    /// What the cell holds; 0 is a blank.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 9))]
    pub from: u8,
    /// What it should hold; 0 is a blank.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 9))]
    pub to: u8,
}

/// Changes after which the board can be solved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Repair {
    /// In reading order.
    #[cfg_attr(feature = "schema", schema(min_items = 1, max_items = 81))]
    pub changes: Vec<Change>,
    /// The board after them.
    pub board: Board,
    /// That board's status.
    pub status: Status,
}

/// A board's status, and the ways to repair it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Repairs {
    /// That of the board as it was given.
    pub status: Status,
    /// Smallest first. Empty if the board is `unique`, or if no repair was found.
    #[cfg_attr(feature = "schema", schema(max_items = 100))]
    pub repairs: Vec<Repair>,
    /// Whether a limit cut the search or the list short, so that there may be other repairs as
    /// small as these, or smaller.
    pub stopped_early: bool,
    /// Why the list is empty or was cut short.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub detail: Option<String>,
    /// What was not applied, such as a link's rules in words.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}
