//! Reads a pipe on a thread of its own, so that its writer need not wait for the workers.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use bytes::Bytes;
use ninefold_files::reader::{Blocks, Source};

const BLOCKS_AHEAD: usize = 8;

/// An empty block marks the end, so that a thread which died is not taken for it.
pub struct ReadAhead(Receiver<io::Result<Bytes>>);

impl ReadAhead {
    pub fn start(input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, blocks) = sync_channel(BLOCKS_AHEAD);
        let mut input = Blocks(input);
        std::thread::Builder::new().name("reader".into()).spawn(move || {
            loop {
                let block = input.next();
                let is_end = block.as_ref().is_ok_and(Bytes::is_empty);
                if sender.send(block).is_err() || is_end {
                    break;
                }
            }
        })?;
        Ok(Self(blocks))
    }
}

impl Source for ReadAhead {
    fn next(&mut self) -> io::Result<Bytes> {
        self.0.recv().map_err(io::Error::other)?
    }

    fn may_wait(&self) -> bool {
        true
    }
}
