//! Files, in every format that `/batch` reads.

pub mod batch;
pub mod parser;
pub mod read;

use ninefold_files::batch::BatchSetup;
use ninefold_files::{Fault, Limits};
use pyo3::prelude::*;

use crate::arguments::{InputError, Settings};

fn setup(py: Python<'_>, settings: &Settings) -> PyResult<BatchSetup> {
    // The file is the caller's own, and memory does not grow with it.
    let limits = Limits { max_unpacked_bytes: u64::MAX, ..Limits::default() };
    let parser_command = parser::parser_command(py)?;
    Ok(BatchSetup { solver: settings.solver, limits, parser_command, ..BatchSetup::default() })
}

fn refuse_file(fault: Fault) -> PyErr {
    let choices = fault.choices.map(|choices| (choices.option, choices.values));
    InputError::new_err((fault.code.as_str(), fault.detail, choices))
}
