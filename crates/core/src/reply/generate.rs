//! New puzzles.

use std::ops::{Range, RangeInclusive};

use super::Question;
#[cfg(feature = "serde")]
use super::{FromOptions, Options, Refusal};
use crate::classic::explain::Level;
use crate::classic::generate::{self, CLUES, GenerationOptions, Symmetry, random_seed};
use crate::classic::solver::Solver;
use crate::general::{Attempt, Fit, Grid, Order, Puzzle, Sudoku, Variant};
use crate::pace::{Cancelled, Pace};
use crate::text::ReadError;

/// Small puzzles in one piece, which is then over in a few milliseconds.
const PIECE: u64 = 32;

/// Enough classic puzzles that the lanes stay full while the last few are tried again.
const CLASSIC_PIECE: u64 = 128;

/// Up to this size a puzzle takes about a millisecond or less, so a piece holds many.
const LARGEST_SMALL_SIZE: usize = 6;

/// About one plain 6×6 draft in 300 is `hard`, and the engine gives up after as many.
const ROUNDS_AT_SIX: u64 = 16;

/// Which puzzles to make.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GenerateRequest {
    /// Without one, each puzzle is as hard as it happens to come out.
    pub level: Option<Level>,
    /// How many puzzles to make. Classic ones are all different. Above size 9, at most 100.
    #[cfg_attr(feature = "schema", schema(minimum = 1, maximum = 1_000, default = 1))]
    pub count: Option<u64>,
    /// How many clues a classic puzzle has, from 17 to 80. Without it, as few as its level allows.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::clues))]
    pub clues: Option<RangeInclusive<u8>>,
    /// The same seed and options give the same puzzles within one release.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::seed))]
    pub seed: Option<u64>,
    /// The pattern of the clues.
    pub symmetry: Option<Symmetry>,
    /// How many cells a row has: 4, 6, 8, 9, 12 or 16.
    #[cfg_attr(feature = "schema", schema(minimum = 4, maximum = 16, default = 9))]
    pub size: Option<usize>,
    /// A jigsaw gets new regions each time, and a killer new cages.
    pub variant: Option<Variant>,
}

/// A puzzle with exactly one solution.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// In JSON, a classic puzzle is its 81 cells and any other an object. `/solve` takes either.
    #[cfg_attr(feature = "schema", schema(schema_with = super::schema::board_or_object))]
    pub puzzle: Sudoku,
    /// Its only solution.
    pub solution: Grid,
    /// How many cells are given. A killer may need none.
    #[cfg_attr(feature = "schema", schema(minimum = 0, maximum = 256))]
    pub clues: usize,
    /// A classic puzzle's rating, as from `/rate`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(minimum = 1, example = 2.3, nullable = false))]
    pub rating: Option<f64>,
    /// That of its hardest step.
    pub level: Level,
}

impl From<generate::GeneratedPuzzle> for GeneratedPuzzle {
    fn from(made: generate::GeneratedPuzzle) -> Self {
        let (puzzle, solution) = (made.puzzle.into(), made.solution.into());
        let (clues, rating) = (made.clues.into(), Some(made.rating));
        Self { puzzle, solution, clues, rating, level: made.level }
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
    const OPTIONS: &[&str] = &["level", "count", "clues", "seed", "symmetry", "size", "variant"];

    fn from_options(options: &Options) -> Result<Self, Refusal> {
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
            clues: read_clues(options)?,
            seed: read_seed(options)?,
            symmetry: options.choice("symmetry")?,
        })
    }
}

#[cfg(feature = "serde")]
fn read_clues(options: &Options) -> Result<Option<RangeInclusive<u8>>, Refusal> {
    let (fewest, most) = CLUES.into_inner();
    let expected = || format!("a number from {fewest} to {most}, or a range such as 25-30");
    options.read("clues", expected, |given| {
        let text = given.text().map(From::from).or_else(|| Some(given.integer()?.to_string()))?;
        let (fewest, most) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        Some(fewest.trim().parse().ok()?..=most.trim().parse().ok()?).filter(are_possible)
    })
}

fn are_possible(clues: &RangeInclusive<u8>) -> bool {
    !clues.is_empty() && CLUES.contains(clues.start()) && CLUES.contains(clues.end())
}

#[cfg(feature = "serde")]
fn read_seed(options: &Options) -> Result<Option<u64>, Refusal> {
    use generate::{MAX_SEED, seed_of_text};
    let expected = || format!("a whole number from 0 to {MAX_SEED}, or a text such as a date");
    options.read("seed", expected, |given| match given.text() {
        Some(text) => seed_of_text(text),
        None => given.integer().filter(|&seed| seed <= MAX_SEED),
    })
}

impl Question for GenerateRequest {
    /// An error says that there are no such puzzles, or that none was found in bounded work.
    type Reply = Result<Generated, ReadError>;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Self::Reply, Cancelled> {
        Ok(match Series::new(self) {
            Ok(series) => series.puzzles(0..series.count, solver, pace)?.map(|it| series.reply(it)),
            Err(error) => Err(error),
        })
    }
}

/// A request with its seed settled, so that threads can each make a piece of it.
#[derive(Debug, Clone)]
pub struct Series {
    options: GenerationOptions,
    /// For puzzles that are not classic.
    other: Option<Order>,
    size: usize,
    variant: Option<Variant>,
    pub count: u64,
}

impl Series {
    pub fn new(asked: &GenerateRequest) -> Result<Self, ReadError> {
        let (seed, size) = (asked.seed.unwrap_or_else(random_seed), asked.size.unwrap_or(9));
        let symmetry = asked.symmetry.unwrap_or_default();
        let is_classic = size == 9 && asked.variant.is_none();
        let order = || Order::new(seed, size, asked.variant, symmetry);
        let other = (!is_classic).then(|| order().map(|order| order.for_level(asked.level)));
        let clues = asked.clues.clone();
        if clues.is_some() && !is_classic {
            let detail =
                "`clues` is for classic puzzles only; leave it out, or `size` and `variant`";
            return Err(ReadError::new("bad_option", detail));
        }
        if let Some(clues) = clues.as_ref().filter(|clues| !are_possible(clues)) {
            let detail = format!("`clues` is {clues:?}; it must be a part of {CLUES:?}");
            return Err(ReadError::new("bad_option", detail));
        }
        Ok(Self {
            options: GenerationOptions { seed, level: asked.level, symmetry, clues },
            other: other.transpose().map_err(|why| ReadError::new("bad_option", why.detail))?,
            size,
            variant: asked.variant,
            count: asked.count.unwrap_or(1),
        })
    }

    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    pub fn is_classic(&self) -> bool {
        self.other.is_none()
    }

    /// The indexes of each piece, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let piece = match self.size {
            _ if self.is_classic() => CLASSIC_PIECE,
            ..=LARGEST_SMALL_SIZE => PIECE,
            _ => 1,
        };
        let count = self.count;
        (0..count).step_by(piece as usize).map(move |it| it..it.saturating_add(piece).min(count))
    }

    /// The inner error says that no such puzzle was found in bounded work.
    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Result<Vec<GeneratedPuzzle>, ReadError>, Cancelled> {
        let Some(order) = &self.other else {
            let puzzles = self.options.puzzles(indexes, solver, pace)?;
            let puzzles = puzzles.ok_or_else(|| self.no_such_classic_puzzle());
            return Ok(puzzles.map(|puzzles| puzzles.into_iter().map(From::from).collect()));
        };
        let mut puzzles = Vec::new();
        for index in indexes {
            let Some(puzzle) = self.other_puzzle(order, index, pace)? else {
                let level =
                    self.options.level.map(|level| format!("`{level}` ")).unwrap_or_default();
                let detail = format!(
                    "no {level}puzzle of this size and variant was found in bounded work; \
                     small boards seldom need the harder steps, so try another level or size"
                );
                return Ok(Err(ReadError::new("cannot_generate", detail)));
            };
            puzzles.push(puzzle);
        }
        Ok(Ok(puzzles))
    }

    fn no_such_classic_puzzle(&self) -> ReadError {
        let level = self.options.level.map(|level| format!("`{level}` ")).unwrap_or_default();
        let (fewest, most) = self.options.clues.clone().unwrap_or(CLUES).into_inner();
        let clues = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let detail = format!(
            "no {level}puzzle with {clues} clues was found in bounded work; puzzles under 22 clues \
             are rare, more so with a symmetry, and so are all but easy ones with over 60"
        );
        ReadError::new("cannot_generate", detail)
    }

    fn other_puzzle(
        &self,
        order: &Order,
        index: u64,
        pace: &dyn Pace,
    ) -> Result<Option<GeneratedPuzzle>, Cancelled> {
        let (wanted, mut level) = (self.options.level, Level::Easy);
        let mut judge = |puzzle: &Puzzle, solution: &[u8]| {
            let ceiling = wanted.unwrap_or(Level::Diabolical);
            Ok(match Attempt::at_start(puzzle, solution).level_up_to(ceiling, pace)? {
                None => Fit::TooHard,
                Some(found) if wanted.is_some_and(|wanted| found < wanted) => Fit::TooEasy,
                Some(found) => {
                    level = found;
                    Fit::Right
                }
            })
        };
        let rounds = if (self.size, self.variant) == (6, None) { ROUNDS_AT_SIX } else { 1 };
        let mut indexes = (0..rounds).map(|round| index.wrapping_mul(rounds).wrapping_add(round));
        let made = indexes.find_map(|index| order.puzzle(index, &mut judge, pace).transpose());
        Ok(made.transpose()?.map(|made| {
            let puzzle = Sudoku::from(made.puzzle);
            let (solution, clues) = (puzzle.grid_of(&made.solution), puzzle.grid().clue_count());
            GeneratedPuzzle { puzzle, solution, clues, rating: None, level }
        }))
    }

    pub fn reply(&self, puzzles: Vec<GeneratedPuzzle>) -> Generated {
        Generated { seed: self.seed(), puzzles }
    }
}
