//! Solves and checks a [`Sudoku`] with whichever engine it is for.

use std::sync::Arc;

use super::{Conflict, ConflictUnit, Digits, Form, Grid, Rulebook, Sudoku, Unapplied};
use crate::classic::solver::{Answer, Count, Marks, Solver, Status};
use crate::classic::{self, Board};
use crate::pace::{Cancelled, Pace};
use crate::text::Warning;

/// A puzzle's status, with the solutions that show it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// One if it is `unique`, two if `multiple`, and otherwise none.
    pub solutions: Vec<Grid>,
    /// What was not applied. If that calls for a refusal, it is here and the status is `undecided`.
    pub warnings: Vec<Warning>,
}

impl Verdict {
    /// The verdict on a puzzle, from what was found without the rules that are `unapplied`.
    pub fn new(status: Status, solutions: Vec<Grid>, unapplied: Option<&Arc<Unapplied>>) -> Self {
        let warnings = unapplied.map_or_else(Vec::new, |unapplied| unapplied.remarks(status));
        match Unapplied::refusal_among(&warnings) {
            Some(_) => Self { status: Status::Undecided, solutions: Vec::new(), warnings },
            None => Self { status, solutions, warnings },
        }
    }

    pub fn only_solution(&self) -> Option<&Grid> {
        self.solutions.first().filter(|_| self.status == Status::Unique)
    }
}

#[doc(hidden)]
impl Sudoku {
    /// `solver` gives the work limit for either engine.
    pub fn solve(&self, solver: Solver, pace: &dyn Pace) -> Result<Verdict, Cancelled> {
        let puzzle = match self.form() {
            Form::Classic(board) => return Ok(self.verdict(&solver.solve(board, pace)?)),
            Form::General(puzzle) => puzzle,
        };
        let (clues, mut cells) = (puzzle.clues(), Vec::new());
        let mut solver = AnySolver::new(solver);
        let status =
            solver.solve(puzzle.rulebook(), clues, puzzle.candidates(), &mut cells, pace)?;
        let solutions = cells.chunks(clues.len()).map(|it| self.grid_of(it)).collect();
        Ok(Verdict::new(status, solutions, self.unapplied()))
    }

    /// The classic solver's answer, in this puzzle's symbols.
    pub fn verdict(&self, answer: &Answer) -> Verdict {
        let solutions = answer.solutions().iter().map(|board| self.grid_of(board.digits()));
        Verdict::new(answer.status(), solutions.collect(), self.unapplied())
    }

    pub fn count(&self, limit: u64, solver: Solver, pace: &dyn Pace) -> Result<Count, Cancelled> {
        let puzzle = match self.form() {
            Form::Classic(board) => return solver.count(board, limit, pace),
            Form::General(puzzle) => puzzle,
        };
        let (rulebook, clues, candidates) =
            (puzzle.rulebook(), puzzle.clues(), puzzle.candidates());
        match rulebook.classic_marks(clues, candidates) {
            Some(marks) => solver.count_marks(&marks, limit, pace),
            None => super::Solver::new(rulebook.clone(), solver.work_limit())
                .count(clues, candidates, limit, pace),
        }
    }

    /// Up to `limit` solutions, and whether they are proved to be all.
    pub fn list(
        &self,
        limit: usize,
        solver: Solver,
        pace: &dyn Pace,
    ) -> Result<(Vec<Grid>, bool), Cancelled> {
        let puzzle = self.puzzle();
        let (rulebook, clues, candidates) =
            (puzzle.rulebook(), puzzle.clues(), puzzle.candidates());
        if let Some(marks) = rulebook.classic_marks(clues, candidates) {
            let solutions = solver.solutions(&marks, limit, pace)?;
            let grids = solutions.found.iter().map(|board| self.grid_of(board.digits()));
            return Ok((grids.collect(), solutions.complete));
        }
        let mut solver = super::Solver::new(rulebook.clone(), solver.work_limit());
        let count = solver.list(clues, candidates, limit as u64, pace)?;
        Ok((solver.solutions().map(|cells| self.grid_of(cells)).collect(), count.exact))
    }

    pub fn conflicts(&self) -> Vec<Conflict> {
        match self.form() {
            Form::Classic(board) => classic::conflicts(board).into_iter().map(From::from).collect(),
            Form::General(puzzle) => {
                puzzle.rulebook().all_conflicts(puzzle.clues(), puzzle.candidates())
            }
        }
    }
}

/// Solves one puzzle after another, each with the engine that suits it. It keeps the last rules
/// that it compiled, so that a run of puzzles with the same rules allocates nothing.
pub struct AnySolver {
    classic: Solver,
    general: Option<super::Solver>,
}

impl AnySolver {
    /// `classic` gives the work limit for either engine.
    pub fn new(classic: Solver) -> Self {
        Self { classic, general: None }
    }

    /// Appends the cells of the solutions that show the status to `solutions`.
    #[inline]
    pub fn solve(
        &mut self,
        rulebook: &Arc<Rulebook>,
        clues: &[u8],
        candidates: Option<&[Digits]>,
        solutions: &mut Vec<u8>,
        pace: &dyn Pace,
    ) -> Result<Status, Cancelled> {
        let status = match rulebook.classic_marks(clues, candidates) {
            Some(marks) => {
                let answer = self.classic.solve_marks(&marks, pace)?;
                solutions.extend(answer.solutions().iter().flat_map(Board::digits));
                answer.status()
            }
            None => {
                self.general.take_if(|solver| solver.rulebook() != rulebook);
                let new = || super::Solver::new(rulebook.clone(), self.classic.work_limit());
                let solver = self.general.get_or_insert_with(new);
                let status = solver.solve(clues, candidates, pace)?;
                solver.solutions().for_each(|solution| solutions.extend_from_slice(solution));
                status
            }
        };
        Ok(rulebook.in_step_with_conflicts(status, clues, candidates))
    }
}

impl Rulebook {
    /// The puzzle as the classic solver takes it, if these are the classic rules.
    #[inline]
    pub fn classic_marks(&self, clues: &[u8], candidates: Option<&[Digits]>) -> Option<Marks> {
        let mask = |cell: usize| {
            let marks = candidates.map_or(Digits::all(9), |candidates| candidates[cell]);
            (if clues[cell] == 0 { marks } else { marks & Digits::only(clues[cell]) }).0 as u16
        };
        self.is_classic().then(|| Marks::new(std::array::from_fn(mask)))
    }

    /// Whichever engine found no solution, the puzzle is `invalid` just if it has conflicts.
    #[inline]
    pub fn in_step_with_conflicts(
        &self,
        status: Status,
        clues: &[u8],
        candidates: Option<&[Digits]>,
    ) -> Status {
        match status {
            Status::Unsolvable | Status::Invalid if candidates.is_some() => {
                let is_legal = self.allows(clues) && unmarked(clues, candidates).next().is_none();
                if is_legal { Status::Unsolvable } else { Status::Invalid }
            }
            _ => status,
        }
    }

    /// [`Self::conflicts`], and then one for each digit that its cell's marks rule out.
    pub fn all_conflicts(&self, grid: &[u8], candidates: Option<&[Digits]>) -> Vec<Conflict> {
        let mut conflicts = self.conflicts(grid);
        conflicts.extend(unmarked(grid, candidates).map(|index| {
            let cell = self.shape().cell(index);
            let detail = Some(format!("{} is not among the marks at {cell}", grid[index]));
            let (unit, cells) = (ConflictUnit::Candidates, vec![cell]);
            Conflict { unit, index: index + 1, digit: None, cells, detail }
        }));
        conflicts
    }
}

fn unmarked(grid: &[u8], candidates: Option<&[Digits]>) -> impl Iterator<Item = usize> {
    let cells = grid.iter().zip(candidates.unwrap_or_default()).enumerate();
    cells.filter(|(_, (digit, marks))| **digit > 0 && !marks.contains(**digit)).map(|it| it.0)
}
