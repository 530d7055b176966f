//! The spool as a file to seek in, for Parquet, workbooks and the like.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::task::{Wake, Waker};

use ninefold_files::Fault;
use ninefold_files::read::Host;

use super::Spool;

/// It has the whole upload for as long as the reader has given only the first few bytes.
pub struct SpoolHost(pub(super) Arc<Spool>);

impl Host for SpoolHost {
    fn has_whole_file(&self) -> bool {
        self.0.state.lock().opening.is_some()
    }

    /// The spool's file has a gap at its start for the pieces in memory, which this fills.
    fn whole_file(&self) -> io::Result<File> {
        let state = self.0.state.lock();
        if !state.ended {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let pieces: Vec<_> =
            state.opening.iter().flatten().chain(&state.in_memory).cloned().collect();
        drop(state);
        let (file, mut offset) = (self.0.file()?, 0);
        for piece in pieces {
            file.write_all_at(&piece, offset)?;
            offset += piece.len() as u64;
        }
        file.try_clone()
    }

    fn waker(&self) -> Option<Waker> {
        Some(Arc::clone(&self.0).into())
    }

    fn temporary_file(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.0.budget.directory)
    }

    fn take_disk(&self, bytes: u64) -> Result<(), Fault> {
        self.0.take(bytes as usize)
    }
}

impl Wake for Spool {
    fn wake(self: Arc<Self>) {
        self.wake_reader();
    }
}
