//! Makes puzzles.

mod challenge;
mod grids;
mod order;
mod symmetry;
#[cfg(test)]
mod tests;

pub use challenge::challenge_set;
pub use order::{GeneratedPuzzle, MAX_SEED, Order, random_seed};
pub use symmetry::Symmetry;
