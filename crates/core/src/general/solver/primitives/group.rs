//! What follows when some cells must include certain digits.

use std::collections::BTreeMap;

use crate::general::digits::bits;
use crate::general::solver::marks::{Index, Marks, is_settled};
use crate::general::solver::peers::Peers;

/// A group with a cell for each digit, which therefore holds them all.
#[derive(Clone)]
pub struct House {
    pub cells: Vec<Index>,
    pub digits: u32,
}

impl House {
    #[inline(always)]
    pub fn narrow(&self, marks: &mut Marks, ticks: &mut usize) -> bool {
        *ticks += 6 + self.cells.len();
        place_hidden_singles(&self.cells, self.digits, marks)
    }
}

/// Puts each `required` digit that has one place there. False if one has none.
#[inline(always)]
pub fn place_hidden_singles(cells: &[Index], required: u32, marks: &mut Marks) -> bool {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in cells {
        let mask = marks.get(cell);
        twice |= once & mask;
        once |= mask;
        placed |= if is_settled(mask) { mask } else { 0 };
    }
    if required & !once != 0 {
        return false;
    }
    let hidden = required & !twice & !placed;
    if hidden != 0 {
        for &cell in cells {
            let here = marks.get(cell) & hidden;
            if !is_settled(here) {
                return false;
            }
            if here != 0 {
                marks.keep(cell, here);
            }
        }
    }
    true
}

/// The ways in which cells outside a set see several cells inside it. If a digit must be in the
/// set, and an outsider sees all of its places, the outsider cannot hold it.
#[derive(Default)]
pub struct Overlaps(Vec<Overlap>);

struct Overlap {
    /// The cells of the set that the outsiders do not see.
    unseen: Vec<Index>,
    outsiders: Vec<Index>,
}

impl Overlaps {
    /// For a set of at most 32 cells.
    pub fn new(cells: &[Index], peers: &Peers, cell_count: usize) -> Self {
        let mut seen = vec![0_u32; cell_count];
        for (place, &cell) in cells.iter().enumerate() {
            peers.of(cell).for_each(|peer| seen[usize::from(peer)] |= 1 << place);
        }
        cells.iter().for_each(|&cell| seen[usize::from(cell)] = 0);
        let mut outsiders = BTreeMap::<u32, Vec<Index>>::new();
        for (cell, seen) in (0..).zip(seen).filter(|&(_, seen)| !is_settled(seen)) {
            outsiders.entry(seen).or_default().push(cell);
        }
        let all = u32::MAX >> (32 - cells.len());
        let overlap = |(seen, outsiders): (u32, _)| Overlap {
            unseen: bits(all & !seen).map(|place| cells[place]).collect(),
            outsiders,
        };
        Self(outsiders.into_iter().map(overlap).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn narrow(&self, cells: &[Index], required: u32, marks: &mut Marks, ticks: &mut usize) {
        let placed = |placed, &cell: &Index| {
            let mask = marks.get(cell);
            placed | if is_settled(mask) { mask } else { 0 }
        };
        let open = required & !cells.iter().fold(0, placed);
        *ticks += 6 + cells.len();
        if open == 0 {
            return;
        }
        *ticks += self.0.len() * (3 + cells.len());
        for overlap in &self.0 {
            let locked = open & !marks.union(&overlap.unseen);
            if locked != 0 {
                marks.keep_in_all(&overlap.outsiders, !locked);
            }
        }
    }
}
