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
        let mut sets = Vec::with_capacity(most);
        add_sets(&mut sets, most, 0, highest, count, total);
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

/// Adds each way to complete `set` with `count` digits up to `highest`, until there are `most`.
fn add_sets(sets: &mut Vec<u32>, most: usize, set: u32, highest: i32, count: i32, total: i32) {
    if count == 0 {
        sets.extend((total == 0 && sets.len() < most).then_some(set));
        return;
    }
    // The next digit must leave a total that the lower ones can make.
    let (others, least) = (count - 1, count * (count - 1) / 2);
    for digit in (count..=highest.min(total - least)).rev() {
        if sets.len() == most || total - digit > least + others * (digit - count) {
            return;
        }
        add_sets(sets, most, set | 1 << (digit - 1), digit - 1, others, total - digit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Digits;

    #[test]
    fn the_sets_with_a_sum_are_all_found_highest_first() {
        for (count, total) in (1..=10).flat_map(|count| (-1..=46).map(move |total| (count, total)))
        {
            let fits = |&set: &u32| {
                set.count_ones() as i32 == count
                    && Digits(set).iter().map(i32::from).sum::<i32>() == total
            };
            let mut expected: Vec<_> = (0..512).rev().filter(fits).collect();
            expected.truncate(7);
            assert_eq!(Cage::sets_with_sum(9, count, total, 7), expected, "{count} make {total}");
        }
    }
}
