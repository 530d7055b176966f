//! Puzzles to order.
//!
//! A draft starts as a random full grid and loses, in random order, every clue that it can lose
//! and stay unique. If it is then too hard it gets clues back; if too easy, it starts again. Many
//! drafts advance in step, so that their uniqueness checks fill the solver's lanes.

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::grids::{ROWS, random_grid};
use super::symmetry::Symmetry;
use crate::classic::explain::{Level, rate_up_to};
use crate::classic::solver::{Answer, DEFAULT_WORK_LIMIT, Solver};
use crate::classic::{Board, Cell};
use crate::pace::{Cancelled, Pace};

/// The largest seed: JavaScript's numbers are exact up to here.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// Enough drafts at once that the lanes are seldom idle.
const SIDE_BY_SIDE: usize = 256;

/// Shares no factor with [`ROWS`], so that stepping by it visits every row once.
const ROW_STRIDE: u64 = 224_267;

pub fn random_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // Forked processes share the hasher's random keys, and must not share their seeds.
    RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now())) & MAX_SEED
}

/// An endless series of puzzles. Each depends on the options and on its own index alone.
#[derive(Debug, Clone, Copy)]
pub struct GenerationOptions {
    pub seed: u64,
    /// Without one, every puzzle is as hard as it happens to come out.
    pub level: Option<Level>,
    pub symmetry: Symmetry,
}

/// A puzzle with exactly one solution.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GeneratedPuzzle {
    pub puzzle: Board,
    pub solution: Board,
    #[cfg_attr(feature = "schema", schema(minimum = 17, maximum = 81))]
    pub clues: u8,
    /// An estimate of the rating on Sukaku Explainer's revised scale.
    #[cfg_attr(feature = "schema", schema(minimum = 1, example = 2.3))]
    pub rating: f64,
    pub level: Level,
}

impl GenerationOptions {
    /// The puzzles at `indexes`. Within any 362,880 indexes in a row, no two solutions have the
    /// same first row, so no two puzzles are the same.
    pub fn puzzles(
        self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Vec<GeneratedPuzzle>, Cancelled> {
        // A different work limit must not give different puzzles.
        let solver = Solver::new(solver.backend(), DEFAULT_WORK_LIMIT);
        let mut waiting = indexes.map(|index| Draft::new(self, index));
        let (mut drafts, mut finished) = (Vec::new(), Vec::new());
        loop {
            drafts.extend(waiting.by_ref().take(SIDE_BY_SIDE - drafts.len()));
            if drafts.is_empty() {
                finished.sort_unstable_by_key(|&(index, _)| index);
                return Ok(finished.into_iter().map(|(_, puzzle)| puzzle).collect());
            }
            self.dig(&mut drafts, solver, pace)?;
            for draft in std::mem::take(&mut drafts) {
                match self.finish(&draft, pace)? {
                    Some(puzzle) => finished.push((draft.index, puzzle)),
                    None => drafts.push(draft),
                }
            }
        }
    }

    /// Gives each draft a new solution, and a puzzle for it with no clue to spare.
    fn dig(self, drafts: &mut [Draft], solver: Solver, pace: &dyn Pace) -> Result<(), Cancelled> {
        let cells: Vec<_> = Cell::all().filter(|&cell| cell <= self.symmetry.twin(cell)).collect();
        for draft in drafts.iter_mut() {
            pace.pause()?;
            draft.solution = random_grid(draft.first_row, &mut draft.random);
            draft.puzzle = draft.solution;
            draft.turns.clone_from(&cells);
            draft.turns.shuffle(&mut draft.random);
        }
        let (mut boards, mut answers) = (Vec::new(), Vec::new());
        for turn in 0..cells.len() {
            pace.pause()?;
            boards.clear();
            boards.extend(
                drafts
                    .iter()
                    .map(|draft| self.copy_cell(draft.turns[turn], &Board::EMPTY, draft.puzzle)),
            );
            solver.solve_all(&boards, &mut answers, pace)?;
            for ((draft, board), answer) in drafts.iter_mut().zip(&boards).zip(&answers) {
                if matches!(answer, Answer::Unique(_)) {
                    draft.puzzle = *board;
                }
            }
        }
        Ok(())
    }

    /// Nothing, if the draft can't be brought to the level.
    fn finish(self, draft: &Draft, pace: &dyn Pace) -> Result<Option<GeneratedPuzzle>, Cancelled> {
        let (mut puzzle, solution) = (draft.puzzle, draft.solution);
        let highest = self.level.unwrap_or(Level::Diabolical);
        for &cell in draft.turns.iter().rev().filter(|&&cell| draft.puzzle.get(cell) == 0) {
            if let Some(rated) = rate_up_to(highest, &puzzle, &solution, pace)? {
                let (clues, rating, level) = (puzzle.clue_count() as u8, rated.rating, rated.level);
                let fits = self.level.is_none_or(|wanted| wanted == level);
                return Ok(fits.then_some(GeneratedPuzzle {
                    puzzle,
                    solution,
                    clues,
                    rating,
                    level,
                }));
            }
            puzzle = self.copy_cell(cell, &solution, puzzle);
        }
        Ok(None)
    }

    /// `board` with `cell` and its twin as they are in `source`.
    fn copy_cell(self, cell: Cell, source: &Board, mut board: Board) -> Board {
        for cell in [cell, self.symmetry.twin(cell)] {
            board.set(cell, source.get(cell));
        }
        board
    }
}

struct Draft {
    index: u64,
    random: ChaCha8Rng,
    first_row: u64,
    solution: Board,
    puzzle: Board,
    /// The order in which clues are tried for removal.
    turns: Vec<Cell>,
}

impl Draft {
    fn new(options: GenerationOptions, index: u64) -> Self {
        // Other options must give unrelated grids, or one level's puzzles would spoil another's.
        let level = options.level.map_or(0, |level| level as u64 + 1);
        let kind = level * 3 + options.symmetry as u64;
        let mut random = ChaCha8Rng::seed_from_u64(options.seed ^ kind << MAX_SEED.count_ones());
        let offset = u64::from_le_bytes(std::array::from_fn(|byte| random.get_seed()[byte]));
        random.set_stream(index);
        let first_row = (offset % ROWS + index % ROWS * ROW_STRIDE) % ROWS;
        let (solution, puzzle) = (Board::EMPTY, Board::EMPTY);
        Self { index, random, first_row, solution, puzzle, turns: Vec::new() }
    }
}
