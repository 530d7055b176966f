//! The sets of cells in which no digit may repeat.

use crate::model::{Cell, Rulebook, Unit};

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
            let groups = rule.groups(self.shape()).into_iter();
            groups.map(move |cells| Group { origin: GroupOrigin::Rule(index), cells })
        });
        units.chain(of_rules).collect()
    }
}
