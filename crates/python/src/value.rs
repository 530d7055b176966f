//! Python's values as JSON, which is the form in which the core reads boards and options.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PySequence, PyString};
use serde_json::{Number, Value};

/// Deeper than any rule or record, and a stop to a list that holds itself.
const MAX_DEPTH: usize = 16;

/// The methods by which NumPy's, Arrow's and our own values, and dates, give plain ones.
const CONVERSIONS: [&str; 6] =
    ["tolist", "to_pylist", "as_py", "to_list", "to_json_value", "isoformat"];

/// What JSON can't hold becomes a word such as `<nan>`, which no reader takes for a cell or a
/// board. So the core's error says where it stands, and in a list only its own row fails.
pub fn to_json(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    convert(object, MAX_DEPTH)
}

pub fn members(dict: &Bound<'_, PyDict>) -> PyResult<Vec<(String, Value)>> {
    members_within(dict, MAX_DEPTH)
}

fn members_within(dict: &Bound<'_, PyDict>, depth: usize) -> PyResult<Vec<(String, Value)>> {
    // A copy, since converting a value may run code that changes the dictionary.
    let member =
        |(name, value): (Bound<'_, PyAny>, _)| Ok((name.to_string(), convert(&value, depth)?));
    dict.copy()?.iter().map(member).collect()
}

fn convert(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if object.is_none() {
        return Ok(Value::Null);
    } else if let Ok(text) = object.cast::<PyString>() {
        return Ok(text.to_string_lossy().into());
    } else if let Ok(flag) = object.cast::<PyBool>() {
        return Ok(flag.is_true().into());
    } else if object.is_instance_of::<PyInt>() {
        let whole = object.extract::<i64>().map(Value::from);
        let whole = whole.or_else(|_| object.extract::<u64>().map(Value::from));
        return Ok(whole.unwrap_or_else(|_| object.extract().unwrap_or(f64::MAX).into()));
    } else if let Ok(real) = object.cast::<PyFloat>() {
        return Ok(Number::from_f64(real.value()).map_or_else(|| foreign(real), Value::Number));
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        return Ok(String::from_utf8_lossy(bytes.as_bytes()).into());
    }
    let Some(depth) = depth.checked_sub(1) else { return Ok(foreign("nested too deeply")) };
    if let Ok(dict) = object.cast::<PyDict>() {
        return Ok(members_within(dict, depth)?.into_iter().collect());
    }
    if object.is_instance_of::<PyList>() || object.cast::<PySequence>().is_ok() {
        return object.try_iter()?.map(|item| convert(&item?, depth)).collect();
    }
    for method in CONVERSIONS {
        if object.hasattr(method)? {
            let plain = object.call_method0(method)?;
            // A long double's `tolist` gives another.
            if !plain.get_type().is(object.get_type()) {
                return convert(&plain, depth);
            }
        }
    }
    if object.hasattr("__array__")? && object.hasattr("columns")? {
        return convert(&object.call_method0("__array__")?, depth);
    }
    match object.extract::<f64>().ok().and_then(Number::from_f64) {
        Some(number) => Ok(number.into()),
        None => Ok(foreign(object.get_type().name()?)),
    }
}

fn foreign(what: impl Display) -> Value {
    format!("<{what}>").into()
}
