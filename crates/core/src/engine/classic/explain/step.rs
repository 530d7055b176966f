//! A deduction as callers get it.

use super::deduction::{Deduction, Effect};
use super::position::Candidate;
use super::reason::{Grounds, Inference, Reason};
use super::sets::{CellSet, DigitSet};
use crate::model::{Cell, CellDigit, Link, Step};

impl From<Candidate> for CellDigit {
    fn from(candidate: Candidate) -> Self {
        let Cell { row, col } = Cell::at(candidate.cell);
        Self { row, col, digit: candidate.digit as u8 }
    }
}

impl From<Inference> for Link {
    fn from(Inference { from, to, strong }: Inference) -> Self {
        Self { from: cell_digits(from), to: cell_digits(to), strong }
    }
}

fn cell_digits(candidates: Vec<Candidate>) -> Vec<CellDigit> {
    candidates.into_iter().map(CellDigit::from).collect()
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
            moves: Vec::new(),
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
