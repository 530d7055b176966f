//! A group whose digits must be one of a list of sets: those with a killer cage's sum, or the runs
//! of a renban line.
//!
//! Each lane of a vector supposes one set, and looks for singles within the cage. A cell keeps
//! the digits that survive in some lane, and the digits common to all surviving lanes must be in
//! the cage.

use wide::u16x8;

use super::group::Overlaps;
use crate::general::solver::marks::{Index, Marks};

const LANES: usize = 8;

pub struct Cage {
    pub cells: Vec<Index>,
    /// Spare lanes hold the empty set, which no cell fits.
    sets: Vec<u16x8>,
    overlaps: Overlaps,
}

#[derive(Default)]
pub struct Scratch {
    supposed: [u16x8; Cage::MAX_SIZE],
    surviving: [u16x8; Cage::MAX_SIZE],
}

impl Cage {
    /// A lane has a bit for each digit.
    pub const MAX_SIZE: usize = 16;

    pub fn new(cells: Vec<Index>, sets: &[u32], overlaps: Overlaps) -> Self {
        let vector = |sets: &[u32]| {
            u16x8::from_array(std::array::from_fn(|lane| {
                sets.get(lane).map_or(0, |&set| set as u16)
            }))
        };
        Self { cells, sets: sets.chunks(LANES).map(vector).collect(), overlaps }
    }

    /// The sets of `count` digits up to `highest` that add up to `total`.
    pub fn sets_with_sum(highest: i64, count: i64, total: i64) -> Vec<u32> {
        fn extend(sets: &mut Vec<u32>, set: u32, highest: i64, count: i64, total: i64) {
            let least = count * (count + 1) / 2;
            if !(least..=least + count * (highest - count)).contains(&total) {
            } else if count == 0 {
                sets.push(set);
            } else {
                extend(sets, set, highest - 1, count, total);
                extend(sets, set | 1 << (highest - 1), highest - 1, count - 1, total - highest);
            }
        }
        let mut sets = Vec::new();
        extend(&mut sets, 0, highest, count, total);
        sets
    }

    #[inline(always)]
    pub fn narrow(&self, marks: &mut Marks, scratch: &mut Scratch, ticks: &mut usize) -> bool {
        let count = self.cells.len();
        *ticks += 10 + count * (3 + 4 * self.sets.len());
        let supposed = &mut scratch.supposed[..count];
        let surviving = &mut scratch.surviving[..count];
        surviving.fill(u16x8::ZERO);
        let is_zero = |masks: u16x8| masks.simd_eq(u16x8::ZERO);
        let but_lowest = |masks: u16x8| masks & (masks - u16x8::splat(1));
        let mut avoidable = u16x8::ZERO;
        for &sets in &self.sets {
            let [mut once, mut twice, mut placed, mut faults] = [u16x8::ZERO; 4];
            for (&cell, supposed) in self.cells.iter().zip(&mut *supposed) {
                let masks = sets & u16x8::splat(marks.get(cell) as u16);
                let single = masks & is_zero(but_lowest(masks));
                faults |= placed & single;
                placed |= single;
                twice |= once & masks;
                once |= masks;
                *supposed = masks;
            }
            let mut covered = u16x8::ZERO;
            for masks in &mut *supposed {
                let open = *masks & (!placed | is_zero(but_lowest(*masks)));
                let hidden = open & !twice;
                *masks = hidden | open & is_zero(hidden);
                faults |= but_lowest(hidden) | is_zero(*masks);
                covered |= *masks;
            }
            let alive = is_zero(faults | covered ^ sets);
            avoidable |= !sets & alive;
            for (surviving, &supposed) in surviving.iter_mut().zip(&*supposed) {
                *surviving |= supposed & alive;
            }
        }
        if any_lane(surviving[0]) == 0 {
            return false;
        }
        for (&cell, &surviving) in self.cells.iter().zip(&*surviving) {
            marks.keep(cell, any_lane(surviving));
        }
        self.overlaps.narrow(&self.cells, any_lane(avoidable) ^ 0xffff, marks, ticks);
        true
    }
}

/// The bits that are set in some lane.
#[inline(always)]
fn any_lane(masks: u16x8) -> u32 {
    let [low, high]: [u64; 2] = bytemuck::cast(masks);
    let half = (low | high) as u32 | ((low | high) >> 32) as u32;
    (half | half >> 16) & 0xffff
}
