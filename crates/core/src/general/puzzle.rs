//! A rulebook with clues and candidates.

use std::sync::Arc;

use super::{BadRule, Digits, Rule, Rulebook, Shape};

/// A well-formed puzzle. Its clues may break its rules.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    rulebook: Arc<Rulebook>,
    clues: Vec<u8>,
    candidates: Option<Vec<Digits>>,
}

impl Puzzle {
    /// `clues` has a digit for each cell, or 0 for a blank.
    pub fn new(
        rulebook: impl Into<Arc<Rulebook>>,
        clues: Vec<u8>,
        candidates: Option<Vec<Digits>>,
    ) -> Result<Self, BadRule> {
        let rulebook = rulebook.into();
        let shape = rulebook.shape();
        let (size, cells) = (shape.size(), shape.cell_count());
        let marks = candidates.as_deref();
        for (name, found) in
            [("board", clues.len()), ("candidates", marks.map_or(cells, <[_]>::len))]
        {
            if found != cells {
                let detail = format!("`{name}` has {found} cells, and {size}×{size} needs {cells}");
                return Err(BadRule::of_puzzle(detail));
            }
        }
        let too_high = |&index: &usize| {
            usize::from(clues[index]) > size
                || marks.is_some_and(|marks| marks[index].0 >> size != 0)
        };
        if let Some(index) = (0..cells).find(too_high) {
            let detail = format!("{} has a digit above {size}", shape.cell(index));
            return Err(BadRule::of_puzzle(detail));
        }
        Ok(Self { rulebook, clues, candidates })
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        &self.rulebook
    }

    pub fn shape(&self) -> &Shape {
        self.rulebook.shape()
    }

    pub fn rules(&self) -> &[Rule] {
        self.rulebook.rules()
    }

    pub fn clues(&self) -> &[u8] {
        &self.clues
    }

    /// The digits that each cell may hold, if the puzzle says.
    pub fn candidates(&self) -> Option<&[Digits]> {
        self.candidates.as_deref()
    }

    /// Whether `grid` is full, keeps the clues and candidates, and breaks no rule.
    pub fn is_solved_by(&self, grid: &[u8]) -> bool {
        self.rulebook.solves(grid, &self.clues, self.candidates())
    }
}
