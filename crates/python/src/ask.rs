//! The routes' questions.

use ninefold_core::unstable::{
    AnalyzeRequest, FromOptions, HintRequest, Question, RateRequest, RenderRequest, RepairRequest,
    ShareRequest, SolveRequest, ValidateRequest,
};
use ninefold_core::{Answer, Board, Solution, Solver};
use pyo3::exceptions::{PyLookupError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;

use crate::arguments::{Settings, read, refuse};
use crate::threads::without_gil;

/// The JSON with which the route of that name would answer.
#[pyfunction]
pub fn ask(
    route: &str,
    board: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<String> {
    match route {
        "validate" => reply::<ValidateRequest>(board, keywords),
        "solve" => reply::<SolveRequest>(board, keywords),
        "analyze" => reply::<AnalyzeRequest>(board, keywords),
        "hint" => reply::<HintRequest>(board, keywords),
        "rate" => reply::<RateRequest>(board, keywords),
        "repair" => reply::<RepairRequest>(board, keywords),
        "share" => reply::<ShareRequest>(board, keywords),
        _ => Err(PyLookupError::new_err(route.to_owned())),
    }
}

fn reply<Q>(board: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<String>
where
    Q: FromOptions + Question<Reply: Serialize + Send> + Sync,
{
    let (question, settings) = read::<Q>(board, keywords, Settings::ONE_THREAD)?;
    let reply = without_gil(board.py(), |pace| settings.solver.ask(&question, pace))?;
    json(&reply.map_err(refuse)?)
}

#[pyfunction]
pub fn render(board: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let (question, settings) = read::<RenderRequest>(board, keywords, Settings::ONE_THREAD)?;
    Ok(without_gil(board.py(), |pace| settings.solver.ask(&question, pace))?.map_err(refuse)?.svg)
}

/// As [`ask`], but a plain board with one solution gets those 81 digits alone: writing and
/// reading its JSON would take several times as long as solving it.
#[pyfunction]
pub fn solve<'py>(
    board: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyString>> {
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
pub fn plain_board(object: &Bound<'_, PyAny>) -> Option<Board> {
    let text = object.cast::<PyString>().ok()?.to_str().ok()?;
    Board::from_plain_text(text.as_bytes().try_into().ok()?)
}

pub fn json(reply: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(reply).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
