//! A step, before it is put in words.

use crate::engine::general::solver::Stop;
use crate::model::{Digits, Technique};

/// Cells, each with some digits.
pub type Removals = Vec<(usize, Digits)>;

/// What a search gives.
pub type Found = Result<Option<Deduction>, Stop>;

pub struct Deduction {
    pub technique: Technique,
    pub basis: Basis,
    /// The cells and the digits of the pattern.
    pub cells: Vec<usize>,
    pub digits: Digits,
    pub effect: Effect,
}

/// What a deduction is drawn from. Groups and facts go by their numbers.
pub enum Basis {
    /// The marks of the pattern's cells alone.
    Cells,
    /// The places of the pattern's digits in a house.
    House(usize),
    /// The marks of the pattern's cells, which are in this group.
    Group(usize),
    Fact(usize),
    /// A house has the pattern's digits only in the cells of a fact.
    Confinement {
        house: usize,
        fact: usize,
    },
    /// The places of a digit in some houses. Those of a fish lie within as many other groups.
    Houses {
        houses: Vec<usize>,
        covers: Vec<usize>,
    },
    /// What follows if the pattern's cell holds its digit, up to a contradiction.
    Supposition {
        moves: Vec<Deduction>,
        /// For each cell, the digits whose absence the moves rest on.
        grounds: Vec<Digits>,
    },
    Solution,
}

pub enum Effect {
    Place {
        cell: usize,
        digit: u8,
    },
    /// Digits that each cell has and loses. Never empty, so that every step makes progress.
    Eliminate(Removals),
    /// The position has no solution, which ends a supposition.
    Contradiction,
}

impl Effect {
    pub fn eliminate(removals: impl Iterator<Item = (usize, Digits)>) -> Option<Self> {
        let mut removals: Vec<_> = removals.filter(|(_, digits)| !digits.is_empty()).collect();
        removals.sort_unstable_by_key(|&(cell, _)| cell);
        removals.dedup();
        (!removals.is_empty()).then_some(Self::Eliminate(removals))
    }
}
