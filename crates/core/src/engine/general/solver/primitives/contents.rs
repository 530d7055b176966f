//! Cells that must include some digits, perhaps more than once.

use super::Scratch;
use super::group::Overlaps;
use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::positions::{Index, Positions};
use crate::model::Digits;

pub struct Contents {
    pub cells: Vec<Index>,
    digits: u32,
    /// Each digit's bit, and how often it is wanted.
    wanted: Vec<(u32, u32)>,
    overlaps: Overlaps,
}

impl Contents {
    pub fn new(cells: Vec<Index>, listed: &[u8], overlaps: Overlaps) -> Self {
        let digits: Digits = listed.iter().copied().collect();
        let times = |digit| listed.iter().filter(|&&other| other == digit).count() as u32;
        let wanted = digits.iter().map(|digit| (Digits::only(digit).0, times(digit))).collect();
        Self { cells, digits: digits.0, wanted, overlaps }
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(
        &self,
        positions: &mut Positions<V>,
        scratch: &Scratch<V>,
    ) -> (V, usize) {
        let [mut broken, mut lacking, mut lacking_count, mut scarce] = [V::zero(); 4];
        for &(bit, times) in &self.wanted {
            // A condition that holds is -1, so subtracting conditions counts them.
            let (bit, times) = (V::splat(bit), V::splat(times));
            let (mut places, mut missing) = (V::zero(), times);
            for &cell in &self.cells {
                places = places - (positions.get(cell) & bit).equals(bit);
                missing = missing + positions.get(cell).equals(bit);
            }
            let lacks = missing.exceeds(V::zero());
            broken = broken | times.exceeds(places);
            scarce = scarce | bit & times.equals(places);
            lacking = lacking | bit & lacks;
            lacking_count = lacking_count + (missing & lacks);
        }
        let mut helpers = V::zero();
        for &cell in &self.cells {
            helpers = helpers - can_help(positions.get(cell), lacking);
        }
        for &cell in &self.cells {
            let digits = positions.get(cell);
            let must_help = can_help(digits, lacking) & helpers.equals(lacking_count);
            positions.keep(cell, (lacking | !must_help) & (scarce | (digits & scarce).is_zero()));
        }
        let mut ticks = 5 + self.cells.len() * (5 + 2 * self.wanted.len());
        if scratch.looks_outside {
            ticks += self.overlaps.narrow(V::splat(self.digits), positions);
        }
        (broken | lacking_count.exceeds(helpers), ticks)
    }
}

/// Whether a cell is open, and could take a digit that is lacking.
#[inline(always)]
fn can_help<V: Lanes>(digits: V, lacking: V) -> V {
    !((digits & lacking).is_zero() | digits.but_lowest().is_zero())
}
