//! The thread that starts a parser, grants its memory, passes on what it sends, and ends it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

use ninefold_core::unstable::Code;

use super::messages::{Job, Message, Prefix};
use super::{Received, child, damaged, fault_of};
use crate::Fault;
use crate::memory::Reservation;
use crate::read::{DecodeOptions, FileType};

/// What a child takes beside its heap: its stack, its copy of the program's data, and its socket.
const PROCESS_BYTES: u64 = 3 << 20;
/// One frame is being read, one waits, and one is being decoded.
const FRAMES_HELD: u64 = 3;
const USUAL_FRAME_BYTES: u64 = 256 << 10;
/// Whatever the budget, a parser gets no more than this and so many times its file's size.
const MOST_HEAP_BYTES: u64 = 256 << 20;
const MOST_HEAP_FOR_FILE_BYTE: u64 = 8;
const MOST_HEADROOM_BYTES: u64 = 16 << 20;

pub type Messages = Receiver<Result<Received, Fault>>;

struct Relay {
    socket: UnixStream,
    sender: SyncSender<Result<Received, Fault>>,
    options: DecodeOptions,
    file_size: u64,
    memory: Arc<Mutex<Reservation>>,
    heap_bytes: u64,
    largest_frame: u64,
}

/// Gives the decoder's end of the socket, and what the parser sends.
pub fn start(
    file_type: FileType,
    file: File,
    memory: Arc<Mutex<Reservation>>,
    options: DecodeOptions,
) -> io::Result<(UnixStream, Messages)> {
    let (socket, childs) = UnixStream::pair()?;
    let (sender, received) = sync_channel(1);
    let own = socket.try_clone()?;
    let (file_size, largest_frame) = (file.metadata()?.len(), USUAL_FRAME_BYTES);
    let relay = Relay { socket, sender, options, file_size, memory, heap_bytes: 0, largest_frame };
    std::thread::Builder::new()
        .name("relay".into())
        .spawn(move || relay.run(file_type, file, childs))?;
    Ok((own, received))
}

pub fn not_started(error: io::Error) -> Fault {
    Fault::new(Code::Internal, format!("the file's parser could not be started: {error}"))
}

impl Relay {
    fn run(mut self, file_type: FileType, file: File, socket: UnixStream) {
        let started = self.reserve().and_then(|()| self.spawn(file, socket).map_err(not_started));
        let last = started.and_then(|child| {
            let last = self.relay(file_type);
            let status = child.and_then(|mut child| child.kill().and_then(|()| child.wait()).ok());
            // Any other error means that the parser has died, or the decoder has left.
            last.map_err(|stop| stop.downcast().map_or_else(|_| death(status, file_type), |it| *it))
        });
        crate::lock(&self.memory).shrink_to((FRAMES_HELD * self.largest_frame) as usize);
        drop(self.pass_on(last));
    }

    /// A child dies with the thread that started it, so that must be this one.
    fn spawn(&self, file: File, socket: UnixStream) -> io::Result<Option<Child>> {
        let Some((program, arguments)) = self.options.parser_command.split_first() else {
            let thread = std::thread::Builder::new().name("parser".into());
            return thread.spawn(move || child::run(file, socket, false)).map(|_| None);
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(file).stdout(OwnedFd::from(socket)).stderr(Stdio::null());
        command.spawn().map(Some)
    }

    /// Returns the parser's last message.
    fn relay(&mut self, file_type: FileType) -> super::Result<Received> {
        let job = serde_json::to_string(&Job::new(file_type, &self.options))?;
        self.socket.write_all((job + "\n").as_bytes())?;
        loop {
            let received = self.receive()?;
            match received.0 {
                Message::End | Message::Failed(_) => return Ok(received),
                // The next page is read while the last is held. With room for that, a busy server
                // refuses a file before its first row and not after.
                Message::Table(_) | Message::Part(_) => {
                    self.heap_bytes += self.heap_bytes.min(MOST_HEADROOM_BYTES);
                    self.reserve()?;
                }
                _ => {}
            }
            self.pass_on(Ok(received))?;
        }
    }

    fn receive(&mut self) -> super::Result<Received> {
        loop {
            match Prefix::read(&self.socket)? {
                Prefix::MemoryWanted(bytes) => self.grant(bytes)?,
                Prefix::Frame { message_bytes, body_bytes, file_bytes_read } => {
                    let frame_bytes = message_bytes.saturating_add(body_bytes);
                    self.largest_frame = self.largest_frame.max(frame_bytes);
                    self.reserve()?;
                    self.options.host().report_progress(file_bytes_read, self.file_size);
                    let message = serde_json::from_slice(&self.read(message_bytes)?)?;
                    return Ok((message, self.read(body_bytes)?));
                }
            }
        }
    }

    fn read(&self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length as usize);
        let is_whole = (&self.socket).take(length).read_to_end(&mut bytes)? as u64 == length;
        if is_whole { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    fn grant(&mut self, heap_bytes: u64) -> super::Result<()> {
        let most = MOST_HEAP_BYTES + MOST_HEAP_FOR_FILE_BYTE * self.file_size;
        // With the whole budget, a file that can never fit would be told to try again.
        let most = most.min(self.options.memory.limit() as u64 / 4 * 3);
        if heap_bytes > most {
            let detail = format!(
                "reading this file takes over {} MiB of memory at once; unless it is damaged, \
                 write it in smaller pages or batches, or as CSV",
                most >> 20
            );
            return Err(Fault::new(Code::NeedsTooMuchMemory, detail).into());
        }
        self.heap_bytes = self.heap_bytes.max(heap_bytes);
        self.reserve()?;
        Ok(self.socket.write_all(&[1])?)
    }

    fn reserve(&self) -> Result<(), Fault> {
        let frames = FRAMES_HELD.saturating_mul(self.largest_frame);
        let bytes = frames.saturating_add(PROCESS_BYTES + self.heap_bytes);
        crate::lock(&self.memory).resize(bytes.try_into().unwrap_or(usize::MAX))
    }

    fn pass_on(&self, received: Result<Received, Fault>) -> io::Result<()> {
        self.sender.send(received).map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.options.host().waker().into_iter().for_each(std::task::Waker::wake);
        Ok(())
    }
}

/// A file can make its parser abort, as by nesting deeper than the stack. Any other end is not the
/// file's doing.
fn death(status: Option<ExitStatus>, file_type: FileType) -> Fault {
    if status.and_then(|status| status.signal()) == Some(libc::SIGABRT) {
        return fault_of(damaged("its parser could not go on"), file_type);
    }
    Fault::new(Code::Internal, "the file's parser ended before the file did")
}
