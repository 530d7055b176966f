//! Checks a grid against a rulebook. This code shares nothing with the solver that it guards.

use std::fmt;

use super::check::Check;
use crate::model::{Alphabet, Cell, Digits, MAX_SIZE, Rulebook, Unit, UnitKind};

/// What a conflict is in. A region counts as a `box`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum ConflictUnit {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A box or a region.
    Box,
    /// A further rule.
    Rule,
    /// A digit that the puzzle's pencil marks rule out. `index` is the cell's place.
    Candidates,
}

crate::named!(ConflictUnit { Row = "row", Column = "column", Box = "box", Rule = "rule", Candidates = "candidates" });

impl From<UnitKind> for ConflictUnit {
    fn from(kind: UnitKind) -> Self {
        match kind {
            UnitKind::Row => Self::Row,
            UnitKind::Column => Self::Column,
            UnitKind::Box => Self::Box,
        }
    }
}

/// A digit that stands more than once in a row, column or box, or a broken rule.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Conflict {
    /// What it is in.
    pub unit: ConflictUnit,
    /// Which row, column, box or rule, from 1. Boxes are numbered in reading order.
    #[cfg_attr(feature = "schema", schema(minimum = 1))]
    pub index: usize,
    /// The digit that repeats. A rule has none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 25, nullable = false))]
    pub digit: Option<u8>,
    /// Every cell of the unit that holds the digit, or the cells that break the rule.
    pub cells: Vec<Cell>,
    /// How the rule is broken.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub detail: Option<String>,
}

impl Conflict {
    pub(crate) fn of_repeat(unit: Unit, digit: u8, cells: Vec<Cell>) -> Self {
        let (unit, index) = (unit.kind.into(), unit.index.into());
        Self { unit, index, digit: Some(digit), cells, detail: None }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { unit, index, cells, .. } = self;
        match self.digit {
            Some(digit) => {
                write!(formatter, "{digit} stands {} times in {unit} {index}", cells.len())
            }
            None if *unit == ConflictUnit::Candidates => {
                formatter.write_str(self.detail.as_deref().unwrap_or_default())
            }
            None => {
                let detail = self.detail.as_deref().unwrap_or_default();
                write!(formatter, "{unit} {index} is broken: {detail}")
            }
        }
    }
}

impl Rulebook {
    /// Every conflict in a full or partly filled grid of this shape: rows, columns, regions, and
    /// then one for each broken rule.
    pub fn conflicts(&self, grid: &[u8], alphabet: &Alphabet) -> Vec<Conflict> {
        let shape = self.shape();
        let mut found = Vec::new();
        let units = if self.repeats_in_a_unit(grid) { shape.units() } else { Vec::new() };
        for (unit, cells) in units {
            for digit in 1..=shape.size() as u8 {
                let holders = cells.iter().filter(|&&cell| grid[shape.index(cell)] == digit);
                if holders.clone().count() > 1 {
                    found.push(Conflict::of_repeat(unit, digit, holders.copied().collect()));
                }
            }
        }
        for (index, rule) in self.rules_without_repeats() {
            let (mut cells, mut detail) = (Vec::new(), None);
            let report = &mut |at_fault: &[Cell], how: fmt::Arguments<'_>| {
                cells.extend_from_slice(at_fault);
                detail.get_or_insert_with(|| format!("{}: {how}", rule.kind()));
            };
            (rule.definition().check)(rule, &mut Check { rulebook: self, grid, alphabet, report });
            if detail.is_some() {
                cells.sort_unstable();
                cells.dedup();
                let (unit, index) = (ConflictUnit::Rule, index + 1);
                found.push(Conflict { unit, index, digit: None, cells, detail });
            }
        }
        found
    }

    /// Whether [`Self::conflicts`] would find nothing.
    pub fn allows(&self, grid: &[u8]) -> bool {
        !self.repeats_in_a_unit(grid)
            && self.rules_without_repeats().all(|(_, rule)| {
                let mut holds = true;
                let report = &mut |_: &[Cell], _: fmt::Arguments<'_>| holds = false;
                let alphabet = &Alphabet::FROM_ONE;
                (rule.definition().check)(
                    rule,
                    &mut Check { rulebook: self, grid, alphabet, report },
                );
                holds
            })
    }

    /// Whether `grid` is a full grid of this shape that breaks no rule.
    pub fn is_solution(&self, grid: &[u8]) -> bool {
        let size = self.shape().size() as u8;
        grid.len() == self.shape().cell_count()
            && grid.iter().fold(true, |all, digit| all & (1..=size).contains(digit))
            && self.allows(grid)
    }

    /// Whether `grid` is a solution that keeps these clues and candidates.
    pub fn solves(&self, grid: &[u8], clues: &[u8], candidates: Option<&[Digits]>) -> bool {
        let keeps_clue = |all, (&clue, &digit): (&u8, &u8)| all & ((clue == 0) | (clue == digit));
        let is_marked = |(marks, &digit): (&Digits, &u8)| marks.contains(digit);
        self.is_solution(grid)
            && clues.iter().zip(grid).fold(true, keeps_clue)
            && candidates.is_none_or(|candidates| candidates.iter().zip(grid).all(is_marked))
    }

    fn repeats_in_a_unit(&self, grid: &[u8]) -> bool {
        let (size, regions) = (self.shape().size(), self.shape().regions());
        let (mut in_column, mut in_region) = ([0_u32; MAX_SIZE], [0_u32; MAX_SIZE]);
        let mut repeated = 0;
        for row in 0..size {
            let mut in_row = 0;
            for (index, in_column) in (row * size..).zip(&mut in_column[..size]) {
                let mut note = |seen: &mut u32| {
                    repeated |= *seen & 1 << grid[index];
                    *seen |= 1 << grid[index];
                };
                note(&mut in_row);
                note(in_column);
                if let Some(regions) = regions {
                    note(&mut in_region[usize::from(regions[index])]);
                }
            }
        }
        // Bit 0 stands for the blanks.
        repeated > 1
    }
}
