//! New puzzles.

use std::ops::Range;

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::explain::Level;
use crate::classic::generate::{GeneratedPuzzle, GenerationOptions, Symmetry, random_seed};
use crate::classic::solver::Solver;
use crate::pace::{Cancelled, Pace};

/// Puzzles in one piece: enough to fill the lanes, and over in a few milliseconds.
const PIECE: u64 = 32;

#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Without one, each puzzle is as hard as it happens to come out.
    pub level: Option<Level>,
    /// How many puzzles to make. They are all different.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 1_000, default = 1))]
    pub count: Option<u64>,
    /// The same seed, level and symmetry give the same puzzles within one release.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 9_007_199_254_740_991u64))]
    pub seed: Option<u64>,
    pub symmetry: Option<Symmetry>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Generated {
    /// The seed that was asked for, or else a random one.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 9_007_199_254_740_991u64))]
    pub seed: u64,
    #[cfg_attr(feature = "schema", schema(min_items = 1, max_items = 1_000))]
    pub puzzles: Vec<GeneratedPuzzle>,
}

#[cfg(feature = "serde")]
impl FromOptions for GenerateRequest {
    const HAS_BOARD: bool = false;
    const OPTIONS: &[&str] = &["level", "count", "seed", "symmetry"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
        let most = if options.is_remote() { 1_000 } else { u64::MAX };
        Ok(Self {
            level: options.choice("level")?,
            count: options.integer("count", 1..=most)?,
            seed: options.integer("seed", 0..=crate::classic::generate::MAX_SEED)?,
            symmetry: options.choice("symmetry")?,
        })
    }
}

impl Question for GenerateRequest {
    type Reply = Generated;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Generated, Cancelled> {
        let series = Series::new(self);
        Ok(series.reply(series.puzzles(0..series.count, solver, pace)?))
    }
}

/// A request with its seed settled, so that threads can each make a piece of it.
#[derive(Debug, Clone)]
pub struct Series {
    order: GenerationOptions,
    pub count: u64,
}

impl Series {
    pub fn new(asked: &GenerateRequest) -> Self {
        let seed = asked.seed.unwrap_or_else(random_seed);
        let order = GenerationOptions {
            seed,
            level: asked.level,
            symmetry: asked.symmetry.unwrap_or_default(),
        };
        Self { order, count: asked.count.unwrap_or(1) }
    }

    pub fn seed(&self) -> u64 {
        self.order.seed
    }

    /// The indexes of each piece, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let count = self.count;
        (0..count)
            .step_by(PIECE as usize)
            .map(move |first| first..first.saturating_add(PIECE).min(count))
    }

    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Vec<GeneratedPuzzle>, Cancelled> {
        self.order.puzzles(indexes, solver, pace)
    }

    pub fn reply(&self, puzzles: Vec<GeneratedPuzzle>) -> Generated {
        Generated { seed: self.seed(), puzzles }
    }
}
