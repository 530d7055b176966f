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
        let mut found = vec![0; bytes.len()];
        self.at(position).read_exact(&mut found).is_ok() && found == bytes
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
