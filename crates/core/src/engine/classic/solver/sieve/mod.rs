//! A first pass over a batch, which settles the boards that need no guess.
//!
//! The lanes spend most of a sweep on counting bits within words. Here a board has one bit of a
//! vector, not a lane, so there is a vector for each digit in each cell, and counting takes only AND
//! and OR. That is about twice as quick, but hundreds of boards must move in step and none can
//! guess. The lanes take the boards that are not solved here.
//!
//! The answers are right for the same reasons as the [`sweep`](super::sweep)'s. No deduction loses
//! a solution, so a board that ends as a legal grid has no other; and the check that it is legal
//! rests on none of the deductions.

mod slices;
mod transpose;

use super::lanes::Words;
use super::pacer::Pacer;
use super::scratch::Scratch;
use super::vector::{Task, Vector};
use crate::model::{Answer, Board};
use crate::pace::{Cancelled, Pace};
use slices::{Slices, Standing};
pub use transpose::Nibbles;

/// Sweeps go on while more than one board in this many is still gaining digits. For fewer, the
/// lanes are the quicker.
const STRAGGLERS: usize = 8;

/// What a sweep costs in the [`Pacer`]'s steps.
const SWEEP_STEPS: usize = 16;

pub struct Sieve<'a> {
    pub boards: &'a [Board],
    /// Undecided at first. Those that are settled become unique, and are yet to be held to their clues.
    pub answers: &'a mut [Answer],
    pub pace: &'a dyn Pace,
    pub scratch: &'a mut Scratch,
}

/// Boards that were not solved, with the digits that they gained. They have the same solutions as
/// the boards at `indexes`.
#[derive(Default)]
pub struct Leftovers {
    pub indexes: Vec<usize>,
    pub boards: Vec<Board>,
}

impl Task for Sieve<'_> {
    type Output = Result<Leftovers, Cancelled>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { boards, answers, pace, scratch } = self;
        let group = 32 * V::WIDTH;
        let mut leftovers = Leftovers::default();
        let (nibbles, mut slices) = (&mut scratch.nibbles, Slices::<V>::new());
        let mut pacer = Pacer::new(pace);
        let groups = boards.chunks(group).zip(answers.chunks_mut(group));
        for (number, (boards, answers)) in groups.enumerate() {
            if 2 * boards.len() < group {
                break;
            }
            nibbles.put::<V>(boards);
            slices.load(nibbles);
            pacer.take_steps(SWEEP_STEPS)?;
            while Members::of(slices.sweep()).len() > group / STRAGGLERS {
                pacer.take_steps(SWEEP_STEPS)?;
            }
            let Standing { solved, alive } = slices.unload(nibbles);
            let (solved, unfinished) = (Members::of(solved), Members::of(alive & !solved));
            // With fewer, the pass costs more than it saves, and the rest are likely to be alike.
            if 3 * solved.len() < boards.len() {
                break;
            }
            for (index, answer) in answers.iter_mut().enumerate() {
                if solved.has::<V>(index) {
                    *answer = Answer::Unique(nibbles.take(index));
                } else if unfinished.has::<V>(index) {
                    leftovers.indexes.push(number * group + index);
                    leftovers.boards.push(nibbles.take(index));
                }
            }
        }
        Ok(leftovers)
    }
}

/// Some boards of a group.
struct Members(Words);

impl Members {
    #[inline(always)]
    fn of<V: Vector>(vector: V) -> Self {
        let mut words = Words::default();
        vector.store(&mut words, 0);
        Self(words)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn has<V: Vector>(&self, index: usize) -> bool {
        self.0.0[index % V::WIDTH] >> (index / V::WIDTH) & 1 == 1
    }
}
