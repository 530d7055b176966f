//! Says each type of rule in the solver's few terms.

use std::collections::HashSet;

use super::meter::{Meter, Stop};
use super::positions::Index;
use super::primitives::{Equation, Pattern, Table};
use crate::model::{Along, Cell, Digits, Rule, RuleKind, Rulebook, Shape, groups_of};

/// Up to so many equal sums are each tied to every other, which narrows more than a chain does.
const FULLY_TIED_SUMS: usize = 8;

/// What some rules demand, before the demands are merged and indexed.
#[derive(Default)]
pub struct Demands {
    pub allowed: Vec<(Index, u32)>,
    /// Cells that all differ.
    pub groups: Vec<Vec<Index>>,
    /// Groups whose digits are consecutive.
    pub runs: Vec<Vec<Index>>,
    /// One table, and the pairs of cells that obey it.
    pub pairs: Vec<(Table, Vec<[Index; 2]>)>,
    pub sums: Vec<Equation>,
    pub lines: Vec<(Pattern, u32, Vec<Index>)>,
    /// Cells, and the digits that they must include.
    pub contents: Vec<(Vec<Index>, Vec<u8>)>,
}

impl Demands {
    /// Those of the rows, columns and regions, and then of every rule.
    pub fn of_rules(rulebook: &Rulebook, meter: &mut Meter) -> Result<Self, Stop> {
        let shape = rulebook.shape();
        let groups = shape.units().iter().map(|(_, cells)| indexes(shape, cells)).collect();
        let mut demands = Self { groups, ..Self::default() };
        for (_, rule) in rulebook.rules_without_repeats() {
            meter.spend(shape.cell_count() + 50 * shape.size() * rule.cells().len())?;
            demands.add_rule(rule, rulebook);
        }
        Ok(demands)
    }

    pub fn of_rule(rule: &Rule, rulebook: &Rulebook) -> Self {
        let mut demands = Self::default();
        demands.add_rule(rule, rulebook);
        demands
    }

    fn add_rule(&mut self, rule: &Rule, rulebook: &Rulebook) {
        let shape = rulebook.shape();
        let size = shape.size();
        let cells = indexes(shape, rule.cells());
        let value = rule.value().unwrap_or(0);
        let (wide_value, line_value) =
            (u64::from(value), value.min(Pattern::impossible_value(size)));
        let steps = |gap: usize| cells.windows(gap + 1).map(|run| [run[0], run[gap]]).collect();
        let mirrored = || (0..cells.len() / 2).map(|at| [cells[at], cells[cells.len() - 1 - at]]);
        let dots = [RuleKind::Difference, RuleKind::Ratio];
        let mut pairs = |pairs, holds: &dyn Fn(u64, u64) -> bool| {
            self.pairs.push((Table::new(size, holds), pairs));
        };
        self.groups.extend(groups_of(rule, shape).iter().map(|cells| indexes(shape, cells)));
        match rule {
            Rule::Diagonal { .. }
            | Rule::DisjointGroups
            | Rule::Distinct { .. }
            | Rule::Cage { value: None, .. } => {}
            Rule::Windoku => self.groups.extend(groups_between_windows(size)),
            Rule::AntiKnight => {
                let pairs = moves(shape, &[(1, -2), (1, 2), (2, -1), (2, 1)]);
                self.groups.extend(pairs.into_iter().map(Vec::from));
            }
            Rule::AntiKing => {
                self.groups.extend(moves(shape, &[(1, -1), (1, 1)]).into_iter().map(Vec::from));
            }
            Rule::NonConsecutive => pairs(unmarked(rulebook, &dots), &|a, b| a.abs_diff(b) != 1),
            Rule::NoRatio => pairs(unmarked(rulebook, &dots), &|a, b| a.max(b) != 2 * a.min(b)),
            Rule::NoDifferenceOf { .. } => {
                pairs(unmarked(rulebook, &dots), &|a, b| a.abs_diff(b) != wide_value);
            }
            Rule::NoRatioOf { .. } => {
                pairs(unmarked(rulebook, &dots), &|a, b| a.max(b) != wide_value * a.min(b));
            }
            Rule::NoXv => {
                pairs(unmarked(rulebook, &[RuleKind::Sum]), &|a, b| !matches!(a + b, 5 | 10));
            }
            Rule::Odd { .. } => self.allow(&cells, (1..=size as u8).step_by(2).collect()),
            Rule::Even { .. } => self.allow(&cells, (2..=size as u8).step_by(2).collect()),
            Rule::OneOf { digits, .. } => self.allow(&cells, digits.iter().copied().collect()),
            Rule::Contains { digits, .. } => self.contents.push((cells, digits.clone())),
            Rule::Cage { .. } | Rule::Sum { .. } => {
                self.sums.push(Equation::new(weighted(&cells, 1), value.into()));
            }
            Rule::Arrow { bulb, .. } => {
                let bulb = indexes(shape, bulb);
                // The rulebook has checked that a later digit above 9 spells too great a number.
                if size > 9 {
                    self.allow(&bulb[1..], Digits::all(9));
                }
                let places = bulb.into_iter().rev().zip(0..);
                let number = places.map(|(cell, place)| (cell, -10_i32.pow(place)));
                self.sums.push(Equation::new(weighted(&cells, 1).chain(number), 0));
            }
            Rule::Thermo { slow: true, .. } => pairs(steps(1), &|a, b| a <= b),
            Rule::Thermo { .. } => {
                pairs(steps(1), &|a, b| a < b);
                self.groups.push(cells);
            }
            Rule::Palindrome { .. } => pairs(mirrored().collect(), &|a, b| a == b),
            Rule::Difference { .. } => pairs(steps(1), &|a, b| a.abs_diff(b) == wide_value),
            Rule::Ratio { .. } => pairs(steps(1), &|a, b| a.max(b) == wide_value * a.min(b)),
            Rule::Whisper { .. } => pairs(steps(1), &|a, b| a.abs_diff(b) >= wide_value),
            Rule::Renban { .. } => self.runs.push(cells),
            Rule::Between { .. } => {
                let [first, inner @ .., last] = &cells[..] else { return };
                let triple = |&cell| (Pattern::Between, 0, vec![*first, cell, *last]);
                self.lines.extend(inner.iter().map(triple));
            }
            Rule::Entropic { .. } => {
                for gap in 1..=3 {
                    pairs(steps(gap), &|a, b| (a.div_ceil(3) == b.div_ceil(3)) == (gap == 3));
                }
            }
            Rule::Zipper { .. } => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                self.equal_sums(mirrored().map(Vec::from).chain(middle).collect());
            }
            Rule::RegionSum { .. } => {
                let regions = shape.regions().expect("the rulebook has checked for regions");
                let together = |&a: &Index, &b: &Index| regions[a as usize] == regions[b as usize];
                self.equal_sums(cells.chunk_by(together).map(Vec::from).collect());
            }
            Rule::Sandwich { .. } => self.lines.push((Pattern::Sandwich, line_value, cells)),
            Rule::Skyscraper { .. } => self.lines.push((Pattern::Skyscraper, line_value, cells)),
            Rule::XSum { .. } => self.lines.push((Pattern::XSum, line_value, cells)),
            Rule::Indexer { along, cells } => {
                let place = |cell: &Cell| if *along == Along::Row { cell.col } else { cell.row };
                let mut cells = cells.clone();
                cells.sort_unstable_by_key(|cell| (place(cell), *cell));
                cells.dedup();
                for alike in cells.chunk_by(|a, b| place(a) == place(b)) {
                    for digit in 1..=size as u8 {
                        let with_named = |&cell: &Cell| {
                            let named = match along {
                                Along::Row => Cell { col: digit, ..cell },
                                Along::Column => Cell { row: digit, ..cell },
                            };
                            [cell, named].map(|cell| shape.index(cell) as Index)
                        };
                        let table = Table::together(size, digit, place(&alike[0]));
                        self.pairs.push((table, alike.iter().map(with_named).collect()));
                    }
                }
            }
        }
    }

    fn allow(&mut self, cells: &[Index], digits: Digits) {
        self.allowed.extend(cells.iter().map(|&cell| (cell, digits.0)));
    }

    fn equal_sums(&mut self, mut parts: Vec<Vec<Index>>) {
        parts.sort_by_key(Vec::len);
        // One cell names the sum, so the others need no ties among themselves.
        let shortest_is_enough = parts[0].len() == 1 || parts.len() > FULLY_TIED_SUMS;
        for (at, part) in parts.iter().enumerate() {
            for other in parts[..at].iter().take(if shortest_is_enough { 1 } else { at }) {
                self.sums.push(Equation::new(weighted(part, 1).chain(weighted(other, -1)), 0));
            }
        }
    }
}

fn indexes(shape: &Shape, cells: &[Cell]) -> Vec<Index> {
    cells.iter().map(|&cell| shape.index(cell) as Index).collect()
}

pub fn weighted(cells: &[Index], weight: i32) -> impl Iterator<Item = (Index, i32)> {
    cells.iter().map(move |&cell| (cell, weight))
}

fn moves(shape: &Shape, moves: &[(i8, i8)]) -> Vec<[Index; 2]> {
    let from = |cell| {
        let reached = moves.iter().filter_map(move |&(down, right)| shape.step(cell, down, right));
        reached.map(move |other| [cell, other].map(|cell| shape.index(cell) as Index))
    };
    shape.cells().flat_map(from).collect()
}

/// The cells beside each other that no rule of these kinds joins.
fn unmarked(rulebook: &Rulebook, marks: &[RuleKind]) -> Vec<[Index; 2]> {
    let shape = rulebook.shape();
    let marks = rulebook.rules().iter().filter(|rule| marks.contains(&rule.kind()));
    let marked: HashSet<_> = marks.map(|rule| indexes(shape, rule.cells())).collect();
    let mut pairs = moves(shape, &[(0, 1), (1, 0)]);
    pairs.retain(|&[a, b]| !marked.contains(&[a, b][..]) && !marked.contains(&[b, a][..]));
    pairs
}

/// The rows of a band of windows hold each digit once more than the windows do, so the cells
/// between them are a group too. The same goes for columns, and for the cells left after that.
fn groups_between_windows(size: usize) -> Vec<Vec<Index>> {
    let side = size.isqrt();
    let band =
        |place: usize| if place.is_multiple_of(side + 1) { 0 } else { place / (side + 1) + 1 };
    let mut groups = vec![Vec::new(); size];
    for cell in 0..size * size {
        let (down, across) = (band(cell / size), band(cell % size));
        if down == 0 || across == 0 {
            groups[down * side + across].push(cell as Index);
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}
