//! Lets several threads run a file's fast path, each on a piece of its own.
//!
//! A thread can't know where the records of its piece begin, so it guesses, and reads on from there.
//! The decoder then takes the pieces in order. It adopts what was read only if its own fast path, the
//! very same one, arrives at the very same byte. So a wrong guess costs time, and never a row.

use std::sync::Arc;

use super::text::{Cursor, LONGEST_RECORD, SMALLEST_REFILL};
use super::{DecodeOptions, Sink};

/// The decoder reads about this much of a piece as a copy, behind the end of the piece before.
const HEAD_BYTES: usize = 2 * SMALLEST_REFILL;

/// Reads records that are all written alike. What it makes of a record with blanks does not depend
/// on the records before.
pub trait FastPath: Send + Sync + 'static {
    /// Reads records until one does not fit or the sink is full, and returns how many did.
    fn read(&self, cursor: &mut Cursor, sink: &mut Sink) -> u64;

    /// What records end in, unless they are read about as fast as their rows could be adopted.
    fn last_byte(&self) -> Option<u8>;
}

/// What another thread needs to run the decoder's fast path.
#[derive(Clone)]
pub struct AheadParser {
    path: Arc<dyn FastPath>,
    options: Arc<DecodeOptions>,
    solutions_follow: bool,
}

/// A run of records that an [`AheadParser`] has read.
pub struct Prepared {
    path: Arc<dyn FastPath>,
    /// The address at which the piece ends, and how much of it is left before and after the run.
    piece_end: usize,
    left_before: usize,
    left_after: usize,
    /// Their lines count from 0.
    sink: Box<Sink>,
    records: u64,
    lines: u64,
}

impl AheadParser {
    pub(super) fn of(sink: &Sink) -> Option<Self> {
        let (options, solutions_follow) = (sink.options.clone(), sink.detected.solutions_follow);
        Some(Self { path: sink.fast_path.clone()?, options, solutions_follow })
    }

    /// Whether [`Self::prepare`] ever has anything to do.
    pub fn parses(&self) -> bool {
        self.path.last_byte().is_some()
    }

    /// Reads from the first likely record after the head of `piece`, for as long as they fit.
    /// `piece` must stay where it is until the decoder has had it.
    pub fn prepare(&self, piece: &[u8]) -> Option<Prepared> {
        let searched = piece.get(HEAD_BYTES..piece.len().min(HEAD_BYTES + LONGEST_RECORD))?;
        let mut ends = memchr::memchr_iter(self.path.last_byte()?, searched);
        ends.find_map(|end| self.read_from(&piece[HEAD_BYTES + end + 1..]))
    }

    /// `None` unless a row starts there.
    fn read_from(&self, start: &[u8]) -> Option<Prepared> {
        let mut cursor = Cursor { is_all: false, ..Cursor::over(start, 0) };
        let mut sink = Box::new(Sink::new(self.options.clone()));
        sink.detected.solutions_follow = self.solutions_follow;
        let first = sink.within(1, |sink| self.path.read(&mut cursor, sink));
        // A full grid may be the solution of the row before.
        sink.rows.puzzles().first().filter(|puzzle| !puzzle.is_complete())?;
        sink.rows.reserve_like_these(start.len() / (start.len() - cursor.rest.len()));
        let records = first + self.path.read(&mut cursor, &mut sink);
        let (left_before, left_after, lines) = (start.len(), cursor.rest.len(), cursor.line);
        let (path, piece_end) = (Arc::clone(&self.path), end_of(start));
        Some(Prepared { path, piece_end, left_before, left_after, sink, records, lines })
    }
}

/// Runs `path`, and adopts the sink's prepared rows if it comes to them.
pub fn read(path: &Arc<impl FastPath>, cursor: &mut Cursor, sink: &mut Sink) -> u64 {
    if !sink.has_fast_paths() {
        return 0;
    }
    let mut records = 0;
    let is_ahead = |run: &mut Prepared| {
        std::ptr::addr_eq(Arc::as_ptr(&run.path), Arc::as_ptr(path))
            && run.piece_end == end_of(cursor.rest)
            && run.left_before <= cursor.rest.len()
    };
    if let Some(run) = sink.prepared.take_if(is_ahead) {
        records += sink.within(cursor.rest.len() - run.left_before, |sink| path.read(cursor, sink));
        if cursor.rest.len() == run.left_before && !sink.is_full() {
            sink.rows.append_plain(&run.sink.rows, cursor.line);
            sink.spend(run.left_before - run.left_after);
            cursor.advance(run.left_before - run.left_after, run.lines);
            sink.is_open = run.sink.is_open;
            #[cfg(test)]
            {
                sink.records_adopted += run.records;
            }
            records += run.records;
        } else {
            sink.prepared = Some(run);
        }
    }
    records += path.read(cursor, sink);
    if records > 1 {
        sink.fast_path = Some(Arc::clone(path) as _);
    }
    records
}

fn end_of(text: &[u8]) -> usize {
    text.as_ptr_range().end.addr()
}
