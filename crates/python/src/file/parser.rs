//! The child process that parses a file that is not text: another Python, with this module alone.

use std::ffi::OsString;

use ninefold_files::read::{MeteredAllocator, run_parser_process};
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: MeteredAllocator = MeteredAllocator;

pub fn parser_command(py: Python<'_>) -> PyResult<Vec<OsString>> {
    py.import("ninefold._parser")?.call_method0("command")?.extract()
}

#[pyfunction]
pub fn run_parser() -> PyResult<()> {
    Ok(run_parser_process()?)
}
