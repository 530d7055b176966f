//! A deduction as callers get it.

use super::deduction::{Deduction, Effect};
use super::position::Candidate;
use super::reason::{Grounds, Inference, Reason};
use super::sets::{CellSet, DigitSet};
use super::technique::Technique;
use crate::classic::Cell;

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

impl From<Candidate> for CellDigit {
    fn from(candidate: Candidate) -> Self {
        let Cell { row, col } = Cell::at(candidate.cell);
        Self { row, col, digit: candidate.digit as u8 }
    }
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

impl From<Inference> for Link {
    fn from(Inference { from, to, strong }: Inference) -> Self {
        Self { from: cell_digits(from), to: cell_digits(to), strong }
    }
}

fn cell_digits(candidates: Vec<Candidate>) -> Vec<CellDigit> {
    candidates.into_iter().map(CellDigit::from).collect()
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
}

impl Step {
    /// The deduction in words, and what it rests on.
    pub(super) fn explain(deduction: Deduction) -> (Self, Grounds) {
        let Reason { words: mut explanation, grounds, chain } = (deduction.reason)();
        let (placements, eliminations) = match deduction.effect {
            Effect::Place(candidate) => (vec![candidate], Vec::new()),
            Effect::Eliminate(mut candidates) => {
                candidates.sort_unstable();
                candidates.dedup();
                explanation += &format!(" So remove {}.", removals(&candidates));
                (Vec::new(), candidates)
            }
        };
        let step = Self {
            technique: deduction.technique,
            rating: Some(f64::from(deduction.rating) / 10.0),
            explanation,
            cells: deduction.cells.iter().map(Cell::at).collect(),
            placements: cell_digits(placements),
            eliminations: cell_digits(eliminations),
            links: chain.into_iter().map(Link::from).collect(),
        };
        (step, grounds)
    }
}

/// "3 from r1c1 and r1c2; 5 and 6 from r1c2".
fn removals(candidates: &[Candidate]) -> String {
    let mut cells = [CellSet::NONE; 10];
    candidates.iter().for_each(|candidate| cells[candidate.digit] |= CellSet::of(candidate.cell));
    let phrases = (1..=9).filter(|&digit| cells[digit].any()).filter_map(|digit| {
        let alike: DigitSet = (1..=9).filter(|&other| cells[other] == cells[digit]).collect();
        (alike.first() == digit).then(|| format!("{alike} from {}", cells[digit]))
    });
    phrases.collect::<Vec<_>>().join("; ")
}
