//! Files, in every format that `/batch` reads.

pub mod batch;
mod options;
mod output;
pub mod parser;
pub mod read;
mod source;

use std::io;
use std::path::Path;

use ninefold_files::Fault;
use pyo3::prelude::*;

use crate::arguments::InputError;

fn refuse_file(fault: Fault) -> PyErr {
    let choices = fault.choices.map(|choices| (choices.option, choices.values));
    InputError::new_err((fault.code.as_str(), fault.detail, choices))
}

/// The `OSError` of that kind, with the file's name in it.
fn os_error(path: &Path, error: io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}
