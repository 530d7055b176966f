//! A file on a disk or a pipe, and how much of it has been read.

use std::fs::{File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{WATCH_INTERVAL, naming};
use crate::batch::Input;
use crate::batch::reader::{READ_BYTES, Source};
use crate::read::Host;

pub struct LocalFile {
    pub(super) name: PathBuf,
    pub(super) metadata: Metadata,
    file: File,
}

impl LocalFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        File::open(path).and_then(|file| Self::new(path, file)).map_err(naming("read", path))
    }

    /// For a file that is open already, such as standard input.
    pub fn new(name: &Path, file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Self { name: name.into(), metadata, file })
    }

    pub fn into_input(mut self) -> io::Result<(Input, Arc<Progress>)> {
        let is_pipe = !self.metadata.is_file();
        // A larger pipe lets its writer go on while the workers are busy.
        #[cfg(target_os = "linux")]
        let _ = is_pipe.then(|| rustix::pipe::fcntl_setpipe_size(&self.file, 1 << 20));
        let is_whole = !is_pipe && self.file.stream_position()? == 0;
        let progress = Arc::new(Progress {
            whole: is_whole.then(|| self.file.try_clone()).transpose()?,
            done: 0.into(),
            size: if is_pipe { 0 } else { self.metadata.len() }.into(),
        });
        let source = Box::new(Counted { file: self.file, is_pipe, progress: progress.clone() });
        Ok((Input { source, host: Some(progress.clone()), content_encoding: None }, progress))
    }
}

/// Counts what has been read of a file, whether in order or by seeking.
pub struct Progress {
    whole: Option<File>,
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
        self.whole.is_some()
    }

    fn whole_file(&self) -> io::Result<File> {
        self.whole.as_ref().ok_or(io::ErrorKind::Unsupported)?.try_clone()
    }

    fn report_progress(&self, read: u64, size: u64) {
        self.done.store(read, Relaxed);
        self.size.store(size, Relaxed);
    }
}

struct Counted {
    file: File,
    is_pipe: bool,
    progress: Arc<Progress>,
}

impl Source for Counted {
    fn next(&mut self) -> io::Result<bytes::Bytes> {
        // A silent pipe must not keep a worker from seeing that its batch has been stopped.
        let patience = Timespec { tv_sec: 0, tv_nsec: WATCH_INTERVAL.subsec_nanos().into() };
        if self.is_pipe
            && poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&patience))? == 0
        {
            return Err(io::ErrorKind::Interrupted.into());
        }
        // `Read` would need the block to be cleared first.
        let mut block = Vec::with_capacity(READ_BYTES);
        let count = rustix::io::read(&self.file, spare_capacity(&mut block))?;
        self.progress.done.fetch_add(count as u64, Relaxed);
        Ok(block.into())
    }

    fn may_wait(&self) -> bool {
        self.is_pipe
    }
}
