//! A command's puzzle file, with a bar that shows how much of it has been read.

use std::fs::File;
use std::io;
use std::sync::Arc;

use indicatif::ProgressBar;
use ninefold_files::read::{Host, seekable};
use ninefold_files::reader::{Blocks, Source};

use super::read_ahead::ReadAhead;

#[derive(Debug)]
pub struct Input {
    /// `None` for a pipe.
    file: Option<File>,
    progress: ProgressBar,
}

impl Input {
    pub fn host(file: &File, progress: &ProgressBar) -> io::Result<Option<Arc<dyn Host>>> {
        Ok(Some(Arc::new(Self { file: seekable(file)?, progress: progress.clone() })))
    }

    pub fn source(file: File, progress: &ProgressBar) -> io::Result<Box<dyn Source>> {
        let (is_pipe, input) = (!file.metadata()?.is_file(), progress.wrap_read(file));
        Ok(if is_pipe { Box::new(ReadAhead::start(input)?) } else { Box::new(Blocks(input)) })
    }
}

impl Host for Input {
    fn has_whole_file(&self) -> bool {
        self.file.is_some()
    }

    fn whole_file(&self) -> io::Result<File> {
        self.file.as_ref().ok_or(io::ErrorKind::Unsupported)?.try_clone()
    }

    fn report_progress(&self, read: u64, size: u64) {
        self.progress.set_length(size);
        self.progress.set_position(read);
    }
}
