//! A command's puzzle file, with a bar that shows how much of it has been read.

use std::fs::File;
use std::io;
use std::sync::Arc;

use indicatif::ProgressBar;
use ninefold_formats::dataset::{Host, LocalFile, Stored};

#[derive(Debug)]
pub struct Input {
    /// `None` for a pipe.
    file: Option<LocalFile>,
    progress: ProgressBar,
}

impl Input {
    pub fn host(file: &File, progress: &ProgressBar) -> io::Result<Option<Arc<dyn Host>>> {
        Ok(Some(Arc::new(Self { file: LocalFile::new(file)?, progress: progress.clone() })))
    }
}

impl Host for Input {
    fn whole_file(&self) -> io::Result<Option<Arc<dyn Stored>>> {
        self.file.as_ref().map_or(Ok(None), Host::whole_file)
    }

    fn report_progress(&self, read: u64, size: u64) {
        self.progress.set_length(size);
        self.progress.set_position(read);
    }
}
