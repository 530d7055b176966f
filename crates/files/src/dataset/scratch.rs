//! Bytes that are written once and then read at any place: in memory if few, else in a file.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use ninefold_core::unstable::Code;

use super::host::{Host, Stored};
use super::span::Span;
use crate::{Fault, FaultKind};

/// The most that waits in memory, which is also the size of a write.
const TAIL_BYTES: usize = 128 << 10;

pub struct Scratch {
    host: Arc<dyn Host>,
    file: Option<File>,
    written: u64,
    /// Follows the file's bytes.
    tail: Vec<u8>,
}

impl Scratch {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        Self { host: Arc::clone(host), file: None, written: 0, tail: Vec::new() }
    }

    pub fn push(&mut self, mut bytes: &[u8]) -> Result<(), Fault> {
        while let Some((first, rest)) = bytes.split_at_checked(TAIL_BYTES - self.tail.len()) {
            self.tail.extend_from_slice(first);
            self.host.take_disk(TAIL_BYTES as u64)?;
            self.write_tail().map_err(|error| {
                let detail = format!("a temporary file could not be written: {error}");
                Fault::new(FaultKind::Unavailable, Code::SpoolFull, detail)
            })?;
            bytes = rest;
        }
        self.tail.extend_from_slice(bytes);
        Ok(())
    }

    fn write_tail(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(self.host.temporary_file()?),
        };
        file.write_all(&self.tail)?;
        self.written += self.tail.len() as u64;
        self.tail.clear();
        Ok(())
    }

    /// Takes what was written, and leaves it empty.
    pub fn finish(&mut self) -> Span {
        Span::whole(Arc::new(std::mem::replace(self, Self::new(&self.host))))
    }
}

impl Stored for Scratch {
    fn size(&self) -> u64 {
        self.written + self.tail.len() as u64
    }

    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let from_file = self.written.saturating_sub(offset).min(buffer.len() as u64) as usize;
        let (first, rest) = buffer.split_at_mut(from_file);
        if let Some(file) = &self.file {
            file.read_exact_at(first, offset)?;
        }
        let start = offset.saturating_sub(self.written) as usize;
        rest.copy_from_slice(&self.tail[start..start + rest.len()]);
        Ok(())
    }
}
