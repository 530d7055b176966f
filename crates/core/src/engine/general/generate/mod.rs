//! Makes puzzles of other sizes, and with further rules.
//!
//! A draft starts as a random full grid, around which a jigsaw's regions or a killer's cages are
//! drawn. It loses, in random order, every clue that it can quickly be shown not to need. If the
//! hints' steps then find it too hard it gets clues back; if too easy, it starts again. A small
//! [`killer`] has no clues, and changes its cages instead.

mod cages;
mod killer;
mod regions;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::hints::Reach;
use super::{Attempt, Solver};
use crate::engine::common::DEFAULT_WORK_LIMIT;
use crate::model::{
    Code, Count, Digits, GeneratedPuzzle, Level, ReadError, Rule, Rulebook, Shape, Status, Sudoku,
    Symmetry, Variant, Wishes, and,
};
use crate::pace::{Cancelled, Pace};
use cages::Cages;

const GENERATED_SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

/// Up to this size a killer needs no clue.
const LARGEST_BARE_KILLER: usize = 9;

/// Work after which a clue is kept, since it could not be shown to be spare: about a millisecond.
const WORK_PER_CLUE: u64 = 250;

/// Work on one try at a full grid. A try that takes longer has gone wrong early.
const WORK_PER_GRID: u64 = 10_000;

/// Work on a draft's steps, for each of its cells, after which it counts as too hard.
const PATIENCE_PER_CELL: u64 = 50;

/// Work after which no further draft is begun for one puzzle: about two seconds.
const WORK_PER_PUZZLE: u64 = 2 * DEFAULT_WORK_LIMIT;

/// The same at size 4, where it is enough for thousands of drafts.
const WORK_PER_SMALLEST_PUZZLE: u64 = WORK_PER_PUZZLE / 8;

/// If so many drafts have all needed a quarter more clues than may be had, no other will do.
const TELLING_DRAFTS: usize = 4;

/// Grids after which a jigsaw's regions no longer look like boxes.
const JIGSAW_ROUNDS: usize = 6;

/// Up to this size a puzzle takes about a millisecond or less, so a piece holds many.
const LARGEST_SMALL_SIZE: usize = 6;
const SMALL_PUZZLES_IN_A_PIECE: u64 = 32;

/// An endless series of puzzles. Each depends on the order and on its own index alone.
#[derive(Debug, Clone)]
pub struct Order {
    wishes: Wishes,
    /// What the full grids obey.
    rulebook: Arc<Rulebook>,
}

impl Order {
    /// Fails if there are plainly no such puzzles.
    pub fn new(wishes: Wishes) -> Result<Self, ReadError> {
        let Wishes { size, variant, symmetry, .. } = wishes;
        let refuse = |detail: String| ReadError::new(Code::BadOption, detail);
        if !GENERATED_SIZES.contains(&size) {
            return Err(refuse(format!(
                "puzzles are made at sizes 4, 6, 8, 9, 12 and 16, not {size}"
            )));
        }
        if let Some(clues) = &wishes.clues {
            if usize::from(*clues.end()) >= size * size {
                return Err(refuse(format!(
                    "`clues` must be from 0 to {} at size {size}",
                    size * size - 1
                )));
            }
            if symmetry != Symmetry::None && size % 2 == 0 && clues.clone().all(|it| it % 2 == 1) {
                let detail =
                    "symmetric clues come in pairs at this size, so ask for an even number";
                return Err(ReadError::new(Code::CannotGenerate, detail));
            }
        }
        let rule = match variant {
            Some(Variant::AntiKing) if size == 4 => {
                return Err(refuse("no 4×4 grid obeys `anti_king`".into()));
            }
            Some(Variant::Diagonal) => Some(Rule::Diagonal { which: None }),
            Some(Variant::Windoku) => Some(Rule::Windoku),
            Some(Variant::AntiKnight) => Some(Rule::AntiKnight),
            Some(Variant::AntiKing) => Some(Rule::AntiKing),
            Some(Variant::Jigsaw | Variant::Killer) | None => None,
        };
        let shape = Shape::new(size)?;
        let rulebook = Arc::new(match rule {
            Some(rule) => Rulebook::with_one(shape, rule).map_err(|why| refuse(why.detail))?,
            None => shape.into(),
        });
        Ok(Self { wishes, rulebook })
    }

    /// How many puzzles take a few milliseconds.
    pub fn piece(&self) -> u64 {
        if self.wishes.size <= LARGEST_SMALL_SIZE { SMALL_PUZZLES_IN_A_PIECE } else { 1 }
    }

    /// The puzzle at `index`. The hints solve it without reading its solution, and the solver
    /// proves it unique within the default work limit. The inner error says that none was found in
    /// bounded work, and what was.
    pub fn puzzle(
        &self,
        index: u64,
        pace: &dyn Pace,
    ) -> Result<Result<GeneratedPuzzle, ReadError>, Cancelled> {
        let (random, levels, clue_counts) = (self.random(index), BTreeSet::new(), Vec::new());
        let mut maker = Maker { order: self, random, work: 0, levels, clue_counts, pace };
        let mut grids = Solver::new(self.rulebook.clone(), WORK_PER_GRID);
        while !maker.is_out_of_work() && !maker.needs_far_more_clues() {
            pace.pause()?;
            let grid = grids.random_grid(ChaCha8Rng::from_rng(&mut maker.random), pace)?;
            maker.work += grids.work_done() + self.wishes.size as u64;
            if let Some(grid) = grid
                && let Some(generated) = maker.draft(grid)?
            {
                return Ok(Ok(generated));
            }
        }
        Ok(Err(maker.none_found()))
    }

    fn ceiling(&self) -> Level {
        self.wishes.level.unwrap_or(Level::Diabolical)
    }

    /// Every option is in the key, or one order's puzzles would give away another's solutions.
    fn random(&self, index: u64) -> ChaCha8Rng {
        let Wishes { seed, size, variant, level, symmetry, ref clues, .. } = self.wishes;
        let level = level.map_or(0, |level| level as u8 + 1);
        let variant = variant.map_or(0, |variant| variant as u8 + 1);
        let clues = clues.as_ref().map_or([0; 3], |it| [1, *it.start(), *it.end()]);
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[25..28].copy_from_slice(&clues);
        key[28..].copy_from_slice(&[level, symmetry as u8, variant, size as u8]);
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(index);
        random
    }
}

/// Cells that are clues together or not at all: one and its twin, or one alone.
type Turn = Vec<usize>;

struct Maker<'a> {
    order: &'a Order,
    random: ChaCha8Rng,
    work: u64,
    /// What the drafts have come to, for a refusal.
    levels: BTreeSet<Level>,
    clue_counts: Vec<usize>,
    pace: &'a dyn Pace,
}

impl Maker<'_> {
    fn is_out_of_work(&self) -> bool {
        let is_smallest = self.order.wishes.size == GENERATED_SIZES[0];
        self.work > if is_smallest { WORK_PER_SMALLEST_PUZZLE } else { WORK_PER_PUZZLE }
    }

    fn most_clues(&self) -> usize {
        self.order.wishes.clues.as_ref().map_or(usize::MAX, |clues| usize::from(*clues.end()))
    }

    fn needs_far_more_clues(&self) -> bool {
        // The few clues of a small board vary by more than a quarter.
        let is_far = |&count: &usize| (count * 4 / 5).saturating_sub(2) > self.most_clues();
        self.clue_counts.len() >= TELLING_DRAFTS && self.clue_counts.iter().all(is_far)
    }

    fn none_found(&self) -> ReadError {
        let Wishes { level, clues, .. } = &self.order.wishes;
        let level = level.map(|level| format!("`{level}` ")).unwrap_or_default();
        let with = if clues.is_some() { " with those clues" } else { "" };
        let mut detail =
            format!("no {level}puzzle of this size and variant{with} was found in bounded work");
        if !self.levels.is_empty() {
            let levels = and(self.levels.iter().map(|level| format!("`{level}`")));
            detail += &format!("; the drafts were {levels}");
        }
        let counts = self.clue_counts.iter().filter(|_| clues.is_some());
        if let Some((fewest, most)) = counts.clone().min().zip(counts.max()) {
            detail += &format!("; the nearest had from {fewest} to {most} clues");
        }
        ReadError::new(Code::CannotGenerate, detail)
    }

    /// How far the steps of the order's level get.
    fn reach(&mut self, rulebook: &Rulebook, clues: &[u8]) -> Result<Reach, Cancelled> {
        let attempt = Attempt { rulebook, digits: clues, marks: None, solution: None };
        let patience = PATIENCE_PER_CELL * clues.len() as u64;
        let reach = attempt.reach(self.order.ceiling(), patience, self.pace)?;
        self.work += reach.work + clues.len() as u64 / 4;
        self.levels.extend(reach.level);
        Ok(reach)
    }

    fn draft(&mut self, mut solution: Vec<u8>) -> Result<Option<GeneratedPuzzle>, Cancelled> {
        let Wishes { size, variant, level: wanted, symmetry, ref clues, .. } = self.order.wishes;
        let aim = clues.clone().map_or(0, |clues| self.random.random_range(clues).into());
        let (shape, mut known_level) = (self.order.rulebook.shape(), None);
        let rulebook = match variant {
            Some(Variant::Killer) if size <= LARGEST_BARE_KILLER => {
                let Some((rulebook, level)) = self.killer(&solution)? else { return Ok(None) };
                known_level = Some(level);
                Arc::new(rulebook)
            }
            Some(Variant::Killer) => {
                let sizes = killer::USUAL_SIZES;
                Arc::new(Cages::new(shape, &solution, symmetry, sizes, &mut self.random).rulebook())
            }
            Some(Variant::Jigsaw) => match self.jigsaw(&mut solution)? {
                Some(shape) => Arc::new(shape.into()),
                None => return Ok(None),
            },
            _ => self.order.rulebook.clone(),
        };
        let (mut solver, mut removed) =
            (Solver::new(rulebook.clone(), DEFAULT_WORK_LIMIT), self.turns());
        // Random puzzles with many clues are nearly all easy. So one that must be harder is made
        // with few clues, and then padded.
        let must_stay_hard = wanted > Some(Level::Easy);
        if known_level.is_none() {
            removed =
                self.dig(&mut solver, &solution, removed, if must_stay_hard { 0 } else { aim })?;
            let left = clue_count(&without(&solution, &removed));
            if left > self.most_clues() {
                self.clue_counts.push(left);
                return Ok(None);
            }
            known_level = self.ease(&rulebook, &solution, &mut removed)?;
        }
        let Some(mut level) = known_level else { return Ok(None) };

        let mut digits = without(&solution, &removed);
        for turn in removed.iter().rev() {
            if clue_count(&digits) + turn.len() <= aim {
                let mut padded = digits.clone();
                turn.iter().for_each(|&cell| padded[cell] = solution[cell]);
                let found = self.reach(&rulebook, &padded)?.level;
                if let Some(found) = found.filter(|&it| wanted.is_none_or(|wanted| wanted == it)) {
                    (digits, level) = (padded, found);
                }
            }
        }
        let count = clue_count(&digits);
        self.clue_counts.push(count);
        if clues
            .as_ref()
            .is_some_and(|it| count < usize::from(*it.start()) || count > usize::from(*it.end()))
        {
            return Ok(None);
        }
        solver.set_work_limit(DEFAULT_WORK_LIMIT);
        let status = solver.solve(&digits, None, self.pace)?;
        self.work += solver.work_done();
        let is_proved = status == Status::Unique && solver.solutions().eq([&solution[..]]);
        let puzzle = Sudoku::new(rulebook, digits, None).expect("the clues come from a solution");
        let solution = puzzle.grid_of(&solution);
        Ok(is_proved.then_some(GeneratedPuzzle {
            puzzle,
            solution,
            clues: count,
            rating: None,
            level,
        }))
    }

    /// Halves its way to the most removals that are not too hard, and drops the others. Gives the
    /// level, unless none of them had the right one.
    fn ease(
        &mut self,
        rulebook: &Rulebook,
        solution: &[u8],
        removed: &mut Vec<Turn>,
    ) -> Result<Option<Level>, Cancelled> {
        let (mut enough, mut too_many, mut count) = (0, removed.len() + 1, removed.len());
        let mut right = None;
        while count > enough {
            match self.reach(rulebook, &without(solution, &removed[..count]))?.level {
                None => too_many = count,
                Some(level) if Some(level) < self.order.wishes.level => enough = count,
                Some(level) => (enough, right) = (count, Some((count, level))),
            }
            count = enough.midpoint(too_many);
        }
        removed.truncate(right.map_or(0, |(count, _)| count));
        Ok(right.map(|(_, level)| level))
    }

    /// New regions, with `grid` changed to fit them. Nothing if they are too like boxes.
    fn jigsaw(&mut self, grid: &mut Vec<u8>) -> Result<Option<Shape>, Cancelled> {
        let (boxes, symmetry) = (self.order.rulebook.shape(), self.order.wishes.symmetry);
        let mut shape = boxes.clone();
        // One grid allows only some trades, so the regions go on from a new one.
        for _ in 0..JIGSAW_ROUNDS {
            let traded = match symmetry {
                Symmetry::None => regions::traded(&shape, grid, &mut self.random, self.pace)?,
                _ => regions::traded_symmetrically(&shape, symmetry, &mut self.random, self.pace)?,
            };
            let mut grids = Solver::new(Arc::new(traded.clone().into()), WORK_PER_GRID);
            let next = grids.random_grid(ChaCha8Rng::from_rng(&mut self.random), self.pace)?;
            self.work += grids.work_done();
            if let Some(next) = next {
                (shape, *grid) = (traded, next);
            }
        }
        Ok(regions::is_irregular(&shape, boxes).then_some(shape))
    }

    /// Every cell with its twin, in random order.
    fn turns(&mut self) -> Vec<Turn> {
        let Wishes { size, symmetry, .. } = self.order.wishes;
        let pairs = (0..size * size).map(|cell| (cell, symmetry.twin_at(size, cell)));
        let turn = |(cell, twin)| if cell == twin { vec![cell] } else { vec![cell, twin] };
        let mut turns: Vec<_> = pairs.filter(|(cell, twin)| cell <= twin).map(turn).collect();
        turns.shuffle(&mut self.random);
        turns
    }

    /// The turns whose clues can go, in order, as long as the `fewest` are left.
    fn dig(
        &mut self,
        solver: &mut Solver,
        solution: &[u8],
        turns: Vec<Turn>,
        fewest: usize,
    ) -> Result<Vec<Turn>, Cancelled> {
        // The limit must also cover the compiling, which a full grid measures.
        solver.solve(solution, None, self.pace)?;
        self.work += solver.work_done();
        solver.set_work_limit(solver.work_done() + WORK_PER_CLUE);

        let all = Digits::all(self.order.wishes.size);
        let (mut clues, mut removed) = (solution.to_vec(), Vec::new());
        let mut candidates = vec![all; solution.len()];
        'turns: for turn in turns {
            if clue_count(&clues) < fewest + turn.len() {
                continue;
            }
            // Any other solution differs in one of these cells, since the rest has none.
            for &cell in &turn {
                (clues[cell], candidates[cell]) = (0, all - Digits::only(solution[cell]));
                let others = solver.count(&clues, Some(&candidates), 1, self.pace)?;
                candidates[cell] = all;
                self.work += solver.work_done();
                if others != (Count { found: 0, exact: true }) {
                    turn.iter().for_each(|&cell| clues[cell] = solution[cell]);
                    continue 'turns;
                }
            }
            removed.push(turn);
        }
        Ok(removed)
    }
}

fn without(solution: &[u8], removed: &[Turn]) -> Vec<u8> {
    let mut clues = solution.to_vec();
    removed.iter().flatten().for_each(|&cell| clues[cell] = 0);
    clues
}

fn clue_count(clues: &[u8]) -> usize {
    clues.iter().filter(|&&clue| clue != 0).count()
}

/// The cells that share an edge with `cell`.
fn beside(shape: &Shape, cell: usize) -> Vec<usize> {
    let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
    let cells = steps.filter_map(|(down, right)| shape.step(shape.cell(cell), down, right));
    cells.map(|cell| shape.index(cell)).collect()
}
