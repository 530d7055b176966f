//! The release's puzzle logic under today's names. `build` puts this beside those sources, so the
//! modules are not here for rustfmt to follow.
#![allow(warnings, reason = "the release's service, which used the rest, is left out")]

extern crate self as ninefold_core;

#[rustfmt::skip]
mod explain;
#[rustfmt::skip]
mod generate;
#[rustfmt::skip]
mod grid;
#[rustfmt::skip]
pub mod method;
#[rustfmt::skip]
mod pace;
#[rustfmt::skip]
mod solver;

pub use grid::Board;

pub mod internals {
    pub(crate) use crate::{explain, pace, solver};

    pub mod generate {
        use std::ops::Range;

        use crate::explain::Level;
        use crate::generate::{GeneratedPuzzle, Order, Symmetry};
        use crate::pace::{Cancelled, Pace};
        use crate::solver::Solver;

        #[derive(Default)]
        pub struct GenerationOptions {
            pub level: Option<Level>,
        }

        impl GenerationOptions {
            pub fn puzzles(
                &self,
                indexes: Range<u64>,
                solver: Solver,
                pace: &dyn Pace,
            ) -> Result<Option<Vec<GeneratedPuzzle>>, Cancelled> {
                let order = Order { seed: 0, level: self.level, symmetry: Symmetry::None };
                order.puzzles(indexes, solver, pace).map(Some)
            }
        }
    }
}
