//! New puzzles.

use super::solver::finished;
use std::ops::RangeInclusive;

use crate::classic::generate::{MAX_SEED, seed_of_text};
use crate::classic::solver::Solver;
use crate::pace::Unhurried;
use crate::reply::Question;
use crate::{GenerateRequest, Generated, Level, ReadError, Symmetry, Variant};

/// A few hundred megabytes of puzzles.
const MAX_COUNT: u64 = 1_000_000;

/// Makes puzzles that each have exactly one solution, up to a million at a time.
///
/// An error says that there are no such puzzles, or that none was found in bounded work.
///
/// ```
/// use ninefold_core::{GenerateRequest, Level, generate, solve};
///
/// let made = generate(&GenerateRequest::new().level(Level::Medium).count(2).seed(42))?;
/// assert_eq!(solve(&made.puzzles[1].puzzle).solution.as_ref(), Some(&made.puzzles[1].solution));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn generate(request: &GenerateRequest) -> Result<Generated, ReadError> {
    if let Some(count) = request.count.filter(|&count| count > MAX_COUNT) {
        let detail = format!("`count` is {count}; it must be at most {MAX_COUNT}");
        return Err(ReadError::new("bad_option", detail));
    }
    finished(request.reply(Solver::default(), &Unhurried))
}

impl GenerateRequest {
    /// One classic puzzle from a random seed, as hard as it happens to come out.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how hard the puzzles are.
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Sets how many to make.
    pub fn count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets the seed. The same request then gives the same puzzles within one release.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the seed from a text such as a date, as `/generate` does.
    ///
    /// An error says that the text is empty, or is a whole number that is no seed.
    pub fn text_seed(self, text: &str) -> Result<Self, ReadError> {
        let detail = || format!("`seed` must be a text, or a whole number from 0 to {MAX_SEED}");
        let seed = seed_of_text(text).ok_or_else(|| ReadError::new("bad_option", detail()))?;
        Ok(self.seed(seed))
    }

    /// Sets how many clues a classic puzzle may have, within `17..=80`.
    pub fn clues(self, clues: RangeInclusive<u8>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Sets the pattern of the clues.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Sets how many cells a row has: 4, 6, 8, 9, 12 or 16.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the variant.
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant: Some(variant), ..self }
    }
}
