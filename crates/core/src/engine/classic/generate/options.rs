//! Puzzles of a given level or rating, technique, symmetry and number of clues.
//!
//! A [`Draft`] starts as a random full grid and loses, in random order, every clue that it can lose
//! and stay unique, or as many as were asked for. If it is then too hard it gets clues back; if too
//! easy, it starts again. Many drafts advance in step, so that their questions fill the solver's
//! lanes.

use std::ops::{Range, RangeInclusive};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::draft::Draft;
use super::grids::ROWS;
use crate::engine::classic::explain::{HARDEST_BY_LOGIC, SCALE, ScaleRating, analyse, rate_up_to};
use crate::engine::classic::solver::Solver;
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{
    Answer, Board, Code, GeneratedPuzzle, Level, ReadError, Symmetry, Technique, Tenths, and,
};
use crate::pace::{Cancelled, Pace};

/// The numbers of clues that a puzzle can have.
pub const CLUES: RangeInclusive<u8> = 17..=80;

/// One grid in 400 comes down to 21 clues and one in 20,000 to 20. Fewer are out of reach.
const FEWEST_CLUES_FOUND: u8 = 20;

/// The attempts that one puzzle may take: a few tenths of a second's work.
const MOST_ATTEMPTS: u32 = 6_000;

/// The same with a rating or a technique, some of which only one puzzle in thousands has.
const MOST_ATTEMPTS_AT_A_RARITY: u32 = 24_000;

/// Enough puzzles in a piece that the lanes stay full while the last few are tried again.
pub const PIECE: u64 = 128;

/// Enough drafts at once that the lanes are seldom idle.
const SIDE_BY_SIDE: usize = 256;

/// A draft that has made this many attempts may well fail. Only a few such go on at a time, since the
/// first to fail makes the work on the others needless.
const MANY_ATTEMPTS: u32 = 100;
const STRUGGLING_SIDE_BY_SIDE: usize = 8;

/// Shares no factor with [`ROWS`], so that stepping by it visits every row once.
const ROW_STRIDE: u64 = 224_267;

/// An endless series of puzzles. Each depends on the options and on its own index alone.
#[derive(Debug, Clone, Default)]
pub struct GenerationOptions {
    pub seed: u64,
    /// Without one, every puzzle is as hard as it happens to come out.
    pub level: Option<Level>,
    pub symmetry: Symmetry,
    /// Part of [`CLUES`]. Without it, a puzzle has as few as its level lets it.
    pub clues: Option<RangeInclusive<u8>>,
    pub rating: Option<RangeInclusive<Tenths>>,
    /// One that the way to the solution must use.
    pub technique: Option<Technique>,
}

/// A puzzle with exactly one solution.
#[derive(Debug, Clone, PartialEq)]
pub struct NewBoard {
    pub puzzle: Board,
    pub solution: Board,
    pub clues: u8,
    /// An estimate of the rating on Sukaku Explainer's revised scale.
    pub rating: f64,
    pub level: Level,
}

impl From<NewBoard> for GeneratedPuzzle {
    fn from(made: NewBoard) -> Self {
        let (puzzle, solution) = (made.puzzle.into(), made.solution.into());
        let (clues, rating) = (made.clues.into(), Some(made.rating));
        Self { puzzle, solution, clues, rating, level: made.level }
    }
}

impl GenerationOptions {
    /// Refuses, at once, a level, a rating and a technique that no puzzle has together.
    pub fn check(&self) -> Result<(), ReadError> {
        let refuse = |detail| Err(ReadError::new(Code::CannotGenerate, detail));
        let ratings = self.ratings();
        let occurs = |rating: &Tenths| SCALE.iter().any(|(_, range)| range.contains(rating));
        if let Some(technique) = self.technique.filter(|&it| least_rating_of(it).is_none()) {
            let mut names: Vec<_> = SCALE.iter().map(|(technique, _)| technique).collect();
            names.dedup();
            return refuse(format!(
                "no new classic puzzle uses `{technique}`; they use {}",
                and(names)
            ));
        }
        if ratings.clone().any(|rating| occurs(&rating)) {
            return Ok(());
        }
        let possible = |options: Self| options.ratings().filter(occurs).map(decimal);
        let mut others: Vec<_> = possible(Self { rating: None, ..self.clone() }).collect();
        if others.is_empty() {
            others = possible(Self { rating: None, level: None, ..self.clone() }).collect();
        }
        refuse(format!("there is no {}; the ratings to be had are {}", self.kind(), and(others)))
    }

    /// Why [`Self::puzzles`] gave none.
    pub fn none_found(&self) -> ReadError {
        let advice = match self.asks_for_a_rarity() {
            true => {
                "every level can be had, and so can the common techniques, such as pointing, pairs, \
                 x_wing and xy_wing; a wider `rating` or `clues`, or no symmetry, helps"
            }
            false => {
                "22 to 60 clues can be had at any level, a few more with a symmetry, and up to 80 \
                 if `easy`"
            }
        };
        let detail = format!("no {} was found in bounded work; {advice}", self.kind());
        ReadError::new(Code::CannotGenerate, detail)
    }

    /// "`hard` puzzle rated 3.0 to 3.4 with 25 clues that uses `x_wing`".
    fn kind(&self) -> String {
        let span = |from: String, to| if from == to { to } else { format!("{from} to {to}") };
        let parts = [
            self.level.map(|level| format!("`{level}`")),
            Some("puzzle".into()),
            self.rating
                .as_ref()
                .map(|it| format!("rated {}", span(decimal(*it.start()), decimal(*it.end())))),
            self.clues.as_ref().map(|it| {
                format!("with {} clues", span(it.start().to_string(), it.end().to_string()))
            }),
            self.technique.map(|technique| format!("that uses `{technique}`")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn asks_for_a_rarity(&self) -> bool {
        self.rating.is_some() || self.technique.is_some()
    }

    /// Those that the level, the rating and the technique all allow.
    fn ratings(&self) -> RangeInclusive<Tenths> {
        let easier = Level::ALL.into_iter().rfind(|&easier| Some(easier) < self.level);
        let (lowest, highest) =
            self.rating.clone().map_or((0, Tenths::MAX), RangeInclusive::into_inner);
        let floors = [easier.map(|it| it.ceiling() + 1), self.technique.and_then(least_rating_of)];
        let ceiling = self.level.map_or(Tenths::MAX, Level::ceiling).min(HARDEST_BY_LOGIC);
        floors.into_iter().flatten().fold(lowest, Tenths::max)..=highest.min(ceiling)
    }

    /// The puzzles at `indexes`, unless one was not found in bounded work.
    /// Within any 362,880 indexes in a row, no two solutions have the same first row, so no two
    /// puzzles are the same.
    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Option<Vec<NewBoard>>, Cancelled> {
        let ratings = self.ratings();
        self.make(indexes, solver, pace, |draft| self.finish(draft, &ratings, pace))
    }

    /// Puzzles with their solutions. They are rated only if the options ask how hard they are, so
    /// the rare one that needs trial and error stays as it is.
    pub fn unrated(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Option<Vec<[Board; 2]>>, Cancelled> {
        let (ratings, allowed) = (self.ratings(), self.clues.as_ref().unwrap_or(&CLUES));
        self.make(indexes, solver, pace, |draft| {
            let is_right = match self.level.is_some() || self.asks_for_a_rarity() {
                true => self.finish(draft, &ratings, pace)?.is_some(),
                false => allowed.contains(&(draft.puzzle.clue_count() as u8)),
            };
            Ok(is_right.then_some([draft.puzzle, draft.solution]))
        })
    }

    fn make<Made>(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
        finish: impl Fn(&mut Draft) -> Result<Option<Made>, Cancelled>,
    ) -> Result<Option<Vec<Made>>, Cancelled> {
        let most_attempts =
            if self.asks_for_a_rarity() { MOST_ATTEMPTS_AT_A_RARITY } else { MOST_ATTEMPTS };
        if self.clues.as_ref().is_some_and(|it| it.is_empty() || *it.end() < FEWEST_CLUES_FOUND) {
            return Ok(None);
        }
        // A different work limit must not give different puzzles.
        let solver = Solver::new(solver.backend(), DEFAULT_WORK_LIMIT);
        let mut waiting = self.drafts(indexes);
        let (mut drafts, mut finished) = (Vec::<Draft>::new(), Vec::new());
        loop {
            drafts.extend(waiting.by_ref().take(SIDE_BY_SIDE - drafts.len()));
            let at_once = match drafts.first().map(|oldest| oldest.attempts) {
                None => break,
                Some(..MANY_ATTEMPTS) => drafts.len(),
                Some(_) => drafts.len().min(STRUGGLING_SIDE_BY_SIDE),
            };
            self.dig(&mut drafts[..at_once], solver, pace)?;
            for at in (0..at_once).rev() {
                match finish(&mut drafts[at])? {
                    Some(puzzle) => finished.push((drafts.remove(at).index, puzzle)),
                    None if drafts[at].attempts >= most_attempts => return Ok(None),
                    None => {}
                }
            }
        }
        finished.sort_unstable_by_key(|&(index, _)| index);
        Ok(Some(finished.into_iter().map(|(_, puzzle)| puzzle).collect()))
    }

    fn drafts(&self, indexes: Range<u64>) -> impl Iterator<Item = Draft> {
        // Other options must give unrelated grids, or one level's puzzles would spoil another's.
        let (fewest, most) = self.clues.clone().map_or((0, 0), RangeInclusive::into_inner);
        let level = self.level.map_or(0, |level| level as u8 + 1);
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&[level, self.symmetry as u8, fewest, most]);
        let (lowest, highest) = self.rating.clone().map_or((0, 0), RangeInclusive::into_inner);
        key[12..15].copy_from_slice(&[
            lowest,
            highest,
            self.technique.map_or(0, |it| it as u8 + 1),
        ]);
        let stream = move |number| {
            let mut random = ChaCha8Rng::from_seed(key);
            random.set_stream(number);
            random
        };
        let offset = stream(u64::MAX).random_range(0..ROWS);
        indexes.map(move |index| {
            let first_row = (offset + index % ROWS * ROW_STRIDE) % ROWS;
            Draft::new(index, stream(index), first_row, self.symmetry)
        })
    }

    /// Gives each draft a new solution, and a puzzle for it.
    fn dig(&self, drafts: &mut [Draft], solver: Solver, pace: &dyn Pace) -> Result<(), Cancelled> {
        let will_pad = easier_than(&self.ratings()).is_some();
        for draft in drafts.iter_mut() {
            pace.pause()?;
            draft.restart(self.clues.as_ref(), will_pad);
        }
        let mut asking: Vec<_> = drafts.iter_mut().collect();
        let (mut questions, mut answers) = (Vec::new(), Vec::new());
        while !asking.is_empty() {
            pace.pause()?;
            questions.clear();
            asking.retain_mut(|draft| draft.next_question().map(|it| questions.push(it)).is_some());
            solver.find_rivals(&questions, &mut answers, pace)?;
            for (draft, answer) in asking.iter_mut().zip(&answers) {
                draft.answer(!matches!(answer, Answer::Unsolvable));
            }
        }
        Ok(())
    }

    /// Nothing, if the draft can't be brought within the `ratings` and the clues.
    fn finish(
        &self,
        draft: &mut Draft,
        ratings: &RangeInclusive<Tenths>,
        pace: &dyn Pace,
    ) -> Result<Option<NewBoard>, Cancelled> {
        let (highest, allowed) = (*ratings.end(), self.clues.as_ref().unwrap_or(&CLUES));
        let mut easier = easier_than(ratings);
        loop {
            let (puzzle, solution) = (draft.puzzle, draft.solution);
            let clues = puzzle.clue_count() as u8;
            if clues > *allowed.end() {
                return Ok(None);
            }
            let ScaleRating { rating, level, .. } =
                match rate_up_to(highest, &puzzle, &solution, pace)? {
                    Ok(rating) => rating,
                    Err(stuck) => {
                        draft.ease(highest, stuck, pace)?;
                        continue;
                    }
                };
            if rating < f64::from(*ratings.start()) / 10.0 {
                return Ok(None);
            }
            if let Some(technique) = &self.technique
                && !analyse(&puzzle, &solution, false, pace)?.techniques.contains_key(technique)
            {
                return Ok(None);
            }
            if let Some(easier) = easier.take()
                && draft.pad(easier, pace)?
            {
                continue;
            }
            let made = NewBoard { puzzle, solution, clues, rating, level };
            return Ok(allowed.contains(&clues).then_some(made));
        }
    }
}

/// Random puzzles with many clues are nearly all easy. So one that must be harder than some rating
/// is made with few clues, and then padded.
fn easier_than(ratings: &RangeInclusive<Tenths>) -> Option<Tenths> {
    ratings.start().checked_sub(1).filter(|&easier| easier >= Level::Easy.ceiling())
}

fn least_rating_of(technique: Technique) -> Option<Tenths> {
    SCALE.iter().find(|(own, _)| *own == technique).map(|(_, ratings)| *ratings.start())
}

fn decimal(rating: Tenths) -> String {
    format!("{}.{}", rating / 10, rating % 10)
}
