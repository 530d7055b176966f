//! The pieces of a file between its source and its decoder.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use super::{READ_BYTES, Source};
use crate::lock;
use crate::read::{AheadParser, Prepared};

const SHORTEST_ROW_BYTES: usize = 81;
const SMALLEST_PIECE: usize = 4 << 10;
/// A smaller piece is mostly its head and its tail, which the decoder reads itself.
const SMALLEST_PREPARED: usize = 16 << 10;

/// Threads that wait for the decoder can take the next pieces from here, and prepare them meanwhile.
pub struct Intake {
    supply: Mutex<Supply>,
    may_wait: bool,
    /// In the file's order. Each is locked while it is being prepared.
    queue: Mutex<VecDeque<Arc<Mutex<InputPiece>>>>,
    ahead_parser: Mutex<Option<AheadParser>>,
}

struct Supply {
    /// Gone once it has ended or failed.
    source: Option<Box<dyn Source>>,
    uncut: Bytes,
}

/// An empty one marks the end.
#[derive(Default)]
pub(super) struct InputPiece {
    pub bytes: Bytes,
    pub error: Option<io::Error>,
    pub prepared: Option<Prepared>,
}

impl Intake {
    pub(super) fn new(source: Box<dyn Source>) -> Self {
        Self {
            may_wait: source.may_wait(),
            supply: Supply { source: Some(source), uncut: Bytes::new() }.into(),
            queue: Mutex::default(),
            ahead_parser: Mutex::default(),
        }
    }

    /// Whether more than two threads can usefully read at once.
    pub fn is_parsed_ahead(&self) -> bool {
        lock(&self.ahead_parser).as_ref().is_some_and(AheadParser::parses)
    }

    /// Takes and prepares one more piece, unless there is one for each of the `readers` already.
    pub fn read_ahead(&self, stride: usize, readers: usize) {
        let Some(ahead_parser) = lock(&self.ahead_parser).clone() else { return };
        let place = Arc::default();
        let mut piece = lock(&place);
        if self.fill(&place, &mut piece, stride, readers) && piece.bytes.len() >= SMALLEST_PREPARED
        {
            piece.prepared = ahead_parser.prepare(&piece.bytes);
        }
    }

    pub(super) fn set_ahead_parser(&self, ahead_parser: Option<AheadParser>) {
        *lock(&self.ahead_parser) = ahead_parser.filter(|_| !self.may_wait);
    }

    /// `None` if no more has arrived yet.
    pub(super) fn next(&self, stride: usize) -> Option<InputPiece> {
        if lock(&self.queue).is_empty() {
            let place = Arc::default();
            self.fill(&place, &mut lock(&place), stride, 1);
        }
        let place = lock(&self.queue).pop_front()?;
        Some(std::mem::take(&mut lock(&place)))
    }

    /// Gives `piece` the next bytes and queues its `place`, unless the queue has `most` pieces.
    fn fill(
        &self,
        place: &Arc<Mutex<InputPiece>>,
        piece: &mut InputPiece,
        stride: usize,
        most: usize,
    ) -> bool {
        let Supply { source, uncut } = &mut *lock(&self.supply);
        if lock(&self.queue).len() >= most {
            return false;
        }
        while uncut.is_empty() {
            match source.as_mut().map(|source| source.next()) {
                None => break,
                Some(Ok(bytes)) if !bytes.is_empty() => *uncut = bytes,
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => return false,
                Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {
                    piece.error = Some(error);
                    break;
                }
                Some(end) => (*source, piece.error) = (None, end.err()),
            }
        }
        let size = (stride * SHORTEST_ROW_BYTES).clamp(SMALLEST_PIECE, READ_BYTES);
        piece.bytes = uncut.split_to(uncut.len().min(size));
        lock(&self.queue).push_back(Arc::clone(place));
        true
    }
}
