//! Solves many boards within a fixed amount of work.

use crate::engine::classic::solver::{Backend, Solver};
use crate::model::{Answer, Board, Cell};
use crate::pace::{Cancelled, Pace};

/// The guesses that one repair may spend. Boards are charged their limit, which few come near.
const GUESSES: u64 = 12_000_000;

/// Work limits. A board moves to the next only if the last left it undecided.
const LIMITS: [u64; 3] = [32, 1_000, 30_000];

/// Boards solved between pauses.
const CHUNK: usize = 512;

pub struct Budget<'a> {
    backend: Backend,
    pace: &'a dyn Pace,
    guesses_left: u64,
    /// Some board was left undecided, so a repair may have been missed.
    pub has_gaps: bool,
}

impl<'a> Budget<'a> {
    pub fn new(backend: Backend, pace: &'a dyn Pace) -> Self {
        Self { backend, pace, guesses_left: GUESSES, has_gaps: false }
    }

    /// Solves `boards`, and keeps those that have a solution. Stops taking them when the budget
    /// is spent.
    pub fn solvable(
        &mut self,
        boards: impl IntoIterator<Item = Board>,
    ) -> Result<Vec<(Board, Answer)>, Cancelled> {
        let mut boards = boards.into_iter().peekable();
        let (mut solvable, mut answers) = (Vec::new(), Vec::new());
        while boards.peek().is_some() && self.guesses_left >= LIMITS[0] {
            let mut undecided: Vec<_> = boards.by_ref().take(CHUNK).collect();
            for limit in LIMITS {
                let affordable = undecided.len().min((self.guesses_left / limit) as usize);
                self.has_gaps |= affordable < undecided.len();
                undecided.truncate(affordable);
                self.guesses_left -= affordable as u64 * limit;
                self.pace.pause()?;
                Solver::new(self.backend, limit).solve_all(&undecided, &mut answers, self.pace)?;
                for (board, answer) in
                    std::mem::take(&mut undecided).into_iter().zip(answers.drain(..))
                {
                    match answer {
                        Answer::Unique(_) | Answer::Multiple(_) => solvable.push((board, answer)),
                        Answer::Undecided => undecided.push(board),
                        Answer::Unsolvable | Answer::Invalid => {}
                    }
                }
            }
            self.has_gaps |= !undecided.is_empty();
        }
        self.has_gaps |= boards.peek().is_some();
        Ok(solvable)
    }

    pub fn pause(&self) -> Result<(), Cancelled> {
        self.pace.pause()
    }
}

pub fn unique(solved: &[(Board, Answer)]) -> impl Iterator<Item = Board> {
    solved.iter().filter(|(_, answer)| matches!(answer, Answer::Unique(_))).map(|&(board, _)| board)
}

pub fn with_digit(mut board: Board, cell: Cell, digit: u8) -> Board {
    board.set(cell, digit);
    board
}
