//! Where a file's bytes come from.

use std::io;

use bytes::Bytes;

pub trait Source: Send {
    /// The next bytes, or none at the end. `WouldBlock` means that no more have arrived yet.
    fn next(&mut self) -> io::Result<Bytes>;

    /// Whether a call may wait for someone else, as a pipe's does. Such a source is not read ahead,
    /// or rows that are ready would wait with it.
    fn may_wait(&self) -> bool {
        false
    }
}

impl Source for Bytes {
    fn next(&mut self) -> io::Result<Bytes> {
        Ok(std::mem::take(self))
    }
}
