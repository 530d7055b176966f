//! Search of one board by all the lanes, which take its branches from one stack.
//!
//! Any fixed branching rule meets boards on which it wanders for millions of guesses, far from
//! the few cells that contradict each other. So a search that goes long without a solution turns
//! careful: it applies [`narrow_by_matching`] before each guess, branches on the cells that have
//! caused dead ends, and starts again at growing intervals.

use super::answer::{Answer, Count};
use super::guess::{Blame, Spot, most_connected, split};
use super::lanes::{LANES, LaneSet, Position};
use super::matching::{Verdict, narrow_by_matching};
use super::pacer::Pacer;
use super::puzzle::Puzzle;
use super::scratch::Scratch;
use super::sweep::sweep;
use super::vector::{Task, Vector};
use crate::classic::Board;
use crate::pace::{Cancelled, Pace};

/// Guesses before the search turns careful and first restarts. Few proper puzzles need as many.
const PATIENCE: u64 = 1_000;

/// Each restart comes at this multiple of the guesses at the one before.
const RESTART_GROWTH: u64 = 3;

/// What matching one position costs, in the [`Pacer`]'s steps.
const CAREFUL_STEPS: usize = 16;

pub struct SharedSearch<'a, P> {
    pub board: &'a P,
    /// How many of the solutions to hand back.
    pub keep: usize,
    /// The number of solutions at which to stop.
    pub limit: u64,
    /// The guesses that may pass without a solution.
    pub work_limit: u64,
    /// Skips the quick start, which hides from a benchmark how the careful search fares.
    pub always_careful: bool,
    pub pace: &'a dyn Pace,
    pub scratch: &'a mut Scratch,
}

pub struct Findings {
    pub count: Count,
    pub solutions: Vec<Board>,
    #[cfg_attr(not(any(test, feature = "internals")), expect(dead_code, reason = "for tests"))]
    pub effort: Effort,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    pub guesses: u64,
    pub dead_ends: u64,
}

impl Findings {
    pub fn answer(&self, board: &impl Puzzle) -> Answer {
        let mut answer = match self.count {
            Count { found: 2.., .. } => Answer::Multiple([self.solutions[0], self.solutions[1]]),
            Count { exact: false, .. } => Answer::Undecided,
            Count { found: 1, .. } => Answer::Unique(self.solutions[0]),
            Count { found: 0, .. } => board.without_solution(),
        };
        board.withdraw_unless_it_fits(&mut answer);
        answer
    }
}

impl<P: Puzzle> Task for SharedSearch<'_, P> {
    type Output = Result<Findings, Cancelled>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { board, keep, limit, work_limit, always_careful, pace, scratch } = self;
        let Scratch { lanes, dock, shared_branches: branches, .. } = scratch;
        let mut pacer = Pacer::new(pace);
        let (mut found, mut solutions) = (0, Vec::new());
        let (mut effort, mut guesses_at_last_solution) = (Effort::default(), 0);
        let mut blame = Blame::default();
        let mut last_split = [Spot::default(); LANES];
        let mut restart_at = 0;
        let mut live = LaneSet::NONE;
        let exact = 'search: loop {
            // A restart would count solutions again, so the first is forgotten and two forbid it.
            if effort.guesses >= restart_at && found < 2 {
                restart_at = PATIENCE.max(restart_at.saturating_mul(RESTART_GROWTH));
                found = 0;
                solutions.clear();
                branches.clear();
                live = LaneSet(1);
                board.put::<V>(dock, lanes, 0);
                dock.load::<V>(lanes, live);
            }
            let waiting_since = if found < 2 { 0 } else { guesses_at_last_solution };
            let careful = always_careful || effort.guesses - waiting_since >= PATIENCE;

            pacer.take_steps(LANES / V::WIDTH)?;
            let mut outcome = sweep::<V>(lanes, live);

            for lane in outcome.solved {
                if solutions.len() < keep {
                    dock.unload::<V>(lanes, outcome.solved);
                    solutions.push(dock.take::<V>(lane));
                }
                found += 1;
                guesses_at_last_solution = effort.guesses;
            }
            if found >= limit {
                break false;
            }

            for lane in outcome.stuck {
                let spot = if careful {
                    pacer.take_steps(CAREFUL_STEPS)?;
                    let mut position = Position::default();
                    lanes.copy_out(lane, &mut position);
                    match narrow_by_matching(&mut position) {
                        Verdict::Unchanged => blame.heaviest(lanes, lane),
                        Verdict::Narrowed => {
                            lanes.copy_in(lane, &position);
                            continue;
                        }
                        Verdict::Dead => {
                            outcome.dead.insert(lane);
                            continue;
                        }
                    }
                } else {
                    most_connected(lanes, lane)
                };
                if effort.guesses - guesses_at_last_solution == work_limit {
                    break 'search false;
                }
                effort.guesses += 1;
                let (rest, rest_split) = branches.push();
                split(lanes, lane, spot, rest);
                (last_split[lane], *rest_split) = (spot, spot);
            }
            for lane in outcome.dead {
                effort.dead_ends += 1;
                blame.add(last_split[lane]);
            }

            live = live.without(outcome.dead.with(outcome.solved));
            for lane in LaneSet::ALL.without(live) {
                let Some((position, spot)) = branches.pop() else { break };
                lanes.copy_in(lane, position);
                last_split[lane] = *spot;
                live.insert(lane);
            }
            if live.is_empty() {
                break true;
            }
        };
        Ok(Findings { count: Count { found: found.min(limit), exact }, solutions, effort })
    }
}
