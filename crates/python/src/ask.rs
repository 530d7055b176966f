//! The routes' questions.

use std::sync::{Mutex, PoisonError};

use ninefold_core::Board;
use ninefold_core::internals::reply::{
    FromOptions, GenerateRequest, HintRequest, Question, RateRequest, RepairRequest, Series,
    Solution, SolveRequest, ValidateRequest,
};
use ninefold_core::internals::solver::{Answer, Solver};
use pyo3::exceptions::{PyLookupError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;

use crate::arguments::{Settings, read};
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
        "hint" => reply::<HintRequest>(board, keywords),
        "rate" => reply::<RateRequest>(board, keywords),
        "repair" => reply::<RepairRequest>(board, keywords),
        _ => Err(PyLookupError::new_err(route.to_owned())),
    }
}

fn reply<Q>(board: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<String>
where
    Q: FromOptions + Question<Reply: Serialize + Send> + Sync,
{
    let (question, settings) = read::<Q>(board, keywords, Settings::ONE_THREAD)?;
    json(&without_gil(board.py(), |pace| question.reply(settings.solver, pace))?)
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
    match without_gil(py, |pace| Solver::default().solve(&plain, pace))? {
        Answer::Unique(solution) => PyString::from_bytes(py, &solution.to_text()),
        answer => Ok(PyString::new(py, &json(&Solution::new(&plain, &answer))?)),
    }
}

/// The board, if `object` is a string of 81 digits and dots.
pub fn plain_board(object: &Bound<'_, PyAny>) -> Option<Board> {
    let text = object.cast::<PyString>().ok()?.to_str().ok()?;
    Board::from_plain_text(text.as_bytes().try_into().ok()?)
}

#[pyfunction]
pub fn generate(keywords: &Bound<'_, PyDict>) -> PyResult<String> {
    let py = keywords.py();
    let (request, settings) =
        read::<GenerateRequest>(py.None().bind(py), keywords, Settings::MANY_THREADS)?;
    let series = Series::new(&request);
    let made = Mutex::new(Vec::new());
    without_gil(py, |pace| {
        let threads = settings.threads(series.pieces().size_hint().0);
        pace.share(threads, series.pieces(), |indexes, (), pace| {
            let piece = (indexes.start, series.puzzles(indexes, settings.solver, pace)?);
            made.lock().unwrap_or_else(PoisonError::into_inner).push(piece);
            Ok(())
        })
    })?;
    let mut made = made.into_inner().unwrap_or_else(PoisonError::into_inner);
    made.sort_unstable_by_key(|&(first, _)| first);
    json(&series.reply(made.into_iter().flat_map(|(_, puzzles)| puzzles).collect()))
}

pub fn json(reply: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(reply).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
