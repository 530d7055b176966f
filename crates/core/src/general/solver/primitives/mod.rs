//! The few things that all rules compile to. Each strikes out digits that it shows to be
//! impossible, and fails if its cells are settled on digits that break it.

mod automaton;
mod cage;
mod contents;
mod group;
mod patterns;
mod sum;
mod table;

pub use automaton::{Automaton, Line};
pub use cage::Cage;
pub use contents::Contents;
pub use group::{House, Overlaps};
pub use patterns::Pattern;
pub use sum::{Equation, Sum};
pub use table::Table;

use super::marks::{Index, Marks};
use super::peers::Peers;

/// A primitive over more than two cells. A model holds them in this order, the cheapest first.
pub enum Constraint {
    House(House),
    Cage(Cage),
    Contents(Contents),
    Sum(Sum),
    /// A house's digits that are confined to where it meets other cells' peers.
    Locked(House, Overlaps),
    Line(Line),
}

/// Memory that the primitives work in.
#[derive(Default)]
pub struct Scratch {
    /// Work that the primitives have done and that the meter has not yet heard of.
    pub ticks: usize,
    cage: cage::Scratch,
    sum: sum::Scratch,
    line: automaton::Scratch,
}

impl Constraint {
    /// The cells whose marks it draws its conclusions from.
    pub fn cells(&self) -> &[Index] {
        match self {
            Self::House(house) | Self::Locked(house, _) => &house.cells,
            Self::Cage(cage) => &cage.cells,
            Self::Contents(contents) => &contents.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Line(line) => &line.cells,
        }
    }

    /// False if it cannot hold. No cell may be empty beforehand.
    #[inline(always)]
    pub fn narrow(&self, marks: &mut Marks, peers: &Peers, scratch: &mut Scratch) -> bool {
        let ticks = &mut scratch.ticks;
        match self {
            Self::House(house) => house.narrow(marks, ticks),
            Self::Cage(cage) => cage.narrow(marks, &mut scratch.cage, ticks),
            Self::Contents(contents) => contents.narrow(marks, ticks),
            Self::Sum(sum) => sum.narrow(marks, peers, &mut scratch.sum, ticks),
            Self::Locked(house, overlaps) => {
                overlaps.narrow(&house.cells, house.digits, marks, ticks);
                true
            }
            Self::Line(line) => line.narrow(marks, &mut scratch.line, ticks),
        }
    }
}
