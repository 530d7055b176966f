//! Search of one puzzle by all the lanes, which take its branches from one stack.
//!
//! It guesses quickly or carefully as its [`Schedule`] says. Until it has two solutions, a careful
//! turn starts afresh, to use what it has learnt from the top; the quick search waits below it on
//! the stack, and goes on afterwards. With two or more, the turns share one tree, since starting
//! again would count solutions twice.

use super::guess::{Blame, Branch, most_connected, split};
use super::lanes::{LANES, LaneSet, Lanes, Position, Spot};
use super::matching::{Verdict, narrow_by_matching};
use super::pacer::Pacer;
use super::puzzle::Puzzle;
use super::schedule::Schedule;
use super::scratch::Scratch;
use super::sweep::sweep;
use super::transfer::grid_in;
use super::twins::twin_of_first;
use super::vector::{Task, Vector};
use crate::model::{Answer, Board, Count};
use crate::pace::{Cancelled, Pace};

/// What matching one position costs, in the [`Pacer`]'s steps.
const CAREFUL_STEPS: usize = 16;

/// Matching costs far more than a sweep, so more lanes would only spend it on branches that the
/// first solution makes needless.
const CAREFUL_LANES: LaneSet = LaneSet(0b11);

#[derive(Clone, Copy, Default)]
pub struct SharedBranch {
    branch: Branch,
    doublings: u8,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    /// The cell of the last guess.
    spot: Spot,
    /// Each solution stands for two to this power, for the twin branches that were left out.
    doublings: u8,
}

pub struct SharedSearch<'a, P> {
    pub board: &'a P,
    /// How many of the solutions to hand back. With none, twin branches are counted only once.
    pub keep: usize,
    /// The number of solutions at which to stop.
    pub limit: u64,
    /// The work that may pass without a solution.
    pub work_limit: u64,
    /// Skips the quick start, which hides from a benchmark how the careful search fares.
    pub always_careful: bool,
    pub pace: &'a dyn Pace,
    pub scratch: &'a mut Scratch,
}

pub struct Findings {
    pub count: Count,
    pub solutions: Vec<Board>,
    pub effort: Effort,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    /// In the units of the work limit.
    pub guesses: u64,
    pub dead_ends: u64,
    pub matchings: u64,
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

/// What one pass through the tree has found.
#[derive(Default)]
struct Tally {
    found: u64,
    solutions: Vec<Board>,
    /// The branches below this height of the stack belong to a pass that waits.
    floor: usize,
}

impl<P: Puzzle> Task for SharedSearch<'_, P> {
    type Output = Result<Findings, Cancelled>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { board, keep, limit, work_limit, always_careful, pace, scratch } = self;
        let Scratch { lanes, shared_branches: branches, .. } = scratch;
        let mut pacer = Pacer::new(pace);
        let mut schedule = if always_careful { Schedule::ALWAYS_CAREFUL } else { Schedule::QUICK };
        let (mut tally, mut waiting) = (Tally::default(), None);
        let (mut effort, mut work_at_last_solution) = (Effort::default(), 0);
        let mut blame = Blame::default();
        let mut origins = [Origin::default(); LANES];
        let (mut live, mut starts) = (LaneSet::NONE, true);
        branches.clear();
        let exact = 'search: loop {
            if starts {
                (live, origins[0], starts) = (LaneSet(1), Origin::default(), false);
                lanes.copy_in(0, &board.position());
            }
            pacer.take_steps(LANES / V::WIDTH)?;
            let mut outcome = sweep::<V>(lanes, live);

            for lane in outcome.solved {
                if tally.solutions.len() < keep {
                    tally.solutions.push(grid_in(lanes, lane));
                }
                let alike = 2u64.saturating_pow(origins[lane].doublings.into());
                tally.found = tally.found.saturating_add(alike);
            }
            if tally.found >= limit {
                break false;
            }

            let is_eager = tally.found >= 2 && !schedule.is_careful();
            for lane in if is_eager { outcome.slowing } else { outcome.stuck } {
                let spot = if schedule.is_careful() {
                    pacer.take_steps(CAREFUL_STEPS)?;
                    effort.matchings += 1;
                    match match_in_lane(lanes, lane) {
                        Verdict::Unchanged => blame.heaviest(lanes, lane),
                        Verdict::Narrowed => continue,
                        Verdict::Dead => {
                            outcome.dead.insert(lane);
                            continue;
                        }
                    }
                } else {
                    most_connected(lanes, lane)
                };
                if effort.guesses - work_at_last_solution == work_limit {
                    break 'search false;
                }
                effort.guesses += schedule.guess();
                let twin = if keep == 0 { twin_of_first(lanes, lane, spot) } else { None };
                origins[lane].spot = spot;
                let SharedBranch { branch: rest, doublings } = branches.push();
                *doublings = origins[lane].doublings;
                split(lanes, lane, spot, rest);
                if let Some(twin) = twin {
                    origins[lane].doublings += 1;
                    rest.position.remove(spot, twin);
                }
                if rest.position.candidates(spot) == 0 {
                    branches.pop();
                }
            }
            for lane in outcome.dead {
                effort.dead_ends += 1;
                blame.add(origins[lane].spot);
            }
            live = live.without(outcome.dead.with(outcome.solved));
            if live.is_empty() && branches.len() == tally.floor {
                break true;
            }

            if !outcome.solved.is_empty() {
                work_at_last_solution = effort.guesses;
                if tally.found >= 2 && !always_careful {
                    (schedule, waiting) = (Schedule::QUICK, None);
                }
            }
            if schedule.changes_turn() && tally.found < 2 {
                if let Some(quick) = waiting.take() {
                    branches.truncate(tally.floor);
                    tally = quick;
                } else {
                    for lane in live {
                        let SharedBranch { branch, doublings } = branches.push();
                        Origin { spot: branch.spot, doublings: *doublings } = origins[lane];
                        lanes.copy_out(lane, &mut branch.position);
                    }
                    let careful = Tally { floor: branches.len(), ..Tally::default() };
                    (waiting, starts) = (Some(std::mem::replace(&mut tally, careful)), true);
                }
                live = LaneSet::NONE;
            }

            let usable = if schedule.is_careful() { CAREFUL_LANES } else { LaneSet::ALL };
            for lane in usable.without(live).take(branches.len() - tally.floor) {
                let Some(SharedBranch { branch, doublings }) = branches.pop() else { break };
                branch.resume(lanes, lane);
                origins[lane] = Origin { spot: branch.spot, doublings: *doublings };
                live.insert(lane);
            }
        };
        // A careful turn that was cut short may have found less than the search that waits.
        let Tally { found, solutions, .. } =
            waiting.filter(|quick| !exact && quick.found > tally.found).unwrap_or(tally);
        Ok(Findings { count: Count { found: found.min(limit), exact }, solutions, effort })
    }
}

fn match_in_lane(lanes: &mut Lanes, lane: usize) -> Verdict {
    let mut position = Position::default();
    lanes.copy_out(lane, &mut position);
    let verdict = narrow_by_matching(&mut position);
    lanes.copy_in(lane, &position);
    verdict
}
