//! A group whose digits must be one of a list of sets: those with a killer cage's sum, or the runs
//! of a renban line.
//!
//! It supposes each set in turn, and looks for singles within the cage. A cell keeps the digits
//! that survive with some set, and the digits common to all surviving sets must be in the cage.

use super::group::{Overlaps, after_singles};
use super::{Scratch, room};
use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::positions::{Index, Positions};

pub struct Cage {
    pub cells: Vec<Index>,
    pub sets: Vec<u32>,
    pub overlaps: Overlaps,
    /// The other cells of each house that it shares much of. What they lack is in the cage.
    pub surroundings: Vec<Vec<Index>>,
    /// Every digit of the board.
    pub digits: u32,
}

impl Cage {
    /// The first `most` sets of `count` digits up to `highest` that add up to `total`.
    pub fn sets_with_sum(highest: i32, count: i32, total: i32, most: usize) -> Vec<u32> {
        let (mut sets, mut partial) = (Vec::new(), vec![(0, highest, count, total)]);
        while let Some((set, highest, count, total)) = partial.pop().filter(|_| sets.len() < most) {
            let least = count * (count + 1) / 2;
            if !(least..=least + count * (highest - count)).contains(&total) {
                continue;
            }
            if count == 0 {
                sets.push(set);
            } else {
                partial.push((set, highest - 1, count, total));
                partial.push((set | 1 << (highest - 1), highest - 1, count - 1, total - highest));
            }
        }
        sets
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(
        &self,
        positions: &mut Positions<V>,
        scratch: &mut Scratch<V>,
    ) -> (V, usize) {
        let vectors = room(&mut scratch.vectors, self.cells.len());
        let mut ticks = 10 + 2 * (self.cells.len() + self.sets.len());
        let [mut union, mut inside] = [V::zero(); 2];
        for (&cell, [_, surviving]) in self.cells.iter().zip(&mut *vectors) {
            union = union | positions.get(cell);
            inside = inside | positions.get(cell).single();
            *surviving = V::zero();
        }
        if scratch.looks_outside {
            for cells in &self.surroundings {
                inside = inside | V::splat(self.digits) & !positions.union(cells);
                ticks += 2 + cells.len() / 2;
            }
        }
        let (mut broken, mut required) = (!V::zero(), !V::zero());
        for &set in &self.sets {
            let set = V::splat(set);
            let mut faults = set & !union | inside & !set | positions.dead;
            if faults.is_zero().to_bits() == 0 {
                continue;
            }
            ticks += 3 * self.cells.len();
            let [mut once, mut twice, mut placed, mut covered] = [V::zero(); 4];
            for &cell in &self.cells {
                let digits = set & positions.get(cell);
                faults = faults | placed & digits.single();
                placed = placed | digits.single();
                twice = twice | once & digits;
                once = once | digits;
            }
            for (&cell, [supposed, _]) in self.cells.iter().zip(&mut *vectors) {
                *supposed = after_singles(set & positions.get(cell), placed, twice);
                faults = faults | (*supposed & !twice).but_lowest() | supposed.is_zero();
                covered = covered | *supposed;
            }
            let survives = (faults | covered ^ set).is_zero();
            broken = broken & !survives;
            required = required & (set | !survives);
            for [supposed, surviving] in &mut *vectors {
                *surviving = *surviving | *supposed & survives;
            }
        }
        for (&cell, [_, surviving]) in self.cells.iter().zip(&*vectors) {
            positions.set(cell, *surviving);
        }
        if scratch.looks_outside {
            ticks += self.overlaps.narrow(required, positions);
        }
        (broken, ticks)
    }
}
