//! Which search a puzzle gets, and for how long.

use rand::rngs::ChaCha8Rng;

use super::backtrack::{Backtrack, backtracker_for};
use super::bitboard::Bitboard;
use super::findings::Findings;
use super::lanes::NARROW_BITS;
use super::learn::Learner;
use super::meter::{Meter, Stop};
use super::model::{Detail, Model};
use super::primitives::Constraint;
use crate::model::{Demands, Digits, Rule, RuleKind, Rulebook};

/// Ticks without a solution in the first round of backtracking. Each round has half as many again.
const FIRST_PATIENCE: u64 = 2_000_000;

/// The first guesses were made before any failure had shown where the puzzle is tight, so so many
/// rounds end by starting again.
const RESTARTS: u32 = 4;

/// Rounds, about 0.15 s in all, before a board of a middle size goes to the learner.
const ROUNDS_BEFORE_LEARNING: u32 = 9;

/// Up to this size backtracking is the quicker on hard puzzles of every kind.
const SMALL_SIZE: usize = 9;

/// Times the square of the cells: the ticks without a solution after which the light model is given
/// up. For a 9×9 killer that is about what compiling the full one takes.
const LIGHT_PATIENCE: usize = 32;

/// Under a lower limit, the light model could waste much of it.
const LEAST_TICKS_FOR_LIGHT: u64 = 20_000_000;

/// A rulebook's models, each compiled when a puzzle first needs it.
#[derive(Default)]
pub struct Searches {
    light: Option<Compiled>,
    full: Option<Compiled>,
}

impl Searches {
    /// Searches until the findings are enough or complete. With `random` it only backtracks.
    pub fn run(
        &mut self,
        rulebook: &Rulebook,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        random: Option<ChaCha8Rng>,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // Counts and a setter's probes go on for long enough to repay the full model.
        if findings.limit == 2
            && meter.limit() >= LEAST_TICKS_FOR_LIGHT
            && looks_easy(rulebook, clues)
        {
            let Compiled { model, backtracker, .. } =
                Compiled::once(&mut self.light, rulebook, Detail::Light, meter)?;
            backtracker.start(model, &mut masks(clues, candidates), None);
            let patience = LIGHT_PATIENCE * clues.len().pow(2);
            if backtracker.run(model, findings, patience as u64, meter)? {
                return Ok(());
            }
            findings.start(findings.limit, findings.to_keep);
        }
        Compiled::once(&mut self.full, rulebook, Detail::Full, meter)?
            .run(clues, candidates, random, findings, meter)
    }
}

/// A killer with many small cages, or a plain board of a middle size with so few clues that it
/// probably has many solutions.
fn looks_easy(rulebook: &Rulebook, clues: &[u8]) -> bool {
    let (size, rules) = (rulebook.shape().size(), rulebook.rules());
    if size > SMALL_SIZE {
        let is_sparse = || 4 * clues.iter().filter(|&&clue| clue != 0).count() <= clues.len();
        return size <= NARROW_BITS as usize && rules.is_empty() && is_sparse();
    }
    let is_small_cage =
        |rule: &&Rule| matches!(rule, Rule::Cage { cells, value: Some(_) } if cells.len() <= 2);
    // Other rules may need automata, which would be costly to compile twice.
    let has_automaton = |rule: &Rule| {
        rule.kind() != RuleKind::Cage && !Demands::of_rule(rule, rulebook).lines.is_empty()
    };
    rules.iter().filter(is_small_cage).count() >= size && !rules.iter().any(has_automaton)
}

fn masks(clues: &[u8], candidates: Option<&[Digits]>) -> impl Iterator<Item = u32> {
    clues.iter().enumerate().map(move |(cell, &clue)| {
        let marked = candidates.map_or(u32::MAX, |candidates| candidates[cell].0);
        if clue == 0 { marked } else { marked & Digits::only(clue).0 }
    })
}

/// A model, and the memory of its searches.
struct Compiled {
    model: Model,
    bitboard: Option<Bitboard>,
    backtracker: Box<dyn Backtrack>,
    /// The round of backtracking after which the learner takes over.
    learning_round: Option<u32>,
    compiling_ticks: u64,
}

impl Compiled {
    /// Compiles into an empty `slot`. Every puzzle is charged for that, not only the first.
    fn once<'a>(
        slot: &'a mut Option<Self>,
        rulebook: &Rulebook,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<&'a mut Self, Stop> {
        Ok(match slot {
            Some(compiled) => {
                meter.charge(compiled.compiling_ticks);
                compiled
            }
            none => none.insert(Self::new(rulebook, detail, meter)?),
        })
    }

    fn new(rulebook: &Rulebook, detail: Detail, meter: &mut Meter) -> Result<Self, Stop> {
        let spent_before = meter.spent();
        let model = Model::new(rulebook, detail, meter)?;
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
        let compiling_ticks = meter.spent() - spent_before;
        Ok(Self { model, bitboard, backtracker, learning_round, compiling_ticks })
    }

    fn run(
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
        backtracker.start(model, &mut masks(clues, candidates), random);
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
