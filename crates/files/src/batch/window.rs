//! Keeps a batch's pieces in order, and decides when another chunk may be started.

use std::collections::VecDeque;
use std::task::{Context, Poll, Waker};

use flate2::Crc;

use super::CHUNK_BYTES;
use crate::Fault;
use crate::batch::chunk::Chunk;
use crate::batch::reader::Rest;
use crate::memory::{Budget, Need, Reservation};
use crate::read::DetectedFormat;
use crate::summary::Totals;

/// Chunks that may be under way, beyond one for each worker.
const CHUNKS_AHEAD: usize = 3;
/// With this many pieces ready to go, the client is what the batch waits for, and reading stops.
const MAX_READY: usize = 5;
/// Added to both while little memory is reserved. The workers then keep going during the upload,
/// when no client reads, which takes a sixth off the time for a file of a few megabytes.
const QUIET_EXTRA: usize = 27;
/// A few batches' worth. Beyond it, clients that don't read would use up the memory for speed.
const QUIET_BYTES: usize = 24 << 20;
/// One job decodes and one waits to. More would only block workers.
const MAX_READING: usize = 2;
/// Unless each parses its own piece first, which is most of the work.
const MAX_PARSING: usize = 6;

/// A stretch of the answer.
#[derive(Default)]
pub struct Piece {
    pub packed: Vec<u8>,
    pub checksum: Crc,
    pub totals: Totals,
    /// The chunk, if it has rows left for another piece.
    pub unwritten: Option<Box<Chunk>>,
}

#[expect(clippy::large_enum_variant, reason = "all but the last of a file are pieces")]
pub enum Next {
    /// A piece, with the slot that it came from.
    Piece(u64, Piece),
    End(Result<Box<DetectedFormat>, Fault>),
}

/// Proof of a job's right to read, which remembers what had arrived when it began.
pub struct ReadTurn {
    arrivals: u64,
    /// The jobs that were reading then, itself included.
    pub readers: usize,
    /// For the chunk, unless it is the one that every batch is sure of.
    pub memory: Option<Reservation>,
}

struct Slot {
    piece: Option<Piece>,
    memory: Option<Reservation>,
}

/// The state that a batch's jobs and its consumer share.
#[derive(Default)]
pub struct Window {
    /// One for each chunk that has been read and not yet sent, in the file's order.
    slots: VecDeque<Slot>,
    first_slot: u64,
    workers: usize,
    budget: Budget,
    pub jobs: usize,
    reading: usize,
    pub is_parsed_ahead: bool,
    /// Whether the consumer is woken only for several pieces at a time, or when a job retires.
    pub is_patient: bool,
    /// The last slot whose chunk has long text. Nothing more is read until it is sent.
    pub long_slot: Option<u64>,
    /// Jobs that are queued and will try to read when they start.
    pub starting: usize,
    arrivals: u64,
    starved: bool,
    pub end: Option<Result<Box<DetectedFormat>, Fault>>,
    failed: bool,
    consumer: Option<Waker>,
}

impl Window {
    pub fn new(workers: usize, budget: Budget) -> Self {
        Self { workers, budget, ..Self::default() }
    }

    /// In quiet times, `lead` more pieces than [`MAX_READY`] may be waiting.
    fn may_read(&self, lead: usize) -> bool {
        let ready = self.slots.iter().take_while(|slot| slot.piece.is_some()).count();
        let under_way = self.slots.len() + self.reading;
        let extra = if self.budget.used() < QUIET_BYTES { QUIET_EXTRA } else { 0 };
        let has_room = under_way < self.workers + CHUNKS_AHEAD + extra;
        let has_room = has_room && ready < MAX_READY + extra.min(lead);
        let most_reading = if self.is_parsed_ahead { MAX_PARSING } else { MAX_READING };
        let has_room = has_room && self.long_slot.is_none_or(|slot| slot < self.first_slot);
        has_room && self.reading < most_reading && !self.starved && self.end.is_none()
    }

    /// Whether to start one more job. If so, it is counted.
    pub fn admit_job(&mut self) -> bool {
        // A patient consumer catches up first, or each piece that it takes would wake a worker.
        let lead = if self.is_patient { 0 } else { QUIET_EXTRA };
        let admitted = self.jobs < self.workers && self.starting == 0 && self.may_read(lead);
        self.jobs += usize::from(admitted);
        self.starting += usize::from(admitted);
        admitted
    }

    /// `None` retires the job that asked. A batch with no chunk under way needs no memory from the
    /// budget, so it never waits for another batch.
    pub fn begin_read(&mut self) -> Option<ReadTurn> {
        let is_first = self.slots.is_empty() && self.reading == 0;
        let memory = match (self.may_read(QUIET_EXTRA), is_first) {
            (false, _) => None,
            (true, true) => Some(None),
            (true, false) => self.budget.try_reserve(CHUNK_BYTES, Need::Speed).map(Some),
        };
        if memory.is_none() && self.is_patient && !self.slots.is_empty() {
            self.wake_consumer();
        }
        self.jobs -= usize::from(memory.is_none());
        self.reading += usize::from(memory.is_some());
        Some(ReadTurn { arrivals: self.arrivals, readers: self.reading, memory: memory? })
    }

    pub fn end_read(&mut self, turn: ReadTurn, rest: Rest) {
        self.reading -= 1;
        match rest {
            Rest::More => {}
            // Bytes that arrived during the read may have been missed by it.
            Rest::NotYet => self.starved = turn.arrivals == self.arrivals,
            Rest::End(end) => {
                self.end.get_or_insert(end);
                self.wake_consumer();
            }
        }
    }

    pub fn input_arrived(&mut self) {
        self.arrivals += 1;
        self.starved = false;
    }

    pub fn reserve(&mut self, memory: Option<Reservation>) -> u64 {
        self.slots.push_back(Slot { piece: None, memory });
        self.first_slot + self.slots.len() as u64 - 1
    }

    /// Gives the consumer, if it is due to be woken.
    pub fn fill(&mut self, slot: u64, piece: Piece) -> Option<Waker> {
        let place = &mut self.slots[(slot - self.first_slot) as usize];
        if let (Some(memory), None) = (&mut place.memory, &piece.unwritten) {
            memory.shrink_to(piece.packed.capacity());
        }
        place.piece = Some(piece);
        let are_enough = !self.is_patient || self.slots.len() >= MAX_READY;
        self.consumer.take_if(|_| are_enough && self.slots[0].piece.is_some())
    }

    /// Ends the batch at once, since a slot may never be filled.
    pub fn fail(&mut self, fault: Fault) {
        self.failed = true;
        self.end = Some(Err(fault));
        self.wake_consumer();
    }

    pub fn poll_next(&mut self, context: &Context<'_>) -> Poll<Next> {
        let slot = self.first_slot;
        let front = self.slots.front_mut().filter(|_| !self.failed);
        match (front.map(|slot| slot.piece.take()), &self.end) {
            (Some(Some(piece)), _) => {
                if piece.unwritten.is_none() {
                    self.slots.pop_front();
                    self.first_slot += 1;
                }
                Poll::Ready(Next::Piece(slot, piece))
            }
            (None, Some(end)) => Poll::Ready(Next::End(end.clone())),
            _ => {
                self.consumer = Some(context.waker().clone());
                Poll::Pending
            }
        }
    }

    fn wake_consumer(&mut self) {
        self.consumer.take().into_iter().for_each(Waker::wake);
    }
}

#[cfg(test)]
mod tests;
