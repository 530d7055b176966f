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

mod allocator;
mod child;
mod error;
mod input;
mod messages;
mod relay;

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use allocator::MeteredAllocator;
pub use child::{Output, run_process};
pub use error::{Cause, Error, Result, damaged, no_puzzles, pickled, unsupported};
pub use input::Input;
pub use messages::{LineJump, Message, PartKind, TableStart};
use relay::Relay;

use ninefold_core::unstable::Code;

use super::FileType;
use crate::memory::{Need, Reservation};
use crate::read::DecodeOptions;
use crate::{Fault, FaultKind};

/// A caller that waits for the parser gets to act on a signal this often.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Reads a file of any type.
pub type Parse = fn(FileType, Input, &mut Output) -> Result<()>;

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

pub struct Received {
    pub message: Message,
    pub body: Vec<u8>,
}

/// The decoder's side of a parser. Dropping it stops the parser.
pub struct Parser {
    received: Receiver<std::result::Result<Received, Fault>>,
    socket: UnixStream,
    memory: Arc<Mutex<Reservation>>,
    wait: Duration,
}

impl Parser {
    pub fn start(
        parse: Parse,
        file_type: FileType,
        file: File,
        options: &DecodeOptions,
    ) -> std::result::Result<Self, Fault> {
        let mut memory = options.memory.reserve(0, Need::Start)?;
        memory.set_unseen(true);
        let memory = Arc::new(Mutex::new(memory));
        let (socket, childs_socket) = UnixStream::pair().map_err(not_started)?;
        let (sender, received) = sync_channel(1);
        let relay = Relay::new(&socket, sender, &file, &memory, options).map_err(not_started)?;
        let run = move || relay.run(parse, file_type, file, childs_socket);
        std::thread::Builder::new().name("relay".into()).spawn(run).map_err(not_started)?;
        let wait = if options.host.waker().is_some() { Duration::ZERO } else { LONGEST_WAIT };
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

fn not_started(error: io::Error) -> Fault {
    let detail = format!("the file's parser could not be started: {error}");
    Fault::new(FaultKind::Internal, Code::Internal, detail)
}
