//! Pulls a file's bytes through the decoder, one chunk at a time.

mod intake;

use std::io;
use std::sync::Arc;

use bytes::Bytes;
pub use intake::Intake;
use ninefold_core::unstable::Code;

use crate::Fault;
use crate::batch::chunk::Chunk;
use crate::read::{Decoder, DetectedFormat};

/// Bytes for one chunk: few enough that its rows and their answer stay in a core's cache.
pub const READ_BYTES: usize = 128 << 10;

/// Where a file's bytes come from.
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

pub struct Reader {
    pub intake: Arc<Intake>,
    /// What the decoder has not yet taken of the last piece.
    unread: Bytes,
    pub decoder: Decoder,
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
    pub fn new(source: Box<dyn Source>, decoder: Decoder) -> Self {
        let intake = Arc::new(Intake::new(source));
        Self { intake, unread: Bytes::new(), decoder, rows_read: 0, source_ended: false }
    }

    /// Fills `chunk` with the next rows, which may be none. It aims at no more than `stride`, so
    /// that a short file of hard boards is still shared among the workers.
    pub fn read(&mut self, chunk: &mut Chunk, stride: usize) -> Rest {
        chunk.clear();
        chunk.rows_before = self.rows_read;
        let rest = self.decode(chunk, stride).unwrap_or_else(|fault| Rest::End(Err(fault)));
        self.rows_read += chunk.rows.len() as u64;
        rest
    }

    fn decode(&mut self, chunk: &mut Chunk, stride: usize) -> Result<Rest, Fault> {
        self.source_ended |= !self.decoder.needs_input();
        if !self.source_ended {
            let mut prepared = None;
            if self.unread.is_empty() {
                let Some(piece) = self.intake.next(stride) else { return Ok(Rest::NotYet) };
                if let Some(error) = piece.error {
                    // The caller gets its chance to act on the signal.
                    if error.kind() == io::ErrorKind::Interrupted {
                        return Ok(Rest::More);
                    }
                    let detail = format!("the file could not be read: {error}");
                    return Err(Fault::new(Code::Internal, detail));
                }
                (self.unread, prepared) = (piece.bytes, piece.prepared);
                self.source_ended = self.unread.is_empty();
            }
            if !self.source_ended {
                self.decoder.expect(prepared);
                let taken = self.decoder.feed(&self.unread, &mut chunk.rows)?;
                self.unread = self.unread.slice(taken..);
                self.intake.set_ahead_parser(self.decoder.ahead_parser());
                return Ok(Rest::More);
            }
        }
        Ok(match self.decoder.finish(&mut chunk.rows)? {
            true => Rest::End(Ok(self.decoder.reading().into())),
            false if self.decoder.is_waiting() => Rest::NotYet,
            false => Rest::More,
        })
    }
}

#[test]
fn an_interrupted_read_comes_back_to_its_caller_and_is_no_end() {
    struct Steps(Vec<io::Result<Bytes>>);

    impl Source for Steps {
        fn next(&mut self) -> io::Result<Bytes> {
            self.0.pop().expect("no read after the end")
        }
    }

    let row = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";
    let steps =
        vec![Ok(Bytes::new()), Ok(row.repeat(9).into()), Err(io::ErrorKind::Interrupted.into())];
    let mut reader = Reader::new(Box::new(Steps(steps)), Decoder::new(Default::default()).unwrap());
    let mut chunk = Chunk::default();
    assert!(matches!(reader.read(&mut chunk, 100), Rest::More) && chunk.rows.is_empty());
    let end = std::iter::repeat_with(|| reader.read(&mut chunk, 100))
        .find(|it| !matches!(it, Rest::More));
    assert!(matches!(end, Some(Rest::End(Ok(_)))));
    assert_eq!(reader.rows_read, 9);
}
