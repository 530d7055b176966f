//! Answers a whole file, as `/batch` does.

use std::path::PathBuf;

use ninefold_files::local::{Failure, LocalBatch, LocalFile, Output};
use pyo3::prelude::*;

use super::{refuse_file, setup};
use crate::Keywords;
use crate::arguments::Settings;
use crate::ask::json;
use crate::threads::without_gil;

/// Writes the answer to `output`, and gives the summary's JSON.
#[pyfunction]
pub fn batch(
    path: PathBuf,
    output: Option<PathBuf>,
    against: Option<PathBuf>,
    keywords: &Keywords,
    progress: Py<PyAny>,
) -> PyResult<String> {
    let mut options = LocalBatch::no_options();
    let settings = Settings::split(keywords, Settings::MANY_THREADS, &mut options)?;
    let (setup, threads) = (setup(keywords.py(), &settings)?, settings.threads(usize::MAX));
    let input = LocalFile::open(&path)?;
    let against = against.as_deref().map(LocalFile::open).transpose()?;
    let output = output.map_or(Output::Nowhere, Output::Path);
    let answered = without_gil(keywords.py(), |pace| {
        let watch = &mut |done, size| {
            pace.call(|py| {
                py.check_signals().and_then(|()| progress.call1(py, (done, size)).map(drop))
            })
        };
        match (LocalBatch { setup, threads, watch }).answer(input, against, output, &options) {
            Ok(answered) => Ok(Ok(answered)),
            Err(Failure::File(fault)) => Ok(Err(refuse_file(fault))),
            Err(Failure::System(error)) => Ok(Err(error.into())),
            Err(Failure::Stopped(cancelled)) => Err(cancelled),
        }
    })??;
    json(&answered.summary)
}
