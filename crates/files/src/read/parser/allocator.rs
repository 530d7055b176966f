//! Holds a parser's process to the memory that its decoder has granted.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::messages::Prefix;

/// What the system's allocator adds to a block.
const BLOCK_OVERHEAD: usize = 24;
const SMALLEST_STEP: usize = 256 << 10;

/// The system's allocator. In a parser's process it counts, and asks before it takes more.
pub struct MeteredAllocator;

/// A parser's process has one thread, so the counts need no more than loads and stores.
struct Meter {
    decoder: UnixStream,
    used: AtomicUsize,
    granted: AtomicUsize,
}

static METER: OnceLock<Meter> = OnceLock::new();

pub fn start_metering(decoder: UnixStream) {
    METER.get_or_init(|| Meter { decoder, used: 0.into(), granted: 0.into() });
}

/// Counts a block that changes its size. It never returns if the decoder grants no room for that.
#[inline]
fn count(old_bytes: usize, new_bytes: usize) {
    let Some(meter) = METER.get() else { return };
    let used = meter.used.load(Relaxed).saturating_sub(old_bytes).saturating_add(new_bytes);
    if used > meter.granted.load(Relaxed) {
        meter.ask_for(used.saturating_add(used / 8 + SMALLEST_STEP));
    }
    meter.used.store(used, Relaxed);
}

impl Meter {
    #[cold]
    fn ask_for(&self, bytes: usize) {
        let (mut decoder, request) = (&self.decoder, Prefix::MemoryWanted(bytes as u64).to_bytes());
        let asked = decoder.write_all(request.as_flattened());
        if asked.and_then(|()| decoder.read_exact(&mut [0])).is_err() {
            std::process::exit(1);
        }
        self.granted.store(bytes, Relaxed);
    }
}

#[expect(unsafe_code, reason = "an allocator can't be written without it")]
// SAFETY: every call goes to `System` as it came, and `count` neither allocates nor unwinds.
unsafe impl GlobalAlloc for MeteredAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size() + BLOCK_OVERHEAD);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size() + BLOCK_OVERHEAD);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(layout.size(), new_size);
        // SAFETY: the block is `System`'s, and the caller keeps the same contract.
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size() + BLOCK_OVERHEAD, 0);
        // SAFETY: the block is `System`'s, and the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
