//! The spool as a file to seek in, for Parquet, workbooks and the like.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::{fmt, io};

use bytes::Bytes;
use ninefold_files::Fault;
use ninefold_files::dataset::{Host, Stored};

use super::{Spool, SpoolReader};

struct SpoolHost(Arc<Spool>);

struct WholeUpload {
    spool: Arc<Spool>,
    /// The pieces in memory, each with the offset of its end. The spool's file follows them.
    pieces: Vec<(u64, Bytes)>,
    size: u64,
}

impl SpoolReader {
    /// It has the whole upload for as long as this reader has given only the first few bytes.
    pub fn host(&self) -> Arc<dyn Host> {
        Arc::new(SpoolHost(Arc::clone(&self.spool)))
    }
}

impl Host for SpoolHost {
    fn whole_file(&self) -> io::Result<Option<Arc<dyn Stored>>> {
        let state = self.0.state.lock();
        let Some(opening) = &state.opening else { return Ok(None) };
        if !state.ended {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let pieces = opening.iter().chain(&state.in_memory).scan(0, |end, piece| {
            *end += piece.len() as u64;
            Some((*end, piece.clone()))
        });
        let (spool, pieces, size) = (Arc::clone(&self.0), pieces.collect(), state.received);
        Ok(Some(Arc::new(WholeUpload { spool, pieces, size })))
    }

    fn temporary_file(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.0.budget.directory)
    }

    fn take_disk(&self, bytes: u64) -> Result<(), Fault> {
        let mut state = self.0.state.lock();
        self.0.budget.take(bytes, state.received + state.lent + bytes)?;
        state.lent += bytes;
        Ok(())
    }
}

impl fmt::Debug for SpoolHost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SpoolHost")
    }
}

impl Stored for WholeUpload {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_exact_at(&self, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
        let first = self.pieces.partition_point(|&(end, _)| end <= offset);
        for (end, piece) in &self.pieces[first..] {
            let unread = &piece[piece.len() - (end - offset) as usize..];
            io::Write::write(&mut buffer, unread)?;
            if buffer.is_empty() {
                return Ok(());
            }
            offset = *end;
        }
        let in_memory = self.pieces.last().map_or(0, |&(end, _)| end);
        let file = self.spool.file.get().ok_or(io::ErrorKind::UnexpectedEof)?;
        file.read_exact_at(buffer, offset - in_memory)
    }
}
