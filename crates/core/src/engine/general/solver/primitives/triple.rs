//! A sum of three cells, narrowed exactly, since bounds miss its gaps.
//!
//! Once the first cell's digit is supposed, the other two have a known sum or difference. The
//! digits of the second that have a partner are then the third's mask, shifted and perhaps mirrored.

use crate::engine::general::solver::lanes::Lanes;
use crate::engine::general::solver::peers::Peers;
use crate::engine::general::solver::positions::{Index, Positions};

pub struct Triple {
    pub cells: [Index; 3],
    /// Whether the last two have a known sum, rather than a known difference.
    adds: bool,
    cases: Vec<Case>,
}

struct Case {
    first: u32,
    /// The second's digits that go with the first's, and with some digit of the third.
    seconds: u32,
    /// The second plus the third, or minus it.
    total: i32,
}

impl Triple {
    /// Nothing unless there are three terms, and two of them weigh 1 or -1.
    pub fn new(terms: &[(Index, i32)], total: i32, size: usize, peers: &Peers) -> Option<Self> {
        let mut terms: [_; 3] = terms.try_into().ok()?;
        terms.sort_by_key(|&(_, weight)| -weight.abs());
        let [(a, a_weight), (b, b_weight @ (1 | -1)), (c, c_weight)] = terms else { return None };
        let (adds, digits) = (b_weight == c_weight, 1..=size as i32);
        let case = |first: i32| {
            let total = (total - a_weight * first) * b_weight;
            let fits = |&second: &i32| {
                let third = if adds { total - second } else { second - total };
                let pairs =
                    [(a, b, first == second), (a, c, first == third), (b, c, second == third)];
                digits.contains(&third)
                    && !pairs.iter().any(|&(x, y, same)| same && peers.differ(x, y))
            };
            let seconds =
                digits.clone().filter(fits).fold(0, |mask, digit| mask | 1 << (digit - 1));
            (seconds != 0).then_some(Case { first: 1 << (first - 1), seconds, total })
        };
        Some(Self { cells: [a, b, c], adds, cases: digits.clone().filter_map(case).collect() })
    }

    #[inline(always)]
    pub fn narrow<V: Lanes>(&self, positions: &mut Positions<V>) -> (V, usize) {
        let [a, b, c] = self.cells;
        let (firsts, seconds, thirds) = (positions.get(a), positions.get(b), positions.get(c));
        let (thirds, offset) =
            if self.adds { (thirds.mirrored(), V::BITS + 1) } else { (thirds, 0) };
        let [mut a_kept, mut b_kept, mut c_kept] = [V::zero(); 3];
        for case in &self.cases {
            let shift = case.total - offset as i32;
            let (up, down) = (shift.max(0) as u32, (-shift).max(0) as u32);
            let first = firsts & V::splat(case.first);
            let matched =
                seconds & V::splat(case.seconds) & thirds.up(up).down(down) & !first.is_zero();
            a_kept = a_kept | first & !matched.is_zero();
            b_kept = b_kept | matched;
            c_kept = c_kept | matched.up(down).down(up);
        }
        positions.set(a, a_kept);
        positions.set(b, b_kept);
        positions.set(c, if self.adds { c_kept.mirrored() } else { c_kept });
        (a_kept.is_zero(), 8 + 3 * self.cases.len())
    }
}
