//! Counts what each thread allocates. A worker's job is charged for that, and a parser's process,
//! which has one thread, is held to what its decoder has granted.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::OnceLock;

/// What the system's allocator adds to a block.
const BLOCK_OVERHEAD: usize = 24;
const SMALLEST_STEP: usize = 256 << 10;

/// The system's allocator, with a count for each thread. Inlined, the counting would be copied to
/// tens of thousands of places, and lengthen the program and its build.
pub struct CountingAllocator;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static GRANTED: Cell<isize> = const { Cell::new(isize::MAX) };
}

static ASK: OnceLock<Box<dyn Fn(usize) + Send + Sync>> = OnceLock::new();

/// The bytes that this thread has allocated, less those that it has freed. Blocks pass between
/// threads, so only a difference means anything.
pub fn held_by_this_thread() -> isize {
    HELD.get()
}

/// From now on this thread first says how many bytes it wants in all. `ask` returns only if it may
/// have them, and neither allocates nor panics.
pub fn ask_before_growing(ask: impl Fn(usize) + Send + Sync + 'static) {
    ASK.get_or_init(|| Box::new(ask));
    HELD.set(0);
    GRANTED.set(0);
}

/// Counts a block that changes its size.
#[inline]
fn count(old_bytes: usize, new_bytes: usize) {
    let held = HELD.get().saturating_sub_unsigned(old_bytes).saturating_add_unsigned(new_bytes);
    if held > GRANTED.get()
        && let Some(ask) = ASK.get()
    {
        GRANTED.set(held.saturating_add(held / 8).saturating_add_unsigned(SMALLEST_STEP));
        ask(GRANTED.get().unsigned_abs());
    }
    HELD.set(held);
}

#[expect(unsafe_code, reason = "an allocator can't be written without it")]
// SAFETY: every call goes to `System` as it came, and `count` neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size() + BLOCK_OVERHEAD);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size() + BLOCK_OVERHEAD);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(layout.size(), new_size);
        // SAFETY: the block is `System`'s, and the caller keeps the same contract.
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // Freeing never needs to ask for more.
        HELD.set(HELD.get().wrapping_sub_unsigned(layout.size() + BLOCK_OVERHEAD));
        // SAFETY: the block is `System`'s, and the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
