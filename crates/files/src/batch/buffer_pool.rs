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
#[derive(Clone)]
pub struct Spares {
    pub(super) chunks: Arc<BufferPool<Box<Chunk>>>,
    pub(super) buffers: Arc<BufferPool<Vec<u8>>>,
}

impl Default for Spares {
    fn default() -> Self {
        let chunks = Arc::new(BufferPool::new(SPARE_CHUNKS));
        Self { chunks, buffers: Arc::new(BufferPool::new(SPARE_BUFFERS)) }
    }
}

/// Spares are outside the memory budget, so one that held a long record gives the excess back.
const MOST_SPARE_BYTES: usize = 2 << 20;

pub struct BufferPool<T> {
    kept: Mutex<Vec<T>>,
    capacity: usize,
}

impl<T: Default> BufferPool<T> {
    pub fn new(capacity: usize) -> Self {
        Self { kept: Mutex::default(), capacity }
    }

    pub fn take(&self) -> T {
        lock(&self.kept).pop().unwrap_or_default()
    }

    pub fn give(&self, spare: T) {
        let mut kept = lock(&self.kept);
        if kept.len() < self.capacity {
            kept.push(spare);
        }
    }
}

impl BufferPool<Vec<u8>> {
    /// Bytes whose buffer comes back here, emptied, once they have been sent.
    pub fn lend(self: &Arc<Self>, text: Vec<u8>) -> Bytes {
        Bytes::from_owner(LentBuffer { text, pool: Arc::clone(self) })
    }
}

struct LentBuffer {
    text: Vec<u8>,
    pool: Arc<BufferPool<Vec<u8>>>,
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
