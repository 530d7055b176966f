//! The steps by which a person solves a puzzle, and how hard they are.

use std::collections::BTreeMap;

use super::{Cell, Digits, Level, Technique};

/// A digit in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct CellDigit {
    /// From the top, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25))]
    pub row: u8,
    /// From the left, from 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25))]
    pub col: u8,
    /// From 1.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25))]
    pub digit: u8,
}

/// One link of a chain. Each end is one candidate, or a group that acts as one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Link {
    /// The candidates that the link starts from.
    pub from: Vec<CellDigit>,
    /// The candidates that it leads to.
    pub to: Vec<CellDigit>,
    /// Strong: if all of `from` are false, one of `to` is true. Weak: if one of `from` is true,
    /// all of `to` are false.
    pub strong: bool,
}

/// One piece of reasoning. It may rest on the eliminations of the steps before it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// The technique's name. Later releases may add names.
    #[cfg_attr(feature = "schema", schema(value_type = String, example = "hidden_single"))]
    pub technique: Technique,
    /// How hard the step is, on Sukaku Explainer's revised scale.
    /// Only a classic puzzle has ratings.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(minimum = 1, example = 1.5, nullable = false))]
    pub rating: Option<f64>,
    /// The reasoning in English, where `r4c2` is row 4, column 2.
    #[cfg_attr(feature = "schema", schema(example = "In row 4, 7 can only go in column 2."))]
    pub explanation: String,
    /// The cells that form the pattern.
    pub cells: Vec<Cell>,
    /// The digits that the step places.
    pub placements: Vec<CellDigit>,
    /// The candidates that the step rules out, besides those that a placed digit sees.
    pub eliminations: Vec<CellDigit>,
    /// A chain's links, in the order of the explanation.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub links: Vec<Link>,
    /// A supposition's moves, in the order of the explanation: the digit that is supposed, what
    /// follows from it, and the contradiction. None of them is true of the board.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub moves: Vec<Move>,
}

/// One move of a supposition. The last places and eliminates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Move {
    /// Its part of the step's explanation.
    pub explanation: String,
    /// The cells that it is seen in.
    pub cells: Vec<Cell>,
    /// The digit that it would place.
    pub placements: Vec<CellDigit>,
    /// The candidates that it would rule out, of those that later moves need gone.
    pub eliminations: Vec<CellDigit>,
}

/// The steps to the next digit.
pub struct Advice {
    pub steps: Vec<Step>,
    /// As the steps leave them.
    pub marks: Vec<Digits>,
    /// The work ran out before a draft got a digit.
    pub stopped_early: bool,
}

/// How hard a puzzle's hardest step is.
#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct Rating {
    /// An estimate on Sukaku Explainer's revised scale. Only a classic puzzle has one.
    pub rating: Option<f64>,
    pub level: Level,
    /// A step was trial and error, or the work on a draft ran out, so the puzzle is at least this hard.
    pub lower_bound: bool,
}

/// The whole way to a puzzle's solution, or as far as logic takes a draft.
#[doc(hidden)]
#[derive(Debug)]
pub struct Walkthrough {
    pub rating: Rating,
    /// How often each technique is used.
    pub techniques: BTreeMap<Technique, u32>,
    /// Empty unless asked for.
    pub steps: Vec<Step>,
    /// For a draft, the marks with which logic ends.
    pub marks: Option<Vec<Digits>>,
}
