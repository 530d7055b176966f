//! The boards of a stretch of rows, by kind, so that each engine gets its own in one piece.

use std::ops::Range;

use ninefold_core::Board;

/// Where a row's board is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Classic(usize),
    Other(usize),
    Unread(usize),
}

/// `F` is what a board that is not classic has besides its cells, and `E` why one was not read.
pub struct Boards<F, E> {
    pub classic: Vec<Board>,
    /// The span of each in `cells`, and its place in `setups`.
    pub others: Vec<(Range<usize>, usize)>,
    cells: Vec<u8>,
    pub setups: Vec<F>,
    pub unread: Vec<E>,
}

impl<F, E> Default for Boards<F, E> {
    fn default() -> Self {
        let (classic, others, cells, setups, unread) = Default::default();
        Self { classic, others, cells, setups, unread }
    }
}

impl<F: Clone + PartialEq, E: Clone> Boards<F, E> {
    #[inline(always)]
    pub fn store(&mut self, board: Result<Board, E>) -> Place {
        match board {
            Ok(board) => Place::Classic(push(&mut self.classic, board)),
            Err(error) => Place::Unread(push(&mut self.unread, error)),
        }
    }

    #[inline(always)]
    pub fn store_text(&mut self, text: &[u8; 81]) -> Option<Place> {
        let place = self.classic.len();
        if self.classic.push_mut(Board::EMPTY).set_text(text) {
            return Some(Place::Classic(place));
        }
        self.classic.pop();
        None
    }

    #[inline]
    pub fn store_other(&mut self, digits: &[u8], setup: &F) -> Place {
        if self.setups.last() != Some(setup) {
            self.setups.push(setup.clone());
        }
        let span = self.cells.len()..self.cells.len() + digits.len();
        self.cells.extend_from_slice(digits);
        Place::Other(push(&mut self.others, (span, self.setups.len() - 1)))
    }

    #[inline]
    pub fn other(&self, place: usize) -> (&[u8], &F) {
        let (span, setup) = &self.others[place];
        (&self.cells[span.clone()], &self.setups[*setup])
    }

    /// Stores a copy of the board at `place` in `other`.
    #[inline]
    pub fn copy_to(&self, place: Place, other: &mut Self) -> Place {
        match place {
            Place::Classic(place) => other.store(Ok(self.classic[place])),
            Place::Other(place) => other.store_other(self.other(place).0, self.other(place).1),
            Place::Unread(place) => other.store(Err(self.unread[place].clone())),
        }
    }

    /// Forgets the board at `first`, and those of its kind after it.
    pub fn truncate(&mut self, first: Place) {
        match first {
            Place::Classic(first) => self.classic.truncate(first),
            Place::Other(first) => self.others.truncate(first),
            Place::Unread(first) => self.unread.truncate(first),
        }
    }

    pub fn clear(&mut self) {
        self.classic.clear();
        self.others.clear();
        self.cells.clear();
        self.setups.clear();
        self.unread.clear();
    }
}

#[inline(always)]
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
