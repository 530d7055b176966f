//! The one pipeline that takes a file through reading, solving and writing, on any workers.
//!
//! [`BatchSetup::start`] gives a [`Batch`], whose answer comes in the file's order. [`Job::step`] is a
//! chunk's way from bytes to answer, and an [`Executor`] has only to call it.

mod answer;
mod buffer_pool;
pub mod chunk;
mod job;
mod pipeline;
pub mod reader;
pub mod study;
#[cfg(test)]
mod tests;
mod window;

use std::ffi::OsString;
use std::sync::Arc;

pub use answer::Batch;
pub use job::Job;
use ninefold_core::Solver;

use crate::memory::{Budget, Need};
use crate::read::{DecodeOptions, Decoder, Host};
use crate::{BatchOptions, Fault, Limits};
use buffer_pool::Spares;
use chunk::FileWork;
use pipeline::Pipeline;
use reader::{Reader, Source};

/// The memory that every batch is sure of: for its connection's and spool's buffers, a plain decoder,
/// one chunk, and the three pieces of its answer that may be on their way out.
pub const BATCH_BYTES: usize = 4 << 20;
/// What a further chunk is charged, with its answers and their text.
pub const CHUNK_BYTES: usize = 3 << 19;

/// The threads that run a batch's jobs.
pub trait Executor: Send + Sync {
    /// How many jobs can run at once.
    fn workers(&self) -> usize;

    /// Has some thread call [`Job::step`] until that returns false. It must not wait for the job.
    fn spawn(&self, job: Job);
}

/// What all of a process's batches share.
#[derive(Clone, Default)]
pub struct BatchSetup {
    pub solver: Solver,
    pub limits: Limits,
    pub memory: Budget,
    /// See [`DecodeOptions::parser_command`].
    pub parser_command: Vec<OsString>,
    pub spares: Spares,
    /// Whether the caller also looks for its answer unwoken. Each waking takes a worker's core.
    pub is_patient: bool,
}

/// A file's bytes, and where it can be found whole.
pub struct Input {
    pub source: Box<dyn Source>,
    pub host: Option<Arc<dyn Host>>,
    /// The value of the `Content-Encoding` header.
    pub content_encoding: Option<String>,
}

impl BatchSetup {
    /// Starts to answer a file.
    pub fn start(
        &self,
        executor: Arc<dyn Executor>,
        input: Input,
        options: BatchOptions,
    ) -> Result<Batch, Fault> {
        let mut memory = self.memory.reserve(BATCH_BYTES, Need::Start)?;
        // Until it has read, the batch holds next to nothing of this.
        memory.set_unseen(true);
        let work = FileWork::new(options.clone(), self)?;
        let reader = self.reader(input, options)?;
        Ok(Batch::new(Pipeline::start(self, executor, reader, work, memory)))
    }

    /// For a caller that wants the file's rows and no answers.
    pub fn reader(&self, input: Input, options: BatchOptions) -> Result<Reader, Fault> {
        let Input { source, host, content_encoding } = input;
        let Self { limits, parser_command, memory, .. } = self.clone();
        let options = DecodeOptions {
            limits,
            host,
            parser_command,
            memory,
            content_encoding,
            ..options.into()
        };
        Ok(Reader::new(source, Decoder::new(options)?))
    }
}
