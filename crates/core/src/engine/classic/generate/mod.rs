//! Makes puzzles.

mod challenge;
mod draft;
mod grids;
mod options;
#[cfg(test)]
mod tests;

pub use challenge::challenge_set;
pub use options::{CLUES, GenerationOptions, PIECE};
