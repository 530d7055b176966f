//! What a technique finds.

use super::position::{Candidate, Position};
use super::reason::Reason;
use super::sets::CellSet;
use crate::model::{Technique, Tenths};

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
    /// Made only on demand: a rating needs none.
    pub reason: Box<dyn FnOnce() -> Reason>,
}

impl Deduction {
    pub fn new(
        technique: Technique,
        rating: Tenths,
        cells: CellSet,
        effect: Effect,
        reason: impl FnOnce() -> Reason + 'static,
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

/// What a chain of `statements` ("r1c2 is 5", "r1c7 is not 5") adds to its technique's rating: a
/// tenth each time that it grows by about half.
pub fn length_bonus(statements: usize) -> Tenths {
    const LENGTHS: [usize; 14] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
    LENGTHS.iter().take_while(|&&length| statements > length + 2).count() as Tenths
}
