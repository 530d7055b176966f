//! Houses, and what follows when some cells must include certain digits.

use std::collections::BTreeMap;

use crate::general::digits::bits;
use crate::general::solver::lanes::Lanes;
use crate::general::solver::peers::Peers;
use crate::general::solver::positions::{Index, Positions};

/// A group with a cell for each digit, which therefore holds them all.
pub struct House {
    /// Its place in the model's list.
    pub number: usize,
    pub cells: Vec<Index>,
    pub overlaps: Overlaps,
}

impl House {
    /// Finds singles of both kinds, and locked candidates.
    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, positions: &mut Positions<V>) -> (V, usize) {
        let [mut once, mut twice, mut placed, mut faults] = [V::zero(); 4];
        for &cell in &self.cells {
            let digits = positions.get(cell);
            let single = digits.single();
            faults = faults | placed & single;
            placed = placed | single;
            twice = twice | once & digits;
            once = once | digits;
        }
        for &cell in &self.cells {
            positions.set(cell, after_singles(positions.get(cell), placed, twice));
        }
        let all = V::splat((1 << self.cells.len()) - 1);
        let ticks = self.overlaps.narrow(all, positions);
        (!(faults | once ^ all).is_zero(), 5 + 2 * self.cells.len() + ticks)
    }
}

/// What is left to one cell of a group that holds all of its digits. `placed` are the digits of
/// its settled cells, and `twice` those with two places or more.
#[inline(always)]
pub fn after_singles<V: Lanes>(digits: V, placed: V, twice: V) -> V {
    let open = digits & (!placed | digits.but_lowest().is_zero());
    open & (!twice | (open & !twice).is_zero())
}

/// The ways in which cells outside a set see several cells inside it. If a digit must be in the
/// set, and an outsider sees all of its places, the outsider cannot hold it.
#[derive(Default)]
pub struct Overlaps {
    overlaps: Vec<Overlap>,
    ticks: usize,
}

struct Overlap {
    /// The cells of the set that the outsiders do not see.
    unseen: Vec<Index>,
    outsiders: Vec<Index>,
}

impl Overlaps {
    /// A set's cells are the bits of a word.
    pub const MAX_CELLS: usize = 32;

    pub fn new(cells: &[Index], peers: &Peers, cell_count: usize) -> Self {
        let mut seen = vec![0_u32; cell_count];
        for (place, &cell) in cells.iter().enumerate() {
            peers.of(cell).for_each(|peer| seen[usize::from(peer)] |= 1 << place);
        }
        cells.iter().for_each(|&cell| seen[usize::from(cell)] = 0);
        let mut outsiders = BTreeMap::<u32, Vec<Index>>::new();
        for (cell, seen) in (0..).zip(seen).filter(|&(_, seen)| seen.count_ones() > 1) {
            outsiders.entry(seen).or_default().push(cell);
        }
        let all = u32::MAX >> (Self::MAX_CELLS - cells.len());
        let overlap = |(seen, outsiders): (u32, _)| Overlap {
            unseen: bits(all & !seen).map(|place| cells[place]).collect(),
            outsiders,
        };
        let overlaps: Vec<_> = outsiders.into_iter().map(overlap).collect();
        let ticks = |overlap: &Overlap| 2 + (overlap.unseen.len() + overlap.outsiders.len()) / 2;
        Self { ticks: overlaps.iter().map(ticks).sum(), overlaps }
    }

    /// Gives the ticks that it took.
    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, required: V, positions: &mut Positions<V>) -> usize {
        for overlap in &self.overlaps {
            positions.keep_in_all(&overlap.outsiders, !required | positions.union(&overlap.unseen));
        }
        self.ticks
    }
}
