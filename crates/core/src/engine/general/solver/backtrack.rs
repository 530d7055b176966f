//! The search that guesses a digit in one lane, and leaves the cell's other digits to any lane
//! that comes free.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::blame::Blame;
use super::findings::Findings;
use super::lanes::{ForLanes, Lanes, Narrow, Wide};
use super::meter::{Meter, Stop};
use super::model::Model;
use super::positions::{Index, Positions};
use super::primitives::Scratch;
use crate::model::bits;

/// Masks of waiting branches, 32 MB. The deepest searches of the largest boards need a fifth of it.
const MAX_WAITING: usize = 8 << 20;

/// A lane that changed fewer cells than this in a sweep gains more from a guess than from another.
const FEW_CHANGES: u32 = 4;

/// A [`Backtracker`] with any kind of lanes.
pub trait Backtrack: Send {
    /// Begins a puzzle. With `random` it guesses digits at random, to make new grids.
    fn start(
        &mut self,
        model: &Model,
        masks: &mut dyn Iterator<Item = u32>,
        random: Option<ChaCha8Rng>,
    );

    /// Goes on until the findings are enough or complete (true), or until `patience` ticks have
    /// passed without a solution (false). It can then be called again.
    fn run(
        &mut self,
        model: &Model,
        findings: &mut Findings,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop>;

    /// Once it has lost patience: the marks before the first guess, narrowed as far as they go.
    fn root(&self) -> &[u32];

    /// Once it has lost patience: begins again, but remembers where the failures were.
    fn restart(&mut self, model: &Model);

    /// Puts the oldest waiting branch first in line, so that one barren part of the tree does not
    /// hold all the lanes. No work is lost.
    fn look_elsewhere(&mut self);
}

/// The fastest that suits the model and this machine.
pub fn backtracker_for(model: &Model) -> Box<dyn Backtrack> {
    if model.needs_wide_lanes {
        return NewBacktracker::make::<Wide>();
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(backtracker) = super::lanes::with_avx2::<NewBacktracker>() {
        return backtracker;
    }
    NewBacktracker::make::<Narrow>()
}

pub struct NewBacktracker;

impl ForLanes for NewBacktracker {
    type Made = Box<dyn Backtrack>;

    fn make<V: Lanes>() -> Self::Made {
        Box::new(Backtracker::<V> {
            positions: Positions::new(),
            scratch: Scratch::new(true),
            blame: Blame::default(),
            root: Vec::new(),
            waiting: Vec::new(),
            waiting_guesses: Vec::new(),
            last_guesses: vec![0; V::COUNT],
            random: None,
        })
    }
}

struct Backtracker<V> {
    positions: Positions<V>,
    scratch: Scratch<V>,
    blame: Blame,
    /// Empty until the first guess.
    root: Vec<u32>,
    /// The marks of each branch that no lane has taken yet, and the cell where it branched.
    waiting: Vec<u32>,
    waiting_guesses: Vec<Index>,
    last_guesses: Vec<Index>,
    random: Option<ChaCha8Rng>,
}

impl<V: Lanes> Backtrack for Backtracker<V> {
    fn start(
        &mut self,
        model: &Model,
        masks: &mut dyn Iterator<Item = u32>,
        random: Option<ChaCha8Rng>,
    ) {
        self.positions.start(model, masks);
        self.blame.start(model);
        self.root.clear();
        self.waiting.clear();
        self.waiting_guesses.clear();
        self.last_guesses.fill(0);
        self.random = random;
    }

    fn run(
        &mut self,
        model: &Model,
        findings: &mut Findings,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        V::enable(
            #[inline(always)]
            || self.search(model, findings, patience, meter),
        )
    }

    fn root(&self) -> &[u32] {
        &self.root
    }

    fn restart(&mut self, model: &Model) {
        self.positions.start(model, self.root.iter().copied());
        self.waiting.clear();
        self.waiting_guesses.clear();
    }

    fn look_elsewhere(&mut self) {
        if !self.waiting.is_empty() {
            self.waiting.rotate_left(self.root.len());
            self.waiting_guesses.rotate_left(1);
        }
    }
}

impl<V: Lanes> Backtracker<V> {
    #[inline(always)]
    fn search(
        &mut self,
        model: &Model,
        findings: &mut Findings,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let cell_count = model.allowed.len();
        let mut last_solution = meter.spent();
        while self.root.is_empty() || meter.spent() - last_solution < patience {
            let Self { positions, scratch, blame, last_guesses, .. } = self;
            let changes = positions.sweep(model, scratch, meter, |failure, positions, lane| {
                blame.add(failure, positions, lane, last_guesses[lane]);
            })?;
            let few = if self.root.is_empty() { 1 } else { FEW_CHANGES };
            let stuck = (V::splat(few).exceeds(changes) & !self.positions.dead).to_bits();
            if stuck != 0 {
                let (choices, ticks) = self.blame.choose(model, &self.positions);
                meter.spend(ticks + stuck.count_ones() as usize * cell_count)?;
                for lane in bits(stuck) {
                    if let Some((cell, digits)) =
                        self.blame.guess(&choices, model, &self.positions, lane)
                    {
                        self.guess(lane, cell, digits);
                    } else if changes.get(lane) == 0 {
                        findings.add(self.positions.lane(lane));
                        self.positions.dead.set(lane, u32::MAX);
                        last_solution = meter.spent();
                        if findings.are_enough() {
                            return Ok(true);
                        }
                    }
                }
            }
            if self.waiting.len() > MAX_WAITING {
                return Err(Stop::OutOfWork);
            }
            for lane in bits(self.positions.dead.to_bits()).take(self.waiting_guesses.len()) {
                meter.spend(50 + cell_count)?;
                self.take_waiting(lane);
            }
            if (!self.positions.dead).to_bits() == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: Index, digits: u32) {
        if self.root.is_empty() {
            self.root.extend(self.positions.lane(lane));
        }
        let digits = digits & self.positions.get(cell).get(lane);
        let place = self.random.as_mut().map_or(0, |random| random_place(random, digits));
        let tried = 1 << bits(digits).nth(place as usize).expect("there are so many digits");
        let branch = self.waiting.len();
        self.waiting.extend(self.positions.lane(lane));
        self.waiting[branch + usize::from(cell)] &= !tried;
        self.waiting_guesses.push(cell);
        self.positions.cells[usize::from(cell)].set(lane, tried);
        self.last_guesses[lane] = cell;
    }

    #[inline(always)]
    fn take_waiting(&mut self, lane: usize) {
        let branch = self.waiting.len() - self.positions.cells.len();
        for (cell, &mask) in self.positions.cells.iter_mut().zip(&self.waiting[branch..]) {
            cell.set(lane, mask);
        }
        self.waiting.truncate(branch);
        self.last_guesses[lane] = self.waiting_guesses.pop().expect("a branch is waiting");
        self.positions.dead.set(lane, 0);
    }
}

/// Kept out of the search's loop, which the generator's code would slow even where it never runs.
#[cold]
#[inline(never)]
fn random_place(random: &mut ChaCha8Rng, digits: u32) -> u32 {
    random.random_range(0..digits.count_ones())
}
