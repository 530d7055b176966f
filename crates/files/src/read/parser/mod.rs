//! Contains the libraries that parse other people's formats.
//!
//! They trust the sizes that a file claims, and can't be interrupted. So each file gets a *parser*:
//! a child process that is granted its memory step by step, and is killed when it asks for too much
//! or nobody wants its rows. Readers there are plain, blocking code, and send only text.
//!
//! ```text
//! file ─▶ reader ─▶ Output ─▶ socket ─▶ relay thread ─▶ Parser ─▶ decoder
//!         └─ child process ─┘           └───────── this process ────────┘
//! ```
//!
//! Without a command for the child, the parser is a thread. A panic is still contained then, but
//! the libraries' memory is not.

mod child;
mod error;
mod input;
mod messages;
mod relay;

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use child::{Output, run_parser_process};
pub use error::{Error, Result, damaged, fault_of, pickled, refusal, unsupported};
pub use input::Input;
pub use messages::{LineJump, Message, PartKind, PartStart, TableStart};
pub use relay::not_started;

use super::{DecodeOptions, Fault, FileType};
use crate::memory::{Need, Reservation};

/// A caller that waits for the parser gets to act on a signal this often.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// An archive's members or a workbook's sheets, each of which may be read as a file of its own.
pub trait Parts {
    const KIND: PartKind;

    fn names(&self) -> Vec<String>;

    fn is_hidden(&self, _index: usize) -> bool {
        false
    }

    fn open(&mut self, index: usize) -> Result<impl Iterator<Item = Result<PartBytes>>>;
}

/// The next bytes of a part.
#[derive(Default)]
pub struct PartBytes {
    pub bytes: Vec<u8>,
    pub jumps: Vec<LineJump>,
}

/// How much text to send next, after `sent` bytes. Small pieces come first, so that a short file of
/// hard boards is shared among the workers.
pub fn piece_bytes(sent: usize) -> usize {
    (sent / 16).clamp(4 << 10, 192 << 10)
}

/// A message and its body.
pub type Received = (Message, Vec<u8>);

/// The decoder's side of a parser. Dropping it stops the parser.
pub struct Parser {
    received: relay::Messages,
    socket: UnixStream,
    memory: Arc<Mutex<Reservation>>,
    wait: Duration,
}

impl Parser {
    pub fn start(file_type: FileType, file: File, options: &DecodeOptions) -> io::Result<Self> {
        let mut memory = options.memory.open(Need::Start);
        memory.set_unseen(true);
        let memory = Arc::new(Mutex::new(memory));
        let (socket, received) = relay::start(file_type, file, memory.clone(), options.clone())?;
        let wait = if options.host().waker().is_some() { Duration::ZERO } else { LONGEST_WAIT };
        Ok(Self { received, socket, memory, wait })
    }

    /// `None` if the parser has nothing yet.
    pub fn receive(&self) -> std::result::Result<Option<Received>, Fault> {
        match self.received.recv_timeout(self.wait) {
            Ok(received) => received.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::internal()),
        }
    }

    /// Says that the file's answer has begun, which gives it first claim on memory.
    pub fn mark_started(&self) {
        crate::lock(&self.memory).mark_started();
    }
}

impl Drop for Parser {
    fn drop(&mut self) {
        // This ends the relay's read, and the relay then kills the child.
        drop(self.socket.shutdown(Shutdown::Both));
    }
}
