//! Depth-first search of many boards. Each starts in a lane of its own, and a lane with nothing
//! left to do takes the next board at once.
//!
//! # Hand-over
//!
//! Saving a guess's other branch and resuming it later takes two copies. Handing it straight to a
//! lane that has just ended takes one, and keeps every lane busy at the end of a batch. So from its
//! first dead end on, a board may *spread* over the lanes.
//!
//! From then on, what happens to a branch depends on that branch alone. So a board that is searched
//! to the end takes the same guesses and finds the same solution, in whatever lanes and order. Only
//! a search that stops early depends on the order. A board that has spread and then shows a second
//! solution is therefore searched again, in one lane.

use super::guess::{Branch, hand_over, most_connected, split};
use super::lanes::{LANES, LaneSet, Spot};
use super::pacer::Pacer;
use super::puzzle::Puzzle;
use super::scratch::{BranchStack, Scratch};
use super::sweep::sweep;
use super::transfer::grid_in;
use super::vector::{Task, Vector};
use crate::model::Answer;
use crate::pace::{Cancelled, Pace};

/// Boards spread while at most one in this many has several solutions. With more, searching those
/// twice would cost more than the others save.
const BOARDS_PER_MULTIPLE: usize = 32;

/// In place of a board's count of guesses, once its remaining branches no longer matter.
const GIVEN_UP: u16 = u16::MAX;

/// A branch, and the index of its board. It fills two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct BoardBranch {
    branch: Branch,
    board: u32,
}

pub struct SeparateSearch<'a, P> {
    pub boards: &'a [P],
    /// Only the undecided are searched, but all are held to their clues. While a board is in the
    /// lanes, its answer holds the solutions so far.
    pub answers: &'a mut [Answer],
    /// The guesses that one board may take.
    pub budget: u16,
    /// It changes no answer, and pays only if most boards are searched to the end.
    pub may_spread: bool,
    pub pace: &'a dyn Pace,
    pub scratch: &'a mut Scratch,
}

impl<P: Puzzle> Task for SeparateSearch<'_, P> {
    type Output = Result<(), Cancelled>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let is_undecided = |&board: &usize| matches!(self.answers[board], Answer::Undecided);
        self.scratch.waiting.clear();
        self.scratch.waiting.extend((0..self.boards.len()).filter(is_undecided));
        let mut may_spread = self.may_spread;
        while !self.scratch.waiting.is_empty() {
            self.search::<V>(may_spread)?;
            self.scratch.waiting.clone_from(&self.scratch.again);
            may_spread = false;
        }
        for (board, answer) in self.boards.iter().zip(self.answers) {
            board.withdraw_unless_it_fits(answer);
        }
        Ok(())
    }
}

impl<P: Puzzle> SeparateSearch<'_, P> {
    /// Searches the boards that are `waiting`, and lists those that must be searched `again`.
    #[inline(always)]
    fn search<V: Vector>(&mut self, may_spread: bool) -> Result<(), Cancelled> {
        let (boards, answers, budget) = (self.boards, &mut *self.answers, self.budget);
        let Scratch { lanes, own_branches: branches, waiting, again, guesses, .. } = self.scratch;
        again.clear();
        guesses.clear();
        guesses.resize(boards.len(), 0);
        let (indexes, guesses) = (waiting.as_slice(), guesses.as_mut_slice());
        let mut waiting = indexes.iter();
        let (mut board_in, mut spots) = ([0; LANES], [Spot::default(); LANES]);
        let mut multiples = 0;
        let mut live = LaneSet::NONE;
        // The lanes whose boards have guessed, have met a dead end, and have spread. A lane's saved
        // branches are all of its own board, or else all of boards that have spread.
        let [mut guessed, mut failed, mut spread] = [LaneSet::NONE; 3];
        let mut pacer = Pacer::new(self.pace);
        // A search that was cancelled has left its branches.
        branches.iter_mut().for_each(BranchStack::clear);
        loop {
            let mut fresh = LaneSet::NONE;
            for (lane, &board) in LaneSet::ALL.without(live).zip(&mut waiting) {
                lanes.copy_in(lane, &boards[board].position());
                board_in[lane] = board;
                fresh.insert(lane);
            }
            live = live.with(fresh);
            [guessed, failed, spread] = [guessed, failed, spread].map(|it| it.without(fresh));
            if live.is_empty() {
                break;
            }

            pacer.take_steps(LANES / V::WIDTH)?;
            let outcome = sweep::<V>(lanes, live);

            failed = failed.with(outcome.dead);
            // With no board finished yet, only a batch that fits in the lanes is worth the risk.
            let finished = (indexes.len() - waiting.len()).saturating_sub(LANES);
            let are_multiples_rare =
                multiples * BOARDS_PER_MULTIPLE < finished || multiples + waiting.len() == 0;
            if may_spread && are_multiples_rare {
                spread = failed;
            }

            let ended = outcome.dead.with(outcome.solved);
            // The lanes whose boards need no more search.
            let mut stopped = LaneSet::NONE;
            for lane in outcome.solved {
                let (board, grid) = (board_in[lane], grid_in(lanes, lane));
                match &mut answers[board] {
                    _ if guesses[board] == GIVEN_UP => {}
                    Answer::Unique(first) => {
                        answers[board] = Answer::Multiple([*first, grid]);
                        multiples += 1;
                        stopped.insert(lane);
                        if spread.has(lane) {
                            (answers[board], guesses[board]) = (Answer::Undecided, GIVEN_UP);
                            again.push(board);
                        }
                    }
                    answer => {
                        *answer = Answer::Unique(grid);
                        if P::ONE_IS_ENOUGH {
                            stopped.insert(lane);
                        }
                    }
                }
            }

            // A board on which no guess has failed probably has many solutions.
            let guessing = outcome.stuck.with(outcome.slowing.within(guessed.without(failed)));
            guessed = guessed.with(guessing);
            for lane in guessing {
                let board = board_in[lane];
                if guesses[board] < budget {
                    guesses[board] += 1;
                    spots[lane] = most_connected(lanes, lane);
                } else {
                    (answers[board], guesses[board]) = (Answer::Undecided, GIVEN_UP);
                    stopped.insert(lane);
                }
            }

            let free = ended.within(spread).with(LaneSet::ALL.without(live));
            let (mut splitting, mut taken) = (guessing.without(stopped), LaneSet::NONE);
            for (lane, taker) in splitting.within(spread).pairs_with(free) {
                hand_over(lanes, lane, spots[lane], taker);
                board_in[taker] = board_in[lane];
                splitting.remove(lane);
                taken.insert(taker);
            }
            [live, failed, spread] = [live, failed, spread].map(|it| it.with(taken));
            for lane in splitting {
                let rest = branches[lane].push();
                rest.board = board_in[lane] as u32;
                split(lanes, lane, spots[lane], &mut rest.branch);
            }

            for lane in stopped.without(spread) {
                branches[lane].clear();
            }
            for lane in ended.with(stopped).without(taken) {
                match branches[lane].pop() {
                    Some(BoardBranch { branch, board }) => {
                        branch.resume(lanes, lane);
                        board_in[lane] = *board as usize;
                    }
                    None => live.remove(lane),
                }
            }
        }

        for &board in indexes {
            if matches!(answers[board], Answer::Undecided) && guesses[board] != GIVEN_UP {
                answers[board] = boards[board].without_solution();
                pacer.take_steps(1)?;
            }
        }
        Ok(())
    }
}
