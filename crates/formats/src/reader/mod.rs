//! Pulls a file's bytes through the decoder, one chunk at a time.

use std::io::{self, BufRead};

use crate::chunk::Chunk;
use crate::dataset::Wants;
use crate::decode::{Decoder, DetectedFormat};
use crate::{Fault, FaultKind};

/// Bytes for one chunk: few enough that its rows and their answer stay in a core's cache.
pub const CHUNK_BYTES: usize = 128 << 10;
const SMALLEST_BITE: usize = 4 << 10;
const SHORTEST_ROW_BYTES: usize = 81;

/// A file's bytes. `WouldBlock` means that no more have arrived yet.
pub type Source = Box<dyn BufRead + Send>;

pub struct Reader {
    source: Source,
    decoder: Decoder,
    rows_read: u64,
    source_ended: bool,
}

/// What follows the rows that were just read.
pub enum Rest {
    More,
    NotYet,
    End(Result<Box<DetectedFormat>, Fault>),
}

impl Reader {
    pub fn new(source: Source, decoder: Decoder) -> Self {
        Self { source, decoder, rows_read: 0, source_ended: false }
    }

    pub fn memory(&self) -> usize {
        self.decoder.memory()
    }

    pub fn detected(&self) -> DetectedFormat {
        self.decoder.reading()
    }

    /// Fills `chunk` with the next rows, which may be none. It aims at no more than `stride`, so
    /// that a short file of hard boards is still shared among the workers.
    pub fn read(&mut self, chunk: &mut Chunk, stride: usize) -> Rest {
        chunk.clear();
        chunk.rows_before = self.rows_read;
        let bite = (stride * SHORTEST_ROW_BYTES).clamp(SMALLEST_BITE, CHUNK_BYTES);
        let rest = self.decode(chunk, bite).unwrap_or_else(|fault| Rest::End(Err(fault)));
        self.rows_read += chunk.rows.len() as u64;
        rest
    }

    fn decode(&mut self, chunk: &mut Chunk, bite: usize) -> Result<Rest, Fault> {
        if !self.source_ended {
            match self.decoder.wants() {
                Wants::Input => {}
                Wants::Patience => return Ok(Rest::NotYet),
                Wants::Finish => {
                    self.source_ended = true;
                    return Ok(Rest::More);
                }
            }
            match self.source.fill_buf() {
                Ok([]) => self.source_ended = true,
                Ok(bytes) => {
                    let bytes = &bytes[..bytes.len().min(bite)];
                    let taken = self.decoder.feed(bytes, &mut chunk.rows)?;
                    self.source.consume(taken);
                    return Ok(Rest::More);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(Rest::NotYet),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(Rest::More),
                Err(error) => {
                    let detail = format!("the file could not be read: {error}");
                    return Err(Fault::new(FaultKind::Internal, "internal", detail));
                }
            }
        }
        let finished = self.decoder.finish(&mut chunk.rows)?;
        Ok(if finished { Rest::End(Ok(self.detected().into())) } else { Rest::More })
    }
}
