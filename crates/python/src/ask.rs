//! The routes' questions.

use ninefold_core::unstable::{self as core, FromOptions, Question};
use ninefold_core::{Answer, Board, Solution, Solver};
use pyo3::exceptions::{PyLookupError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;

use crate::arguments::{Settings, read, refuse};
use crate::threads::without_gil;
use crate::{Keywords, Object};

/// The text with which the route of that name would answer.
#[pyfunction]
pub fn ask(route: &str, board: &Object, keywords: &Keywords) -> PyResult<String> {
    match route {
        "validate" => json(&reply::<core::ValidateRequest>(board, keywords)?),
        "solve" => json(&reply::<core::SolveRequest>(board, keywords)?),
        "analyze" => json(&reply::<core::AnalyzeRequest>(board, keywords)?),
        "hint" => json(&reply::<core::HintRequest>(board, keywords)?),
        "rate" => json(&reply::<core::RateRequest>(board, keywords)?),
        "repair" => json(&reply::<core::RepairRequest>(board, keywords)?),
        "share" => json(&reply::<core::ShareRequest>(board, keywords)?),
        "render" => Ok(reply::<core::RenderRequest>(board, keywords)?.svg),
        _ => Err(PyLookupError::new_err(route.to_owned())),
    }
}

fn reply<Q>(board: &Object, keywords: &Keywords) -> PyResult<Q::Reply>
where
    Q: FromOptions + Question<Reply: Send> + Sync,
{
    let (question, settings) = read::<Q>(board, keywords, Settings::ONE_THREAD)?;
    without_gil(board.py(), |pace| settings.solver.ask(&question, pace))?.map_err(refuse)
}

/// As [`ask`], but a plain board with one solution gets those 81 digits alone: writing and
/// reading its JSON would take several times as long as solving it.
#[pyfunction]
pub fn solve<'py>(board: &Object<'py>, keywords: &Keywords<'py>) -> PyResult<Bound<'py, PyString>> {
    let py = board.py();
    let Some(plain) = plain_board(board).filter(|_| keywords.is_empty()) else {
        return Ok(PyString::new(py, &ask("solve", board, keywords)?));
    };
    match without_gil(py, |pace| Solver::default().solve_board(&plain, pace))? {
        Answer::Unique(solution) => PyString::from_bytes(py, &solution.to_text()),
        answer => Ok(PyString::new(py, &json(&Solution::of_board(&plain, &answer))?)),
    }
}

/// The board, if `object` is a string of 81 digits and dots.
pub fn plain_board(object: &Object) -> Option<Board> {
    let text = object.cast::<PyString>().ok()?.to_str().ok()?;
    Board::from_plain_text(text.as_bytes().try_into().ok()?)
}

pub fn json(reply: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(reply).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
