//! The sets of digits that cells can hold if they all differ, and sums that are made of such cells.

use std::ops::RangeInclusive;

use super::sight::Sight;
use crate::model::{Digits, MAX_SIZE, bits};

/// Nobody lists more sets than about so many steps find, so a sum then goes by its bounds.
const MOST_STEPS: usize = 600;

/// The same goes for a sum of more parts than this.
const MOST_PARTS: usize = 8;

/// Cells that all differ, and count alike in a sum.
pub struct Part {
    pub weight: i64,
    pub cells: Vec<usize>,
}

/// The cells of the parts, each times its part's weight, add up to `total`.
pub struct Sum {
    pub parts: Vec<Part>,
    pub total: i64,
}

/// The sets that the last narrowing left, and the memory that it works in.
#[derive(Default)]
pub struct Sets {
    ways: Vec<Way>,
    /// For each way in turn, what each of its cells may then hold.
    options: Vec<u32>,
    /// Each part's least and greatest sum.
    ends: Vec<[i64; 2]>,
    /// Whether the ways are all those of a single part.
    are_listed: bool,
    /// The work that has been done, for the caller to take.
    pub ticks: usize,
}

/// One set of digits in one part.
struct Way {
    part: usize,
    set: u32,
    /// Where its options start.
    first: usize,
}

impl Sum {
    pub fn new(terms: &[(usize, i64)], total: i64, sight: &Sight) -> Self {
        let mut parts: Vec<Part> = Vec::new();
        for &(cell, weight) in terms {
            let takes = |part: &&mut Part| {
                part.weight == weight && part.cells.iter().all(|&other| sight.sees(cell, other))
            };
            match parts.iter_mut().find(takes) {
                Some(part) => part.cells.push(cell),
                None => parts.push(Part { weight, cells: vec![cell] }),
            }
        }
        Self { parts, total }
    }

    pub fn terms(&self) -> impl Iterator<Item = (usize, i64)> + Clone {
        self.parts.iter().flat_map(|part| part.cells.iter().map(|&cell| (cell, part.weight)))
    }

    /// Whether its cells all differ and simply add up, as those of a killer's cage do.
    pub fn is_cage(&self) -> bool {
        matches!(self.parts[..], [Part { weight: 1, .. }])
    }
}

impl Sets {
    /// Those that a cage or a run has left, unless they were too many to list.
    pub fn listed(&self) -> Option<impl ExactSizeIterator<Item = Digits> + Clone> {
        self.are_listed.then(|| self.ways.iter().map(|way| Digits(way.set)))
    }

    pub fn clear(&mut self) {
        self.ways.clear();
        self.options.clear();
        self.are_listed = false;
    }

    /// Narrows cells that hold consecutive digits, among them those `needed`. False if they cannot.
    pub fn narrow_run(
        &mut self,
        cells: &[usize],
        size: usize,
        needed: Digits,
        marks: &mut [Digits],
    ) -> bool {
        self.clear();
        let runs = (0..(size + 1).saturating_sub(cells.len()))
            .map(|low| Digits::all(cells.len()).0 << low);
        runs.filter(|run| needed.0 & !run == 0).for_each(|run| self.offer(0, cells, run, marks));
        self.are_listed = true;
        self.keep(0, cells, marks)
    }

    /// Narrows the cells of a sum. False if it cannot hold. Only a cage may have `needed` digits.
    pub fn narrow_sum(&mut self, sum: &Sum, needed: Digits, marks: &mut [Digits]) -> bool {
        self.clear();
        self.ends.clear();
        // How far the total is above the least that the cells allow, and below the greatest.
        let (mut above, mut below) = (sum.total, -sum.total);
        for Part { weight, cells } in &sum.parts {
            let ends = ends_of(cells.iter().map(|&cell| marks[cell]));
            above -= (weight * ends[0]).min(weight * ends[1]);
            below += (weight * ends[0]).max(weight * ends[1]);
            self.ends.push(ends);
            self.ticks += 30 + 8 * cells.len();
        }
        if above < 0 || below < 0 {
            return false;
        }
        let window = |part: &Part, [least, greatest]: [i64; 2]| {
            let (rise, fall) = if part.weight > 0 { (above, below) } else { (below, above) };
            greatest - fall / part.weight.abs()..=least + rise / part.weight.abs()
        };
        let mut parts = sum.parts.iter().enumerate();
        if sum.parts.len() <= MOST_PARTS
            && above < u128::BITS.into()
            && parts
                .all(|(at, it)| self.list(at, &it.cells, window(it, self.ends[at]), needed, marks))
        {
            self.are_listed = sum.is_cage();
            self.keep_those_that_add_up(sum, above as u32);
            return sum
                .parts
                .iter()
                .enumerate()
                .all(|(at, part)| self.keep(at, &part.cells, marks));
        }
        self.ticks += sum.parts.iter().map(|part| 8 * part.cells.len().pow(2)).sum::<usize>();
        let mut parts = sum.parts.iter().zip(&self.ends);
        parts.all(|(part, &ends)| keep_within(&part.cells, window(part, ends), marks))
    }

    /// Adds the ways for `cells` to make one of the `sums`. False if they are too many.
    fn list(
        &mut self,
        part: usize,
        cells: &[usize],
        sums: RangeInclusive<i64>,
        needed: Digits,
        marks: &[Digits],
    ) -> bool {
        let (mut union, mut certain) = (0, needed.0);
        for &cell in cells {
            union |= marks[cell].0;
            certain |= if marks[cell].len() == 1 { marks[cell].0 } else { 0 };
        }
        let Some(count) = cells.len().checked_sub(certain.count_ones() as usize) else {
            return true;
        };
        let (known, mut steps) = (sum_of(certain), 0);
        let rest = [sums.start() - known, sums.end() - known];
        let offer = &mut |set| self.offer(part, cells, set, marks);
        choose(certain, union & !certain, count as i64, rest, &mut steps, offer);
        self.ticks += 12 * steps;
        steps <= MOST_STEPS
    }

    /// Adds the way, unless the singles among `cells` show that they cannot hold just this set.
    fn offer(&mut self, part: usize, cells: &[usize], set: u32, marks: &[Digits]) {
        let mut all = [0; MAX_SIZE];
        let options = &mut all[..cells.len()];
        options.iter_mut().zip(cells).for_each(|(options, &cell)| *options = marks[cell].0 & set);
        loop {
            self.ticks += 10 + 5 * cells.len();
            let [mut once, mut twice, mut placed] = [0; 3];
            for &digits in &*options {
                let single = if digits & digits.wrapping_sub(1) == 0 { digits } else { 0 };
                if digits == 0 || placed & single != 0 {
                    return;
                }
                (once, twice, placed) = (once | digits, twice | once & digits, placed | single);
            }
            if once != set {
                return;
            }
            let mut has_changed = false;
            for digits in options.iter_mut().filter(|digits| !digits.is_power_of_two()) {
                let hidden = *digits & !twice;
                if hidden & hidden.wrapping_sub(1) != 0 {
                    return;
                }
                let left = if hidden == 0 { *digits & !placed } else { hidden };
                has_changed |= left != *digits;
                *digits = left;
            }
            if !has_changed {
                break;
            }
        }
        self.ways.push(Way { part, set, first: self.options.len() });
        self.options.extend_from_slice(options);
    }

    /// Drops each way that no ways of the other parts bring to the total, which is so far `above`
    /// the least. Bit `n` of a part's rises says that it can add `n` more than its least.
    fn keep_those_that_add_up(&mut self, sum: &Sum, above: u32) {
        let count = sum.parts.len();
        if count == 1 {
            return;
        }
        let rise = |way: &Way| {
            let (weight, [least, greatest]) = (sum.parts[way.part].weight, self.ends[way.part]);
            (weight * (sum_of(way.set) - if weight > 0 { least } else { greatest })) as u32
        };
        let mut rises = [0_u128; MOST_PARTS];
        self.ways.iter().for_each(|way| rises[way.part] |= 1_u128.unbounded_shl(rise(way)));
        let mut others = [1; MOST_PARTS];
        let (mut before, mut after) = (1, 1);
        for at in 0..count {
            others[at] = added(others[at], before);
            others[count - 1 - at] = added(others[count - 1 - at], after);
            (before, after) = (added(before, rises[at]), added(after, rises[count - 1 - at]));
        }
        self.ticks += 100 * count + 20 * self.ways.len();
        self.ways.retain(|way| {
            above.checked_sub(rise(way)).is_some_and(|rest| others[way.part] >> rest & 1 == 1)
        });
    }

    /// Leaves the cells of a part the digits that one of its ways gives them. False if it has none.
    fn keep(&self, part: usize, cells: &[usize], marks: &mut [Digits]) -> bool {
        cells.iter().for_each(|&cell| marks[cell] = Digits::NONE);
        for way in self.ways.iter().filter(|way| way.part == part) {
            cells
                .iter()
                .zip(&self.options[way.first..])
                .for_each(|(&cell, it)| marks[cell].0 |= it);
        }
        !marks[cells[0]].is_empty()
    }
}

/// Offers `chosen` with each choice of `count` of the `free` digits whose sum is within bounds,
/// lowest digits first.
fn choose(
    chosen: u32,
    mut free: u32,
    count: i64,
    [least, most]: [i64; 2],
    steps: &mut usize,
    offer: &mut impl FnMut(u32),
) {
    *steps += 1;
    if count == 0 && least <= 0 && 0 <= most {
        offer(chosen);
    }
    let (highest, spread) = (i64::from(u32::BITS - free.leading_zeros()), count * (count - 1) / 2);
    while count > 0 && i64::from(free.count_ones()) >= count && *steps <= MOST_STEPS {
        let (bit, digit) = (free & free.wrapping_neg(), i64::from(free.trailing_zeros()) + 1);
        free ^= bit;
        if count * digit + spread > most {
            break;
        }
        if digit + (count - 1) * (highest + 1) - spread >= least {
            choose(chosen | bit, free, count - 1, [least - digit, most - digit], steps, offer);
        }
    }
}

/// Every sum of a member of one set and a member of the other.
fn added(one: u128, other: u128) -> u128 {
    let (many, mut few) = if one > other { (one, other) } else { (other, one) };
    let mut sums = 0;
    while few != 0 {
        sums |= many << few.trailing_zeros();
        few &= few - 1;
    }
    sums
}

fn sum_of(set: u32) -> i64 {
    bits(set).map(|bit| bit as i64 + 1).sum()
}

/// Bounds on the sum of cells that all differ. Each takes its lowest digit or else the next that is
/// free, to which adding its bit carries it. The greatest sum is the same in the mirror.
fn ends_of(cells: impl Iterator<Item = Digits>) -> [i64; 2] {
    let (mut taken, mut sums, mut count) = ([0_u64; 2], [0; 2], 0);
    for Digits(digits) in cells {
        for (side, lowest) in
            [digits.trailing_zeros(), digits.leading_zeros()].into_iter().enumerate()
        {
            let free = (taken[side] + (1 << lowest)) & !taken[side];
            taken[side] |= free;
            sums[side] += i64::from(free.trailing_zeros());
        }
        count += 1;
    }
    [sums[0] + count, count * i64::from(u32::BITS) - sums[1]]
}

/// Strikes the digits with which the other cells cannot make any of the `sums`.
fn keep_within(cells: &[usize], sums: RangeInclusive<i64>, marks: &mut [Digits]) -> bool {
    cells.iter().all(|&cell| {
        let [least, greatest] =
            ends_of(cells.iter().filter(|&&it| it != cell).map(|&it| marks[it]));
        let fitting = sums.start() - greatest..=sums.end() - least;
        marks[cell] = marks[cell].iter().filter(|&it| fitting.contains(&it.into())).collect();
        !marks[cell].is_empty()
    })
}
