//! Makes puzzles.

mod challenge;
mod grids;
mod options;
mod symmetry;
#[cfg(test)]
mod tests;

pub use challenge::challenge_set;
pub use options::{GeneratedPuzzle, GenerationOptions, MAX_SEED, random_seed};
pub use symmetry::Symmetry;
