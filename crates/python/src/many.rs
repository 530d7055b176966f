//! Solves and rates many boards.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::unstable::{Cancelled, Named, Pace, Verdict};
use ninefold_core::{Solver, Sudoku};
use pyo3::prelude::*;

use crate::array::{self, Errors};
use crate::rows::{Input, Rows, read_keywords, template};
use crate::threads::without_gil;
use crate::{Keywords, Object};

/// A row's status is its place in `STATUSES` of `_many.py`: the core's in their order, and then this.
pub const ERROR: u8 = 5;

/// A rating, which only a classic puzzle has; a level; and whether they are a lower bound.
type Rated = (Option<f64>, &'static str, bool);

/// What is known of the rows, besides their solutions.
#[derive(Default, IntoPyObject)]
pub struct Findings {
    pub statuses: Vec<u8>,
    pub errors: Errors,
    /// In the same form: what a row held that was not applied.
    pub warnings: Errors,
    /// Empty unless they were asked for.
    pub ratings: Vec<Option<Rated>>,
}

/// The rows' solutions, and the rest of what was found.
#[pyfunction]
pub fn solve_many<'py>(
    input: Input<'py>,
    rate: bool,
    keywords: &Keywords<'py>,
) -> PyResult<(Object<'py>, Findings)> {
    let (terms, settings) = read_keywords(keywords)?;
    if let (Input::Array(cells, size), false) = (&input, rate)
        && template(&terms, *size).map(|it| it.classic().is_some() && it.warnings().is_empty())?
    {
        return array::solve(cells, &settings);
    }
    if let (Input::List(list), false, true) = (&input, rate, terms.is_empty())
        && let Some(solved) = array::solve_texts(list, &settings)?
    {
        return Ok(solved);
    }
    let rows = Rows::read(&input, &terms)?;
    let answers = without_gil(keywords.py(), |pace| {
        pace.map(rows.len(), &settings, |indexes, pace| {
            let answer = |solved: Solved<'_>| {
                let Some((puzzle, verdict)) = solved else { return Ok((ERROR, None, None)) };
                let rated = if rate { rating(&puzzle, &verdict, pace)? } else { None };
                Ok((verdict.status as u8, rated, verdict.solutions.into_iter().next()))
            };
            solve(&rows, indexes, settings.solver, pace)?.into_iter().map(answer).collect()
        })
    })?;
    let statuses = answers.iter().map(|answer| answer.0).collect();
    let ratings = if rate { answers.iter().map(|answer| answer.1).collect() } else { Vec::new() };
    let solutions = rows.write(keywords.py(), answers.into_iter().map(|answer| answer.2))?;
    let (errors, warnings) = rows.notes();
    Ok((solutions, Findings { statuses, errors, warnings, ratings }))
}

/// A row and its verdict, unless it can't be read or is refused.
pub type Solved<'a> = Option<(Cow<'a, Sudoku>, Verdict)>;

pub fn solve<'a>(
    rows: &'a Rows,
    indexes: Range<usize>,
    solver: Solver,
    pace: &dyn Pace,
) -> Result<Vec<Solved<'a>>, Cancelled> {
    let puzzles: Vec<_> = indexes.clone().map(|index| rows.get(index)).collect();
    let readable: Vec<_> = puzzles.iter().flatten().map(Cow::as_ref).collect();
    let mut verdicts = solver.verdicts(&readable, pace)?.into_iter();
    let solved =
        |(index, puzzle): (_, Option<_>)| Some((puzzle?, rows.accept(index, verdicts.next()?)?));
    Ok(indexes.zip(puzzles).map(solved).collect())
}

fn rating(puzzle: &Sudoku, verdict: &Verdict, pace: &dyn Pace) -> Result<Option<Rated>, Cancelled> {
    let Some(solution) = verdict.only_solution() else { return Ok(None) };
    let rated = puzzle.view().rating(solution.digits(), pace)?;
    Ok(Some((rated.rating, rated.level.name(), rated.lower_bound)))
}
