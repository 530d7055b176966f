//! New puzzles.

use std::ops::{Range, RangeInclusive};

use super::finished;
use super::seed::{MAX_SEED, random_seed, seed_of_text};
#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use crate::engine::{Generator, Solver};
use crate::model::{
    Code, GeneratedPuzzle, Level, ReadError, Symmetry, Technique, Tenths, Variant, Wishes,
};
use crate::pace::{Cancelled, Pace, Unhurried};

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
        return Err(ReadError::new(Code::BadOption, detail));
    }
    let series = Series::new(request)?;
    Ok(series.reply(finished(series.puzzles(0..series.count, Solver::new(), &Unhurried))?))
}

/// Which puzzles to make.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Without one, each puzzle is as hard as it happens to come out.
    pub level: Option<Level>,
    /// How many puzzles to make; 1 by default. Classic ones are all different. Above size 9, at
    /// most 100.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 1_000))]
    pub count: Option<u64>,
    /// How many clues a puzzle has; if classic, from 17 to 80. Without it, as few as its level allows.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::clues))]
    pub clues: Option<RangeInclusive<u8>>,
    /// The lowest and the highest rating of a classic puzzle.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::rating))]
    pub rating: Option<RangeInclusive<f64>>,
    /// A technique that the way to a classic puzzle's solution uses, such as `x_wing`.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::technique))]
    pub technique: Option<Technique>,
    /// The same seed and options give the same puzzles within one release.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::seed))]
    pub seed: Option<u64>,
    /// The pattern of the clues, cages and jigsaw regions.
    pub symmetry: Option<Symmetry>,
    /// How many cells a row has: 4, 6, 8, 9, 12 or 16.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::generated_size))]
    pub size: Option<usize>,
    /// A jigsaw gets new regions each time, and a killer new cages.
    pub variant: Option<Variant>,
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
        let seed = seed_of_text(text).ok_or_else(|| ReadError::new(Code::BadOption, detail()))?;
        Ok(self.seed(seed))
    }

    /// Sets how many clues a puzzle may have: for a classic one, within `17..=80`.
    pub fn clues(self, clues: RangeInclusive<u8>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Sets the ratings that a classic puzzle may have, such as `2.5..=3.4`.
    pub fn rating(self, rating: RangeInclusive<f64>) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Sets a technique that the way to a classic puzzle's solution must use.
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// Sets the pattern of the clues, cages and jigsaw regions.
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

/// New puzzles.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Generated {
    /// The seed that was asked for, the number that its text stands for, or else a random one.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 9_007_199_254_740_991u64))]
    pub seed: u64,
    /// As many as were asked for.
    #[cfg_attr(feature = "schema", schema(min_items = 1, max_items = 1_000))]
    pub puzzles: Vec<GeneratedPuzzle>,
}

#[cfg(feature = "serde")]
impl FromOptions for GenerateRequest {
    const HAS_BOARD: bool = false;
    const OPTIONS: &[&str] =
        &["level", "count", "clues", "rating", "technique", "seed", "symmetry", "size", "variant"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        let size = options.integer("size", 4..=16)?.map(|size| size as usize);
        let most = match size {
            _ if !options.is_remote() => u64::MAX,
            Some(10..) => 100,
            _ => 1_000,
        };
        Ok(Self {
            size,
            variant: options.choice("variant")?,
            level: options.choice("level")?,
            count: options.integer("count", 1..=most)?,
            clues: read_range(options, "clues", "a whole number, or a range such as 25-30")?,
            rating: read_range(options, "rating", "a number, or a range such as 2.5-3.4")?,
            technique: options.choice("technique")?,
            seed: read_seed(options)?,
            symmetry: options.choice("symmetry")?,
        })
    }
}

#[cfg(feature = "serde")]
fn read_range<T: std::str::FromStr + PartialOrd>(
    options: &Options,
    name: &str,
    expected: &str,
) -> Result<Option<RangeInclusive<T>>, ReadError> {
    options.read(
        name,
        || expected.into(),
        |given| {
            let text = match given {
                crate::read::Given::Json(serde_json::Value::Number(number)) => {
                    number.as_f64()?.to_string()
                }
                _ => given.text()?.into(),
            };
            let (least, most) = text.split_once(['-', '–']).unwrap_or((&text, &text));
            Some(least.trim().parse().ok()?..=most.trim().parse().ok()?).filter(|it| !it.is_empty())
        },
    )
}

/// The ratings in tenths that lie within the range.
fn in_tenths(ratings: &RangeInclusive<f64>) -> RangeInclusive<Tenths> {
    // Ten times a decimal may come out a hair beside the whole number.
    const HAIR: f64 = 1e-6;
    (10.0 * ratings.start() - HAIR).ceil() as Tenths..=(10.0 * ratings.end() + HAIR) as Tenths
}

#[cfg(feature = "serde")]
fn read_seed(options: &Options) -> Result<Option<u64>, ReadError> {
    let expected = || format!("a whole number from 0 to {MAX_SEED}, or a text such as a date");
    options.read("seed", expected, |given| match given.text() {
        Some(text) => seed_of_text(text),
        None => given.integer().filter(|&seed| seed <= MAX_SEED),
    })
}

/// A request with its seed settled, so that threads can each make a piece of it.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Series {
    generator: Generator,
    seed: u64,
    pub count: u64,
}

impl Series {
    pub fn new(asked: &GenerateRequest) -> Result<Self, ReadError> {
        if asked.clues.as_ref().is_some_and(|it| it.is_empty())
            || asked.rating.as_ref().is_some_and(|it| it.is_empty())
        {
            let detail = "a range of `clues` or of `rating` must have its lesser end first";
            return Err(ReadError::new(Code::BadOption, detail));
        }
        let seed = asked.seed.unwrap_or_else(random_seed);
        let generator = Generator::new(Wishes {
            seed,
            size: asked.size.unwrap_or(9),
            variant: asked.variant,
            level: asked.level,
            symmetry: asked.symmetry.unwrap_or_default(),
            clues: asked.clues.clone(),
            rating: asked.rating.as_ref().map(in_tenths),
            technique: asked.technique,
        })?;
        Ok(Self { generator, seed, count: asked.count.unwrap_or(1) })
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn is_classic(&self) -> bool {
        self.generator.is_classic()
    }

    /// The indexes of each piece, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let (piece, count) = (self.generator.piece(), self.count);
        (0..count).step_by(piece as usize).map(move |it| it..it.saturating_add(piece).min(count))
    }

    /// The inner error says that no such puzzle was found in bounded work.
    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Result<Vec<GeneratedPuzzle>, ReadError>, Cancelled> {
        self.generator.puzzles(indexes, solver, pace)
    }

    /// As [`Self::puzzles`], for a caller that takes only each one's clues and solution.
    pub fn unrated(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
        take: &mut dyn FnMut(&[u8], &[u8]),
    ) -> Result<Result<(), ReadError>, Cancelled> {
        self.generator.unrated(indexes, solver, pace, take)
    }

    pub fn reply(&self, puzzles: Vec<GeneratedPuzzle>) -> Generated {
        Generated { seed: self.seed, puzzles }
    }
}
