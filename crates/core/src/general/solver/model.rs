//! Demands, merged and indexed by cell for the searches.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::implied::implied_sums;
use super::lower::Demands;
use super::marks::Index;
use super::meter::{Meter, Stop};
use super::peers::Peers;
use super::primitives::*;
use crate::general::{Digits, Rulebook, Shape};

/// A cage with more sets than this is quicker as a sum.
const MAX_CAGE_SETS: usize = 64;

/// Overlaps hold a set of cells in the bits of a word.
const MAX_OVERLAP_CELLS: usize = 32;

pub struct Model {
    pub size: usize,
    /// The digits that each cell may hold before any clue.
    pub allowed: Vec<u32>,
    pub cells: Vec<Ties>,
    pub tables: Vec<Table>,
    pub constraints: Vec<Constraint>,
    pub peers: Arc<Peers>,
}

/// What must hear of a change in one cell.
#[derive(Default, Clone)]
pub struct Ties {
    pub peers: Vec<Index>,
    /// A table, and the cells that are its second if this is its first.
    pub partners: Vec<(usize, Vec<Index>)>,
    /// The cell's constraints, as words of a bit set: which word, and its bits.
    pub watchers: Vec<(usize, u64)>,
}

impl Model {
    pub fn new(rulebook: &Rulebook, meter: &mut Meter) -> Result<Self, Stop> {
        let shape = rulebook.shape();
        let mut demands = Demands::default();
        demands.add_units(shape);
        for (_, rule) in rulebook.rules_without_repeats() {
            meter.spend(shape.cell_count() + 50 * shape.size() * rule.cells().len())?;
            demands.add_rule(rule, rulebook);
        }
        let peers = Arc::new(peers_of(&demands, shape, meter)?);
        let implied = implied_sums(&demands, shape, meter)?;
        demands.sums.extend(implied);
        Builder::new(shape, peers.clone(), peers, meter).build(demands)
    }

    /// Some demands alone. They know which other cells differ, but narrow only their own.
    pub fn of_demands(
        demands: Demands,
        shape: &Shape,
        known: Arc<Peers>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let enforced = Arc::new(peers_of(&demands, shape, meter)?);
        Builder::new(shape, known, enforced, meter).build(demands)
    }

    pub fn houses(&self) -> impl Iterator<Item = &[Index]> {
        self.constraints.iter().map_while(|constraint| match constraint {
            Constraint::House(house) => Some(&house.cells[..]),
            _ => None,
        })
    }
}

pub fn peers_of(demands: &Demands, shape: &Shape, meter: &mut Meter) -> Result<Peers, Stop> {
    let mut peers = Peers::new(shape.cell_count());
    for group in demands.groups.iter().filter(|group| group.len() <= shape.size()) {
        meter.spend(20 + 2 * group.len() * group.len())?;
        peers.add_group(group);
    }
    Ok(peers)
}

struct Builder<'a, 'pace> {
    model: Model,
    enforced: Arc<Peers>,
    /// By the lower cell and the higher, as an index into `tables`.
    pairs: BTreeMap<[Index; 2], usize>,
    table_numbers: HashMap<Table, usize>,
    meter: &'a mut Meter<'pace>,
}

impl<'a, 'pace> Builder<'a, 'pace> {
    fn new(
        shape: &Shape,
        known: Arc<Peers>,
        enforced: Arc<Peers>,
        meter: &'a mut Meter<'pace>,
    ) -> Self {
        let model = Model {
            size: shape.size(),
            allowed: vec![Digits::all(shape.size()).0; shape.cell_count()],
            cells: vec![Ties::default(); shape.cell_count()],
            tables: Vec::new(),
            constraints: Vec::new(),
            peers: known,
        };
        Self { model, enforced, pairs: BTreeMap::new(), table_numbers: HashMap::new(), meter }
    }

    fn build(mut self, demands: Demands) -> Result<Model, Stop> {
        for (cell, digits) in demands.allowed {
            self.model.allowed[usize::from(cell)] &= digits;
        }
        self.add_groups(&demands.groups)?;
        for (table, pairs) in &demands.pairs {
            pairs.iter().try_for_each(|&pair| self.add_pair(pair, table))?;
        }
        demands.runs.into_iter().try_for_each(|cells| self.add_run(cells))?;
        let mut seen = HashSet::new();
        for equation in demands.sums.iter().filter(|&equation| seen.insert(equation)) {
            self.add_sum(equation)?;
        }
        for (cells, digits) in demands.contents {
            let overlaps = self.overlaps(&cells)?;
            let contents = Contents::new(cells, &digits, overlaps);
            self.model.constraints.push(Constraint::Contents(contents));
        }
        self.add_lines(demands.lines)?;
        self.index_by_cell()
    }

    fn make_unsolvable(&mut self) {
        self.model.allowed[0] = 0;
    }

    fn overlaps(&mut self, cells: &[Index]) -> Result<Overlaps, Stop> {
        if cells.len() > MAX_OVERLAP_CELLS {
            return Ok(Overlaps::default());
        }
        self.meter.spend(500 + 12 * self.model.size * cells.len() + self.model.cells.len())?;
        Ok(Overlaps::new(cells, &self.enforced, self.model.cells.len()))
    }

    fn add_groups(&mut self, groups: &[Vec<Index>]) -> Result<(), Stop> {
        let size = self.model.size;
        let mut seen = HashSet::new();
        for group in groups.iter().filter(|group| group.len() >= size) {
            let cells: BTreeSet<_> = group.iter().copied().collect();
            if group.len() > size || cells.len() < size {
                self.make_unsolvable();
            } else if seen.insert(cells) {
                let house = House { cells: group.clone(), digits: Digits::all(size).0 };
                let overlaps = self.overlaps(group)?;
                if !overlaps.is_empty() {
                    self.model.constraints.push(Constraint::Locked(house.clone(), overlaps));
                }
                self.model.constraints.push(Constraint::House(house));
            }
        }
        Ok(())
    }

    fn table_number(&mut self, table: Table) -> usize {
        *self.table_numbers.entry(table).or_insert_with(|| {
            self.model.tables.push(table);
            self.model.tables.len() - 1
        })
    }

    /// All demands on one pair of cells make one table, which says more than they do apart.
    fn add_pair(&mut self, [a, b]: [Index; 2], table: &Table) -> Result<(), Stop> {
        let size = self.model.size;
        self.meter.spend(200 + size * size)?;
        if a == b {
            self.model.allowed[usize::from(a)] &= table.doubles();
            return Ok(());
        }
        let pair = [a.min(b), a.max(b)];
        let mut table = if a < b { *table } else { table.reversed(size) };
        if self.model.peers.differ(a, b) {
            table = table.without_doubles();
        }
        if let Some(&earlier) = self.pairs.get(&pair) {
            table = table.and(&self.model.tables[earlier]);
        }
        let number = self.table_number(table);
        self.pairs.insert(pair, number);
        Ok(())
    }

    fn add_cage(&mut self, cells: Vec<Index>, sets: &[u32]) -> Result<(), Stop> {
        let overlaps = self.overlaps(&cells)?;
        self.model.constraints.push(Constraint::Cage(Cage::new(cells, sets, overlaps)));
        Ok(())
    }

    fn add_run(&mut self, cells: Vec<Index>) -> Result<(), Stop> {
        let (size, len) = (self.model.size, cells.len());
        if len >= size {
            return Ok(());
        }
        if size <= Cage::MAX_SIZE {
            let runs: Vec<_> = (0..=size - len).map(|low| Digits::all(len).0 << low).collect();
            return self.add_cage(cells, &runs);
        }
        let near = Table::new(size, |a, b| a.abs_diff(b) < len as u64);
        for (at, &a) in cells.iter().enumerate() {
            cells[..at].iter().try_for_each(|&b| self.add_pair([a, b], &near))?;
        }
        Ok(())
    }

    fn add_sum(&mut self, Equation { terms, total }: &Equation) -> Result<(), Stop> {
        let size = self.model.size;
        let times = |weight: i32, digit: u64| i64::from(weight) * digit as i64;
        match terms[..] {
            [] if *total == 0 => {}
            [] => self.make_unsolvable(),
            [(cell, weight)] => {
                let table = Table::new(size, |digit, _| times(weight, digit) == *total);
                self.add_pair([cell, cell], &table)?;
            }
            _ => {
                let mut parts = self.parts(terms)?;
                if let [(1, cells)] = &mut parts[..]
                    && cells.len() <= size
                    && size <= Cage::MAX_SIZE
                {
                    let sets = Cage::sets_with_sum(size as i64, cells.len() as i64, *total);
                    self.meter.spend(50 * sets.len())?;
                    if sets.len() <= MAX_CAGE_SETS {
                        return self.add_cage(std::mem::take(cells), &sets);
                    }
                }
                if let [(a, a_weight), (b, b_weight)] = terms[..] {
                    let holds = |a, b| times(a_weight, a) + times(b_weight, b) == *total;
                    return self.add_pair([a, b], &Table::new(size, holds));
                }
                self.model.constraints.push(Constraint::Sum(Sum::new(parts, *total)));
            }
        }
        Ok(())
    }

    /// Splits terms into few parts, each of one weight and of cells that all differ.
    fn parts(&mut self, terms: &[(Index, i32)]) -> Result<Vec<(i32, Vec<Index>)>, Stop> {
        /// Where a search for the largest part begins: anywhere in a short sum.
        const STARTS: usize = 12;
        let peers = &self.model.peers;
        let (mut rest, mut parts) = (terms.to_vec(), Vec::new());
        while !rest.is_empty() {
            self.meter.spend(100 + 5 * rest.len() * rest.len().min(STARTS))?;
            let grown_from = |start: usize| {
                let (weight, mut cells) = (rest[start].1, Vec::new());
                for &(cell, other) in rest[start..].iter().chain(&rest[..start]) {
                    if other == weight && cells.iter().all(|&peer| peers.differ(cell, peer)) {
                        cells.push(cell);
                    }
                }
                (weight, cells)
            };
            let grown = (0..rest.len().min(STARTS)).rev().map(grown_from);
            let part = grown.max_by_key(|(_, cells)| cells.len()).expect("a term is left");
            rest.retain(|(cell, _)| !part.1.contains(cell));
            parts.push(part);
        }
        Ok(parts)
    }

    fn add_lines(&mut self, lines: Vec<(Pattern, u32, Vec<Index>)>) -> Result<(), Stop> {
        let size = self.model.size;
        let mut by_pattern = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (pattern, value, cells) in lines {
            let value = value.min(Pattern::impossible_value(size));
            by_pattern.entry(pattern).or_default().entry(value).or_default().push(cells);
        }
        for (pattern, by_value) in by_pattern {
            let values: Vec<_> = by_value.keys().copied().collect();
            let automaton = Arc::new(Automaton::new(pattern, &values, size, self.meter)?);
            for (start, lines) in (0..).zip(by_value.into_values()) {
                let line = |cells| Line { cells, automaton: automaton.clone(), start };
                self.model.constraints.extend(lines.into_iter().map(line).map(Constraint::Line));
            }
        }
        Ok(())
    }

    fn index_by_cell(mut self) -> Result<Model, Stop> {
        let size = self.model.size;
        for ([a, b], number) in std::mem::take(&mut self.pairs) {
            self.meter.spend(200 + size * size)?;
            let reversed = self.table_number(self.model.tables[number].reversed(size));
            for (cell, other, number) in [(a, b, number), (b, a, reversed)] {
                let partners = &mut self.model.cells[usize::from(cell)].partners;
                match partners.iter_mut().find(|(table, _)| *table == number) {
                    Some((_, others)) => others.push(other),
                    None => partners.push((number, vec![other])),
                }
            }
        }
        for (cell, ties) in (0..).zip(&mut self.model.cells) {
            ties.peers = self.enforced.of(cell).collect();
            self.meter.spend(100 + 5 * ties.peers.len())?;
        }
        self.model.constraints.sort_by_key(|constraint| match constraint {
            Constraint::House(_) => (0, 0),
            Constraint::Cage(_) => (1, 0),
            Constraint::Contents(_) => (2, 0),
            Constraint::Sum(sum) => (3, sum.cells.len()),
            Constraint::Locked(..) => (4, 0),
            Constraint::Line(_) => (5, 0),
        });
        for (number, constraint) in self.model.constraints.iter().enumerate() {
            self.meter.spend(10 * constraint.cells().len())?;
            let (word, bit) = (number / 64, 1 << (number % 64));
            for &cell in constraint.cells() {
                match &mut self.model.cells[usize::from(cell)].watchers {
                    watchers if watchers.last().is_none_or(|last| last.0 != word) => {
                        watchers.push((word, bit));
                    }
                    watchers => watchers.last_mut().expect("it has a last").1 |= bit,
                }
            }
        }
        Ok(self.model)
    }
}
