//! What the program around the decoder offers a file that must be read by seeking.

use std::fs::File;
use std::io;
use std::task::Waker;

use crate::Fault;

/// Each method's default suits a program that has only a stream and the system's temporary folder.
pub trait Host: Send + Sync {
    /// Whether it has, or will have, the decoder's whole input in a file, which saves a copy.
    fn has_whole_file(&self) -> bool {
        false
    }

    /// That file. `WouldBlock` means that it is on its way.
    fn whole_file(&self) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// An unlinked file.
    fn temporary_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    /// Grants room in temporary files, until the host is dropped.
    fn take_disk(&self, _bytes: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// Hears how much of the file has been read.
    fn report_progress(&self, _read: u64, _size: u64) {}

    /// With a waker, the decoder never waits for a file's parser: it returns, and this is woken
    /// when there is more.
    fn waker(&self) -> Option<Waker> {
        None
    }
}

/// The host of an input that is a stream.
pub struct Stream;

impl Host for Stream {}
