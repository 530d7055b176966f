//! Depth-first search of many boards, one to a lane. No lane reads another, and a lane that
//! finishes takes the next board at once.

use super::guess::{most_connected, split};
use super::lanes::{LANES, LaneSet};
use super::pacer::Pacer;
use super::puzzle::Puzzle;
use super::scratch::Scratch;
use super::sweep::sweep;
use super::transfer::grid_in;
use super::vector::{Task, Vector};
use crate::model::Answer;
use crate::pace::{Cancelled, Pace};

pub struct SeparateSearch<'a, P> {
    pub boards: &'a [P],
    /// Only the undecided are searched, but all are held to their clues. While a board is in a
    /// lane, its answer holds the solutions so far.
    pub answers: &'a mut [Answer],
    /// The guesses that one board may take.
    pub budget: u64,
    pub pace: &'a dyn Pace,
    pub scratch: &'a mut Scratch,
}

impl<P: Puzzle> Task for SeparateSearch<'_, P> {
    type Output = Result<(), Cancelled>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { boards, answers, budget, pace, scratch } = self;
        let Scratch { lanes, own_branches: branches, .. } = scratch;
        let mut waiting = 0..boards.len();
        let mut board_in = [0; LANES];
        let mut guesses = [0; LANES];
        let mut live = LaneSet::NONE;
        // The lanes that have guessed, and those that have met a dead end.
        let (mut guessed, mut failed) = (LaneSet::NONE, LaneSet::NONE);
        let mut pacer = Pacer::new(pace);
        loop {
            let mut fresh = LaneSet::NONE;
            for lane in LaneSet::ALL.without(live) {
                let is_undecided = |&index: &usize| matches!(answers[index], Answer::Undecided);
                let Some(index) = waiting.find(is_undecided) else { break };
                lanes.copy_in(lane, &boards[index].position());
                (board_in[lane], guesses[lane]) = (index, 0);
                branches[lane].clear();
                fresh.insert(lane);
            }
            live = live.with(fresh);
            (guessed, failed) = (guessed.without(fresh), failed.without(fresh));
            if live.is_empty() {
                break;
            }

            pacer.take_steps(LANES / V::WIDTH)?;
            let outcome = sweep::<V>(lanes, live);

            let mut ended = outcome.dead;
            for lane in outcome.solved {
                let (answer, grid) = (&mut answers[board_in[lane]], grid_in(lanes, lane));
                if let Answer::Undecided = answer {
                    *answer = Answer::Unique(grid);
                    if P::ONE_IS_ENOUGH { live.remove(lane) } else { ended.insert(lane) }
                } else if let Answer::Unique(first) = answer {
                    *answer = Answer::Multiple([*first, grid]);
                    live.remove(lane);
                }
            }
            for lane in ended {
                if let Some(branch) = branches[lane].pop() {
                    branch.resume(lanes, lane);
                    continue;
                }
                live.remove(lane);
                if let answer @ Answer::Undecided = &mut answers[board_in[lane]] {
                    *answer = boards[board_in[lane]].without_solution();
                    pacer.take_steps(1)?;
                }
            }
            // A board on which no guess has failed probably has many solutions.
            failed = failed.with(outcome.dead);
            let guessing = outcome.stuck.with(outcome.slowing.within(guessed.without(failed)));
            guessed = guessed.with(guessing);
            for lane in guessing {
                if guesses[lane] == budget {
                    answers[board_in[lane]] = Answer::Undecided;
                    live.remove(lane);
                    continue;
                }
                guesses[lane] += 1;
                let spot = most_connected(lanes, lane);
                split(lanes, lane, spot, branches[lane].push());
            }
        }

        for (board, answer) in boards.iter().zip(answers) {
            board.withdraw_unless_it_fits(answer);
        }
        Ok(())
    }
}
