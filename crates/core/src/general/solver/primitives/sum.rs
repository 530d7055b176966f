//! A weighted sum of cells.
//!
//! The cells are split into parts that share a weight and all differ, since three different digits
//! add up to at least 6, not 3. The bounds of the parts say how far each cell can rise or fall.
//! With three open cells or fewer, the digits are tried instead, which finds gaps too.

use crate::general::digits::bits;
use crate::general::solver::marks::{Index, Marks, is_settled, lowest_bit};
use crate::general::solver::peers::Peers;

/// The cells, each times its weight, add up to `total`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Equation {
    /// In order of cell. No weight is zero, and the first is positive.
    pub terms: Vec<(Index, i32)>,
    pub total: i64,
}

impl Equation {
    pub fn new(terms: impl Iterator<Item = (Index, i32)>, mut total: i64) -> Self {
        let mut terms: Vec<_> = terms.collect();
        terms.sort_unstable();
        terms.dedup_by(|(cell, weight), (kept_cell, kept_weight)| {
            *kept_weight += if cell == kept_cell { *weight } else { 0 };
            cell == kept_cell
        });
        terms.retain(|&(_, weight)| weight != 0);
        if terms.first().is_some_and(|&(_, weight)| weight < 0) {
            terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
            total = -total;
        }
        Self { terms, total }
    }
}

pub struct Sum {
    /// Part after part.
    pub cells: Vec<Index>,
    parts: Vec<Part>,
    total: i64,
}

struct Part {
    len: usize,
    weight: i64,
}

#[derive(Default)]
pub struct Scratch(Vec<Extremes>);

/// The digits that a part has, and those of them that give its least and its greatest sum.
#[derive(Clone, Copy, Default)]
struct Extremes {
    union: u32,
    least: u32,
    greatest: u32,
}

impl Sum {
    /// Each part is a weight, and cells that all differ.
    pub fn new(parts: Vec<(i32, Vec<Index>)>, total: i64) -> Self {
        let cells = parts.iter().flat_map(|(_, cells)| cells).copied().collect();
        let part =
            |(weight, cells): &(i32, Vec<_>)| Part { len: cells.len(), weight: *weight as i64 };
        Self { cells, parts: parts.iter().map(part).collect(), total }
    }

    #[inline(always)]
    fn parts(&self) -> impl Iterator<Item = (i64, &[Index])> {
        let mut rest = &self.cells[..];
        self.parts.iter().map(move |part| {
            let cells;
            (cells, rest) = rest.split_at(part.len);
            (part.weight, cells)
        })
    }

    #[inline(always)]
    pub fn narrow(
        &self,
        marks: &mut Marks,
        peers: &Peers,
        Scratch(extremes): &mut Scratch,
        ticks: &mut usize,
    ) -> bool {
        *ticks += 10 + 6 * self.cells.len();
        let open = self.cells.iter().filter(|&&cell| !is_settled(marks.get(cell))).count();
        if (2..=3).contains(&open)
            && let Some(holds) = self.try_digits(marks, peers)
        {
            return holds;
        }
        if extremes.len() < self.parts.len() {
            extremes.resize(self.parts.len(), Extremes::default());
        }
        let (mut low, mut high) = (0, 0);
        for ((weight, cells), extremes) in self.parts().zip(&mut *extremes) {
            let union = marks.union(cells);
            let (mut least, mut greatest, mut least_sum, mut greatest_sum) = (0, 0, 0, 0);
            for &cell in cells {
                // Each cell takes its lowest digit or, if that is taken, the next that is free.
                let mask = marks.get(cell);
                let upwards = union & !least & from_lowest(mask);
                let downwards = union & !greatest & up_to_highest(mask);
                if upwards == 0 || downwards == 0 {
                    return false;
                }
                least |= lowest_bit(upwards);
                least_sum += upwards.trailing_zeros() + 1;
                greatest |= 1 << downwards.ilog2();
                greatest_sum += downwards.ilog2() + 1;
            }
            *extremes = Extremes { union, least, greatest };
            let ends = [least_sum, greatest_sum].map(|sum| weight * i64::from(sum));
            low += ends[0].min(ends[1]);
            high += ends[0].max(ends[1]);
        }
        let (above, below) = (self.total - low, high - self.total);
        if above < 0 || below < 0 {
            return false;
        }
        for ((weight, cells), &Extremes { union, least, greatest }) in self.parts().zip(&*extremes)
        {
            let (rise, fall) = match weight {
                1 => (above, below),
                -1 => (below, above),
                2.. => (above / weight, below / weight),
                _ => (below / -weight, above / -weight),
            };
            if rise.min(fall) >= i64::from(union.ilog2() - union.trailing_zeros()) {
                continue;
            }
            let (rise, fall) = (rise.min(31) as u32, fall.min(31) as u32);
            for &cell in cells {
                // Without this cell, the part's least sum loses at most the last of the unbroken
                // run of taken digits that starts at the cell's lowest. Likewise the greatest.
                let mask = marks.get(cell);
                let run = least & !from_lowest(union & !least & from_lowest(mask));
                let ceiling = (2_u64 << (run.ilog2() + rise)) - 1;
                let run = greatest & !up_to_highest(union & !greatest & up_to_highest(mask));
                let floor = u32::MAX << run.trailing_zeros().saturating_sub(fall);
                marks.keep(cell, ceiling as u32 & floor);
            }
        }
        true
    }

    /// Keeps just the digits that are in some solution of the two or three open cells. Nothing if
    /// one of them has a weight other than 1 or -1.
    #[inline(always)]
    fn try_digits(&self, marks: &mut Marks, peers: &Peers) -> Option<bool> {
        let (mut open, mut count, mut rest) = ([(0, 0); 4], 0, self.total);
        for (weight, cells) in self.parts() {
            for &cell in cells {
                let mask = marks.get(cell);
                open[count % 4] = (cell, weight);
                count += usize::from(!is_settled(mask));
                rest -= weight
                    * i64::from(if is_settled(mask) { mask.trailing_zeros() + 1 } else { 0 });
            }
        }
        let [(a, a_weight), (b, b_weight), (c, c_weight), _] = open;
        if a_weight.abs() != 1 || b_weight.abs() != 1 {
            return None;
        }
        let pair = Pair { adds: a_weight == b_weight, differ: peers.differ(a, b) };
        let masks = [marks.get(a), marks.get(b)];
        let mut kept = [0, 0];
        if count == 2 {
            kept = pair.solve(masks, rest * a_weight);
        } else {
            let sees = [a, b].map(|cell| u32::from(peers.differ(cell, c)));
            let mut c_kept = 0;
            for digit in bits(marks.get(c)) {
                let masks = [0, 1].map(|at| masks[at] & !(sees[at] << digit));
                let found = pair.solve(masks, (rest - c_weight * (digit as i64 + 1)) * a_weight);
                kept = [kept[0] | found[0], kept[1] | found[1]];
                c_kept |= u32::from(found[0] != 0) << digit;
            }
            marks.keep(c, c_kept);
        }
        marks.keep(a, kept[0]);
        marks.keep(b, kept[1]);
        Some(kept[0] != 0)
    }
}

/// Two cells with a known sum, or a known difference.
struct Pair {
    adds: bool,
    differ: bool,
}

impl Pair {
    /// The digits of each cell that have a partner in the other.
    #[inline(always)]
    fn solve(&self, [a, b]: [u32; 2], total: i64) -> [u32; 2] {
        let shifted =
            |mask: u32, up: i64| ((u64::from(mask) << 32) >> (32 - up).clamp(0, 63)) as u32;
        if self.adds {
            // Reversed, digit d is bit 32 - d, and its partner is bit total - d - 1.
            let half = shifted(u32::from(self.differ && total % 2 == 0), total / 2 - 1);
            let partners = |mask: u32| shifted(mask.reverse_bits(), total - 33) & !half;
            if total < 2 { [0, 0] } else { [a & partners(b), b & partners(a)] }
        } else if self.differ && total == 0 {
            [0, 0]
        } else {
            [a & shifted(b, total), b & shifted(a, -total)]
        }
    }
}

/// The lowest bit of a mask and all above it.
#[inline(always)]
fn from_lowest(mask: u32) -> u32 {
    mask | mask.wrapping_neg()
}

/// The highest bit of a mask and all below it.
#[inline(always)]
fn up_to_highest(mask: u32) -> u32 {
    (u64::from(u32::MAX) >> mask.leading_zeros()) as u32
}
