//! The sets of cells in which no digit may repeat.

use crate::model::{Cell, Diagonal, Rule, Rulebook, Shape, Unit};

/// Cells that must all differ. With as many cells as the board has digits, it holds each once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    pub origin: GroupOrigin,
    pub cells: Vec<Cell>,
}

/// Why a group's cells must differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroupOrigin {
    Unit(Unit),
    /// The rule's index in [`Rulebook::rules`].
    Rule(usize),
}

impl Rulebook {
    /// The rows, the columns, the regions, and then the groups that rules make.
    pub fn groups(&self) -> Vec<Group> {
        let units = self.shape().units().into_iter();
        let units = units.map(|(unit, cells)| Group { origin: GroupOrigin::Unit(unit), cells });
        let of_rules = self.rules_without_repeats().flat_map(|(index, rule)| {
            let groups = groups_of(rule, self.shape()).into_iter();
            groups.map(move |cells| Group { origin: GroupOrigin::Rule(index), cells })
        });
        units.chain(of_rules).collect()
    }
}

pub fn groups_of(rule: &Rule, shape: &Shape) -> Vec<Vec<Cell>> {
    let size = shape.size();
    let at = |row: usize, col: usize| shape.cell(row * size + col);
    let block = |(rows, columns): (usize, usize), place: &dyn Fn(usize, usize) -> Cell| {
        (0..rows * columns).map(|index| place(index / columns, index % columns)).collect()
    };
    match rule {
        Rule::Diagonal { which } => {
            let main = (Diagonal::Main, (0..size).map(|row| at(row, row)).collect());
            let anti = (Diagonal::Anti, (0..size).map(|row| at(row, size - 1 - row)).collect());
            let wanted = |(name, _): &(_, _)| which.is_none_or(|which| which == *name);
            [main, anti].into_iter().filter(wanted).map(|(_, cells)| cells).collect()
        }
        Rule::Windoku => {
            let side = size.isqrt();
            let starts = || (1..size).step_by(side + 1);
            let corners = starts().flat_map(|top| starts().map(move |left| (top, left)));
            let window = |(top, left)| block((side, side), &|row, col| at(top + row, left + col));
            corners.map(window).collect()
        }
        Rule::DisjointGroups => {
            let regions = shape.units().split_off(2 * size);
            (0..size).map(|place| regions.iter().map(|(_, cells)| cells[place]).collect()).collect()
        }
        Rule::Distinct { cells } | Rule::Cage { cells, .. } | Rule::Renban { cells } => {
            vec![cells.clone()]
        }
        _ => Vec::new(),
    }
}
