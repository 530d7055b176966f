//! The parser's side: it takes one job, and sends what it reads.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::messages::{Job, Message, Prefix};
use super::{Input, Result, damaged, fault_of};
use crate::read::{DecodeOptions, FileType, faults};

/// Where a reader sends what it finds. A send waits while the decoder is behind, and fails once
/// the decoder has left.
pub struct Output {
    pub options: std::sync::Arc<DecodeOptions>,
    pub file_type: FileType,
    decoder: UnixStream,
    input: Input,
    bytes_sent: u64,
}

impl Output {
    pub fn send(&mut self, message: &Message, body: &[&[u8]]) -> Result<()> {
        let message = serde_json::to_vec(message)?;
        let prefix = Prefix::Frame {
            message_bytes: message.len() as u64,
            body_bytes: body.iter().map(|part| part.len() as u64).sum(),
            file_bytes_read: self.input.bytes_read(),
        };
        let start = [prefix.to_bytes().as_flattened(), &message].concat();
        // Nothing allocates from here on, so no request for memory can land inside the frame.
        self.decoder.write_all(&start)?;
        Ok(body.iter().try_for_each(|part| self.decoder.write_all(part))?)
    }

    pub fn set_file_type(&mut self, file_type: FileType) -> Result<()> {
        self.file_type = file_type;
        self.send(&Message::FileType(file_type), &[])
    }

    /// Refuses a file that says it unpacks to more than the limit.
    pub fn check_unpacked(&self, bytes: u64) -> Result<()> {
        let limit = self.options.limits.max_unpacked_bytes;
        if bytes > limit {
            return Err(faults::unpacked_too_large(limit).into());
        }
        Ok(())
    }

    /// Counts text towards that limit. Dictionaries and repeats make far more than a file claims.
    pub fn count_unpacked(&mut self, bytes: usize) -> Result<()> {
        self.bytes_sent += bytes as u64;
        self.check_unpacked(self.bytes_sent)
    }
}

/// All that a process started by `DecodeOptions::parser_command` has to do. Its standard input is
/// the file, its output a socket to the decoder, and its allocator must be `CountingAllocator`.
pub fn run_parser_process() -> io::Result<()> {
    follow_parent();
    let file = io::stdin().as_fd().try_clone_to_owned()?;
    run(file.into(), io::stdout().as_fd().try_clone_to_owned()?.into(), true)
}

pub fn run(file: File, decoder: UnixStream, is_process: bool) -> io::Result<()> {
    let line = BufReader::new(&decoder).lines().next().transpose()?;
    let job: Job = serde_json::from_str(&line.unwrap_or_default())?;
    if is_process {
        let socket = decoder.try_clone()?;
        crate::memory::ask_before_growing(move |bytes| {
            let asked =
                (&socket).write_all(Prefix::MemoryWanted(bytes as u64).to_bytes().as_flattened());
            if asked.and_then(|()| (&socket).read_exact(&mut [0])).is_err() {
                std::process::exit(1);
            }
        });
    }
    let (file_type, input) = (job.file_type, Input::new(file)?);
    let options = job.into_options().into();
    let mut output = Output { options, file_type, decoder, input: input.clone(), bytes_sent: 0 };
    // The libraries assert what a damaged file need not keep.
    let parsed = catch_unwind(AssertUnwindSafe(|| file_type.parse(input, &mut output)))
        .unwrap_or_else(|_| Err(damaged("its values contradict its own description of them")));
    let last =
        parsed.map_or_else(|it| Message::Failed(fault_of(it, output.file_type)), |()| Message::End);
    output.send(&last, &[]).map_err(|error| io::Error::other(error.to_string()))
}

/// Makes this process end with its parent and not before, and give way to the parent's workers.
#[expect(unsafe_code, reason = "these settings have only a C interface")]
fn follow_parent() {
    const NICENESS: i32 = 5;
    // SAFETY: the calls take integers alone, install no handler, and touch none of our memory.
    unsafe {
        // A terminal or a supervisor signals the whole group, while the parent finishes its files.
        libc::signal(libc::SIGINT, libc::SIG_IGN);
        libc::signal(libc::SIGTERM, libc::SIG_IGN);
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        libc::nice(NICENESS);
    }
}
