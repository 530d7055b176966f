//! What the rules say beyond which cells differ, in pieces that a person takes in one at a time.
//!
//! The pieces come from the solver's primitives, so a new type of rule needs nothing here.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::sets::{Sets, Sum};
use super::sight::Sight;
use crate::engine::general::solver::{Meter, RuleNarrower, Stop};
use crate::model::{Demands, Digits, Rulebook, Table};

pub struct Fact {
    pub origin: Origin,
    /// The cells that it draws its conclusions from, in reading order.
    pub cells: Vec<usize>,
    pub kind: Kind,
}

pub enum Origin {
    /// The rule's index in the rulebook.
    Rule(usize),
    /// The totals of some houses, with the sums of some facts taken so many times.
    Total { houses: Vec<usize>, sums: Vec<(usize, i64)> },
}

pub enum Kind {
    Allowed(Digits),
    /// The cells all differ, though no rule says so outright.
    Different,
    /// Pairs of its cells.
    Ties(Vec<Tie>),
    /// What its one cell means for others, under a rule that reaches beyond the cells it lists.
    Reach(Vec<Tie>),
    Sum(Sum),
    /// The cells hold consecutive digits.
    Run,
    /// Any other primitive. The solver says what the whole rule strikes out.
    Other,
}

/// The digits of one cell allow only some in another, by one of [`Facts::tables`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tie {
    from: u16,
    to: u16,
    table: u32,
}

impl Fact {
    /// Whether its cells all differ, and hold one of some sets of digits.
    pub fn has_sets(&self) -> bool {
        matches!(self.kind, Kind::Run) || self.sum().is_some_and(Sum::is_cage)
    }

    pub fn sum(&self) -> Option<&Sum> {
        if let Kind::Sum(sum) = &self.kind { Some(sum) } else { None }
    }

    /// The cells that it can narrow.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let ties = if let Kind::Reach(ties) = &self.kind { &ties[..] } else { &[] };
        self.cells.iter().copied().chain(ties.iter().map(|tie| tie.to.into()))
    }
}

pub struct Facts<'a> {
    /// Those of the rules, and then the totals that have been worked out.
    pub all: Vec<Fact>,
    pub of_rules: usize,
    /// The facts that each cell is in.
    pub at: Vec<Vec<usize>>,
    /// What the last narrowing left.
    pub sets: Sets,
    /// Four for each table of the rules: from either cell, and with or without equal digits.
    tables: Vec<Table>,
    narrower: RuleNarrower<'a>,
    size: usize,
}

impl<'a> Facts<'a> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        Self {
            all: Vec::new(),
            of_rules: 0,
            at: vec![Vec::new(); rulebook.shape().cell_count()],
            sets: Sets::default(),
            tables: Vec::new(),
            narrower: RuleNarrower::new(rulebook),
            size: rulebook.shape().size(),
        }
    }

    pub fn add_rules(
        &mut self,
        rulebook: &Rulebook,
        sight: &Sight,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut table_numbers, mut reaching) = (HashMap::new(), HashSet::new());
        for (index, rule) in rulebook.rules_without_repeats() {
            let Demands { allowed, groups, runs, pairs, sums, lines, contents } =
                Demands::of_rule(rule, rulebook);
            meter.spend(500 + 20 * self.size * (rule.extent(rulebook.shape()) + groups.len()))?;
            let mut pieces: Vec<(Vec<u16>, Kind)> = Vec::new();
            for alike in allowed.chunk_by(|a, b| a.1 == b.1) {
                let cells = alike.iter().map(|&(cell, _)| cell).collect();
                pieces.push((cells, Kind::Allowed(Digits(alike[0].1))));
            }
            let mut ties = Vec::new();
            for (table, pairs) in pairs {
                meter.spend(4 * self.size.pow(2) + 100 * pairs.len())?;
                let first = *table_numbers.entry(table).or_insert_with(|| self.add_table(table));
                for [a, b] in pairs {
                    let table = first + 2 * u32::from(sight.sees(a.into(), b.into()));
                    ties.extend([
                        Tie { from: a, to: b, table },
                        Tie { from: b, to: a, table: table + 1 },
                    ]);
                }
            }
            let listed: HashSet<_> = match ties.is_empty() {
                true => HashSet::new(),
                false => rule.cells().iter().map(|&it| rulebook.shape().index(it) as u16).collect(),
            };
            if ties.iter().any(|tie| !listed.contains(&tie.from)) {
                let mut by_cell = BTreeMap::<_, Vec<_>>::new();
                for tie in ties.into_iter().filter(|&tie| reaching.insert(tie)) {
                    by_cell.entry(tie.from).or_default().push(tie);
                }
                pieces.extend(
                    by_cell.into_iter().map(|(cell, ties)| (vec![cell], Kind::Reach(ties))),
                );
            } else {
                pieces.push((ties.iter().map(|tie| tie.from).collect(), Kind::Ties(ties)));
            }
            let is_in_sight = |cells: &Vec<u16>| {
                cells
                    .iter()
                    .all(|&a| cells.iter().all(|&b| a == b || sight.sees(a.into(), b.into())))
            };
            let hidden = groups.into_iter().filter(|cells| !is_in_sight(cells));
            pieces.extend(hidden.map(|cells| (cells, Kind::Different)));
            pieces.extend(runs.into_iter().map(|cells| (cells, Kind::Run)));
            for equation in sums {
                let terms: Vec<_> = equation
                    .terms
                    .iter()
                    .map(|&(cell, weight)| (cell.into(), weight.into()))
                    .collect();
                meter.spend(200 + terms.len().pow(2))?;
                let cells = equation.terms.iter().map(|&(cell, _)| cell).collect();
                pieces.push((cells, Kind::Sum(Sum::new(&terms, equation.total, sight))));
            }
            let others =
                lines.into_iter().map(|it| it.2).chain(contents.into_iter().map(|it| it.0));
            pieces.push((others.flatten().collect(), Kind::Other));

            for (cells, kind) in pieces.into_iter().filter(|(cells, _)| !cells.is_empty()) {
                let mut cells: Vec<_> = cells.into_iter().map(usize::from).collect();
                cells.sort_unstable();
                cells.dedup();
                self.add(Fact { origin: Origin::Rule(index), cells, kind });
                self.of_rules += 1;
            }
        }
        Ok(())
    }

    fn add_table(&mut self, table: Table) -> u32 {
        let both = [table, table.reversed(self.size)];
        self.tables.extend(both.into_iter().chain(both.map(|it| it.without_doubles())));
        self.tables.len() as u32 - 4
    }

    /// The cells whose marks, through one of the fact's ties, rule out some of the `removals`.
    pub fn culprits(
        &self,
        fact: &Fact,
        marks: &[Digits],
        removals: &[(usize, Digits)],
    ) -> BTreeSet<usize> {
        let Kind::Ties(ties) = &fact.kind else { return BTreeSet::new() };
        let is_to_blame = |tie: &&Tie| {
            let allowed = |from: Digits| Digits(self.tables[tie.table as usize].partners(from.0));
            let lost = allowed(Digits::all(self.size)) - allowed(marks[usize::from(tie.from)]);
            let removal = removals.binary_search_by_key(&tie.to.into(), |&(cell, _)| cell);
            removal.is_ok_and(|at| !(removals[at].1 & lost).is_empty())
        };
        ties.iter().filter(is_to_blame).map(|tie| tie.from.into()).collect()
    }

    pub fn add(&mut self, fact: Fact) {
        fact.cells.iter().for_each(|&cell| self.at[cell].push(self.all.len()));
        self.all.push(fact);
    }

    /// Strikes from `marks` what the fact rules out. False if it cannot hold, and the marks then
    /// mean nothing. A fact that has sets may be told of digits that are `needed` in it.
    pub fn narrow(
        &mut self,
        number: usize,
        needed: Digits,
        marks: &mut [Digits],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Fact { origin, cells, kind } = &self.all[number];
        self.sets.clear();
        let holds = match (kind, origin) {
            (Kind::Allowed(digits), _) => {
                cells.iter().for_each(|&cell| marks[cell] = marks[cell] & *digits);
                true
            }
            (Kind::Different, _) => {
                for &cell in cells {
                    let own = marks[cell];
                    let others = cells.iter().filter(|&&other| own.len() == 1 && other != cell);
                    others.for_each(|&other| marks[other] = marks[other] - own);
                }
                true
            }
            (Kind::Ties(ties) | Kind::Reach(ties), _) => loop {
                meter.spend(ties.len() * (4 + self.size))?;
                let mut has_changed = false;
                // There and back, so that one pass carries a change along a line either way.
                for tie in ties.iter().chain(ties.iter().rev()) {
                    let (from, to) = (usize::from(tie.from), usize::from(tie.to));
                    let allowed = Digits(self.tables[tie.table as usize].partners(marks[from].0));
                    has_changed |= !(marks[to] - allowed).is_empty();
                    marks[to] = marks[to] & allowed;
                }
                if !has_changed || matches!(kind, Kind::Reach(_)) {
                    break true;
                }
            },
            (Kind::Sum(sum), _) => self.sets.narrow_sum(sum, needed, marks),
            (Kind::Run, _) => self.sets.narrow_run(cells, self.size, needed, marks),
            (Kind::Other, Origin::Rule(index)) => self.narrower.narrow(*index, marks, meter)?,
            (Kind::Other, Origin::Total { .. }) => true,
        };
        meter
            .spend(40 + marks.len() / 8 + 4 * cells.len() + std::mem::take(&mut self.sets.ticks))?;
        Ok(holds && self.all[number].targets().all(|cell| !marks[cell].is_empty()))
    }
}
