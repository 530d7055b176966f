//! The two engines, and the only place that chooses between them.
//!
//! [`classic`] solves anything under the classic 9×9 rules, with pencil marks or without. It
//! explains, rates, makes and repairs plain classic boards. [`general`] does the rest, but for
//! repairs. Neither imports the other.

mod classic;
mod common;
mod general;
mod probe;

pub use classic::canonical::{Shuffle, canonical};
#[cfg(all(test, feature = "serde"))]
pub use general::any_rule;
pub use general::open_marks;
pub use probe::{Prober, Unanswered};

use std::iter;
use std::ops::Range;

use crate::model::{
    Advice, Answer, Answers, Board, Code, Count, Digits, Game, GeneratedPuzzle, Rating, ReadError,
    Repairs, Sudoku, SudokuRef, Verdict, Walkthrough, Wishes,
};
use crate::pace::{Cancelled, Pace};
use classic::explain::{self, ScaleRating};
use classic::generate::{CLUES, GenerationOptions};
use classic::solver::{Backend, Effort, Marks};
use general::{Attempt, Order};

/// Pencil-mark puzzles for one call of the classic solver: enough to keep its lanes full.
const MARKS_PER_CALL: usize = 128;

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
pub struct Solver {
    /// Its work limit is the general engine's too.
    classic: classic::solver::Solver,
}

impl Solver {
    /// A solver whose work limit is 250,000: about a second on any puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work after which a puzzle is [undecided](crate::Status::Undecided).
    pub fn work_limit(self, limit: u64) -> Self {
        Self { classic: classic::solver::Solver::new(self.classic.backend(), limit) }
    }
}

#[doc(hidden)]
impl Solver {
    pub const DEFAULT_WORK_LIMIT: u64 = common::DEFAULT_WORK_LIMIT;

    /// Sets the classic solver's instruction set: `auto`, `avx512`, `avx2` or `portable`.
    pub fn with_backend(self, name: &str) -> Result<Self, ReadError> {
        let limit = self.classic.work_limit();
        Ok(Self { classic: classic::solver::Solver::new(Backend::named(name)?, limit) })
    }

    pub fn backend(&self) -> &'static str {
        self.classic.backend().name()
    }

    /// How many solutions this process has withheld because they did not fit their puzzle.
    pub fn failed_checks() -> u64 {
        common::failed_checks()
    }

    /// What the classic search spends on `board`, for the benchmark that looks for slow ones.
    pub fn effort(&self, board: &Board, always_careful: bool) -> Result<Effort, Cancelled> {
        self.classic.effort(board, always_careful)
    }

    /// `count` easy puzzles with their solutions, which are the same on every machine.
    pub fn challenge_set(&self, count: usize) -> Vec<(Board, Board)> {
        classic::generate::challenge_set(self.classic, count)
    }

    pub fn solve_board(&self, board: &Board, pace: &dyn Pace) -> Result<Answer, Cancelled> {
        self.classic.solve(board, pace)
    }

    /// Replaces `answers` with one for each board. This is the quickest way to solve.
    pub fn solve_boards(
        &self,
        boards: &[Board],
        answers: &mut Vec<Answer>,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        self.classic.solve_all(boards, answers, pace)
    }

    /// Adds an answer for each puzzle. Neighbours under the classic rules share the lanes, and
    /// neighbours under any others have their rules compiled once.
    pub fn solve_each(
        &self,
        puzzles: &mut dyn Iterator<Item = SudokuRef<'_>>,
        answers: &mut Answers,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        let (mut puzzles, mut search, mut found) = (puzzles.peekable(), self.search(), Vec::new());
        while let Some(puzzle) = puzzles.next() {
            if !puzzle.rulebook.is_classic() {
                let solver = search.general(puzzle);
                let status = solver.solve(puzzle.clues, puzzle.candidates, pace)?;
                answers.push(puzzle.in_step_with_conflicts(status), solver.solutions());
                continue;
            }
            let more = iter::from_fn(|| puzzles.next_if(|it| it.rulebook.is_classic()));
            let run: Vec<_> = iter::once(puzzle).chain(more).take(MARKS_PER_CALL).collect();
            let marks: Vec<_> = run.iter().copied().filter_map(classic_marks).collect();
            self.classic.solve_all(&marks, &mut found, pace)?;
            for (puzzle, answer) in run.iter().zip(&found) {
                answers.push(puzzle.in_step_with_conflicts(answer.status()), cells_of(answer));
            }
        }
        Ok(())
    }

    /// A verdict on each puzzle, or else the rule that was not applied and withholds it.
    pub fn verdicts(
        &self,
        puzzles: &[&Sudoku],
        pace: &dyn Pace,
    ) -> Result<Vec<Result<Verdict, ReadError>>, Cancelled> {
        let boards: Vec<_> = puzzles.iter().filter_map(|it| it.classic().copied()).collect();
        let mut others = puzzles.iter().filter(|it| it.classic().is_none()).map(|it| it.view());
        let (mut of_boards, mut of_others) = (Vec::new(), Answers::default());
        self.solve_boards(&boards, &mut of_boards, pace)?;
        self.solve_each(&mut others, &mut of_others, pace)?;

        let mut of_boards = of_boards.iter();
        let mut of_others = (0..of_others.count()).map(|place| of_others.get(place));
        let verdict = |puzzle: &&Sudoku| match puzzle.classic() {
            Some(_) => of_boards.next().map(|it| puzzle.verdict(it.status(), cells_of(it))),
            None => of_others
                .next()
                .map(|(status, cells)| puzzle.verdict(status, cells.chunks(puzzle.digits().len()))),
        };
        Ok(puzzles.iter().filter_map(verdict).collect())
    }

    pub(crate) fn verdict(
        &self,
        puzzle: &Sudoku,
        pace: &dyn Pace,
    ) -> Result<Result<Verdict, ReadError>, Cancelled> {
        Ok(self.verdicts(&[puzzle], pace)?.remove(0))
    }

    pub(crate) fn count_solutions(
        &self,
        puzzle: SudokuRef<'_>,
        limit: u64,
        pace: &dyn Pace,
    ) -> Result<Count, Cancelled> {
        match (puzzle.classic(), classic_marks(puzzle)) {
            (Some(board), _) => self.classic.count(&board, limit, pace),
            (_, Some(marks)) => self.classic.count(&marks, limit, pace),
            _ => self.search().general(puzzle).count(puzzle.clues, puzzle.candidates, limit, pace),
        }
    }

    pub(crate) fn search(&self) -> Search {
        let (backend, work_limit) = (self.classic.backend(), self.classic.work_limit());
        Search { backend, work_limit, general: None }
    }

    /// The fewest changes that give the board one solution, and touch none of the givens.
    pub(crate) fn repairs(
        &self,
        game: &Game,
        pace: &dyn Pace,
    ) -> Result<Result<Repairs, ReadError>, Cancelled> {
        let givens = game.givens.as_ref().map_or(Ok(Board::EMPTY), Sudoku::only_classic);
        match (game.board.only_classic(), givens) {
            (Ok(board), Ok(givens)) => {
                classic::repair::repair(&board, &givens, self.classic, pace).map(Ok)
            }
            (Err(error), _) | (_, Err(error)) => Ok(Err(error)),
        }
    }
}

/// Lists solutions, as often as asked, within one work limit for all the lists together.
pub struct Search {
    backend: Backend,
    work_limit: u64,
    /// Kept for the next puzzle with the same rules.
    general: Option<general::Solver>,
}

impl Search {
    /// Up to `limit` solutions, and whether they are proved to be all.
    pub fn list(
        &mut self,
        puzzle: SudokuRef<'_>,
        limit: usize,
        pace: &dyn Pace,
    ) -> Result<(Vec<Vec<u8>>, bool), Cancelled> {
        let (solutions, are_all, spent) = if let Some(marks) = classic_marks(puzzle) {
            let solver = classic::solver::Solver::new(self.backend, self.work_limit);
            let list = solver.solutions(&marks, limit, pace)?;
            (list.found.iter().map(|it| it.digits().into()).collect(), list.complete, list.guesses)
        } else {
            let solver = self.general(puzzle);
            let count = solver.list(puzzle.clues, puzzle.candidates, limit as u64, pace)?;
            (solver.solutions().map(Vec::from).collect(), count.exact, solver.work_done())
        };
        self.work_limit = self.work_limit.saturating_sub(spent);
        Ok((solutions, are_all))
    }

    #[inline]
    fn general(&mut self, puzzle: SudokuRef<'_>) -> &mut general::Solver {
        self.general.take_if(|solver| solver.rulebook() != puzzle.rulebook);
        let new = || general::Solver::new(puzzle.rulebook.clone(), 0);
        let solver = self.general.get_or_insert_with(new);
        solver.set_work_limit(self.work_limit);
        solver
    }
}

/// The puzzle as the classic solver takes it, if its rules are the classic ones.
fn classic_marks(SudokuRef { rulebook, clues, candidates, .. }: SudokuRef<'_>) -> Option<Marks> {
    let mask = |cell: usize| {
        let marks = candidates.map_or(Digits::all(9), |candidates| candidates[cell]);
        (if clues[cell] == 0 { marks } else { marks & Digits::only(clues[cell]) }).0 as u16
    };
    rulebook.is_classic().then(|| Marks::new(std::array::from_fn(mask)))
}

fn cells_of(answer: &Answer) -> impl Iterator<Item = &[u8]> {
    answer.solutions().iter().map(|board| &board.digits()[..])
}

/// Solving as people do. In each, `solution` must be the puzzle's only one.
impl SudokuRef<'_> {
    /// The rating of [`Self::walkthrough`], which for a classic puzzle takes much less time.
    pub fn rating(self, solution: &[u8], pace: &dyn Pace) -> Result<Rating, Cancelled> {
        Ok(match self.classic_with(solution) {
            Some([board, solution]) => explain::rate(&board, &solution, pace)?.into(),
            None => self.walkthrough(solution, false, pace)?.rating,
        })
    }

    pub fn walkthrough(
        self,
        solution: &[u8],
        with_steps: bool,
        pace: &dyn Pace,
    ) -> Result<Walkthrough, Cancelled> {
        if let Some([board, solution]) = self.classic_with(solution) {
            let explain::Path { rating, techniques, steps } =
                explain::analyse(&board, &solution, with_steps, pace)?;
            return Ok(Walkthrough { rating: rating.into(), techniques, steps, marks: None });
        }
        Attempt::at_start(self, Some(solution)).path(with_steps.then_some(self.alphabet), pace)
    }

    /// The steps that hold in every solution. The classic ladder is no use here, since it counts on
    /// there being just one.
    pub(crate) fn draft_walkthrough(
        self,
        with_steps: bool,
        pace: &dyn Pace,
    ) -> Result<Walkthrough, Cancelled> {
        Attempt::at_start(self, None).path(with_steps.then_some(self.alphabet), pace)
    }

    /// The steps to the next digit from a player's `marks`. A draft has no `solution`.
    pub(crate) fn next_steps(
        self,
        marks: Option<&[Digits]>,
        solution: Option<&[u8]>,
        pace: &dyn Pace,
    ) -> Result<Advice, Cancelled> {
        let Some([board, solution]) = solution.and_then(|it| self.classic_with(it)) else {
            return Attempt { marks, ..Attempt::at_start(self, solution) }
                .hint(self.alphabet, pace);
        };
        let marks = marks.map(|marks| std::array::from_fn(|cell| marks[cell].0 as u16));
        let advice = explain::hint(&board, marks.as_ref(), &solution, pace)?;
        let marks = advice.marks.map(|mask| Digits(mask.into())).into();
        Ok(Advice { steps: advice.steps, marks, stopped_early: false })
    }

    fn classic_with(self, solution: &[u8]) -> Option<[Board; 2]> {
        Some([self.classic()?, Board::from_valid_digits(solution.try_into().ok()?)])
    }
}

impl From<ScaleRating> for Rating {
    fn from(ScaleRating { rating, level, lower_bound }: ScaleRating) -> Self {
        Self { rating: Some(rating), level, lower_bound }
    }
}

/// An endless series of new puzzles. Each depends on the options and on its own index alone.
#[derive(Debug, Clone)]
pub enum Generator {
    Classic(GenerationOptions),
    General(Order),
}

impl Generator {
    /// Fails if there are no such puzzles.
    pub fn new(wishes: Wishes) -> Result<Self, ReadError> {
        let Wishes { seed, size, variant, level, symmetry, ref clues, ref rating, technique } =
            wishes;
        let refuse = |detail| ReadError::new(Code::BadOption, detail);
        if size != 9 || variant.is_some() {
            if rating.is_some() || technique.is_some() {
                let detail =
                    "`rating` and `technique` are for classic puzzles only; ask for a `level`";
                return Err(refuse(detail.into()));
            }
            return Order::new(wishes).map(Self::General);
        }
        if clues.as_ref().is_some_and(|it| !CLUES.contains(it.start()) || !CLUES.contains(it.end()))
        {
            let (fewest, most) = CLUES.into_inner();
            return Err(refuse(format!(
                "`clues` must be from {fewest} to {most} for a classic puzzle"
            )));
        }
        let (clues, rating) = (clues.clone(), rating.clone());
        let options = GenerationOptions { seed, level, symmetry, clues, rating, technique };
        options.check().map(|()| Self::Classic(options))
    }

    pub fn is_classic(&self) -> bool {
        matches!(self, Self::Classic(_))
    }

    /// How many puzzles a thread should make at a time.
    pub fn piece(&self) -> u64 {
        match self {
            Self::Classic(_) => classic::generate::PIECE,
            Self::General(order) => order.piece(),
        }
    }

    /// The inner error says that no such puzzle was found in bounded work.
    pub fn puzzles(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<Result<Vec<GeneratedPuzzle>, ReadError>, Cancelled> {
        Ok(match self {
            Self::Classic(options) => {
                let made = options.puzzles(indexes, solver.classic, pace)?;
                made.map(|made| made.into_iter().map(From::from).collect())
                    .ok_or_else(|| options.none_found())
            }
            Self::General(order) => {
                indexes.map(|index| order.puzzle(index, pace)).collect::<Result<_, _>>()?
            }
        })
    }

    /// The clues and the solution of each puzzle, for `take`. This is quicker for classic puzzles,
    /// which it rates only if it must.
    pub fn unrated(
        &self,
        indexes: Range<u64>,
        solver: Solver,
        pace: &dyn Pace,
        take: &mut dyn FnMut(&[u8], &[u8]),
    ) -> Result<Result<(), ReadError>, Cancelled> {
        let Self::Classic(options) = self else {
            let made = self.puzzles(indexes, solver, pace)?;
            return Ok(made.map(|all| {
                all.iter().for_each(|it| take(it.puzzle.digits(), it.solution.digits()))
            }));
        };
        let made =
            options.unrated(indexes, solver.classic, pace)?.ok_or_else(|| options.none_found());
        Ok(made.map(|all| {
            all.iter().for_each(|[puzzle, solution]| take(puzzle.digits(), solution.digits()))
        }))
    }
}
