//! Where a file's bytes come from.

use std::io::{self, Read};

use bytes::Bytes;

use super::CHUNK_BYTES;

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

/// Reads on the thread that asks, which then has the bytes in its cache.
pub struct Blocks<R>(pub R);

impl<R: Read + Send> Source for Blocks<R> {
    fn next(&mut self) -> io::Result<Bytes> {
        let mut block = vec![0; CHUNK_BYTES];
        let length = self.0.read(&mut block)?;
        block.truncate(length);
        Ok(block.into())
    }
}
