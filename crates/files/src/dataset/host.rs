//! What the program around the decoder offers a file that must be read by seeking.

use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use crate::Fault;

/// Bytes that can be read at any place.
pub trait Stored: Send + Sync {
    fn size(&self) -> u64;

    /// The caller keeps within [`Self::size`].
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
}

/// Each method's default suits a program that has only a stream and the system's temporary folder.
pub trait Host: Debug + Send + Sync {
    /// The decoder's whole input, which saves it a copy. `WouldBlock` means that it is on its way.
    fn whole_file(&self) -> io::Result<Option<Arc<dyn Stored>>> {
        Ok(None)
    }

    /// An unlinked file.
    fn temporary_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    /// Grants room in temporary files, until the host is dropped.
    fn take_disk(&self, _bytes: u64) -> Result<(), Fault> {
        Ok(())
    }

    /// Hears how much of the stored file has been read.
    fn report_progress(&self, _read: u64, _size: u64) {}
}

/// The host of an input that is a stream.
#[derive(Debug)]
pub struct Stream;

impl Host for Stream {}

/// The host of an input that is a whole file on a disk.
#[derive(Debug, Clone)]
pub struct LocalFile {
    file: Arc<File>,
    size: u64,
}

impl LocalFile {
    /// `None` for a pipe or a terminal, and for a file whose reading has begun.
    pub fn new(mut file: &File) -> io::Result<Option<Self>> {
        let metadata = file.metadata()?;
        if !metadata.is_file() || io::Seek::stream_position(&mut file)? > 0 {
            return Ok(None);
        }
        Ok(Some(Self { file: Arc::new(file.try_clone()?), size: metadata.len() }))
    }
}

impl Host for LocalFile {
    fn whole_file(&self) -> io::Result<Option<Arc<dyn Stored>>> {
        Ok(Some(Arc::new(self.clone())))
    }
}

impl Stored for LocalFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.file.read_exact_at(buffer, offset)
    }
}
