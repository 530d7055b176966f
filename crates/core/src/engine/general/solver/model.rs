//! Demands, merged and turned into constraints.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::implied::{implied_sums, short_implied_sums};
use super::lanes::NARROW_BITS;
use super::lower::demands_of;
use super::meter::{Meter, Stop};
use super::peers::{CellSet, Peers};
use super::positions::Index;
use super::primitives::*;
use crate::model::{Demands, Digits, Equation, Pattern, Rulebook, Shape, Table};

/// A cage with more sets than this is quicker as a sum.
const MAX_CAGE_SETS: usize = 32;

/// How much a model says beyond what the rules demand. Both have the same solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Quick to compile: only the shortest implied sums, and no group looks outside itself.
    Light,
    Full,
}

pub struct Model {
    pub size: usize,
    /// The digits that each cell may hold before any clue.
    pub allowed: Vec<u32>,
    pub houses: Vec<Vec<Index>>,
    /// In the order of a sweep.
    pub constraints: Vec<Constraint>,
    /// Whether a mask or a sum needs more than sixteen bits.
    pub needs_wide_lanes: bool,
}

impl Model {
    pub fn new(rulebook: &Rulebook, detail: Detail, meter: &mut Meter) -> Result<Self, Stop> {
        let shape = rulebook.shape();
        let mut demands = demands_of(rulebook, meter)?;
        let peers = Peers::new(&demands.groups, shape, meter)?;
        let implied = match detail {
            Detail::Light => short_implied_sums(&demands, shape, meter)?,
            Detail::Full => implied_sums(&demands, shape, meter)?,
        };
        demands.sums.extend(implied);
        let mut automata = Automata::for_lines(&demands.lines, shape.size());
        Builder::new(shape, detail, &peers, &peers, &mut automata, meter).build(demands)
    }

    /// `known` cells differ, which sharpens tables and sums. Only `enforced` ones are made to.
    pub fn of_demands(
        demands: Demands,
        shape: &Shape,
        known: &Peers,
        enforced: &Peers,
        automata: &mut Automata,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Builder::new(shape, Detail::Full, known, enforced, automata, meter).build(demands)
    }
}

struct Builder<'a, 'pace> {
    model: Model,
    detail: Detail,
    known: &'a Peers,
    enforced: &'a Peers,
    automata: &'a mut Automata,
    /// By the lower cell and the higher, as an index into `tables`.
    pairs: BTreeMap<[Index; 2], usize>,
    tables: Vec<Table>,
    table_numbers: HashMap<Table, usize>,
    meter: &'a mut Meter<'pace>,
}

impl<'a, 'pace> Builder<'a, 'pace> {
    fn new(
        shape: &Shape,
        detail: Detail,
        known: &'a Peers,
        enforced: &'a Peers,
        automata: &'a mut Automata,
        meter: &'a mut Meter<'pace>,
    ) -> Self {
        let model = Model {
            size: shape.size(),
            allowed: vec![Digits::all(shape.size()).0; shape.cell_count()],
            houses: Vec::new(),
            constraints: Vec::new(),
            needs_wide_lanes: shape.size() > NARROW_BITS as usize,
        };
        let (pairs, tables, table_numbers) = Default::default();
        Self { model, detail, known, enforced, automata, pairs, tables, table_numbers, meter }
    }

    fn build(mut self, demands: Demands) -> Result<Model, Stop> {
        self.model.constraints.reserve(demands.groups.len() + 2 * demands.sums.len());
        for (cell, digits) in demands.allowed {
            self.model.allowed[usize::from(cell)] &= digits;
        }
        self.add_groups(&demands.groups)?;
        for (table, pairs) in &demands.pairs {
            pairs.iter().try_for_each(|&pair| self.add_pair(pair, table))?;
        }
        let size = self.model.size;
        for cells in demands.runs.into_iter().filter(|cells| cells.len() < size) {
            let runs =
                (0..=size - cells.len()).map(|low| Digits::all(cells.len()).0 << low).collect();
            self.add_cage(cells, runs)?;
        }
        let mut seen = HashSet::with_capacity(demands.sums.len());
        for equation in demands.sums.iter().filter(|&equation| seen.insert(equation)) {
            self.add_sum(equation)?;
        }
        for (cells, digits) in demands.contents {
            let overlaps = self.overlaps(&cells)?;
            self.push(Constraint::Contents(Contents::new(cells, &digits, overlaps)));
        }
        self.add_lines(demands.lines)?;
        self.add_partners()?;
        Ok(self.model)
    }

    fn push(&mut self, constraint: Constraint) {
        self.model.constraints.push(constraint);
    }

    fn make_unsolvable(&mut self) {
        self.model.allowed[0] = 0;
    }

    fn overlaps(&mut self, cells: &[Index]) -> Result<Overlaps, Stop> {
        if self.detail == Detail::Light || cells.len() > Overlaps::MAX_CELLS {
            return Ok(Overlaps::default());
        }
        Overlaps::new(cells, self.enforced, self.meter)
    }

    fn add_groups(&mut self, groups: &[Vec<Index>]) -> Result<(), Stop> {
        let size = self.model.size;
        let (mut seen, mut houses) = (BTreeSet::new(), Vec::new());
        let mut outside_houses = self.enforced.clone();
        for group in groups.iter().filter(|group| group.len() >= size) {
            let cells: CellSet = group.iter().copied().collect();
            if group.len() > size || cells.len() < size {
                self.make_unsolvable();
            } else if seen.insert(cells) {
                outside_houses.remove_group(group);
                let (number, overlaps) = (houses.len(), self.overlaps(group)?);
                houses.push(Constraint::House(House { number, cells: group.clone(), overlaps }));
                self.model.houses.push(group.clone());
            }
        }
        for cell in 0..self.model.allowed.len() as Index {
            let peers: Vec<_> = outside_houses.of(cell).collect();
            self.meter.spend(50 + 5 * peers.len())?;
            if !peers.is_empty() {
                self.push(Constraint::Peers(cell, peers));
            }
        }
        self.model.constraints.extend(houses);
        Ok(())
    }

    fn table_number(&mut self, table: Table) -> usize {
        *self.table_numbers.entry(table).or_insert_with(|| {
            self.tables.push(table);
            self.tables.len() - 1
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
        if self.known.differ(a, b) {
            table = table.without_doubles();
        }
        if let Some(&earlier) = self.pairs.get(&pair) {
            table = table.and(&self.tables[earlier]);
        }
        let number = self.table_number(table);
        self.pairs.insert(pair, number);
        Ok(())
    }

    /// Each pair's table, from both sides. Those that look forwards run in reading order and the
    /// others against it, so that one sweep carries a change far along a line either way.
    fn add_partners(&mut self) -> Result<(), Stop> {
        let size = self.model.size;
        let [mut forwards, mut backwards] = [const { BTreeMap::<_, Vec<_>>::new() }; 2];
        for ([a, b], number) in std::mem::take(&mut self.pairs) {
            self.meter.spend(500 + 2 * size * size)?;
            let reversed = self.table_number(self.tables[number].reversed(size));
            forwards.entry((a, number)).or_default().push(b);
            backwards.entry((b, reversed)).or_default().push(a);
        }
        for ((cell, number), others) in forwards.into_iter().chain(backwards.into_iter().rev()) {
            self.push(Constraint::Partners(Partners::new(cell, others, self.tables[number])));
        }
        Ok(())
    }

    fn add_cage(&mut self, cells: Vec<Index>, sets: Vec<u32>) -> Result<(), Stop> {
        let (size, overlaps) = (self.model.size, self.overlaps(&cells)?);
        let mut surroundings = Vec::new();
        if self.detail == Detail::Full {
            let inside: CellSet = cells.iter().copied().collect();
            self.meter.spend(self.model.houses.len() * (10 + size))?;
            for house in &self.model.houses {
                let rest = || house.iter().copied().filter(|&cell| !inside.has(cell));
                if rest().count() + 2 <= size {
                    let mut cells = Vec::with_capacity(size);
                    cells.extend(rest());
                    surroundings.push(cells);
                }
            }
        }
        let digits = Digits::all(size).0;
        self.push(Constraint::Cage(Cage { cells, sets, overlaps, surroundings, digits }));
        Ok(())
    }

    fn add_sum(&mut self, Equation { terms, total }: &Equation) -> Result<(), Stop> {
        let size = self.model.size;
        let weight: i64 = terms.iter().map(|&(_, weight)| i64::from(weight.abs())).sum();
        if total.abs() > weight * size as i64 {
            self.make_unsolvable();
            return Ok(());
        }
        let (total, times) = (*total as i32, |weight: i32, digit: u64| weight * digit as i32);
        if let [(cell, weight)] = terms[..] {
            let table = Table::new(size, |digit, _| times(weight, digit) == total);
            return self.add_pair([cell, cell], &table);
        }
        let mut parts = Sum::parts(terms, self.known, &self.model.houses, self.meter)?;
        if let [(1, cells)] = &mut parts[..] {
            self.meter.spend(20 * size * MAX_CAGE_SETS)?;
            let sets =
                Cage::sets_with_sum(size as i32, cells.len() as i32, total, MAX_CAGE_SETS + 1);
            if sets.len() <= MAX_CAGE_SETS {
                return self.add_cage(std::mem::take(cells), sets);
            }
        }
        if let [(a, a_weight), (b, b_weight)] = terms[..] {
            let holds = |a, b| times(a_weight, a) + times(b_weight, b) == total;
            self.add_pair([a, b], &Table::new(size, holds))?;
        } else if let Some(triple) = Triple::new(terms, total, size, self.known) {
            self.meter.spend(5 * size * size)?;
            self.push(Constraint::Triple(triple));
        } else if !terms.is_empty() {
            let widest = weight * i64::from(NARROW_BITS + 1) + i64::from(total.abs());
            self.model.needs_wide_lanes |= widest > i16::MAX.into();
            self.push(Constraint::Sum(Sum::new(parts, total, size)));
        }
        Ok(())
    }

    fn add_lines(&mut self, lines: Vec<(Pattern, u32, Vec<Index>)>) -> Result<(), Stop> {
        let size = self.model.size;
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (pattern, value, cells) in lines {
            alike.entry((pattern, value, cells.len())).or_default().push(cells);
        }
        for ((pattern, value, _), lines) in alike {
            let (automaton, start) = self.automata.get(pattern, value, self.meter)?;
            for mut line in Line::alike(automaton, start, lines, self.meter)? {
                self.meter.spend(100 + 4 * size * size)?;
                let is_along = |house: &Vec<_>| line.cells.iter().all(|cell| house.contains(cell));
                let house = self.model.houses.iter().take(2 * size).position(is_along);
                line.key_digits = house.map(|house| (house, pattern.key_digits(size)));
                self.model.constraints.push(Constraint::Line(line));
            }
        }
        Ok(())
    }
}
