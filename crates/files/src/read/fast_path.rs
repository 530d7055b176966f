//! Lets several threads run a file's fast path, each on a piece of its own.
//!
//! A thread can't know where the records of its piece begin, so it guesses, and reads on from there.
//! The decoder then takes the pieces in order. It adopts what was read only if its own fast path, the
//! very same one, arrives at the very same byte. So a wrong guess costs time, and never a row.

use std::sync::Arc;

use ninefold_core::unstable::Notation;

use super::table::sink::{Backlog, Sink};
use super::text::SMALLEST_REFILL;
use super::text::lines::Cursor;
use super::text::pattern::LONGEST_RECORD;
use super::{DecodeOptions, DetectedFormat};
use crate::rows::Rows;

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
    pub(super) path: Arc<dyn FastPath>,
    pub(super) options: Arc<DecodeOptions>,
    pub(super) notation: Notation,
    pub(super) solutions_follow: bool,
}

/// A run of records that an [`AheadParser`] has read.
pub struct Prepared {
    path: Arc<dyn FastPath>,
    /// The address at which the piece ends, and how much of it is left before and after the run.
    piece_end: usize,
    left_before: usize,
    left_after: usize,
    /// Their lines count from 0.
    rows: Rows,
    records: u64,
    lines: u64,
    is_open: bool,
}

impl AheadParser {
    /// Whether [`Self::prepare`] ever has anything to do.
    pub fn parses(&self) -> bool {
        self.path.last_byte().is_some()
    }

    /// Reads from the first likely record after the head of `piece`, for as long as they fit.
    /// `piece` must stay where it is until the decoder has had it.
    pub fn prepare(&self, piece: &[u8]) -> Option<Prepared> {
        let searched = piece.get(HEAD_BYTES..piece.len().min(HEAD_BYTES + LONGEST_RECORD))?;
        let (mut rows, mut backlog) = (Rows::default(), Backlog::default());
        let Self { notation, solutions_follow, .. } = *self;
        let mut detected = DetectedFormat { notation, solutions_follow, ..Default::default() };
        for end in memchr::memchr_iter(self.path.last_byte()?, searched) {
            let start = &piece[HEAD_BYTES + end + 1..];
            let mut cursor = Cursor { is_all: false, ..Cursor::over(start, 0) };
            rows.clear();
            let mut sink = Sink::new(&mut rows, &mut backlog, &mut detected, &self.options);
            let first = sink.within(1, |sink| self.path.read(&mut cursor, sink));
            // A full grid may be the solution of the row before.
            if sink.rows.puzzles().first().is_some_and(|puzzle| !puzzle.is_complete()) {
                sink.rows.reserve_like_these(start.len() / (start.len() - cursor.rest.len()));
                let records = first + self.path.read(&mut cursor, &mut sink);
                return Some(Prepared {
                    path: Arc::clone(&self.path),
                    piece_end: end_of(piece),
                    left_before: start.len(),
                    left_after: cursor.rest.len(),
                    records,
                    lines: cursor.line,
                    is_open: sink.is_open,
                    rows,
                });
            }
        }
        None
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
    if let Some(run) = sink.backlog.prepared.take_if(is_ahead) {
        records += sink.within(cursor.rest.len() - run.left_before, |sink| path.read(cursor, sink));
        if cursor.rest.len() == run.left_before && !sink.is_full() {
            sink.rows.append_plain(&run.rows, cursor.line);
            sink.spend(run.left_before - run.left_after);
            cursor.advance(run.left_before - run.left_after, run.lines);
            sink.is_open = run.is_open;
            #[cfg(test)]
            {
                sink.backlog.records_adopted += run.records;
            }
            records += run.records;
        } else {
            sink.backlog.prepared = Some(run);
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
