//! When each type of rule is broken, written as plainly as its definition.
//!
//! A rule is broken at the latest when its cells are full and it does not hold, and never while
//! it could still hold.

use std::fmt;

use crate::model::{Along, Cell, Diagonal, MAX_SIZE, Rule, RuleKind, Rulebook};

/// Half of each piece's moves, since a pair of cells is met from one of its ends.
const BESIDE: &[(i8, i8)] = &[(0, 1), (1, 0)];
const KING: &[(i8, i8)] = &[(0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT: &[(i8, i8)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

pub(super) struct Check<'a> {
    pub rulebook: &'a Rulebook,
    pub grid: &'a [u8],
    /// Hears of each fault: its cells, and what is wrong.
    pub report: &'a mut dyn FnMut(&[Cell], fmt::Arguments<'_>),
}

/// Reports the cells and the words unless the condition holds.
macro_rules! require {
    ($check:ident, $holds:expr, $cells:expr, $($words:tt)*) => {
        if !$holds {
            ($check.report)($cells, format_args!($($words)*));
        }
    };
}

impl Check<'_> {
    pub fn rule(&mut self, rule: &Rule) {
        let shape = self.rulebook.shape();
        let (size, cells) = (shape.size() as u64, rule.cells());
        let value = u64::from(rule.value().unwrap_or(0));
        match rule {
            Rule::Diagonal { which } => {
                if *which != Some(Diagonal::Anti) {
                    self.distinct(shape.cells().filter(|cell| cell.row == cell.col));
                }
                if *which != Some(Diagonal::Main) {
                    self.distinct(shape.cells().filter(|c| u64::from(c.row + c.col) == size + 1));
                }
            }
            Rule::Windoku => {
                let period = size.isqrt() as u8 + 1;
                let window = |place: u8| (place % period != 1).then(|| (place - 2) / period);
                for (down, across) in pairs_below(period - 2, period - 2) {
                    let wanted = (Some(down), Some(across));
                    self.distinct(
                        shape.cells().filter(|c| (window(c.row), window(c.col)) == wanted),
                    );
                }
            }
            Rule::DisjointGroups => {
                let regions = shape.regions().expect("the rulebook has checked for regions");
                let mut counts = [0; MAX_SIZE];
                let mut places = [0; MAX_SIZE * MAX_SIZE];
                for (place, &region) in places.iter_mut().zip(regions) {
                    *place = counts[usize::from(region)];
                    counts[usize::from(region)] += 1;
                }
                for wanted in 0..size as u8 {
                    self.distinct(
                        shape.cells().filter(|&cell| places[shape.index(cell)] == wanted),
                    );
                }
            }
            Rule::AntiKnight => self.moves(KNIGHT, &[], |a, b| a != b, "are a knight's move apart"),
            Rule::AntiKing => self.moves(KING, &[], |a, b| a != b, "are a king's move apart"),
            Rule::NonConsecutive | Rule::NoDifferenceOf { .. } => {
                let gap = u64::from(rule.value().unwrap_or(1));
                let dots = [RuleKind::Difference, RuleKind::Ratio];
                self.moves(BESIDE, &dots, |a, b| a.abs_diff(b) != gap, "are beside each other");
            }
            Rule::NoRatio | Rule::NoRatioOf { .. } => {
                let ratio = u64::from(rule.value().unwrap_or(2));
                let holds = |a, b| a != ratio * b && b != ratio * a;
                let dots = [RuleKind::Difference, RuleKind::Ratio];
                self.moves(BESIDE, &dots, holds, "are beside each other");
            }
            Rule::NoXv => {
                let holds = |a, b| a + b != 5 && a + b != 10;
                self.moves(BESIDE, &[RuleKind::Sum], holds, "are beside each other");
            }
            Rule::Odd { .. } => self.each(cells, |digit| digit % 2 == 1, "is even"),
            Rule::Even { .. } => self.each(cells, |digit| digit % 2 == 0, "is odd"),
            Rule::OneOf { digits, .. } => {
                self.each(cells, |digit| digits.contains(&(digit as u8)), "is not listed");
            }
            Rule::Contains { digits, .. } => {
                let held = |digit| cells.iter().filter(|&&cell| self.digit(cell) == digit).count();
                let listed = |digit| digits.iter().filter(|&&d| u64::from(d) == digit).count();
                let lacking =
                    (1..=size).map(|digit| listed(digit).saturating_sub(held(Some(digit))));
                let fits = lacking.sum::<usize>() <= held(None);
                require!(self, fits, cells, "there is no room for all of its digits");
            }
            Rule::Distinct { .. } | Rule::Cage { value: None, .. } => {
                self.distinct(cells.iter().copied());
            }
            Rule::Cage { .. } => {
                self.distinct(cells.iter().copied());
                self.adds_up(cells, value);
            }
            Rule::Sum { .. } => self.adds_up(cells, value),
            Rule::Arrow { bulb, .. } => {
                let append = |number, digit| number * if digit > 9 { 100 } else { 10 } + digit;
                let number =
                    bulb.iter().try_fold(0, |it, &cell| Some(append(it, self.digit(cell)?)));
                if let (Some(number), Some(sum)) = (number, self.sum(cells)) {
                    let all = [bulb, cells];
                    require!(self, sum == number, &all.concat(), "the sum is {sum}, not {number}");
                }
            }
            Rule::Thermo { slow: true, .. } => self.steps(cells, 1, |a, b| a <= b, "decrease"),
            Rule::Thermo { .. } => self.steps(cells, 1, |a, b| a < b, "do not increase"),
            Rule::Palindrome { .. } => {
                for (&a, &b) in cells.iter().zip(cells.iter().rev()) {
                    self.pair([a, b], |a, b| a == b, "differ");
                }
            }
            Rule::Difference { .. } => {
                self.steps(cells, 1, |a, b| a.abs_diff(b) == value, "have another difference");
            }
            Rule::Ratio { .. } => {
                self.steps(cells, 1, |a, b| a == value * b || b == value * a, "have another ratio");
            }
            Rule::Whisper { .. } => {
                self.steps(cells, 1, |a, b| a.abs_diff(b) >= value, "are too close");
            }
            Rule::Renban { .. } => {
                self.distinct(cells.iter().copied());
                let digits = || cells.iter().filter_map(|&cell| self.digit(cell));
                if let (Some(low), Some(high)) = (digits().min(), digits().max()) {
                    let fits = high - low < cells.len() as u64;
                    require!(self, fits, cells, "{low} and {high} are too far apart for one run");
                }
            }
            Rule::Between { .. } => {
                let [first, inner @ .., last] = cells else { return };
                if let (Some(a), Some(b)) = (self.digit(*first), self.digit(*last)) {
                    let holds = |digit| a.min(b) < digit && digit < a.max(b);
                    self.each(inner, holds, "is not between the ends");
                }
            }
            Rule::Entropic { .. } => {
                for gap in [1, 2] {
                    self.steps(cells, gap, |a, b| (a - 1) / 3 != (b - 1) / 3, "share a band");
                }
            }
            Rule::Zipper { .. } => {
                let half = cells.len() / 2;
                let pairs = cells[..half].iter().zip(cells.iter().rev());
                let pairs = pairs.map(|(&a, &b)| self.sum(&[a, b]));
                let middle = (cells.len() % 2 == 1).then(|| self.digit(cells[half]));
                let unequal = first_unequal(pairs.chain(middle).flatten());
                self.same_sums(cells, unequal);
            }
            Rule::RegionSum { .. } => {
                let regions = shape.regions().expect("the rulebook has checked for regions");
                let region = |cell: &Cell| regions[shape.index(*cell)];
                let stretches = cells.chunk_by(|a, b| region(a) == region(b));
                let unequal = first_unequal(stretches.filter_map(|stretch| self.sum(stretch)));
                self.same_sums(cells, unequal);
            }
            Rule::Sandwich { .. } => {
                let place = |digit| cells.iter().position(|&cell| self.digit(cell) == Some(digit));
                if let (Some(a), Some(b)) = (place(1), place(size)) {
                    let filling = &cells[a.min(b) + 1..a.max(b)];
                    if let Some(sum) = self.sum(filling) {
                        let whole = &cells[a.min(b)..=a.max(b)];
                        require!(self, sum == value, whole, "the sum is {sum}, not {value}");
                    }
                } else {
                    let is_full = self.sum(cells).is_some();
                    require!(self, !is_full, cells, "the line lacks a 1 or a {size}");
                }
            }
            Rule::Skyscraper { .. } => {
                let (mut highest, mut seen) = (0, 0);
                for &cell in cells {
                    let Some(digit) = self.digit(cell) else { return };
                    seen += u64::from(digit > highest);
                    highest = highest.max(digit);
                }
                require!(self, seen == value, cells, "{seen} can be seen, not {value}");
            }
            Rule::XSum { .. } => {
                if let Some(count) = self.digit(cells[0]) {
                    self.adds_up(&cells[..count as usize], value);
                }
            }
            Rule::Indexer { along, .. } => {
                for &cell in cells {
                    let Some(digit) = self.digit(cell) else { continue };
                    let (named, place) = match along {
                        Along::Row => (Cell { col: digit as u8, ..cell }, cell.col),
                        Along::Column => (Cell { row: digit as u8, ..cell }, cell.row),
                    };
                    let holds = self.digit(named).is_none_or(|digit| digit == u64::from(place));
                    require!(self, holds, &[cell, named], "{named} must hold {place}");
                }
            }
        }
    }

    fn digit(&self, cell: Cell) -> Option<u64> {
        Some(self.grid[self.rulebook.shape().index(cell)].into()).filter(|&digit| digit != 0)
    }

    /// Nothing while a cell is blank.
    fn sum(&self, cells: &[Cell]) -> Option<u64> {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    fn adds_up(&mut self, cells: &[Cell], value: u64) {
        if let Some(sum) = self.sum(cells) {
            require!(self, sum == value, cells, "the sum is {sum}, not {value}");
        } else {
            let least: u64 = cells.iter().map(|&cell| self.digit(cell).unwrap_or(1)).sum();
            require!(self, least <= value, cells, "the sum will be more than {value}");
        }
    }

    fn same_sums(&mut self, cells: &[Cell], unequal: Option<(u64, u64)>) {
        if let Some((a, b)) = unequal {
            (self.report)(cells, format_args!("one sum is {a}, and another {b}"));
        }
    }

    fn distinct(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut holders = [None; MAX_SIZE + 1];
        for cell in cells {
            let Some(digit) = self.digit(cell) else { continue };
            if let Some(other) = holders[digit as usize].replace(cell) {
                (self.report)(&[other, cell], format_args!("{digit} repeats"));
            }
        }
    }

    fn each(&mut self, cells: &[Cell], holds: impl Fn(u64) -> bool, fault: &str) {
        for &cell in cells {
            let Some(digit) = self.digit(cell) else { continue };
            require!(self, holds(digit), &[cell], "{digit} {fault}");
        }
    }

    fn pair(&mut self, cells: [Cell; 2], holds: impl Fn(u64, u64) -> bool, fault: &str) {
        if let [Some(a), Some(b)] = cells.map(|cell| self.digit(cell)) {
            require!(self, holds(a, b), &cells, "{a} and {b} {fault}");
        }
    }

    /// Checks each cell of a line with the one `gap` further on.
    fn steps(&mut self, line: &[Cell], gap: usize, holds: impl Fn(u64, u64) -> bool, fault: &str) {
        for stretch in line.windows(gap + 1) {
            self.pair([stretch[0], stretch[gap]], &holds, fault);
        }
    }

    /// Checks all cells a move apart, unless a rule of an `excusing` kind has just those two.
    fn moves(
        &mut self,
        moves: &[(i8, i8)],
        excusing: &[RuleKind],
        holds: impl Fn(u64, u64) -> bool,
        fault: &str,
    ) {
        let (shape, rules) = (self.rulebook.shape(), self.rulebook.rules());
        for from in shape.cells() {
            for to in moves.iter().filter_map(|&(down, right)| shape.step(from, down, right)) {
                let excuses = |rule: &Rule| {
                    excusing.contains(&rule.kind())
                        && (rule.cells() == [from, to] || rule.cells() == [to, from])
                };
                self.pair([from, to], |a, b| holds(a, b) || rules.iter().any(excuses), fault);
            }
        }
    }
}

fn pairs_below(rows: u8, columns: u8) -> impl Iterator<Item = (u8, u8)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn first_unequal(mut sums: impl Iterator<Item = u64>) -> Option<(u64, u64)> {
    let first = sums.next()?;
    sums.find(|&sum| sum != first).map(|other| (first, other))
}
