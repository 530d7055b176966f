//! The jobs that take a batch's chunks through reading, solving and writing.
//!
//! Decoding takes turns, as a file has one order, but a worker may fetch and parse its piece while
//! it waits. Everything after that runs side by side, on the worker that read the chunk and so has
//! it in cache. Jobs retire when they run out of input or get too far ahead of the client, and are
//! started again when that changes.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};

use ninefold_core::unstable::Cancelled;
use ninefold_files::Fault;
use ninefold_files::chunk::{Chunk, FileWork};
use ninefold_files::memory::Reservation;
use ninefold_files::reader::{Intake, Reader, Rest};
use ninefold_files::summary::Totals;
use ninefold_files::write::Encoder;
use parking_lot::{Mutex, MutexGuard};
use tracing::Span;

use super::Engine;
use super::memory::{BATCH_BYTES, COPIES_OF_LONG_TEXT, DECODER_BYTES, LONG_TEXT_BYTES};
use super::window::{Next, Piece, Window};
use crate::pool::{Flow, Turn, Worker};

pub struct Pipeline {
    pub engine: Arc<Engine>,
    pub work: FileWork,
    /// Set when the first rows show which columns the file has.
    pub encoder: OnceLock<Encoder>,
    flow: Arc<Flow>,
    /// One span for all the jobs, from the first turn on a worker: a file may take millions.
    span: OnceLock<Span>,
    intake: Arc<Intake>,
    reader: Mutex<Reader>,
    window: Mutex<Window>,
    /// What the batch is sure of, and what its decoder holds.
    memory: Mutex<Reservation>,
    /// Stays charged, since the answer's pieces outlive their chunks.
    longest_text: AtomicUsize,
    cancelled: AtomicBool,
}

impl Pipeline {
    pub fn start(
        engine: Arc<Engine>,
        flow: Arc<Flow>,
        reader: Reader,
        work: FileWork,
        memory: Reservation,
    ) -> Arc<Self> {
        let pipeline = Arc::new(Self {
            window: Mutex::new(Window::new(engine.pool.threads(), engine.memory.clone())),
            memory: Mutex::new(memory),
            engine,
            work,
            encoder: OnceLock::new(),
            flow,
            span: OnceLock::new(),
            intake: reader.intake(),
            reader: Mutex::new(reader),
            longest_text: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
        });
        pipeline.top_up(pipeline.window.lock());
        pipeline
    }

    pub fn input_arrived(self: &Arc<Self>) {
        let mut window = self.window.lock();
        window.input_arrived();
        self.top_up(window);
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    fn fail(&self, fault: Fault) {
        self.cancel();
        self.window.lock().fail(fault);
    }

    pub fn poll_next(self: &Arc<Self>, context: &Context<'_>) -> Poll<Next> {
        let mut window = self.window.lock();
        let mut next = ready!(window.poll_next(context));
        if let Next::Piece(slot, piece) = &mut next
            && let Some(chunk) = piece.unwritten.take()
        {
            window.add_job();
            self.spawn(Stage::Holding(*slot, chunk));
        }
        self.top_up(window);
        Poll::Ready(next)
    }

    /// Starts one more job if it would find work. That job does the same once it has read.
    fn top_up(self: &Arc<Self>, mut window: MutexGuard<'_, Window>) {
        if window.admit_job() {
            drop(window);
            self.spawn(Stage::Starting);
        }
    }

    fn spawn(self: &Arc<Self>, stage: Stage) {
        let mut job = Job { pipeline: Arc::clone(self), stage };
        self.engine.pool.spawn(&self.flow, move |worker| job.take_turn(worker));
    }

    fn read(self: &Arc<Self>) -> io::Result<Stage> {
        let Some(mut turn) = self.window.lock().begin_read() else { return Ok(Stage::Retired) };
        if self.engine.pool.threads() > 1 {
            self.intake.read_ahead(self.work.stride(), turn.readers);
        }
        let mut chunk = self.engine.chunks.take();
        let mut reader = self.reader.lock();
        chunk.clear();
        let has_ended = self.window.lock().has_ended();
        let rest =
            if has_ended { Rest::More } else { self.read_within_budget(&mut reader, &mut chunk) };

        let mut header = None;
        let knows_columns = !chunk.rows.is_empty() || matches!(rest, Rest::End(Ok(_)));
        if knows_columns && self.encoder.get().is_none() {
            let mut text = Vec::new();
            let encoder =
                self.encoder.get_or_init(|| Encoder::new(self.work.options, reader.detected()));
            encoder.header(&mut text);
            header = Some(self.piece(text, Totals::default(), &mut chunk)?);
        }

        // The reader is held until the slots are reserved, which keeps them in the file's order.
        let mut window = self.window.lock();
        if let Some(header) = header {
            let slot = window.reserve(None);
            window.fill(slot, header);
        }
        let slot = (!chunk.rows.is_empty()).then(|| window.reserve(turn.memory.take()));
        window.long_slot = slot.filter(|_| self.long_text(&chunk) > 0).or(window.long_slot);
        window.is_parsed_ahead = self.intake.is_parsed_ahead();
        window.end_read(turn, rest);
        drop(reader);
        let Some(slot) = slot else {
            drop(window);
            self.engine.chunks.give(chunk);
            return Ok(Stage::Free);
        };
        self.top_up(window);
        Ok(Stage::Holding(slot, chunk))
    }

    fn read_within_budget(&self, reader: &mut Reader, chunk: &mut Chunk) -> Rest {
        let rest = reader.read(chunk, self.work.stride());
        let mut memory = self.memory.lock();
        let text = self.long_text(chunk);
        let longest_text = self.longest_text.fetch_max(text, Relaxed).max(text);
        let held = BATCH_BYTES
            + reader.memory().saturating_sub(DECODER_BYTES)
            + longest_text * COPIES_OF_LONG_TEXT;
        if !chunk.rows.is_empty() || held > BATCH_BYTES {
            memory.set_unseen(false);
        }
        if let Err(fault) = memory.resize(held)
            && (text > 0 || !matches!(rest, Rest::End(_)))
        {
            // With no rows before it, the refusal can be the reply's own status.
            chunk.clear();
            return Rest::End(Err(fault));
        }
        if !chunk.rows.is_empty() {
            memory.mark_started();
        }
        rest
    }

    /// The bytes of a chunk's replies, if they are more than any chunk is charged for; else 0.
    fn long_text(&self, chunk: &Chunk) -> usize {
        let bytes = chunk.rows.text_bytes();
        if self.work.options.grade && bytes > LONG_TEXT_BYTES { bytes } else { 0 }
    }

    fn write(&self, slot: u64, mut chunk: Box<Chunk>) -> io::Result<()> {
        let encoder = self.encoder.get().ok_or_else(|| io::Error::other("rows before columns"))?;
        if self.work.writes_in_order() && !chunk.is_next {
            // An unwritten chunk comes back to a worker when it is at the front of the window.
            chunk.is_next = true;
            self.window.lock().fill(slot, Piece { unwritten: Some(chunk), ..Piece::default() });
            return Ok(());
        }
        let mut text = self.engine.buffers.take();
        let totals = match chunk.write_more(&self.work, encoder, &mut text) {
            Ok(totals) => totals,
            Err(fault) => {
                self.fail(fault);
                return Ok(());
            }
        };
        let mut piece = self.piece(text, totals, &mut chunk)?;
        if !chunk.is_written() {
            piece.unwritten = Some(chunk);
        } else if self.long_text(&chunk) == 0 {
            self.engine.chunks.give(chunk);
        }
        self.window.lock().fill(slot, piece);
        Ok(())
    }

    fn piece(&self, mut text: Vec<u8>, totals: Totals, chunk: &mut Chunk) -> io::Result<Piece> {
        let checksum = chunk.packer.pack(self.work.options.coding, &mut text)?;
        Ok(Piece { packed: text, checksum, totals, unwritten: None })
    }
}

enum Stage {
    Starting,
    Free,
    Holding(u64, Box<Chunk>),
    Retired,
    /// The stage of a job that is in the middle of a step, or that never finished one.
    Broken,
}

struct Job {
    pipeline: Arc<Pipeline>,
    stage: Stage,
}

impl Job {
    fn take_turn(&mut self, worker: &Worker) -> Turn {
        let pipeline = &self.pipeline;
        pipeline.span.get_or_init(|| tracing::debug_span!("solve"));
        let is_cancelled = || pipeline.cancelled.load(Relaxed);
        while !is_cancelled() {
            // One for each step, since what reading and writing allocate is reserved already.
            let pace = worker.pace_until(is_cancelled);
            let stepped = match std::mem::replace(&mut self.stage, Stage::Broken) {
                Stage::Starting => {
                    pipeline.window.lock().job_started();
                    pipeline.read()
                }
                Stage::Free => pipeline.read(),
                Stage::Holding(slot, mut chunk) => match chunk.work_more(&pipeline.work, &pace) {
                    Ok(false) => {
                        // The batch may end as soon as it has this piece.
                        worker.charge_flow();
                        pipeline.write(slot, chunk).map(|()| Stage::Free)
                    }
                    Ok(true) | Err(Cancelled) => Ok(Stage::Holding(slot, chunk)),
                },
                over @ (Stage::Retired | Stage::Broken) => Ok(over),
            };
            self.stage = stepped.unwrap_or_else(|error| {
                tracing::error!(%error, "a batch's job failed");
                Stage::Broken
            });
            if matches!(self.stage, Stage::Retired | Stage::Broken) {
                break;
            }
            worker.let_quick_requests_in();
            if worker.is_turn_over() {
                return Turn::Again;
            }
        }
        Turn::Done
    }
}

impl Drop for Job {
    /// A job that failed or panicked leaves a gap, which must end the answer and not be skipped.
    fn drop(&mut self) {
        if matches!(self.stage, Stage::Broken) {
            self.pipeline.fail(Fault::internal());
        }
    }
}

#[cfg(test)]
mod tests;
