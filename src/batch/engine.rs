//! What all of a process's work shares: the workers, the solver and the spare buffers.

use std::ffi::OsString;
use std::sync::Arc;

use ninefold_core::{Solver, Terms};
use ninefold_files::chunk::{Chunk, FileWork};
use ninefold_files::memory::{Budget, Need};
use ninefold_files::read::{ColumnChoice, DecodeOptions, Decoder, Host, Stream};
use ninefold_files::reader::{Reader, Source};
use ninefold_files::study::Seen;
use ninefold_files::{AnswerOptions, Fault, Format};

use super::Batch;
use super::buffer_pool::BufferPool;
use super::memory::BATCH_BYTES;
use super::pipeline::Pipeline;
use crate::config::{SettingError, Settings};
use crate::pool::{Flow, Pool};

/// Spares are outside the memory budget, so their number does not grow with the workers. A busy
/// worker takes one as soon as it has given one, and few lie idle.
const SPARE_CHUNKS: usize = 8;
const SPARE_BUFFERS: usize = 40;

pub struct Engine {
    pub pool: Pool,
    pub solver: Solver,
    pub memory: Budget,
    max_record_bytes: usize,
    max_reply_bytes: usize,
    max_unpacked_bytes: u64,
    max_distinct_rows: u32,
    pub(super) chunks: BufferPool<Box<Chunk>>,
    pub(super) buffers: Arc<BufferPool<Vec<u8>>>,
}

/// What a caller may say of how its file is to be read.
#[derive(Default)]
pub struct FileOptions {
    pub puzzle_column: Option<ColumnChoice>,
    pub solution_column: Option<ColumnChoice>,
    pub prediction_column: Option<ColumnChoice>,
    pub keep_input: bool,
    pub terms: Terms,
    pub sheet: Option<String>,
    pub member: Option<String>,
    pub content_encoding: Option<String>,
    /// Where a file that is read by seeking is found. Without one it is copied to a temporary file.
    pub host: Option<Arc<dyn Host>>,
    /// Another file's puzzles, which are to be marked as leaks.
    pub against: Option<Arc<Seen>>,
}

impl Engine {
    /// With no limit on memory, for a command that reads its user's own file.
    pub fn start(settings: &Settings) -> Result<Arc<Self>, SettingError> {
        Self::start_within(settings, Budget::default())
    }

    pub fn start_within(settings: &Settings, memory: Budget) -> Result<Arc<Self>, SettingError> {
        let pool = Pool::start(settings.threads, settings.max_queued, memory.clone())
            .map_err(|error| SettingError::new("threads", error))?;
        Ok(Arc::new(Self {
            pool,
            solver: solver_for(settings)?,
            memory,
            max_record_bytes: usize::try_from(settings.max_record_size).unwrap_or(usize::MAX),
            max_reply_bytes: usize::try_from(settings.max_reply_size).unwrap_or(usize::MAX),
            max_unpacked_bytes: settings.max_unpacked_size,
            max_distinct_rows: settings.max_distinct_rows,
            chunks: BufferPool::new(SPARE_CHUNKS),
            buffers: Arc::new(BufferPool::new(SPARE_BUFFERS)),
        }))
    }

    /// Starts to solve the file that `source` gives.
    pub fn batch(
        self: &Arc<Self>,
        flow: Arc<Flow>,
        source: Box<dyn Source>,
        file: FileOptions,
        answer: AnswerOptions,
    ) -> Result<Batch, Fault> {
        let mut memory = self.memory.reserve(BATCH_BYTES, Need::Start)?;
        // Until it has read, the batch holds next to nothing of this.
        memory.set_unseen(true);
        let grade = file.prediction_column.as_ref().is_some_and(|it| *it != ColumnChoice::None);
        let answer = AnswerOptions { grade, ..answer };
        let work = FileWork::new(answer, self.solver, self.max_distinct_rows, &self.memory)?;
        let work = work.against(file.against);
        let decoder = Decoder::new(DecodeOptions {
            is_general_only: false,
            puzzle_column: file.puzzle_column,
            solution_column: file.solution_column,
            prediction_column: file.prediction_column,
            keep_input: file.keep_input,
            terms: file.terms,
            sheet: file.sheet,
            member: file.member,
            keeps_types: answer.format == Format::Parquet,
            host: file.host.unwrap_or_else(|| Arc::new(Stream)),
            parser_command: parser_command(),
            memory: self.memory.clone(),
            content_encoding: file.content_encoding,
            max_record_bytes: self.max_record_bytes,
            max_reply_bytes: self.max_reply_bytes,
            max_unpacked_bytes: self.max_unpacked_bytes,
            ..DecodeOptions::default()
        })?;
        let reader = Reader::new(source, decoder);
        Ok(Batch::new(Pipeline::start(Arc::clone(self), flow, reader, work, memory)))
    }
}

/// This program, with its hidden command for parsing one file.
fn parser_command() -> Vec<OsString> {
    // That link still leads to the running program after an upgrade has replaced its file.
    let link = std::path::Path::new("/proc/self/exe");
    let program =
        if link.exists() { link.into() } else { std::env::current_exe().unwrap_or_default() };
    vec![program.into(), "parse-file".into()]
}

/// The solver that the settings ask for.
pub fn solver_for(settings: &Settings) -> Result<Solver, SettingError> {
    let solver = Solver::new().work_limit(settings.work_limit);
    solver.with_backend(&settings.simd).map_err(|error| SettingError::new("simd", error))
}

#[test]
fn the_default_setting_is_the_solvers_own_work_limit() {
    let settings = Settings::load(None, [], []).unwrap();
    assert_eq!(settings.work_limit, Solver::DEFAULT_WORK_LIMIT);
}
