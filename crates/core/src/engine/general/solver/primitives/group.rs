//! Houses, and what follows when some cells must include certain digits.

use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::meter::{Meter, Stop};
use crate::engine::general::solver::peers::Peers;
use crate::engine::general::solver::positions::{Index, Positions};
use crate::model::bits;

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
    /// Overlap after overlap: the cells of the set that its outsiders do not see, and then those.
    cells: Vec<Index>,
    /// How many of either kind each overlap has.
    lengths: Vec<[u16; 2]>,
}

impl Overlaps {
    /// A set's cells are the bits of a word.
    pub const MAX_CELLS: usize = 32;

    /// Published puzzles have fewer. Where hundreds of groups cross, nearly every cell of the board
    /// is an overlap of its own, and only those that see most of the set ever strike a digit.
    const MAX_KEPT: usize = 48;

    pub fn new(cells: &[Index], peers: &Peers, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut seen, mut ticks) = (vec![0_u32; peers.cell_count()], 500 + peers.cell_count());
        for (place, &cell) in cells.iter().enumerate() {
            for peer in peers.of(cell) {
                seen[usize::from(peer)] |= 1 << place;
                ticks += 3;
            }
        }
        cells.iter().for_each(|&cell| seen[usize::from(cell)] = 0);
        let mut outsiders: Vec<(u32, Index)> = Vec::with_capacity(seen.len());
        outsiders.extend(
            seen.into_iter().zip(0..).filter(|&(seen, _)| seen & seen.wrapping_sub(1) != 0),
        );
        meter.spend(ticks + 30 * outsiders.len())?;
        outsiders.sort_unstable();
        let mut alike: Vec<_> = outsiders.chunk_by(|a, b| a.0 == b.0).collect();
        if alike.len() > Self::MAX_KEPT {
            alike.sort_by_key(|outsiders| outsiders[0].0.count_zeros());
            alike.truncate(Self::MAX_KEPT);
        }

        let all = u32::MAX >> (Self::MAX_CELLS - cells.len());
        let room = alike.iter().map(|outsiders| outsiders.len() + cells.len()).sum();
        let mut overlaps =
            Self { cells: Vec::with_capacity(room), lengths: Vec::with_capacity(alike.len()) };
        for outsiders in alike {
            let unseen = all & !outsiders[0].0;
            overlaps.cells.extend(bits(unseen).map(|place| cells[place]));
            overlaps.cells.extend(outsiders.iter().map(|&(_, cell)| cell));
            overlaps.lengths.push([unseen.count_ones() as u16, outsiders.len() as u16]);
        }
        Ok(overlaps)
    }

    /// Gives the ticks that it took.
    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, required: V, positions: &mut Positions<V>) -> usize {
        let mut rest = &self.cells[..];
        for &[unseen_count, outsider_count] in &self.lengths {
            let (unseen, outsiders);
            (unseen, rest) = rest.split_at(unseen_count.into());
            (outsiders, rest) = rest.split_at(outsider_count.into());
            positions.keep_in_all(outsiders, !required | positions.union(unseen));
        }
        2 * self.lengths.len() + self.cells.len() / 2
    }
}
