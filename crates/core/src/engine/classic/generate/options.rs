//! Puzzles of a given level, symmetry and number of clues.
//!
//! A [`Draft`] starts as a random full grid and loses, in random order, every clue that it can lose
//! and stay unique, or as many as were asked for. If it is then too hard it gets clues back; if too
//! easy, it starts again. Many drafts advance in step, so that their questions fill the solver's
//! lanes.

use std::ops::{Range, RangeInclusive};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::grids::ROWS;
use crate::engine::classic::explain::{ScaleRating, rate_up_to};
use crate::engine::classic::solver::Solver;
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{Answer, Board, Code, GeneratedPuzzle, Level, ReadError, Symmetry};
use crate::pace::{Cancelled, Pace};

/// The numbers of clues that a puzzle can have.
pub const CLUES: RangeInclusive<u8> = 17..=80;

/// One grid in 400 comes down to 21 clues and one in 20,000 to 20. Fewer are out of reach.
const FEWEST_CLUES_FOUND: u8 = 20;

/// The attempts that one puzzle may take: a few tenths of a second's work.
const MOST_ATTEMPTS: u32 = 6_000;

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
    /// Why [`Self::puzzles`] gave none.
    pub fn none_found(&self) -> ReadError {
        let level = self.level.map(|level| format!("`{level}` ")).unwrap_or_default();
        let (fewest, most) = self.clues.clone().unwrap_or(CLUES).into_inner();
        let clues = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let detail = format!(
            "no {level}puzzle with {clues} clues was found in bounded work; puzzles under 22 clues \
             are rare, more so with a symmetry, and so are all but easy ones with over 60"
        );
        ReadError::new(Code::CannotGenerate, detail)
    }

    /// The puzzles at `indexes`, unless one was not found in bounded work, which takes `clues`.
    /// Within any 362,880 indexes in a row, no two solutions have the same first row, so no two
    /// puzzles are the same.
    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Option<Vec<NewBoard>>, Cancelled> {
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
                match self.finish(&mut drafts[at], pace)? {
                    Some(puzzle) => finished.push((drafts.remove(at).index, puzzle)),
                    None if drafts[at].attempts >= MOST_ATTEMPTS => return Ok(None),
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
        for draft in drafts.iter_mut() {
            pace.pause()?;
            draft.restart(self.clues.as_ref(), self.easier_level().is_some());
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

    /// Nothing, if the draft can't be brought to the level within the clues.
    fn finish(&self, draft: &mut Draft, pace: &dyn Pace) -> Result<Option<NewBoard>, Cancelled> {
        let (highest, allowed) =
            (self.level.unwrap_or(Level::Diabolical), self.clues.as_ref().unwrap_or(&CLUES));
        let mut easier = self.easier_level();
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
            if self.level.is_some_and(|wanted| wanted != level) {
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

    /// Random puzzles with many clues are nearly all easy. So one that must be harder than some level
    /// is made with few clues, and then padded.
    fn easier_level(&self) -> Option<Level> {
        Level::ALL.into_iter().rfind(|&easier| Some(easier) < self.level)
    }
}
