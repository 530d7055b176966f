//! Holds an upload between the client that sends it and the workers that solve it.
//!
//! Many clients read nothing until they have sent everything, so the upload must never wait for
//! the answer. Bytes stay in memory while the budget allows; the rest go to an unlinked file.

mod whole;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::os::unix::fs::FileExt;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use ninefold_files::batch::reader::{READ_BYTES, Source};
use ninefold_files::memory::{Need, Reservation};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::Notify;

use super::SpoolBudget;

/// The upload waits for the disk beyond this.
const MAX_UNWRITTEN: usize = 512 << 10;
/// A smaller piece is copied, so that it does not keep a whole network buffer alive.
const SMALL_PIECE: usize = 32 << 10;
/// What it costs to keep a piece, beyond its bytes.
const PIECE_OVERHEAD: usize = 96;
/// Once a reader has had this much and comes back for more, it is not going to seek.
const OPENING_BYTES: usize = 4 << 10;

type InputWaker = Box<dyn Fn() + Send + Sync>;

struct Spool {
    budget: Arc<SpoolBudget>,
    state: Mutex<State>,
    /// What it holds of the budget's `total`, and of its `memory`.
    room: Mutex<Reservation>,
    memory: Mutex<Reservation>,
    file: OnceLock<File>,
    input_waker: OnceLock<InputWaker>,
    flushed: Notify,
    runtime: Handle,
}

#[derive(Default)]
struct State {
    /// These all come before the bytes in the file, where each is at its offset in the upload.
    in_memory: VecDeque<Bytes>,
    /// The pieces that the reader has taken from memory, while it may yet want them all.
    opening: Option<Vec<Bytes>>,

    unwritten: Vec<Bytes>,
    unwritten_cost: usize,
    flushing: bool,
    received: u64,
    /// Those, and the bytes of the decoder's temporary files.
    taken: u64,
    /// Bytes bound for the file, written or not.
    spilled: u64,
    written: u64,
    disk_failed: bool,
    ended: bool,
}

impl State {
    fn first_spilled(&self) -> u64 {
        self.received - self.spilled
    }
}

pub struct SpoolWriter(Arc<Spool>);

pub struct SpoolReader {
    spool: Arc<Spool>,
    file_position: u64,
}

pub fn open(budget: Arc<SpoolBudget>) -> (SpoolWriter, SpoolReader) {
    let spool = Arc::new(Spool {
        room: budget.total.open(Need::Finish).into(),
        memory: budget.memory.open(Need::Finish).into(),
        budget,
        state: Mutex::new(State { opening: Some(Vec::new()), ..State::default() }),
        file: OnceLock::new(),
        input_waker: OnceLock::new(),
        flushed: Notify::new(),
        runtime: Handle::current(),
    });
    (SpoolWriter(Arc::clone(&spool)), SpoolReader { spool, file_position: 0 })
}

impl SpoolWriter {
    pub fn host(&self) -> Arc<dyn ninefold_files::read::Host> {
        Arc::new(whole::SpoolHost(Arc::clone(&self.0)))
    }

    pub fn waking(self, input_waker: InputWaker) -> Self {
        self.0.input_waker.get_or_init(|| input_waker);
        self
    }

    pub async fn write(&self, bytes: Bytes) -> Result<(), Fault> {
        if !bytes.is_empty() {
            self.0.take(bytes.len())?;
            let is_small = bytes.len() < SMALL_PIECE;
            self.push(if is_small { Bytes::copy_from_slice(&bytes) } else { bytes });
        }
        self.wait_until(|state| state.unwritten_cost <= MAX_UNWRITTEN).await
    }

    /// Marks the end of a whole upload. Without it, the reader never sees an end.
    pub async fn finish(self) -> Result<(), Fault> {
        self.wait_until(|state| !state.flushing).await?;
        self.0.state.lock().ended = true;
        self.0.wake_reader();
        Ok(())
    }

    fn push(&self, bytes: Bytes) {
        let mut state = self.0.state.lock();
        state.received += bytes.len() as u64;
        if state.spilled == 0 && self.0.memory.lock().grow(cost(&bytes)) {
            state.in_memory.push_back(bytes);
            drop(state);
            return self.0.wake_reader();
        }
        state.spilled += bytes.len() as u64;
        state.unwritten_cost += cost(&bytes);
        state.unwritten.push(bytes);
        if !std::mem::replace(&mut state.flushing, true) {
            let spool = Arc::clone(&self.0);
            tokio::task::spawn_blocking(move || spool.flush());
        }
    }

    async fn wait_until(&self, is_met: impl Fn(&State) -> bool) -> Result<(), Fault> {
        loop {
            match &*self.0.state.lock() {
                state if state.disk_failed => {
                    let detail = "the spool's disk is full or can't be written";
                    return Err(Fault::new(Code::SpoolFull, detail));
                }
                state if is_met(state) => return Ok(()),
                _ => {}
            }
            self.0.flushed.notified().await;
        }
    }
}

impl Spool {
    /// Writes pieces until none is left, so those that come during a write share the next.
    fn flush(&self) {
        let mut pieces = std::mem::take(&mut self.state.lock().unwritten);
        while !pieces.is_empty() {
            let written = self.append(&pieces);
            let mut state = self.state.lock();
            state.unwritten_cost -= pieces.iter().map(cost).sum::<usize>();
            match written {
                Ok(()) => {
                    state.written += pieces.iter().map(|piece| piece.len() as u64).sum::<u64>();
                    pieces = std::mem::take(&mut state.unwritten);
                    state.flushing = !pieces.is_empty();
                }
                // `flushing` stays set, so nothing is ever written after the gap.
                Err(error) => {
                    tracing::error!(%error, "a spool file could not be written");
                    state.disk_failed = true;
                    pieces.clear();
                }
            }
            drop(state);
            self.flushed.notify_one();
            self.wake_reader();
        }
    }

    fn file(&self) -> io::Result<&File> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let mut file = tempfile::tempfile_in(&self.budget.directory)?;
        let first_spilled = self.state.lock().first_spilled();
        file.seek(SeekFrom::Start(first_spilled))?;
        Ok(self.file.get_or_init(|| file))
    }

    fn append(&self, pieces: &[Bytes]) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(2 * SMALL_PIECE, self.file()?);
        pieces.iter().try_for_each(|piece| file.write_all(piece))?;
        file.flush()
    }

    fn wake_reader(&self) {
        self.input_waker.get().into_iter().for_each(|wake| wake());
    }

    /// Takes room for so many more bytes of the upload, or of the decoder's temporary files.
    fn take(&self, bytes: usize) -> Result<(), Fault> {
        let mut state = self.state.lock();
        state.taken += bytes as u64;
        if self.room.lock().grow(bytes) { Ok(()) } else { Err(self.budget.refusal(state.taken)) }
    }

    /// Hands the reader the next piece that is in memory, if it `fits`.
    fn pop_if(&self, state: &mut State, fits: impl Fn(usize) -> bool) -> Option<Bytes> {
        let piece = state.in_memory.pop_front_if(|piece| fits(piece.len()))?;
        self.room.lock().give_back(piece.len());
        self.memory.lock().give_back(cost(&piece));
        state.opening.iter_mut().for_each(|opening| opening.push(piece.clone()));
        Some(piece)
    }
}

impl Drop for Spool {
    fn drop(&mut self) {
        if let Some(file) = self.file.take() {
            // Closing a large file takes long enough to be felt by other requests.
            self.runtime.spawn_blocking(move || drop(file));
        }
    }
}

fn cost(piece: &Bytes) -> usize {
    piece.len() + PIECE_OVERHEAD
}

impl Source for SpoolReader {
    fn next(&mut self) -> io::Result<Bytes> {
        let spool = &self.spool;
        let mut state = spool.state.lock();
        let is_read =
            |pieces: &mut Vec<_>| pieces.iter().map(Bytes::len).sum::<usize>() >= OPENING_BYTES;
        state.opening.take_if(is_read);
        if let Some(piece) = spool.pop_if(&mut state, |length| length >= SMALL_PIECE) {
            Ok(piece)
        } else if !state.in_memory.is_empty() {
            let mut joined = Vec::new();
            while let Some(piece) = spool.pop_if(&mut state, |it| joined.len() + it <= READ_BYTES) {
                joined.extend_from_slice(&piece);
            }
            Ok(joined.into())
        } else if let Some(file) = spool.file.get().filter(|_| state.written > self.file_position) {
            let length = (state.written - self.file_position).min(READ_BYTES as u64);
            let offset = state.first_spilled() + self.file_position;
            drop(state);
            let mut stretch = vec![0; length as usize];
            file.read_exact_at(&mut stretch, offset)?;
            self.file_position += length;
            Ok(stretch.into())
        } else if state.ended {
            Ok(Bytes::new())
        } else {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::config::Settings;

    fn read_to_end(reader: &mut SpoolReader, received: &mut Vec<u8>) -> io::Result<()> {
        while let piece = reader.next()?
            && !piece.is_empty()
        {
            received.extend_from_slice(&piece);
        }
        Ok(())
    }

    #[tokio::test]
    async fn bytes_come_out_as_they_went_in_and_the_budget_is_given_back() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for memory in [0, 150 << 10, 1 << 30] {
            let settings = Settings::load(None, [], []).unwrap();
            let budget = Arc::new(SpoolBudget::new(&settings, memory));
            let (writer, mut reader) = open(Arc::clone(&budget));
            let (mut sent, mut received) = (Vec::new(), Vec::new());
            for _ in 0..80 {
                let length = random.random_range(0..1 << 17) >> (random.random_range(0..3) * 6);
                let mut piece = vec![0; length];
                random.fill(&mut piece[..]);
                sent.extend_from_slice(&piece);
                writer.write(piece.into()).await.unwrap();
                if random.random_ratio(1, 3) {
                    received.extend(reader.next().unwrap_or_default());
                } else if random.random_ratio(1, 8) {
                    let waiting = read_to_end(&mut reader, &mut received).unwrap_err();
                    assert_eq!(waiting.kind(), io::ErrorKind::WouldBlock);
                }
            }
            writer.finish().await.unwrap();
            read_to_end(&mut reader, &mut received).unwrap();
            assert!(received == sent, "with {memory} of memory");
            assert_eq!(reader.spool.file.get().is_some(), memory != 1 << 30);

            drop(reader);
            // The last flush may still be on its way out.
            while Arc::strong_count(&budget) > 1 {
                std::thread::yield_now();
            }
            assert_eq!(budget.total.used(), 0);
        }
    }
}
