//! Counts what each thread allocates, so that a job can be charged for what it really holds.
#![expect(unsafe_code, reason = "an allocator's interface is unsafe")]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use ninefold_files::read::MeteredAllocator;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// The bytes that this thread has allocated, less those that it has freed. Blocks pass between
/// threads, so only a difference means anything.
pub fn held_by_this_thread() -> isize {
    HELD.get()
}

#[inline(always)]
fn count(allocated: usize, freed: usize) {
    HELD.set(HELD.get().wrapping_add_unsigned(allocated).wrapping_sub_unsigned(freed));
}

struct Counting;

// SAFETY: every call goes on to `MeteredAllocator` as it is, and counting neither allocates nor
// panics, since `HELD` has no destructor.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller keeps the same contract.
        unsafe { MeteredAllocator.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller keeps the same contract.
        unsafe { MeteredAllocator.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: the caller keeps the same contract, and the block is that allocator's.
        unsafe { MeteredAllocator.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the caller keeps the same contract, and the block is that allocator's.
        unsafe { MeteredAllocator.dealloc(block, layout) }
    }
}

#[test]
fn a_block_counts_until_it_is_freed() {
    let before = held_by_this_thread();
    let mut block = std::hint::black_box(vec![0_u8; 1000]);
    assert_eq!(held_by_this_thread() - before, 1000);
    block.reserve_exact(500);
    assert_eq!(held_by_this_thread() - before, 1500);
    drop(block);
    assert_eq!(held_by_this_thread(), before);
}
