//! Answers a whole file, as `/batch` does.
//!
//! The work goes in rounds. In each, the threads take turns to read a few chunks and answer them
//! side by side, and then the answers are written in order. So memory is that of one round.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use ninefold_core::ReadError;
use ninefold_core::unstable::{Caller, Cancelled, Code, Named, Options, Pace};
use ninefold_files::chunk::{Chunk, FileWork};
use ninefold_files::memory::Budget;
use ninefold_files::output::is_same_file;
use ninefold_files::read::DecodeOptions;
use ninefold_files::reader::Rest;
use ninefold_files::study::{other_file_options, other_file_warnings};
use ninefold_files::write::Encoder;
use ninefold_files::{AnswerOptions, Fault, Format, Summary, Totals};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::options::{ANSWERING, answer_options, decode_options, other_decode_options};
use super::output::Output;
use super::{refuse_file, source};
use crate::arguments::{Settings, refuse};
use crate::ask::json;
use crate::threads::without_gil;

/// Enough that starting the threads and waiting for the last is a small part of a round.
const CHUNKS_FOR_EACH_THREAD: usize = 8;

/// The service's default: about 3 GB of puzzles to compare with.
const MAX_DISTINCT_ROWS: u32 = 100_000_000;

/// Writes the answer to `output`, and gives the summary's JSON.
#[pyfunction]
pub fn batch(
    path: PathBuf,
    output: Option<PathBuf>,
    against: Option<PathBuf>,
    keywords: &Bound<'_, PyDict>,
    progress: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let mut options = Options::new(Caller::Local, ANSWERING).with_terms();
    let settings = Settings::split(keywords, Settings::MANY_THREADS, &mut options)?;
    let answer = answer_options(&options, output.as_deref().map_or(Format::Summary, format_of))
        .map_err(refuse)?;
    if output.is_none() && answer.format != Format::Summary {
        return Err(refuse(ReadError::new(
            Code::BadOption,
            "rows are written to a file; give its path as `output`",
        )));
    }
    let keeps_types = answer.format == Format::Parquet;
    let decode = DecodeOptions { keeps_types, ..decode_options(&options).map_err(refuse)? };
    let work_for = |answer: AnswerOptions| {
        FileWork::new(answer, settings.solver, MAX_DISTINCT_ROWS, &Budget::default())
            .map_err(refuse_file)
    };
    let job = Job { settings: &settings, progress };

    let (mut other_puzzles, mut other_warnings) = (None, Vec::new());
    if let Some(other_path) = against {
        let (work, other) =
            (work_for(other_file_options())?, other_decode_options(&options).map_err(refuse)?);
        let is_same_part = (&other.sheet, &other.member, &other.puzzle_column)
            == (&decode.sheet, &decode.member, &decode.puzzle_column);
        if is_same_part && is_same_file(&path.metadata()?, &other_path.metadata()?) {
            return Err(refuse(ReadError::new(
                Code::BadOption,
                "`against` names the file itself; `duplicates` compares within a file",
            )));
        }
        let summary = job.run(&other_path, other, &work, &mut Output::new(None, &work))?;
        other_warnings = other_file_warnings(&summary.totals, &summary.warnings);
        other_puzzles = work.take_seen().map(Arc::new);
    }

    let work = work_for(answer)?.against(other_puzzles);
    let mut output = Output::new(output.as_deref(), &work);
    let mut summary =
        job.run(&path, decode, &work, &mut output).inspect_err(|error| output.abort(error))?;
    summary.warnings.extend(other_warnings);
    output.finish(&summary)?;
    json(&summary)
}

fn format_of(output: &Path) -> Format {
    let is_named = |format: &Format| {
        output.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.name()))
    };
    [Format::Csv, Format::Parquet].into_iter().find(is_named).unwrap_or_default()
}

struct Job<'a, 'py> {
    settings: &'a Settings,
    progress: &'a Bound<'py, PyAny>,
}

/// A chunk, and as much of its answer as can be written before the chunks ahead of it are.
#[derive(Default)]
struct Slot {
    chunk: Chunk,
    piece: Vec<u8>,
    totals: Option<Result<Totals, Fault>>,
}

impl Slot {
    fn advance(
        &mut self,
        work: &FileWork,
        encoder: Option<&Encoder>,
        pace: &dyn Pace,
    ) -> Result<(), Cancelled> {
        while self.chunk.work_more(work, pace)? {}
        self.piece.clear();
        self.totals = encoder.map(|encoder| self.chunk.write_more(work, encoder, &mut self.piece));
        Ok(())
    }
}

impl Job<'_, '_> {
    fn run(
        &self,
        path: &Path,
        decode: DecodeOptions,
        work: &FileWork,
        output: &mut Output<'_>,
    ) -> PyResult<Summary> {
        let started = Instant::now();
        let (mut reader, read_so_far) = source::open(self.progress.py(), path, decode)?;
        let threads = self.settings.threads(usize::MAX);
        let mut slots: Vec<Slot> =
            (0..threads * CHUNKS_FOR_EACH_THREAD).map(|_| Slot::default()).collect();
        let (mut totals, mut end) = (Totals::new(&work.options), None);
        let encoder = output.encoder.clone();
        loop {
            without_gil(self.progress.py(), |pace| {
                let mut filled = 0;
                let pieces = slots.iter_mut().map_while(|slot| {
                    end.is_none().then(|| {
                        if let Rest::End(detected) = reader.read(&mut slot.chunk, work.stride()) {
                            end = Some(detected);
                        }
                        if !slot.chunk.rows.is_empty() {
                            encoder.get_or_init(|| Encoder::new(work.options, reader.detected()));
                        }
                        filled += 1;
                        slot
                    })
                });
                let pieces = pieces.fuse().filter(|slot| !slot.chunk.rows.is_empty());
                pace.share(threads, pieces, |slot, (), pace| {
                    slot.advance(work, encoder.get().filter(|_| !work.writes_in_order()), pace)
                })?;
                for slot in &mut slots[..filled] {
                    while slot.totals.is_some() || !slot.chunk.is_written() {
                        match slot.totals.take() {
                            Some(Ok(more)) => totals += more,
                            Some(Err(fault)) => return Ok(Err(refuse_file(fault))),
                            None => {
                                slot.advance(work, encoder.get(), pace)?;
                                continue;
                            }
                        }
                        if let Err(error) = output.add(&slot.piece) {
                            return Ok(Err(error));
                        }
                    }
                }
                Ok(Ok(()))
            })??;
            self.progress.py().check_signals()?;
            self.progress.call1(read_so_far.bytes())?;
            if let Some(detected) = end.take() {
                let elapsed_ms = started.elapsed().as_secs_f64() * 1e3;
                return Ok(Summary::new(totals, elapsed_ms, Some(*detected.map_err(refuse_file)?)));
            }
        }
    }
}
