//! The questions about a puzzle, under a work limit.

use super::{Game, RenderOptions};
use crate::classic::solver::{self, Backend, DEFAULT_WORK_LIMIT};
use crate::general::Unapplied;
use crate::pace::{Cancelled, Unhurried};
use crate::reply::{
    AnalyzeRequest, HintRequest, Question, RateRequest, RenderRequest, RepairRequest, SolveRequest,
    ValidateRequest,
};
use crate::{
    Analysis, Answer, Board, Count, Difficulty, Hint, Picture, ReadError, Repairs, Solution,
    Sudoku, Validation,
};

/// The crate's functions under another work limit, and their longer forms.
///
/// ```
/// use ninefold_core::{Solver, Status, Terms};
///
/// let large = Terms::new().size(16).read("")?;
/// assert_eq!(Solver::new().work_limit(1).solve(&large).status, Status::Undecided);
/// assert_eq!(Solver::new().work_limit(u64::MAX).solve(&large).status, Status::Multiple);
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Solver(solver::Solver);

impl Solver {
    /// A solver whose work limit is 250,000: about a second on any puzzle.
    pub fn new() -> Self {
        Self(solver::Solver::new(Backend::best(), DEFAULT_WORK_LIMIT))
    }

    /// Sets the work after which a puzzle is [undecided](crate::Status::Undecided).
    pub fn work_limit(self, limit: u64) -> Self {
        Self(solver::Solver::new(self.0.backend(), limit))
    }

    /// As [`solve`](crate::solve).
    pub fn solve(&self, puzzle: impl Into<Sudoku>) -> Solution {
        self.ask(SolveRequest { board: puzzle.into(), ..Default::default() })
    }

    /// As [`solve_many`](crate::solve_many).
    pub fn solve_many(&self, boards: &[Board], answers: &mut Vec<Answer>) {
        finished(self.0.solve_all(boards, answers, &Unhurried));
    }

    /// As [`count`](crate::count).
    pub fn count(&self, puzzle: impl Into<Sudoku>, limit: u64) -> Count {
        let puzzle = puzzle.into();
        let is_refused = |_| Unapplied::refusal_among(&self.solve(&puzzle).warnings).is_some();
        if limit == 0 || puzzle.unapplied().is_some_and(is_refused) {
            return Count { found: 0, exact: false };
        }
        finished(puzzle.count(limit, self.0, &Unhurried))
    }

    /// As [`solve`](crate::solve), with a list of up to `limit` solutions, and at most 1,000.
    pub fn solutions(&self, puzzle: impl Into<Sudoku>, limit: u64) -> Solution {
        self.ask(SolveRequest {
            board: puzzle.into(),
            solutions: Some(limit),
            ..Default::default()
        })
    }

    /// As [`analyze`](crate::analyze).
    pub fn analyze(&self, puzzle: impl Into<Sudoku>) -> Analysis {
        self.ask(AnalyzeRequest { board: puzzle.into() })
    }

    /// As [`validate`](crate::validate).
    pub fn validate(&self, board: impl Into<Game>) -> Validation {
        let Game { board, givens, candidates } = board.into();
        self.ask(ValidateRequest { board, givens, candidates, ..Default::default() })
    }

    /// As [`hint`](crate::hint).
    pub fn hint(&self, board: impl Into<Game>) -> Hint {
        let Game { board, givens, candidates } = board.into();
        self.ask(HintRequest { board, givens, candidates })
    }

    /// As [`rate`](crate::rate).
    pub fn rate(&self, puzzle: impl Into<Game>) -> Difficulty {
        let Game { board, givens, candidates } = puzzle.into();
        self.ask(RateRequest { board, givens, candidates, steps: false })
    }

    /// As [`rate`](crate::rate), with every step of the way to the solution.
    pub fn explain(&self, puzzle: impl Into<Game>) -> Difficulty {
        let Game { board, givens, candidates } = puzzle.into();
        self.ask(RateRequest { board, givens, candidates, steps: true })
    }

    /// As [`repair`](crate::repair).
    pub fn repair(&self, board: impl Into<Game>) -> Result<Repairs, ReadError> {
        let game = board.into();
        let givens = game.givens.as_ref().map(Sudoku::only_classic).transpose()?;
        let unapplied = game.board.unapplied().cloned();
        let question = RepairRequest { board: game.board.only_classic()?, givens, unapplied };
        finished(question.reply_or_refusal(self.0, &Unhurried))
    }

    /// As [`render`](crate::render).
    pub fn render(&self, board: impl Into<Game>, options: &RenderOptions) -> Picture {
        let Game { board, givens, candidates } = board.into();
        let RenderOptions { solution, marks, title, has_no_caption } = options.clone();
        let caption = !has_no_caption;
        self.ask(RenderRequest { board, givens, candidates, solution, marks, title, caption })
    }

    fn ask<Q: Question>(&self, question: Q) -> Q::Reply {
        finished(question.reply(self.0, &Unhurried))
    }
}

pub(super) fn finished<T>(work: Result<T, Cancelled>) -> T {
    work.expect("unhurried work is never cancelled")
}
