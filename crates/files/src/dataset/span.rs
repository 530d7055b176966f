//! A stretch of a stored file, through which every offset that a file claims is checked.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_core::unstable::Code;

use super::host::Stored;
use super::trouble::{Result, Trouble, damaged};
use crate::{Fault, FaultKind};

/// Reading it as a stream moves only its own position.
#[derive(Clone)]
pub struct Span {
    file: Arc<dyn Stored>,
    /// Shared by all the spans of a file.
    bytes_read: Arc<AtomicU64>,
    start: u64,
    size: u64,
    position: u64,
}

impl Span {
    pub fn whole(file: Arc<dyn Stored>) -> Self {
        Self { size: file.size(), file, bytes_read: Arc::default(), start: 0, position: 0 }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed)
    }

    pub fn part(&self, offset: impl TryInto<u64>, size: impl TryInto<u64>) -> Result<Self> {
        match (offset.try_into(), size.try_into()) {
            (Ok(offset), Ok(size)) if offset <= self.size && size <= self.size - offset => {
                Ok(Self { start: self.start + offset, size, position: 0, ..self.clone() })
            }
            _ => Err(damaged("it points to data beyond its end")),
        }
    }

    pub fn after(&self, offset: u64) -> Result<Self> {
        self.part(offset, self.size.saturating_sub(offset))
    }

    /// The `size` bytes that end `margin` bytes before the span does.
    pub fn before_end(&self, size: u64, margin: u64) -> Result<Self> {
        self.part(self.size.wrapping_sub(size.saturating_add(margin)), size)
    }

    pub fn array<const N: usize>(&self, offset: u64) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.part(offset, N)?.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The caller has bounded the span's size.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.size as usize];
        self.read_at(&mut bytes, 0)?;
        Ok(bytes)
    }

    /// Fills `buffer`, or as much of it as the span has bytes for.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let length = self.size.saturating_sub(offset).min(buffer.len() as u64) as usize;
        if length > 0 {
            self.file.read_exact_at(&mut buffer[..length], self.start + offset).map_err(unread)?;
            self.bytes_read.fetch_add(length as u64, Relaxed);
        }
        Ok(length)
    }
}

/// A failing disk is no fault of the file's.
pub fn unread(error: io::Error) -> Trouble {
    let detail = format!("the file could not be read: {error}");
    Fault::new(FaultKind::Internal, Code::Internal, detail).into()
}

impl Read for Span {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.read_at(buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Span {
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
