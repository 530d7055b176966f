//! A file on a disk, as chunks of rows.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_files::dataset::{Host, LocalFile, Stored};
use ninefold_files::decode::{DecodeOptions, Decoder};
use ninefold_files::reader::{Blocks, Reader};
use pyo3::prelude::*;

use super::{os_error, refuse_file};

/// Counts what has been read of a file, whether in order or by seeking.
#[derive(Debug)]
pub struct Progress {
    file: Option<LocalFile>,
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
    fn whole_file(&self) -> io::Result<Option<Arc<dyn Stored>>> {
        self.file.as_ref().map_or(Ok(None), Host::whole_file)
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

pub fn open(path: &Path, options: DecodeOptions) -> PyResult<(Reader, Arc<Progress>)> {
    let opened = File::open(path).and_then(|file| match file.metadata()?.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => Ok((LocalFile::new(&file)?, file)),
    });
    let (whole, file) = opened.map_err(|error| os_error(path, error))?;
    let size = whole.as_ref().map_or(0, Stored::size).into();
    let progress = Arc::new(Progress { file: whole, done: 0.into(), size });
    let decoder =
        Decoder::new(DecodeOptions { host: progress.clone(), ..options }).map_err(refuse_file)?;
    let bytes = Blocks(Counted(file, progress.clone()));
    Ok((Reader::new(Box::new(bytes), decoder), progress))
}
