//! The search that splits a cell's digits in two, and tries each half in turn.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::findings::Findings;
use super::marks::{Index, is_settled, lowest_bit};
use super::meter::{Meter, Stop};
use super::model::Model;
use super::propagate::{Failure, Propagator};
use crate::general::digits::bits;

/// Each failure counts this much more than the one before it.
const BLAME_GROWTH: f32 = 1.001;

/// Blame is scaled down before it can overflow.
const MAX_BLAME: f32 = 1e20;

pub struct Backtracker {
    pub propagator: Propagator,
    /// The marks of each branch that is still to be tried, and the digits that make it.
    saved: Vec<u32>,
    branches: Vec<(Index, u32)>,
    /// How much each cell has had to do with recent failures.
    blame: Vec<f32>,
    next_blame: f32,
    /// Chooses digits at random, to make new grids.
    pub random: Option<ChaCha8Rng>,
}

impl Backtracker {
    pub fn new() -> Self {
        Self {
            propagator: Propagator::new(),
            saved: Vec::new(),
            branches: Vec::new(),
            blame: Vec::new(),
            next_blame: 1.0,
            random: None,
        }
    }

    pub fn start(&mut self, model: &Model, masks: impl Iterator<Item = u32>) {
        self.propagator.start(model, masks);
        self.saved.clear();
        self.branches.clear();
        self.blame.clear();
        self.blame.resize(model.cells.len(), 1.0);
        self.next_blame = 1.0;
    }

    /// Goes on until the findings are enough or complete (true), or until `patience` ticks have
    /// passed without a solution (false). It can then be called again.
    pub fn run(
        &mut self,
        model: &Model,
        findings: &mut Findings,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let cell_count = model.cells.len();
        let mut last_solution = meter.spent();
        let mut last_cell = 0;
        while meter.spent() - last_solution < patience {
            if let Some(failure) = self.propagator.run(model, meter)? {
                self.blame(model, failure, last_cell);
            } else if let Some((cell, digits)) = self.choose(cell_count) {
                meter.spend(30 + 2 * cell_count)?;
                let marks = &mut self.propagator.marks;
                self.saved.extend_from_slice(marks.masks(cell_count));
                self.branches.push((cell, !digits));
                marks.keep(cell, digits);
                last_cell = cell;
                continue;
            } else {
                meter.spend(30 + cell_count)?;
                findings.add(self.propagator.marks.masks(cell_count));
                last_solution = meter.spent();
                if findings.are_enough() {
                    return Ok(true);
                }
            }
            let Some((cell, digits)) = self.branches.pop() else { return Ok(true) };
            let top = self.saved.len() - cell_count;
            self.propagator.marks.restore(&self.saved[top..]);
            self.saved.truncate(top);
            self.propagator.marks.keep(cell, digits);
            last_cell = cell;
        }
        Ok(false)
    }

    fn blame(&mut self, model: &Model, failure: Failure, last_cell: Index) {
        let cells = match &failure {
            Failure::Cell(cell) => std::slice::from_ref(cell),
            Failure::Constraint(number) => model.constraints[*number].cells(),
        };
        for &cell in cells {
            self.blame[usize::from(cell)] += self.next_blame / cells.len() as f32;
        }
        self.blame[usize::from(last_cell)] += self.next_blame;
        self.next_blame *= BLAME_GROWTH;
        if self.next_blame > MAX_BLAME {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame / MAX_BLAME).max(1e-20));
            self.next_blame /= MAX_BLAME;
        }
    }

    /// The open cell with the most blame for each of its digits, and the digits to try first.
    #[inline(always)]
    fn choose(&mut self, cell_count: usize) -> Option<(Index, u32)> {
        let masks = self.propagator.marks.masks(cell_count);
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&mask, &blame)) in masks.iter().zip(&self.blame).enumerate() {
            let score = if is_settled(mask) { 0.0 } else { blame / mask.count_ones() as f32 };
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        let mask = masks[best?];
        let digits = match &mut self.random {
            Some(random) => {
                1 << bits(mask).nth(random.random_range(0..mask.count_ones()) as usize)?
            }
            None => lowest_bit(mask),
        };
        Some((best? as Index, digits))
    }
}
