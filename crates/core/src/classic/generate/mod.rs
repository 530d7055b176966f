//! Makes puzzles.

mod challenge;
mod draft;
mod grids;
mod options;
mod seed;
mod symmetry;
#[cfg(test)]
mod tests;

pub use challenge::challenge_set;
pub use options::{CLUES, GeneratedPuzzle, GenerationOptions};
pub use seed::{MAX_SEED, random_seed, seed_of_text};
pub use symmetry::Symmetry;
