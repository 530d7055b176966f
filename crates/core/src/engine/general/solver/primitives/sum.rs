//! A weighted sum of cells, narrowed by its bounds.
//!
//! The cells are split into parts that share a weight and all differ, since three different digits
//! add up to at least 6, not 3. For a part's least sum, each cell takes its lowest digit or, if
//! that is taken, the next that is free: adding the digit's bit to the mask of taken digits carries
//! it there. The greatest sum is the same in the mirror.

use super::{Scratch, room};
use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::meter::{Meter, Stop};
use crate::engine::general::solver::peers::Peers;
use crate::engine::general::solver::positions::{Index, Positions};
use crate::model::MAX_SIZE;

/// Terms up to which it is cheap to try each as the start of a part.
const SHORT_SUM: usize = 16;

/// The tens of an arrow's bulb narrow best in a part of their own.
const OWN_PART_WEIGHT: i32 = 10;

pub struct Sum {
    /// Part after part.
    pub cells: Vec<Index>,
    /// Each part's weight, and its number of cells.
    parts: Vec<(i32, usize)>,
    total: i32,
    size: u32,
    /// With this much room on both sides, no cell can lose a digit.
    ample: u32,
}

impl Sum {
    /// Splits terms into few parts, each a weight and cells that all differ. A cell may be in
    /// several, as in `2a + b = (a + b) + a`.
    pub fn parts(
        terms: &[(Index, i32)],
        peers: &Peers,
        houses: &[Vec<Index>],
        meter: &mut Meter,
    ) -> Result<Vec<(i32, Vec<Index>)>, Stop> {
        let differs_from_earlier = |(at, &(cell, weight)): (usize, &(Index, i32))| {
            weight == 1 && terms[..at].iter().all(|&(other, _)| peers.differ(cell, other))
        };
        // A cage, which most sums are.
        if (1..=SHORT_SUM).contains(&terms.len())
            && terms.iter().enumerate().all(differs_from_earlier)
        {
            meter.spend(60 + terms.len() * terms.len())?;
            return Ok(vec![(1, terms.iter().map(|&(cell, _)| cell).collect())]);
        }
        let mut weights = [0; MAX_SIZE * MAX_SIZE];
        terms.iter().for_each(|&(cell, weight)| weights[usize::from(cell)] = weight);
        let (mut rest, mut parts): (Vec<_>, _) =
            (terms.iter().map(|&(cell, _)| cell).collect(), Vec::new());
        let mut part = Vec::with_capacity(terms.len());
        while let Some(&first) = rest.first() {
            let weight = |cell: Index| weights[usize::from(cell)];
            let are_alike = |a, b| {
                weight(a).signum() == weight(b).signum()
                    && weight(a).abs().max(weight(b).abs()) < OWN_PART_WEIGHT
            };
            let mut cells = Vec::with_capacity(rest.len());
            let mut grow = |start: Index, among: &[Index]| {
                part.clear();
                part.push(start);
                for &cell in among.iter().filter(|&&cell| are_alike(start, cell)) {
                    if part.iter().all(|&other| peers.differ(cell, other)) {
                        part.push(cell);
                    }
                }
                if part.len() >= cells.len() {
                    cells.clone_from(&part);
                }
            };
            // A short sum grows a part from each of its cells. A long one looks in each house.
            if rest.len() <= SHORT_SUM {
                meter.spend(rest.len() * (20 + 5 * rest.len()))?;
                rest.iter().rev().for_each(|&start| grow(start, &rest));
            } else {
                meter.spend(houses.iter().map(|house| 20 + 10 * house.len()).sum())?;
                let start = |house: &Vec<_>| house.iter().copied().find(|&cell| weight(cell) != 0);
                let starts = houses.iter().filter_map(|house| Some((start(house)?, house)));
                if starts.map(|(start, house)| grow(start, house)).count() == 0 {
                    grow(first, &rest);
                }
            }
            let shared = cells.iter().map(|&cell| weight(cell)).min_by_key(|weight| weight.abs());
            let shared = shared.expect("a part has a cell");
            cells.iter().for_each(|&cell| weights[usize::from(cell)] -= shared);
            rest.retain(|&cell| weights[usize::from(cell)] != 0);
            parts.push((shared, cells));
        }
        Ok(parts)
    }

    pub fn new(parts: Vec<(i32, Vec<Index>)>, total: i32, size: usize) -> Self {
        let heaviest = parts.iter().map(|(weight, _)| weight.unsigned_abs()).max().unwrap_or(0);
        Self {
            cells: parts.iter().flat_map(|(_, cells)| cells).copied().collect(),
            parts: parts.iter().map(|(weight, cells)| (*weight, cells.len())).collect(),
            total,
            size: size as u32,
            ample: heaviest * (size as u32 - 1),
        }
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(
        &self,
        positions: &mut Positions<V>,
        scratch: &mut Scratch<V>,
    ) -> (V, usize) {
        let vectors = room(&mut scratch.vectors, self.cells.len() + self.parts.len());
        let (ends, taken) = vectors.split_at_mut(self.cells.len());
        // How far the total is above the least that the cells allow, and below the greatest.
        let (mut above, mut below) = (V::splat(self.total as u32), V::splat(-self.total as u32));
        let mut terms = self.cells.iter().zip(&mut *ends);
        for (&(weight, len), taken) in self.parts.iter().zip(&mut *taken) {
            let [mut least, mut greatest] = [V::zero(); 2];
            for (&cell, ends) in terms.by_ref().take(len) {
                *ends = [positions.get(cell).lowest(), positions.get(cell).mirrored().lowest()];
                least = least | (least + ends[0]);
                greatest = greatest | (greatest + ends[1]);
            }
            *taken = [least, greatest];
            let mut low = least.digit_sum();
            let mut high = V::splat(len as u32 * (V::BITS + 1)) - greatest.digit_sum();
            if weight < 0 {
                (low, high) = (high, low);
            }
            above = above - V::splat(weight as u32) * low;
            below = below + V::splat(weight as u32) * high;
        }
        let broken = V::zero().exceeds(above.min(below));
        let ticks = 8 + 3 * self.cells.len() + 5 * self.parts.len();
        if (V::splat(self.ample).exceeds(above.min(below)) & !positions.dead).to_bits() == 0 {
            return (broken, ticks);
        }
        let (mut terms, mut ticks) = (self.cells.iter().zip(&*ends), 2 * ticks);
        for (&(weight, len), &[least, greatest]) in self.parts.iter().zip(&*taken) {
            let (rise, fall) = if weight < 0 { (below, above) } else { (above, below) };
            let (rise, fall) = (self.shift(rise, weight), self.shift(fall, weight));
            ticks += if weight.abs() > 1 { 2 * self.size as usize } else { 4 };
            for (&cell, &[lowest, highest]) in terms.by_ref().take(len) {
                let ceiling = within_reach(least, lowest, rise);
                positions.keep(cell, ceiling & within_reach(greatest, highest, fall).mirrored());
            }
        }
        (broken, ticks)
    }

    /// Two to the power of the digits that a cell of this weight can move in so much room.
    #[inline(always)]
    fn shift<V: Lanes>(&self, room: V, weight: i32) -> V {
        let mut digits = room;
        if weight.abs() > 1 {
            digits = V::zero();
            for step in 1..self.size {
                digits = digits - room.exceeds(V::splat(step * weight.unsigned_abs() - 1));
            }
        }
        digits.min(V::splat(V::BITS - 1)).power_of_two()
    }
}

/// The digits that a cell can rise to. Without it, its part's least sum loses at most the last of
/// the unbroken run of taken digits that starts at the cell's lowest.
#[inline(always)]
fn within_reach<V: Lanes>(taken: V, lowest: V, shift: V) -> V {
    ((taken + lowest) & !taken) * shift - V::splat(1)
}
