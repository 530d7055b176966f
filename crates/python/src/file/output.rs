//! The file of a batch's answer.

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use ninefold_core::unstable::Code;
use ninefold_files::chunk::FileWork;
use ninefold_files::output::OutputFile;
use ninefold_files::write::{Encoder, ParquetFile};
use ninefold_files::{Fault, FaultKind, Summary};
use pyo3::prelude::*;

use super::{os_error, refuse_file};

pub struct Output<'a> {
    /// Set once the input's columns are known, which is before its first row is written.
    pub encoder: Arc<OnceLock<Encoder>>,
    path: Option<&'a Path>,
    /// Made with the answer's first piece, which its header goes before.
    file: Option<OutputFile>,
    parquet: Option<&'a ParquetFile>,
}

impl<'a> Output<'a> {
    pub fn new(path: Option<&'a Path>, work: &'a FileWork) -> Self {
        Self { encoder: Arc::default(), path, file: None, parquet: work.parquet.as_ref() }
    }

    pub fn add(&mut self, piece: &[u8]) -> PyResult<()> {
        match self.parquet.map(ParquetFile::take_bytes) {
            Some(bytes) => self.write(&bytes),
            None => self.write(piece),
        }
    }

    pub fn finish(&mut self, summary: &Summary) -> PyResult<()> {
        let (Some(encoder), mut last) = (self.encoder.get(), Vec::new()) else { return Ok(()) };
        match self.parquet {
            Some(parquet) => last = parquet.finish(summary).map_err(refuse_file)?,
            None => encoder.summary(summary, &mut last),
        }
        self.write(&last)?;
        let Some((path, file)) = self.path.zip(self.file.take()) else { return Ok(()) };
        file.finish().map_err(|error| os_error(path, error))
    }

    /// Marks an answer that has begun as unfinished, so that a pipe's reader can't take it for whole.
    pub fn abort(&mut self, cause: &PyErr) {
        if let (Some(encoder), Some(file)) = (self.encoder.get(), &mut self.file) {
            let mut last = Vec::new();
            encoder.aborted(
                &Fault::new(FaultKind::Internal, Code::Stopped, cause.to_string()),
                &mut last,
            );
            // The caller is about to hear of the first failure, which may be this file's.
            let _ = file.write_all(&last);
        }
    }

    fn write(&mut self, bytes: &[u8]) -> PyResult<()> {
        let Some(path) = self.path else { return Ok(()) };
        let mut header = Vec::new();
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                self.encoder.get().inspect(|encoder| encoder.header(&mut header));
                self.file.insert(OutputFile::create(path).map_err(|error| os_error(path, error))?)
            }
        };
        file.write_all(&header)
            .and_then(|()| file.write_all(bytes))
            .map_err(|error| os_error(path, error))
    }
}
