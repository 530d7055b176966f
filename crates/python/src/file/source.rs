//! A file on a disk, as chunks of rows.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_files::read::{DecodeOptions, Decoder, Host, seekable};
use ninefold_files::reader::{Blocks, Reader};
use pyo3::prelude::*;

use super::parser::parser_command;
use super::{os_error, refuse_file};

/// Counts what has been read of a file, whether in order or by seeking.
#[derive(Debug)]
pub struct Progress {
    file: Option<File>,
    done: AtomicU64,
    size: AtomicU64,
}

impl Progress {
    /// The bytes that have been read, and how many there are; 0 for a pipe.
    pub fn bytes(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.size.load(Relaxed))
    }
}

impl Host for Progress {
    fn has_whole_file(&self) -> bool {
        self.file.is_some()
    }

    fn whole_file(&self) -> io::Result<File> {
        self.file.as_ref().ok_or(io::ErrorKind::Unsupported)?.try_clone()
    }

    fn report_progress(&self, read: u64, size: u64) {
        self.done.store(read, Relaxed);
        self.size.store(size, Relaxed);
    }
}

struct Counted(File, Arc<Progress>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.done.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

pub fn open(
    py: Python<'_>,
    path: &Path,
    options: DecodeOptions,
) -> PyResult<(Reader, Arc<Progress>)> {
    let opened = File::open(path).and_then(|file| match file.metadata()?.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => Ok((seekable(&file)?, file.metadata()?.len(), file)),
    });
    let (whole, size, file) = opened.map_err(|error| os_error(path, error))?;
    let size = if whole.is_some() { size } else { 0 }.into();
    let progress = Arc::new(Progress { file: whole, done: 0.into(), size });
    let options =
        DecodeOptions { host: progress.clone(), parser_command: parser_command(py)?, ..options };
    let decoder = Decoder::new(options).map_err(refuse_file)?;
    let bytes = Blocks(Counted(file, progress.clone()));
    Ok((Reader::new(Box::new(bytes), decoder), progress))
}
