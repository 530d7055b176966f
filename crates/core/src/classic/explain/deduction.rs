//! What a technique finds, and the step that it becomes when someone wants it in words.

use super::position::{Candidate, Position};
use super::sets::{CellSet, DigitSet};
use super::technique::{Technique, Tenths};
use crate::classic::Cell;

pub enum Effect {
    Place(Candidate),
    /// Never empty, so that every deduction makes progress.
    Eliminate(Vec<Candidate>),
}

impl Effect {
    /// Nothing, if there is nothing to eliminate.
    pub fn eliminate(candidates: impl IntoIterator<Item = Candidate>) -> Option<Self> {
        let candidates: Vec<_> = candidates.into_iter().collect();
        (!candidates.is_empty()).then_some(Self::Eliminate(candidates))
    }

    pub fn eliminate_digit(digit: usize, cells: CellSet) -> Option<Self> {
        Self::eliminate(cells.iter().map(|cell| Candidate { cell, digit }))
    }
}

pub struct Deduction {
    pub technique: Technique,
    pub rating: Tenths,
    /// The cells that form the pattern.
    pub cells: CellSet,
    pub effect: Effect,
    /// Words are made only on demand: a rating needs none.
    pub reason: Box<dyn FnOnce() -> String>,
}

impl Deduction {
    pub fn new(
        technique: Technique,
        rating: Tenths,
        cells: CellSet,
        effect: Effect,
        reason: impl FnOnce() -> String + 'static,
    ) -> Self {
        Self { technique, rating, cells, effect, reason: Box::new(reason) }
    }

    pub fn apply(&self, position: &mut Position) {
        match &self.effect {
            Effect::Place(candidate) => position.place(*candidate),
            Effect::Eliminate(candidates) => {
                candidates.iter().for_each(|&candidate| position.eliminate(candidate));
            }
        }
    }
}

/// The first of the lowest-rated deductions.
pub fn easiest(deductions: impl IntoIterator<Item = Deduction>) -> Option<Deduction> {
    deductions.into_iter().min_by_key(|deduction| deduction.rating)
}

/// A digit in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct CellDigit {
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 9))]
    pub row: u8,
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 9))]
    pub col: u8,
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 9))]
    pub digit: u8,
}

impl From<Candidate> for CellDigit {
    fn from(candidate: Candidate) -> Self {
        let Cell { row, col } = Cell::at(candidate.cell);
        Self { row, col, digit: candidate.digit as u8 }
    }
}

/// One piece of reasoning. It may rest on the eliminations of the steps before it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Step {
    /// The technique's name. Later releases may add names.
    #[cfg_attr(feature = "schema", schema(value_type = String, example = "hidden_single"))]
    pub technique: Technique,
    /// How hard the step is, on Sudoku Explainer's scale.
    #[cfg_attr(feature = "schema", schema(minimum = 1, example = 1.5))]
    pub rating: f64,
    /// The reasoning in English, where `r4c2` is row 4, column 2.
    #[cfg_attr(feature = "schema", schema(example = "In row 4, 7 can only go in column 2."))]
    pub explanation: String,
    /// The cells that form the pattern.
    pub cells: Vec<Cell>,
    /// The digits that the step places.
    pub placements: Vec<CellDigit>,
    /// The candidates that the step rules out, besides those that a placed digit sees.
    pub eliminations: Vec<CellDigit>,
}

impl From<Deduction> for Step {
    fn from(deduction: Deduction) -> Self {
        let mut explanation = (deduction.reason)();
        let (placements, eliminations) = match deduction.effect {
            Effect::Place(candidate) => (vec![candidate], Vec::new()),
            Effect::Eliminate(mut candidates) => {
                candidates.sort_unstable();
                candidates.dedup();
                explanation += &format!(" So remove {}.", removals(&candidates));
                (Vec::new(), candidates)
            }
        };
        Self {
            technique: deduction.technique,
            rating: f64::from(deduction.rating) / 10.0,
            explanation,
            cells: deduction.cells.iter().map(Cell::at).collect(),
            placements: placements.into_iter().map(CellDigit::from).collect(),
            eliminations: eliminations.into_iter().map(CellDigit::from).collect(),
        }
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
