//! Memory that a thread keeps from one search to the next.

use std::cell::RefCell;

use super::lanes::{LANES, Lanes};
use super::separate::BoardBranch;
use super::shared::SharedBranch;
use super::sieve::Nibbles;

#[derive(Default)]
pub struct Scratch {
    pub lanes: Lanes,
    pub nibbles: Nibbles,
    /// The branches that each lane of a separate search has yet to try.
    pub own_branches: [BranchStack<BoardBranch>; LANES],
    /// Those of a shared search.
    pub shared_branches: BranchStack<SharedBranch>,
    /// The indexes of the boards that a separate search takes now, and of those that it takes again.
    pub waiting: Vec<usize>,
    pub again: Vec<usize>,
    /// How many each board has taken.
    pub guesses: Vec<u16>,
}

/// Lends `work` this thread's memory. A search that starts during another's pause gets its own.
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    thread_local! {
        static SPARE: RefCell<Option<Box<Scratch>>> = const { RefCell::new(None) };
    }
    let mut scratch = SPARE.take().unwrap_or_default();
    let result = work(&mut scratch);
    SPARE.set(Some(scratch));
    result
}

/// A stack whose large entries are written and read in place.
#[derive(Default)]
pub struct BranchStack<T> {
    entries: Vec<T>,
    len: usize,
}

impl<T: Default> BranchStack<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The new top, which the caller must overwrite.
    #[inline(always)]
    pub fn push(&mut self) -> &mut T {
        if self.len == self.entries.len() {
            self.grow();
        }
        self.len += 1;
        &mut self.entries[self.len - 1]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<&T> {
        self.len = self.len.checked_sub(1)?;
        self.entries.get(self.len)
    }

    #[cold]
    fn grow(&mut self) {
        self.entries.push(T::default());
    }
}
