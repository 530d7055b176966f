//! Which search a puzzle gets, and for how long.

use rand_chacha::ChaCha8Rng;

use super::backtrack::{Backtrack, backtracker_for};
use super::bitboard::Bitboard;
use super::findings::Findings;
use super::lanes::NARROW_BITS;
use super::learn::Learner;
use super::meter::{Meter, Stop};
use super::model::Model;
use super::primitives::Constraint;
use crate::model::{Digits, Rulebook};

/// Ticks without a solution in the first round of backtracking. Each round has half as many again.
const FIRST_PATIENCE: u64 = 2_000_000;

/// The first guesses were made before any failure had shown where the puzzle is tight, so so many
/// rounds end by starting again.
const RESTARTS: u32 = 4;

/// Rounds, about 0.15 s in all, before a board of a middle size goes to the learner.
const ROUNDS_BEFORE_LEARNING: u32 = 9;

/// Up to this size backtracking is the quicker on hard puzzles of every kind.
const SMALL_SIZE: usize = 9;

/// A compiled rulebook, and the memory of its searches.
pub struct Searches {
    model: Model,
    bitboard: Option<Bitboard>,
    backtracker: Box<dyn Backtrack>,
    /// The round of backtracking after which the learner takes over.
    learning_round: Option<u32>,
    compiling_ticks: u64,
}

impl Searches {
    pub fn new(rulebook: &Rulebook, meter: &mut Meter) -> Result<Self, Stop> {
        let model = Model::new(rulebook, meter)?;
        // The learner knows just why these strike a digit. For the rest it blames all their cells.
        let explains_well = model.constraints.iter().all(|constraint| {
            matches!(
                constraint,
                Constraint::House(_) | Constraint::Peers(..) | Constraint::Partners(_)
            )
        });
        let learning_round = if model.size > NARROW_BITS as usize {
            Some(0)
        } else {
            (model.size > SMALL_SIZE && explains_well).then_some(ROUNDS_BEFORE_LEARNING)
        };
        let (bitboard, backtracker) = (Bitboard::new(&model), backtracker_for(&model));
        Ok(Self { model, bitboard, backtracker, learning_round, compiling_ticks: meter.spent() })
    }

    pub fn compiling_ticks(&self) -> u64 {
        self.compiling_ticks
    }

    /// Searches until the findings are enough or complete. With `random` it only backtracks.
    pub fn run(
        &mut self,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        random: Option<ChaCha8Rng>,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { model, bitboard, backtracker, .. } = self;
        if let Some(bitboard) = bitboard.as_ref().filter(|_| random.is_none()) {
            if bitboard.run(clues, candidates, findings, meter)? {
                return Ok(());
            }
            findings.start(findings.limit, findings.to_keep);
        }
        let learning_round = self.learning_round.filter(|_| random.is_none());
        let mut masks = clues.iter().enumerate().map(|(cell, &clue)| {
            let marked = candidates.map_or(u32::MAX, |candidates| candidates[cell].0);
            if clue == 0 { marked } else { marked & Digits::only(clue).0 }
        });
        backtracker.start(model, &mut masks, random);
        // Round 0 only narrows the marks.
        let (mut round, mut patience) = (0, 0);
        while !backtracker.run(model, findings, patience, meter)? {
            if learning_round.is_some_and(|first| round >= first) && findings.are_all_kept() {
                return Learner::new(model, backtracker.root(), meter)?.run(findings, meter);
            }
            if (1..=RESTARTS).contains(&round) && findings.count == 0 {
                backtracker.restart(model);
            } else {
                backtracker.look_elsewhere();
            }
            round += 1;
            patience = FIRST_PATIENCE.max(patience.saturating_add(patience / 2));
        }
        Ok(())
    }
}
