//! The few terms in which every rule is said to the solver and to the hints.

use super::Table;
use crate::model::{Cell, Digits, Rule, Rulebook, Shape};

/// Up to so many equal sums are each tied to every other, which narrows more than a chain does.
const FULLY_TIED_SUMS: usize = 8;

/// A cell's place in reading order.
pub type CellIndex = u16;

/// What some rules demand, before the demands are merged and indexed.
#[derive(Default)]
pub struct Demands {
    pub allowed: Vec<(CellIndex, u32)>,
    /// Cells that all differ.
    pub groups: Vec<Vec<CellIndex>>,
    /// Groups whose digits are consecutive.
    pub runs: Vec<Vec<CellIndex>>,
    /// One table, and the pairs of cells that obey it.
    pub pairs: Vec<(Table, Vec<[CellIndex; 2]>)>,
    pub sums: Vec<Equation>,
    pub lines: Vec<(Pattern, u32, Vec<CellIndex>)>,
    /// Cells, and the digits that they must include.
    pub contents: Vec<(Vec<CellIndex>, Vec<u8>)>,
}

/// What a line of cells must spell, with a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// Three cells that rise or fall.
    Between,
    /// Two cells, and a third that is below both or above both.
    Lockout,
    Sandwich,
    Skyscraper,
    XSum,
    /// The value has a bit for each number of cells that may hold one of this mask's digits. Its
    /// highest bit stands for all greater numbers too.
    Count(u32),
}

/// The cells, each times its weight, add up to `total`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Equation {
    /// In order of cell. No weight is zero, and the first is positive.
    pub terms: Vec<(CellIndex, i32)>,
    pub total: i64,
}

impl Equation {
    pub fn new(terms: impl Iterator<Item = (CellIndex, i32)>, mut total: i64) -> Self {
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

impl Demands {
    pub fn of_units(shape: &Shape) -> Self {
        let groups = shape.units().iter().map(|(_, cells)| indexes(shape, cells)).collect();
        Self { groups, ..Self::default() }
    }

    pub fn of_rule(rule: &Rule, rulebook: &Rulebook) -> Self {
        let mut demands = Self::default();
        demands.add_rule(rule, rulebook);
        demands
    }

    pub fn add_rule(&mut self, rule: &Rule, rulebook: &Rulebook) {
        let shape = rulebook.shape();
        self.groups.extend(rule.groups(shape).iter().map(|cells| indexes(shape, cells)));
        (rule.definition().demand)(rule, &mut Demand { rulebook, shape, all: self });
    }
}

/// Takes the demands of one rule.
pub struct Demand<'a> {
    pub rulebook: &'a Rulebook,
    pub shape: &'a Shape,
    all: &'a mut Demands,
}

impl Demand<'_> {
    pub fn allow(&mut self, cells: &[Cell], is_allowed: impl Fn(u8) -> bool) {
        let digits: Digits = (1..=self.shape.size() as u8).filter(|&it| is_allowed(it)).collect();
        self.all.allowed.extend(indexes(self.shape, cells).into_iter().map(|it| (it, digits.0)));
    }

    pub fn distinct(&mut self, cells: &[Cell]) {
        self.all.groups.push(indexes(self.shape, cells));
    }

    pub fn run(&mut self, cells: &[Cell]) {
        self.all.runs.push(indexes(self.shape, cells));
    }

    pub fn contents(&mut self, cells: &[Cell], digits: &[u8]) {
        self.all.contents.push((indexes(self.shape, cells), digits.into()));
    }

    pub fn pattern(&mut self, pattern: Pattern, value: u32, cells: &[Cell]) {
        self.all.lines.push((pattern, value, indexes(self.shape, cells)));
    }

    /// The same for a clue outside the board. Values that no line can meet share one state.
    pub fn clue(&mut self, pattern: Pattern, rule: &Rule) {
        let impossible = self.shape.size() * (self.shape.size() + 1) / 2 + 1;
        self.pattern(pattern, rule.number().min(impossible as u64) as u32, rule.cells());
    }

    pub fn table(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, table: Table) {
        let pairs = pairs.into_iter().map(|pair| pair.map(|it| self.shape.index(it) as CellIndex));
        self.all.pairs.push((table, pairs.collect()));
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(u64, u64) -> bool,
    ) {
        self.table(pairs, Table::new(self.shape.size(), holds));
    }

    /// Each cell of a line with the one `gap` further on.
    pub fn steps(&mut self, line: &[Cell], gap: usize, holds: impl Fn(u64, u64) -> bool) {
        self.pairs(line.windows(gap + 1).map(|run| [run[0], run[gap]]), holds);
    }

    /// The cells that are one of the `moves` apart.
    pub fn moves(&self, moves: &[(i8, i8)]) -> Vec<[Cell; 2]> {
        let from = |cell| {
            let reached = moves.iter().filter_map(move |it| self.shape.step(cell, it.0, it.1));
            reached.map(move |other| [cell, other])
        };
        self.shape.cells().flat_map(from).collect()
    }

    /// The cells of all the parts, each times its part's weight, add up to `total`.
    pub fn sum(&mut self, parts: &[(i32, &[Cell])], total: u64) {
        let mut terms = Vec::with_capacity(parts.iter().map(|part| part.1.len()).sum());
        for &(weight, cells) in parts {
            terms.extend(cells.iter().map(|&cell| (self.shape.index(cell) as CellIndex, weight)));
        }
        self.all.sums.push(Equation::new(terms.into_iter(), total as i64));
    }

    pub fn equal_sums(&mut self, mut parts: Vec<Vec<Cell>>) {
        parts.sort_by_key(Vec::len);
        // One cell names the sum, so the others need no ties among themselves.
        let shortest_is_enough = parts[0].len() == 1 || parts.len() > FULLY_TIED_SUMS;
        for (at, part) in parts.iter().enumerate() {
            for other in parts[..at].iter().take(if shortest_is_enough { 1 } else { at }) {
                self.sum(&[(1, part), (-1, other)], 0);
            }
        }
    }
}

fn indexes(shape: &Shape, cells: &[Cell]) -> Vec<CellIndex> {
    cells.iter().map(|&cell| shape.index(cell) as CellIndex).collect()
}
