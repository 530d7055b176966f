//! A batch from one of the caller's files to another, for the command line and Python.

mod file;
mod other_file;
mod output;
pub(crate) mod threads;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

pub use file::LocalFile;
use ninefold_core::Warning;
use ninefold_core::unstable::{Caller, Cancelled, Code, Named, Options};
pub use output::OutputFile;
use output::is_same_file;

use crate::batch::study::Seen;
use crate::batch::{Batch, BatchSetup, Input};
use crate::{BatchOptions, Fault, Format, Summary};

/// The caller hears of progress at least this often, which is soon enough for Ctrl-C.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// It also hears after so many bytes, so that a quick run has a moving bar.
const WATCH_BYTES: u64 = 1 << 20;

pub struct LocalBatch<'a> {
    pub setup: BatchSetup,
    pub threads: usize,
    /// Hears the bytes that have been read and how many there are, and may stop the batch. It is
    /// called on the caller's thread.
    pub watch: &'a mut dyn FnMut(u64, u64) -> Result<(), Cancelled>,
}

/// Where the answer goes.
pub enum Output {
    /// For a caller that wants only the summary.
    Nowhere,
    /// Such as standard output.
    Open(File),
    /// A file there changes only when the answer is whole.
    Path(PathBuf),
}

pub struct Answered {
    pub summary: Summary,
    /// Whether a row has a problem, or one of the other file could not be compared.
    pub has_problems: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] Fault),
    #[error(transparent)]
    System(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Cancelled),
}

fn bad_option(detail: &str) -> Failure {
    Fault::new(Code::BadOption, detail).into()
}

impl LocalBatch<'_> {
    /// Ready to take those that [`Self::answer`] has.
    pub fn no_options() -> Options {
        static NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| [BatchOptions::NAMES, &other_file::OPTIONS].concat());
        Options::new(Caller::Local, &NAMES).with_terms()
    }

    /// Rows that the file `against` also has are marked as leaks.
    pub fn answer(
        mut self,
        input: LocalFile,
        against: Option<LocalFile>,
        output: Output,
        given: &Options,
    ) -> Result<Answered, Failure> {
        let mut options = BatchOptions::read(given, output.usual_format()).map_err(Fault::from)?;
        if matches!(output, Output::Nowhere) && options.format != Format::Summary {
            return Err(bad_option("rows are written to a file; give its path as `output`"));
        }
        if against.iter().chain([&input]).any(|file| output.is(file)) {
            return Err(bad_option("the output is the input file, which would be overwritten"));
        }
        let (mut warnings, mut has_problems) = (Vec::new(), false);
        if let Some(other) = against {
            let (summary, puzzles) = self.read_other(other, &input, given, &options)?;
            (warnings, has_problems) = (other_file::warnings(&summary), summary.totals.error > 0);
            options.other_file = puzzles.map(Arc::new);
        }
        let (input, progress) = input.into_input()?;
        let (summary, _) = self.run(input, || progress.bytes(), options, warnings, output)?;
        Ok(Answered { has_problems: has_problems || summary.totals.has_problems(), summary })
    }

    /// The summary of a file that is in memory.
    pub fn summarize(mut self, bytes: bytes::Bytes) -> Result<Summary, Failure> {
        let input = Input { source: Box::new(bytes), host: None, content_encoding: None };
        let options = BatchOptions { format: Format::Summary, ..BatchOptions::default() };
        Ok(self.run(input, || (0, 0), options, Vec::new(), Output::Nowhere)?.0)
    }

    fn read_other(
        &mut self,
        other: LocalFile,
        own: &LocalFile,
        given: &Options,
        own_options: &BatchOptions,
    ) -> Result<(Summary, Option<Seen>), Failure> {
        let options = other_file::options(given, own_options).map_err(Fault::from)?;
        let name = other.name.clone();
        let is_itself = name == own.name || is_same_file(&other.metadata, &own.metadata);
        // Standard input can be read only once.
        let [part, own_part] =
            [&options, own_options].map(|it| (&it.sheet, &it.member, &it.puzzle_column));
        if is_itself && (part == own_part || name == Path::new("-")) {
            let detail = "`against` names the file itself; `duplicates` compares within a file";
            return Err(bad_option(detail));
        }
        let (input, progress) = other.into_input()?;
        let read = self.run(input, || progress.bytes(), options, Vec::new(), Output::Nowhere);
        read.map_err(|failure| match failure {
            Failure::File(fault) => fault.within(name.display()).into(),
            failure => failure,
        })
    }

    fn run(
        &mut self,
        input: Input,
        progress: impl Fn() -> (u64, u64),
        options: BatchOptions,
        warnings: Vec<Warning>,
        output: Output,
    ) -> Result<(Summary, Option<Seen>), Failure> {
        let (mut watched_at, mut watched_bytes) = (Instant::now(), 0);
        let mut watch = |is_last: bool| {
            let (done, size) = progress();
            let has_moved = done > watched_bytes + WATCH_BYTES || watched_bytes == 0 && done > 0;
            if is_last || has_moved || watched_at.elapsed() >= WATCH_INTERVAL {
                (watched_at, watched_bytes) = (Instant::now(), done);
                (self.watch)(done, size)?;
            }
            Ok(())
        };
        threads::with_threads(self.threads, |executor| {
            // A pipe's writer may be waiting for each row's answer.
            self.setup.is_patient = !input.source.may_wait();
            let mut batch = self.setup.start(executor, input, options)?;
            batch.warnings = warnings;
            let mut next =
                |batch: &mut Batch| Ok::<_, Failure>(wait_for(batch.next(), || watch(false))??);
            // A pipe gets nothing if the input is refused outright.
            let mut piece = next(&mut batch)?;
            let (mut file, cannot_write) = (output.create()?, naming("write", output.name()));
            let mut write = |bytes: &[u8]| file.iter_mut().try_for_each(|it| it.write_all(bytes));
            while let Some(bytes) = piece {
                write(&bytes).map_err(&cannot_write)?;
                piece = next(&mut batch).inspect_err(|why| {
                    // So that a pipe's reader can't take the answer for whole.
                    let stopped = Fault::new(Code::Stopped, why);
                    let fault = if let Failure::File(fault) = why { fault } else { &stopped };
                    let _ = write(&batch.aborted(fault));
                })?;
            }
            watch(true)?;
            file.map_or(Ok(()), OutputFile::finish).map_err(cannot_write)?;
            Ok(batch.into_findings().ok_or_else(Fault::internal)?)
        })?
    }
}

impl Output {
    pub fn usual_format(&self) -> Format {
        let is_named = |format: &Format| {
            self.name().extension().is_some_and(|it| it.eq_ignore_ascii_case(format.name()))
        };
        let named = [Format::Csv, Format::Parquet].into_iter().find(is_named);
        if matches!(self, Self::Nowhere) { Format::Summary } else { named.unwrap_or_default() }
    }

    fn name(&self) -> &Path {
        if let Self::Path(path) = self { path } else { Path::new("the answer") }
    }

    fn is(&self, input: &LocalFile) -> bool {
        let metadata = match self {
            Self::Nowhere => return false,
            Self::Open(file) => file.metadata(),
            Self::Path(path) => path.metadata(),
        };
        metadata.is_ok_and(|output| is_same_file(&output, &input.metadata))
    }

    pub fn create(&self) -> io::Result<Option<OutputFile>> {
        let file = match self {
            Self::Nowhere => return Ok(None),
            Self::Open(file) => file.try_clone().map(OutputFile::direct),
            Self::Path(path) => OutputFile::create(path),
        };
        file.map(Some).map_err(naming("write", self.name()))
    }
}

/// Puts the file's name in an error, and keeps its kind.
fn naming(verb: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("can't {verb} {}: {error}", path.display()))
}

/// Blocks until `work` is done, and calls `watch` whenever it has been woken or has waited a while.
pub(crate) fn wait_for<T>(
    work: impl Future<Output = T>,
    mut watch: impl FnMut() -> Result<(), Cancelled>,
) -> Result<T, Cancelled> {
    struct Unpark(Thread);

    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    let (mut work, waker) = (pin!(work), Waker::from(Arc::new(Unpark(thread::current()))));
    loop {
        watch()?;
        match work.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(value) => return Ok(value),
            Poll::Pending => thread::park_timeout(WATCH_INTERVAL),
        }
    }
}
