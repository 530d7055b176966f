//! Many boards as a list, each in any form.

use ninefold_core::Board;
use ninefold_core::internals::reply::{Caller, Options, Refusal};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde_json::Value;

use crate::arguments::{Settings, add_board};
use crate::ask::plain_board;
use crate::many::{self, Findings};
use crate::threads::without_gil;
use crate::value::to_json;

/// Python's objects are read and made with the GIL held: a few milliseconds for this many.
const ITEMS_BETWEEN_SIGNALS: usize = 1 << 12;

/// How a board was given, and so how its solution is.
#[derive(Clone, Copy)]
enum Form {
    Text,
    Cells,
    Rows,
}

/// The solutions, each in its board's form or `None`, and the rest of what was found.
#[pyfunction]
pub fn answer_items<'py>(
    items: &Bound<'py, PyList>,
    rate: bool,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Vec<Bound<'py, PyAny>>, Findings)> {
    let py = items.py();
    let settings =
        Settings::split(keywords, Settings::MANY_THREADS, &mut Options::new(Caller::Local, &[]))?;
    let (mut cells, mut forms, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for (index, item) in items.iter().enumerate() {
        heed_signals(py, index)?;
        let (digits, form) = match read(&item)? {
            Ok((board, form)) => (*board.digits(), form),
            Err(refusal) => {
                errors.push((index, refusal.code, refusal.detail));
                ([u8::MAX; 81], Form::Text)
            }
        };
        cells.extend_from_slice(&digits);
        forms.push(form);
    }

    let mut solutions = vec![0; cells.len()];
    let findings =
        without_gil(py, |pace| many::answer(&cells, &mut solutions, rate, &settings, pace))?;
    let written = solutions.chunks(81).zip(forms).enumerate().map(|(index, (digits, form))| {
        heed_signals(py, index)?;
        write(py, digits, form)
    });
    Ok((written.collect::<PyResult<_>>()?, Findings { errors, ..findings }))
}

fn heed_signals(py: Python<'_>, index: usize) -> PyResult<()> {
    if !(index + 1).is_multiple_of(ITEMS_BETWEEN_SIGNALS) {
        return Ok(());
    }
    // Other threads get their turn too.
    py.detach(|| ());
    py.check_signals()
}

fn read(item: &Bound<'_, PyAny>) -> PyResult<Result<(Board, Form), Refusal>> {
    if let Some(board) = plain_board(item) {
        return Ok(Ok((board, Form::Text)));
    }
    let value = to_json(item)?;
    let form = match value.get(0) {
        Some(Value::Array(_)) => Form::Rows,
        Some(Value::Number(_) | Value::Null) => Form::Cells,
        _ => Form::Text,
    };
    let mut options = Options::new(Caller::Local, &[]).with_board();
    Ok(add_board(&mut options, value).and_then(|()| options.board()).map(|board| (board, form)))
}

fn write<'py>(py: Python<'py>, digits: &[u8], form: Form) -> PyResult<Bound<'py, PyAny>> {
    match form {
        _ if digits.contains(&0) => Ok(py.None().into_bound(py)),
        Form::Text => {
            let text: [u8; 81] = std::array::from_fn(|cell| b'0' + digits[cell]);
            Ok(PyString::from_bytes(py, &text)?.into_any())
        }
        Form::Cells => Ok(PyList::new(py, digits)?.into_any()),
        Form::Rows => digits
            .chunks(9)
            .map(|row| PyList::new(py, row))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
    }
}
