//! Makes puzzles of other sizes, and with further rules.
//!
//! A draft starts as a random full grid, around which a jigsaw's regions or a killer's cages are
//! drawn. It loses, in random order, every clue that it can quickly be shown not to need. If the
//! caller finds it too hard it gets clues back; if too easy, it starts again.

mod layouts;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Attempt, Solver};
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{
    Code, Count, Digits, GeneratedPuzzle, Level, ReadError, Rule, Rulebook, Shape, Status, Sudoku,
    Symmetry, Variant,
};
use crate::pace::{Cancelled, Pace};

const GENERATED_SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

/// Work after which a clue is kept, since it could not be shown to be spare: about a millisecond.
const WORK_PER_CLUE: u64 = 250;

/// Work on one try at a full grid. A try that takes longer has gone wrong early.
const WORK_PER_GRID: u64 = 10_000;

/// Work after which no further draft is begun for one puzzle: about two seconds.
const WORK_PER_PUZZLE: u64 = 2 * DEFAULT_WORK_LIMIT;

/// Small boards never reach the harder levels, however cheap their drafts are.
const MAX_DRAFTS: usize = 300;

/// Sets of cages to try for one that needs no clue, as players expect of a killer.
const CAGE_TRIES: usize = 12;

/// Grids after which a jigsaw's regions no longer look like boxes.
const JIGSAW_ROUNDS: usize = 6;

/// Up to this size a puzzle takes about a millisecond or less, so a piece holds many.
const LARGEST_SMALL_SIZE: usize = 6;
const SMALL_PUZZLES_IN_A_PIECE: u64 = 32;

/// About one plain 6×6 draft in 300 is `hard`, which is as many as [`MAX_DRAFTS`].
const ROUNDS_AT_SIX: u64 = 16;

/// How a draft compares with what the caller wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    TooEasy,
    Right,
    TooHard,
}

/// Judges a puzzle, given its solution.
pub type Accept<'a> = dyn FnMut(&Sudoku, &[u8]) -> Result<Fit, Cancelled> + 'a;

/// A puzzle that is proved, within the default work limit, to have just this solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NewSudoku {
    pub puzzle: Sudoku,
    pub solution: Vec<u8>,
}

/// An endless series of puzzles. Each depends on the order and on its own index alone.
#[derive(Debug, Clone)]
pub struct Order {
    seed: u64,
    level: Option<Level>,
    variant: Option<Variant>,
    symmetry: Symmetry,
    /// What the full grids obey.
    rulebook: Arc<Rulebook>,
}

impl Order {
    /// Fails if there are no such puzzles.
    pub fn new(
        seed: u64,
        size: usize,
        variant: Option<Variant>,
        symmetry: Symmetry,
    ) -> Result<Self, ReadError> {
        if !GENERATED_SIZES.contains(&size) {
            let detail = format!("puzzles are made at sizes 4, 6, 8, 9, 12 and 16, not {size}");
            return Err(ReadError::bad_rule(detail));
        }
        let rule = match variant {
            Some(Variant::AntiKing) if size == 4 => {
                return Err(ReadError::bad_rule("no 4×4 grid obeys `anti_king`"));
            }
            Some(Variant::Diagonal) => Some(Rule::Diagonal { which: None }),
            Some(Variant::Windoku) => Some(Rule::Windoku),
            Some(Variant::AntiKnight) => Some(Rule::AntiKnight),
            Some(Variant::AntiKing) => Some(Rule::AntiKing),
            Some(Variant::Jigsaw | Variant::Killer) | None => None,
        };
        let shape = Shape::new(size)?;
        let rulebook = Arc::new(match rule {
            Some(rule) => Rulebook::with_one(shape, rule)?,
            None => shape.into(),
        });
        Ok(Self { seed, level: None, variant, symmetry, rulebook })
    }

    /// The series for a caller that accepts only this level.
    pub fn for_level(self, level: Option<Level>) -> Self {
        Self { level, ..self }
    }

    /// How many puzzles take a few milliseconds.
    pub fn piece(&self) -> u64 {
        let is_small = self.rulebook.shape().size() <= LARGEST_SMALL_SIZE;
        if is_small { SMALL_PUZZLES_IN_A_PIECE } else { 1 }
    }

    /// The puzzle at `index`, of the order's level, unless none was found in bounded work.
    pub fn rated_puzzle(
        &self,
        index: u64,
        pace: &dyn Pace,
    ) -> Result<Option<GeneratedPuzzle>, Cancelled> {
        let (wanted, mut level) = (self.level, Level::Easy);
        let mut judge = |puzzle: &Sudoku, solution: &[u8]| {
            let ceiling = wanted.unwrap_or(Level::Diabolical);
            Ok(match Attempt::at_start(puzzle.view(), solution).level_up_to(ceiling, pace)? {
                None => Fit::TooHard,
                Some(found) if wanted.is_some_and(|wanted| found < wanted) => Fit::TooEasy,
                Some(found) => {
                    level = found;
                    Fit::Right
                }
            })
        };
        let is_plain_six = self.rulebook.shape().size() == 6 && self.variant.is_none();
        let rounds = if is_plain_six { ROUNDS_AT_SIX } else { 1 };
        let mut indexes = (0..rounds).map(|round| index.wrapping_mul(rounds).wrapping_add(round));
        let made = indexes.find_map(|index| self.puzzle(index, &mut judge, pace).transpose());
        Ok(made.transpose()?.map(|NewSudoku { puzzle, solution }| {
            let (solution, clues) = (puzzle.grid_of(&solution), puzzle.grid().clue_count());
            GeneratedPuzzle { puzzle, solution, clues, rating: None, level }
        }))
    }

    /// Why [`Self::rated_puzzle`] gave none.
    pub fn none_found(&self) -> ReadError {
        let level = self.level.map(|level| format!("`{level}` ")).unwrap_or_default();
        let detail = format!(
            "no {level}puzzle of this size and variant was found in bounded work; \
             small boards seldom need the harder steps, so try another level or size"
        );
        ReadError::new(Code::CannotGenerate, detail)
    }

    /// Every option is in the key, or one order's puzzles would give away another's solutions.
    fn random(&self, index: u64) -> ChaCha8Rng {
        let level = self.level.map_or(0, |level| level as u8 + 1);
        let variant = self.variant.map_or(0, |variant| variant as u8 + 1);
        let size = self.rulebook.shape().size() as u8;
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[28..].copy_from_slice(&[level, self.symmetry as u8, variant, size]);
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(index);
        random
    }

    /// The puzzle at `index`: the last that `accept` found right. Nothing if it finds none right
    /// within the bounds.
    pub fn puzzle(
        &self,
        index: u64,
        accept: &mut Accept,
        pace: &dyn Pace,
    ) -> Result<Option<NewSudoku>, Cancelled> {
        let mut maker = Maker { order: self, random: self.random(index), work: 0, pace };
        let mut grids = Solver::new(self.rulebook.clone(), WORK_PER_GRID);
        for _ in 0..MAX_DRAFTS {
            let grid = grids.random_grid(ChaCha8Rng::from_rng(&mut maker.random), pace)?;
            maker.work += grids.work_done();
            if let Some(grid) = grid
                && let Some(generated) = maker.draft(grid, accept)?
            {
                return Ok(Some(generated));
            }
            if maker.work > WORK_PER_PUZZLE {
                break;
            }
        }
        Ok(None)
    }
}

struct Maker<'a> {
    order: &'a Order,
    random: ChaCha8Rng,
    work: u64,
    pace: &'a dyn Pace,
}

impl Maker<'_> {
    fn draft(
        &mut self,
        mut solution: Vec<u8>,
        accept: &mut Accept,
    ) -> Result<Option<NewSudoku>, Cancelled> {
        let (mut solver, needs_clues) = match self.order.variant {
            Some(Variant::Killer) => self.killer(&solution)?,
            Some(Variant::Jigsaw) => match self.jigsaw(&mut solution)? {
                Some(shape) => (self.solver_for(Arc::new(shape.into()), &solution)?, true),
                None => return Ok(None),
            },
            _ => (self.solver_for(self.order.rulebook.clone(), &solution)?, true),
        };
        let turns = self.turns();
        let removed = if needs_clues { self.dig(&mut solver, &solution, turns)? } else { turns };
        let rulebook = solver.rulebook().clone();
        let without = |count: usize| {
            let mut clues = solution.clone();
            removed[..count].iter().flatten().for_each(|&cell| clues[cell] = 0);
            Sudoku::new(rulebook.clone(), clues, None).expect("the clues come from a solution")
        };
        // Halves its way to the most removals that are not too hard.
        let (mut enough, mut too_many, mut count) = (0, removed.len() + 1, removed.len());
        let mut right = None;
        while count > enough {
            let puzzle = without(count);
            match accept(&puzzle, &solution)? {
                Fit::TooHard => too_many = count,
                Fit::TooEasy => enough = count,
                Fit::Right => (enough, right) = (count, Some(puzzle)),
            }
            count = enough.midpoint(too_many);
        }
        let Some(puzzle) = right else { return Ok(None) };
        solver.set_work_limit(DEFAULT_WORK_LIMIT);
        let status = solver.solve(puzzle.digits(), None, self.pace)?;
        self.work += solver.work_done();
        let is_proved = status == Status::Unique && solver.solutions().eq([&solution[..]]);
        Ok(is_proved.then_some(NewSudoku { puzzle, solution }))
    }

    /// A solver whose limit is the work for one clue.
    fn solver_for(
        &mut self,
        rulebook: Arc<Rulebook>,
        solution: &[u8],
    ) -> Result<Solver, Cancelled> {
        // The limit must also cover the compiling, which a full grid measures.
        let mut solver = Solver::new(rulebook, DEFAULT_WORK_LIMIT);
        solver.solve(solution, None, self.pace)?;
        self.work += solver.work_done();
        solver.set_work_limit(solver.work_done() + WORK_PER_CLUE);
        Ok(solver)
    }

    /// A solver for new cages, and whether they need clues too.
    fn killer(&mut self, solution: &[u8]) -> Result<(Solver, bool), Cancelled> {
        let (shape, blank) = (self.order.rulebook.shape(), vec![0; solution.len()]);
        let mut tries = 0;
        loop {
            let cages = layouts::cages(shape, solution, &mut self.random);
            let rulebook = Rulebook::new(shape.clone(), cages).expect("cages are well formed");
            let mut solver = self.solver_for(Arc::new(rulebook), solution)?;
            let is_unique = solver.solve(&blank, None, self.pace)? == Status::Unique;
            self.work += solver.work_done();
            tries += 1;
            if is_unique || tries == CAGE_TRIES {
                return Ok((solver, !is_unique));
            }
        }
    }

    /// New regions, with `grid` changed to fit them. Nothing if they are too like boxes.
    fn jigsaw(&mut self, grid: &mut Vec<u8>) -> Result<Option<Shape>, Cancelled> {
        let boxes = self.order.rulebook.shape();
        let mut shape = boxes.clone();
        // One grid allows only some trades, so the regions go on from a new one.
        for _ in 0..JIGSAW_ROUNDS {
            shape = layouts::traded(&shape, grid, &mut self.random, self.pace)?;
            let mut grids = Solver::new(Arc::new(shape.clone().into()), WORK_PER_GRID);
            let next = grids.random_grid(ChaCha8Rng::from_rng(&mut self.random), self.pace)?;
            self.work += grids.work_done();
            let Some(next) = next else { break };
            *grid = next;
        }
        Ok(layouts::is_irregular(&shape, boxes).then_some(shape))
    }

    /// Every cell with its twin, in random order.
    fn turns(&mut self) -> Vec<[usize; 2]> {
        let size = self.order.rulebook.shape().size();
        let last = size * size - 1;
        let with_twin = |cell: usize| match self.order.symmetry {
            Symmetry::None => [cell, cell],
            Symmetry::Rotational => [cell, last - cell],
            Symmetry::Mirror => [cell, cell - cell % size + (size - 1 - cell % size)],
        };
        let mut turns: Vec<_> = (0..=last).map(with_twin).filter(|[a, b]| a <= b).collect();
        turns.shuffle(&mut self.random);
        turns
    }

    /// The turns whose clues can go, in order.
    fn dig(
        &mut self,
        solver: &mut Solver,
        solution: &[u8],
        turns: Vec<[usize; 2]>,
    ) -> Result<Vec<[usize; 2]>, Cancelled> {
        let size = self.order.rulebook.shape().size();
        let (mut clues, mut removed) = (solution.to_vec(), Vec::new());
        let mut candidates = vec![Digits::all(size); solution.len()];
        'turns: for twins in turns {
            // Any other solution differs in one of these cells, since the rest has none.
            for &cell in &twins[usize::from(twins[0] == twins[1])..] {
                clues[cell] = 0;
                candidates[cell] = Digits::all(size) - Digits::only(solution[cell]);
                let others = solver.count(&clues, Some(&candidates), 1, self.pace)?;
                candidates[cell] = Digits::all(size);
                self.work += solver.work_done();
                if others != (Count { found: 0, exact: true }) {
                    twins.iter().for_each(|&cell| clues[cell] = solution[cell]);
                    continue 'turns;
                }
            }
            removed.push(twins);
        }
        Ok(removed)
    }
}
