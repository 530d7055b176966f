//! The few things that all rules compile to. Each strikes out digits that it shows to be
//! impossible. If its cells are settled on digits that break it, it says so or empties one.

mod automaton;
mod cage;
mod contents;
mod group;
mod patterns;
mod sum;
mod table;
mod triple;

pub use automaton::{Automata, Line};
pub use cage::Cage;
pub use contents::Contents;
pub use group::{House, Overlaps};
pub use sum::Sum;
pub use table::Partners;
pub use triple::Triple;

use super::lanes::Lanes;
use super::positions::{Index, Positions};

pub enum Constraint {
    /// A cell, and the cells that differ from it though they share no house with it.
    Peers(Index, Vec<Index>),
    Partners(Partners),
    House(House),
    Cage(Cage),
    Contents(Contents),
    Triple(Triple),
    Sum(Sum),
    Line(Line),
}

/// Memory that the primitives work in.
pub struct Scratch<V> {
    vectors: Vec<[V; 2]>,
    line: automaton::Scratch,
    /// Whether a cage or contents may read and narrow cells other than its own.
    looks_outside: bool,
}

impl<V: Lanes> Scratch<V> {
    pub fn new(looks_outside: bool) -> Self {
        Self { vectors: Vec::new(), line: automaton::Scratch::default(), looks_outside }
    }
}

/// The first `len` pairs, with whatever they held.
#[inline(always)]
fn room<V: Lanes>(vectors: &mut Vec<[V; 2]>, len: usize) -> &mut [[V; 2]] {
    if vectors.len() < len {
        vectors.resize(len, [V::zero(); 2]);
    }
    &mut vectors[..len]
}

impl Constraint {
    /// The cells that it draws its conclusions from.
    #[inline(always)]
    pub fn cells(&self) -> &[Index] {
        match self {
            Self::Peers(cell, _) | Self::Partners(Partners { cell, .. }) => {
                std::slice::from_ref(cell)
            }
            Self::House(house) => &house.cells,
            Self::Cage(cage) => &cage.cells,
            Self::Contents(contents) => &contents.cells,
            Self::Triple(triple) => &triple.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Line(line) => &line.cells,
        }
    }

    /// Gives the lanes in which it cannot hold, and the ticks that it took.
    #[inline(always)]
    pub fn narrow<V: Lanes>(
        &self,
        positions: &mut Positions<V>,
        scratch: &mut Scratch<V>,
    ) -> (V, usize) {
        match self {
            Self::Peers(cell, peers) => {
                positions.keep_in_all(peers, !positions.get(*cell).single());
                (V::zero(), 4 + peers.len())
            }
            Self::Partners(partners) => partners.narrow(positions),
            Self::House(house) => house.narrow(positions),
            Self::Cage(cage) => cage.narrow(positions, scratch),
            Self::Contents(contents) => contents.narrow(positions, scratch),
            Self::Triple(triple) => triple.narrow(positions),
            Self::Sum(sum) => sum.narrow(positions, scratch),
            Self::Line(line) => line.narrow(positions, scratch),
        }
    }
}
