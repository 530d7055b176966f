//! Grades a model's predictions, as `/batch` does with `prediction_column`.

use ninefold_core::unstable::{Cancelled, Notation, Pace, Role, Verdict};
use ninefold_core::{Grid, Sudoku};
use ninefold_files::batch::study::{Grade, read_prediction};
use ninefold_files::check::Check;
use ninefold_files::puzzle::RowGrid;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::Value;

use crate::Keywords;
use crate::array::{self, Errors};
use crate::many::solve;
use crate::rows::{Input, Rows, read_keywords};
use crate::threads::{heed_signals, without_gil};
use crate::value::to_json;

/// Whether a prediction is correct, its cell accuracy, and the grid that was graded.
type Score = (bool, f64, Option<String>);

/// Still unread, since each is of its own puzzle's size.
enum Predictions {
    Values(Vec<Value>),
    /// With the size of their boards.
    Cells(Vec<u8>, usize),
}

#[pyfunction]
pub fn grade<'py>(
    puzzles: Input<'py>,
    predictions: Input<'py>,
    keywords: &Keywords<'py>,
) -> PyResult<(Vec<Option<Score>>, Errors, Errors)> {
    let (terms, settings) = read_keywords(keywords)?;
    let (rows, predictions) = (Rows::read(&puzzles, &terms)?, Predictions::take(&predictions)?);
    if rows.len() != predictions.len() {
        return Err(PyValueError::new_err("each puzzle needs one prediction"));
    }
    let scores = without_gil(keywords.py(), |pace| {
        pace.map(rows.len(), &settings, |indexes, pace| {
            let solved = solve(&rows, indexes.clone(), settings.solver, pace)?;
            let graded = indexes.zip(solved).map(|(index, solved)| {
                pace.pause()?;
                let Some((puzzle, verdict)) = solved else { return Ok(None) };
                Ok(Some(score(&puzzle, predictions.read(index, &puzzle, pace)?, &verdict)))
            });
            graded.collect()
        })
    })?;
    let (errors, warnings) = rows.notes();
    Ok((scores, errors, warnings))
}

fn score(puzzle: &Sudoku, prediction: Option<Grid>, verdict: &Verdict) -> Score {
    fn cells(grid: &Grid) -> RowGrid<'_> {
        RowGrid::Other(grid.digits(), grid.alphabet())
    }
    let solutions = verdict.solutions.iter().map(cells);
    let grade = Grade::of(puzzle.view(), prediction.as_ref().map(cells), solutions);
    (grade.verdict == Check::Correct, grade.cell_accuracy, prediction.map(|it| it.to_string()))
}

impl Predictions {
    fn take(input: &Input<'_>) -> PyResult<Self> {
        match input {
            Input::Array(cells, size) => Ok(Self::Cells(array::digits(cells, *size)?.0, *size)),
            Input::List(list) => {
                let value =
                    |(index, it)| heed_signals(list.py(), index).and_then(|()| to_json(&it));
                list.iter().enumerate().map(value).collect::<PyResult<_>>().map(Self::Values)
            }
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Values(values) => values.len(),
            Self::Cells(digits, size) => digits.len() / (size * size),
        }
    }

    fn read(
        &self,
        index: usize,
        puzzle: &Sudoku,
        pace: &dyn Pace,
    ) -> Result<Option<Grid>, Cancelled> {
        let notation = Notation::like(puzzle.size(), *puzzle.alphabet());
        match self {
            Self::Cells(digits, size) => {
                let row = &digits[index * size * size..][..size * size];
                let fits =
                    *size == puzzle.size() && row.iter().all(|&digit| usize::from(digit) <= *size);
                Ok(fits.then(|| puzzle.grid_of(row)))
            }
            Self::Values(values) => match &values[index] {
                Value::String(text) => read_prediction(text, &notation, puzzle.digits(), pace),
                value => match notation.read_json(value, Role::Prediction) {
                    Ok(grid) => Ok(Some(grid)),
                    Err(_) => read_prediction(&value.to_string(), &notation, puzzle.digits(), pace),
                },
            },
        }
    }
}
