//! Several positions side by side, and the sweep that narrows them all at once.

use super::lanes::Lanes;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::primitives::{Constraint, Scratch};
use crate::model::bits;

/// A cell's place in reading order.
pub type Index = crate::model::CellIndex;

/// Where a contradiction showed.
#[derive(Clone, Copy)]
pub enum Failure<'a> {
    Constraint(&'a Constraint),
    EmptyCell(Index),
}

impl Failure<'_> {
    pub fn cells(&self) -> &[Index] {
        match self {
            Self::Constraint(constraint) => constraint.cells(),
            Self::EmptyCell(cell) => std::slice::from_ref(cell),
        }
    }
}

/// A position has a mask for each cell, in which bit `d - 1` says that it may hold digit `d`.
pub struct Positions<V> {
    pub cells: Vec<V>,
    /// The lanes that are idle or have met a contradiction. Their masks mean nothing.
    pub dead: V,
    before: Vec<V>,
}

impl<V: Lanes> Positions<V> {
    pub fn new() -> Self {
        Self { cells: Vec::new(), dead: V::zero(), before: Vec::new() }
    }

    /// Puts these marks in the first lane, and leaves the others idle.
    pub fn start(&mut self, model: &Model, masks: impl Iterator<Item = u32>) {
        self.cells.clear();
        self.cells.resize(model.allowed.len(), V::zero());
        for ((cell, mask), allowed) in self.cells.iter_mut().zip(masks).zip(&model.allowed) {
            cell.set(0, mask & allowed);
        }
        self.dead = V::splat(u32::MAX);
        self.dead.set(0, 0);
    }

    pub fn lane(&self, lane: usize) -> impl Iterator<Item = u32> {
        self.cells.iter().map(move |cell| cell.get(lane))
    }

    #[inline(always)]
    pub fn get(&self, cell: Index) -> V {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Index, digits: V) {
        self.cells[usize::from(cell)] = digits;
    }

    /// Strikes out all but `digits`. A cell left empty is noticed at the end of the sweep.
    #[inline(always)]
    pub fn keep(&mut self, cell: Index, digits: V) {
        self.set(cell, self.get(cell) & digits);
    }

    #[inline(always)]
    pub fn keep_in_all(&mut self, cells: &[Index], digits: V) {
        // Through `self`, the list's place and length would be read again after each store.
        let masks = &mut self.cells[..];
        for &cell in cells {
            masks[usize::from(cell)] = masks[usize::from(cell)] & digits;
        }
    }

    #[inline(always)]
    pub fn union(&self, cells: &[Index]) -> V {
        let mut union = V::zero();
        for &cell in cells {
            union = union | self.get(cell);
        }
        union
    }

    /// Runs every constraint once, and gives the number of cells that changed in each lane.
    /// `blame` hears of each lane that dies.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        model: &Model,
        scratch: &mut Scratch<V>,
        meter: &mut Meter,
        mut blame: impl FnMut(Failure, &Self, usize),
    ) -> Result<V, Stop> {
        self.before.clone_from(&self.cells);
        for constraint in &model.constraints {
            let (broken, ticks) = constraint.narrow(self, scratch);
            self.kill(broken, Failure::Constraint(constraint), &mut blame);
            meter.spend(ticks)?;
        }
        let (mut changes, mut emptied) = (V::splat(self.cells.len() as u32), V::zero());
        for (&now, &before) in self.cells.iter().zip(&self.before) {
            changes = changes + now.equals(before);
            emptied = emptied | now.is_zero();
        }
        if (emptied & !self.dead).to_bits() != 0 {
            for cell in 0..self.cells.len() as Index {
                self.kill(self.get(cell).is_zero(), Failure::EmptyCell(cell), &mut blame);
            }
        }
        meter.spend(20 + 2 * self.cells.len())?;
        Ok(changes)
    }

    #[inline(always)]
    fn kill(&mut self, broken: V, failure: Failure, blame: &mut impl FnMut(Failure, &Self, usize)) {
        let lanes = (broken & !self.dead).to_bits();
        if lanes != 0 {
            self.dead = self.dead | broken;
            bits(lanes).for_each(|lane| blame(failure, self, lane));
        }
    }
}
