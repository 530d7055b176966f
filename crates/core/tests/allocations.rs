//! `solve_many` allocates nothing once its thread and its buffer have been used.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use ninefold_core::{Board, Status, solve_many};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[expect(unsafe_code)]
// SAFETY: both calls go to the system's allocator as they came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps this method's contract, which is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: likewise.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn no_status_costs_an_allocation() {
    let kinds = [
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
        "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79",
        "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    ];
    let boards: Vec<Board> = kinds.repeat(50).iter().map(|text| text.parse().unwrap()).collect();
    let mut answers = Vec::new();
    solve_many(&boards, &mut answers);
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    solve_many(&boards, &mut answers);
    assert_eq!(ALLOCATIONS.get(), before);

    let statuses = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid];
    assert!(answers.iter().map(|answer| answer.status()).eq(statuses.repeat(50)));
}
