//! What a batch's jobs share, and their steps of reading and writing.
//!
//! Decoding takes turns, as a file has one order, but a worker may fetch and parse its piece while
//! it waits. Everything after that runs side by side, on the worker that read the chunk and so has
//! it in cache. Jobs retire when they run out of input or get too far ahead of the client, and are
//! started again when that changes.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker, ready};

use super::buffer_pool::Spares;
use super::chunk::{Chunk, FileWork};
use super::job::{Job, Stage};
use super::reader::{Intake, Reader, Rest};
use super::window::{Next, Piece, Window};
use super::{BATCH_BYTES, BatchSetup, CHUNK_BYTES, Executor};
use crate::memory::Reservation;
use crate::{Fault, Format, Totals, lock};

/// The part of [`BATCH_BYTES`] that is the decoder's. A decoder that holds more is charged the rest.
const DECODER_BYTES: usize = 512 << 10;
/// A chunk with more text, as a model's long reply gives it, is charged for that and goes alone.
const LONG_TEXT_BYTES: usize = CHUNK_BYTES / 2;
/// A chunk has a reply twice, as a field and to grade. With the grader's copies and the pieces of
/// the answer, it takes this many times its text.
const COPIES_OF_LONG_TEXT: usize = 4;

pub struct Pipeline {
    pub work: FileWork,
    pub spares: Spares,
    executor: Arc<dyn Executor>,
    intake: Arc<Intake>,
    reader: Mutex<Reader>,
    pub window: Mutex<Window>,
    /// What the batch is sure of, and what its decoder holds.
    memory: Mutex<Reservation>,
    /// Stays charged, since the answer's pieces outlive their chunks.
    longest_text: AtomicUsize,
    cancelled: AtomicBool,
}

impl Pipeline {
    pub fn start(
        setup: &BatchSetup,
        executor: Arc<dyn Executor>,
        reader: Reader,
        work: FileWork,
        memory: Reservation,
    ) -> Arc<Self> {
        let mut window = Window::new(executor.workers(), setup.memory.clone());
        window.is_patient = setup.is_patient || work.encoder.options.format == Format::Summary;
        let pipeline = Arc::new(Self {
            window: Mutex::new(window),
            memory: Mutex::new(memory),
            work,
            spares: setup.spares.clone(),
            executor,
            intake: reader.intake.clone(),
            reader: Mutex::new(reader),
            longest_text: AtomicUsize::new(0),
            cancelled: AtomicBool::new(false),
        });
        pipeline.top_up(lock(&pipeline.window));
        pipeline
    }

    pub fn input_arrived(self: &Arc<Self>) {
        let mut window = lock(&self.window);
        window.input_arrived();
        self.top_up(window);
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn fail(&self, fault: Fault) {
        self.cancel();
        lock(&self.window).fail(fault);
    }

    pub fn poll_next(self: &Arc<Self>, context: &Context<'_>) -> Poll<Next> {
        let mut window = lock(&self.window);
        let mut next = ready!(window.poll_next(context));
        if let Next::Piece(slot, piece) = &mut next
            && let Some(chunk) = piece.unwritten.take()
        {
            window.jobs += 1;
            self.spawn(Stage::Solve(*slot, chunk));
        }
        self.top_up(window);
        Poll::Ready(next)
    }

    /// Starts one more job if it would find work. That job does the same once it has read.
    fn top_up(self: &Arc<Self>, mut window: MutexGuard<'_, Window>) {
        if window.admit_job() {
            drop(window);
            self.spawn(Stage::Start);
        }
    }

    fn spawn(self: &Arc<Self>, stage: Stage) {
        self.executor.spawn(Job { pipeline: Arc::clone(self), stage });
    }

    pub fn read(self: &Arc<Self>) -> Result<Stage, Fault> {
        let Some(mut turn) = lock(&self.window).begin_read() else { return Ok(Stage::Retired) };
        if self.executor.workers() > 1 {
            self.intake.read_ahead(self.work.stride(), turn.readers);
        }
        let mut chunk = self.spares.chunks.take();
        let mut reader = lock(&self.reader);
        chunk.clear();
        let has_ended = lock(&self.window).end.is_some();
        let rest =
            if has_ended { Rest::More } else { self.read_within_budget(&mut reader, &mut chunk) };

        let mut header = None;
        let knows_columns = !chunk.rows.is_empty() || matches!(rest, Rest::End(Ok(_)));
        let encoder = &self.work.encoder;
        if knows_columns && encoder.columns.get().is_none() {
            let mut text = Vec::new();
            encoder.columns.get_or_init(|| reader.decoder.columns().to_vec());
            encoder.header(&mut text);
            header = Some(self.piece(text, Totals::default(), &mut chunk)?);
        }

        // The reader is held until the slots are reserved, which keeps them in the file's order.
        let mut window = lock(&self.window);
        if let Some(header) = header {
            let slot = window.reserve(None);
            window.fill(slot, header).into_iter().for_each(Waker::wake);
        }
        let slot = (!chunk.rows.is_empty()).then(|| window.reserve(turn.memory.take()));
        window.long_slot = slot.filter(|_| self.long_text(&chunk) > 0).or(window.long_slot);
        window.is_parsed_ahead = self.intake.is_parsed_ahead();
        window.end_read(turn, rest);
        drop(reader);
        let Some(slot) = slot else {
            drop(window);
            self.spares.chunks.give(chunk);
            return Ok(Stage::Read);
        };
        self.top_up(window);
        Ok(Stage::Solve(slot, chunk))
    }

    fn read_within_budget(&self, reader: &mut Reader, chunk: &mut Chunk) -> Rest {
        let rest = reader.read(chunk, self.work.stride());
        let mut memory = lock(&self.memory);
        let text = self.long_text(chunk);
        let longest_text = self.longest_text.fetch_max(text, Relaxed).max(text);
        let held = BATCH_BYTES
            + reader.decoder.memory().saturating_sub(DECODER_BYTES)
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
        let bytes = chunk.rows.memory();
        let is_long = self.work.encoder.options.has_predictions() && bytes > LONG_TEXT_BYTES;
        if is_long { bytes } else { 0 }
    }

    pub fn write(&self, slot: u64, mut chunk: Box<Chunk>) -> Result<(), Fault> {
        if self.work.writes_in_order() && !chunk.is_next {
            // An unwritten chunk comes back to a worker when it is at the front of the window.
            chunk.is_next = true;
            self.fill(slot, Piece { unwritten: Some(chunk), ..Piece::default() });
            return Ok(());
        }
        let mut text = self.spares.buffers.take();
        let totals = chunk.write_more(&self.work, &mut text)?;
        let mut piece = self.piece(text, totals, &mut chunk)?;
        if !chunk.is_written() {
            piece.unwritten = Some(chunk);
        } else if self.long_text(&chunk) == 0 {
            self.spares.chunks.give(chunk);
        }
        self.fill(slot, piece);
        Ok(())
    }

    /// Woken under the lock, the consumer would take this worker's core only to wait for the lock.
    fn fill(&self, slot: u64, piece: Piece) {
        let consumer = lock(&self.window).fill(slot, piece);
        consumer.into_iter().for_each(Waker::wake);
    }

    fn piece(&self, mut text: Vec<u8>, totals: Totals, chunk: &mut Chunk) -> Result<Piece, Fault> {
        let checksum = chunk.packer.pack(self.work.encoder.options.coding, &mut text);
        let checksum = checksum.map_err(|_| Fault::internal())?;
        Ok(Piece { packed: text, checksum, totals, unwritten: None })
    }
}
