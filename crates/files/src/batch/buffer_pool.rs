//! Keeps used buffers for the next chunk, since fresh memory costs a page fault every 4 KiB.

use std::sync::{Arc, Mutex};

use bytes::Bytes;

use super::chunk::Chunk;
use crate::lock;

/// Spares have no reservation, so their number does not grow with the workers. A busy worker takes
/// one as soon as it has given one, and few lie idle.
const SPARE_CHUNKS: usize = 8;
const SPARE_BUFFERS: usize = 40;

/// Its clones share them.
#[derive(Clone, Default)]
pub struct Spares {
    pub(super) chunks: Arc<BufferPool<Box<Chunk>, SPARE_CHUNKS>>,
    pub(super) buffers: Arc<Buffers>,
}

/// Spares are outside the memory budget, so one that held a long record gives the excess back.
const MOST_SPARE_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct BufferPool<T, const CAPACITY: usize>(Mutex<Vec<T>>);

type Buffers = BufferPool<Vec<u8>, SPARE_BUFFERS>;

impl<T: Default, const CAPACITY: usize> BufferPool<T, CAPACITY> {
    pub fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub fn give(&self, spare: T) {
        let mut kept = lock(&self.0);
        if kept.len() < CAPACITY {
            kept.push(spare);
        }
    }
}

impl Buffers {
    /// Bytes whose buffer comes back here, emptied, once they have been sent.
    pub fn lend(self: &Arc<Self>, text: Vec<u8>) -> Bytes {
        Bytes::from_owner(LentBuffer { text, pool: Arc::clone(self) })
    }
}

struct LentBuffer {
    text: Vec<u8>,
    pool: Arc<Buffers>,
}

impl AsRef<[u8]> for LentBuffer {
    fn as_ref(&self) -> &[u8] {
        &self.text
    }
}

impl Drop for LentBuffer {
    fn drop(&mut self) {
        self.text.clear();
        self.text.shrink_to(MOST_SPARE_BYTES);
        self.pool.give(std::mem::take(&mut self.text));
    }
}
