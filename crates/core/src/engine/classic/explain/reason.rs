//! Why a deduction holds: in words, as the marks that it reads, and as a chain to draw.

use super::position::Candidate;
use super::sets::{CellSet, DigitSet, cells_of};

/// The candidates whose presence or absence a deduction speaks of. An earlier step that removed
/// none of them made no difference to it.
#[derive(Clone, Copy, Default)]
pub struct Grounds([CellSet; 10]);

impl Grounds {
    pub fn of(cells: CellSet, digits: DigitSet) -> Self {
        Self(std::array::from_fn(|digit| if digits.has(digit) { cells } else { CellSet::NONE }))
    }

    /// What each of `cells` can hold.
    pub fn cells(cells: CellSet) -> Self {
        Self::of(cells, DigitSet::DIGITS)
    }

    /// Where `digit` can go in `unit`.
    pub fn places(unit: usize, digit: usize) -> Self {
        Self::of(cells_of(unit), DigitSet::of(digit))
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.0[digit].has(cell)
    }
}

impl std::ops::BitOr for Grounds {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }
}

impl FromIterator<Self> for Grounds {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |all, part| all | part)
    }
}

/// One link of a chain. Each end is a candidate, or a group of them.
pub struct Inference {
    pub from: Vec<Candidate>,
    pub to: Vec<Candidate>,
    pub strong: bool,
}

impl Inference {
    /// If all of `from` are false, one of `to` is true.
    pub fn strong(from: impl Into<Vec<Candidate>>, to: impl Into<Vec<Candidate>>) -> Self {
        Self { from: from.into(), to: to.into(), strong: true }
    }

    /// If one of `from` is true, all of `to` are false.
    pub fn weak(from: impl Into<Vec<Candidate>>, to: impl Into<Vec<Candidate>>) -> Self {
        Self { from: from.into(), to: to.into(), strong: false }
    }

    /// Strong links in order, with the weak link that joins each to the next.
    pub fn alternating<End: Into<Vec<Candidate>>>(
        strong: impl IntoIterator<Item = [End; 2]>,
    ) -> Vec<Self> {
        let mut chain: Vec<Self> = Vec::new();
        for [from, to] in strong {
            let link = Self::strong(from, to);
            let joint = chain.last().map(|last| Self::weak(&*last.to, &*link.from));
            chain.extend(joint.into_iter().chain([link]));
        }
        chain
    }
}

pub struct Reason {
    pub words: String,
    pub grounds: Grounds,
    pub chain: Vec<Inference>,
}

impl Reason {
    pub fn new(grounds: Grounds, words: String) -> Self {
        Self { words, grounds, chain: Vec::new() }
    }

    pub fn with_chain(self, chain: Vec<Inference>) -> Self {
        Self { chain, ..self }
    }
}
