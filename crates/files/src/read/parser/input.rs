//! The file that a parser reads.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Each clone has a position of its own, and none moves that of the decoder's handle.
#[derive(Clone)]
pub struct Input {
    file: Arc<File>,
    size: u64,
    position: u64,
    /// By all the clones.
    bytes_read: Arc<AtomicU64>,
}

impl Input {
    pub fn new(file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Ok(Self { file: Arc::new(file), size, position: 0, bytes_read: Arc::default() })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed).min(self.size)
    }

    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }

    #[cfg(feature = "parquet")]
    pub fn has_at(&self, position: u64, bytes: &[u8]) -> bool {
        self.bytes_at(position, bytes.len()).is_ok_and(|found| found == bytes)
    }

    /// `Read` would need the room for them to be cleared first.
    #[cfg(feature = "parquet")]
    pub fn bytes_at(&self, position: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        while bytes.len() < length {
            let at = position + bytes.len() as u64;
            if rustix::io::pread(&*self.file, rustix::buffer::spare_capacity(&mut bytes), at)? == 0
            {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        bytes.truncate(length);
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(bytes)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read_at(buffer, self.position)?;
        self.position += length as u64;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}
