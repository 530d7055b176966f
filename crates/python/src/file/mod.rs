//! Files, in every format that `/batch` reads.

pub mod batch;

pub mod read;

use ninefold_files::batch::BatchSetup;
use ninefold_files::memory::CountingAllocator;
use ninefold_files::{Fault, Limits};
use pyo3::prelude::*;

use crate::arguments::{InputError, Settings};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[pyfunction]
pub fn run_parser() -> PyResult<()> {
    Ok(ninefold_files::read::run_parser_process()?)
}

fn setup(py: Python<'_>, settings: &Settings) -> PyResult<BatchSetup> {
    // The file is the caller's own, and memory does not grow with it.
    let limits = Limits { max_unpacked_bytes: u64::MAX, ..Limits::default() };
    // Another Python, with this module alone, which calls `run_parser`.
    let parser_command = py.import("ninefold._parser")?.call_method0("command")?.extract()?;
    Ok(BatchSetup { solver: settings.solver, limits, parser_command, ..BatchSetup::default() })
}

fn refuse_file(fault: Fault) -> PyErr {
    let choices = fault.choices.map(|choices| (choices.option, choices.values));
    InputError::new_err((fault.code.as_str(), fault.detail, choices))
}
