//! What the process holds in memory, and how that is kept close to what the budget counts.
//!
//! Left alone, glibc's allocator does worst at both ends. It hands an upload's 256 KiB network
//! buffers back to the kernel and faults them in again, which is a quarter of a batch's CPU time.
//! And it keeps freed zstd windows and JSON trees, in up to eight arenas a core: 670 MB after a few
//! rounds of uploads that never held 350 MB at once.
#![cfg_attr(target_env = "gnu", expect(unsafe_code, reason = "glibc has only a C interface"))]

use std::fs::File;
use std::os::unix::fs::FileExt;

use ninefold_files::memory::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Call it before any thread is started. A `large_block` is mapped apart, and so given back as soon
/// as it is freed; faulting it in afresh takes longer than unpacking data into it.
#[cfg_attr(not(target_env = "gnu"), expect(unused_variables))]
pub fn configure(large_block: i32) {
    #[cfg(target_env = "gnu")]
    for (parameter, value) in [
        (libc::M_MMAP_THRESHOLD, large_block),
        // Free memory that an arena keeps at its end, for the next request.
        (libc::M_TRIM_THRESHOLD, (2 * large_block).max(16 << 20)),
        // Few enough that what they keep is bounded, whatever the number of cores.
        (libc::M_ARENA_MAX, 8),
    ] {
        // SAFETY: it takes two integers, and no other thread is allocating yet.
        unsafe { libc::mallopt(parameter, value) };
    }
}

/// Gives free pages back to the kernel. That takes milliseconds.
pub fn trim() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it locks each arena, and touches only memory that is free.
    let _ = unsafe { libc::malloc_trim(0) };
}

/// Reads how much of the process is in memory, apart from its code, where the system says.
pub fn resident_bytes() -> impl Fn() -> Option<usize> {
    let file = File::open("/proc/self/statm").ok();
    move || {
        let mut text = [0; 128];
        let length = file.as_ref()?.read_at(&mut text, 0).ok()?;
        let mut pages = str::from_utf8(&text[..length]).ok()?.split(' ').map(str::parse::<usize>);
        let (resident, from_files) = (pages.nth(1)?.ok()?, pages.next()?.ok()?);
        Some(resident.saturating_sub(from_files) * rustix::param::page_size())
    }
}

#[cfg(test)]
mod tests {
    use ninefold_files::memory::held_by_this_thread;

    #[test]
    #[cfg(target_os = "linux")]
    fn memory_in_use_is_resident() {
        let block = std::hint::black_box(vec![1_u8; 64 << 20]);
        assert!(super::resident_bytes()().unwrap() >= block.len());
    }

    #[test]
    fn a_block_and_its_overhead_count_until_it_is_freed() {
        let before = held_by_this_thread();
        let mut block = std::hint::black_box(vec![0_u8; 1000]);
        assert_eq!(held_by_this_thread() - before, 1024);
        block.reserve_exact(500);
        assert_eq!(held_by_this_thread() - before, 1524);
        drop(block);
        assert_eq!(held_by_this_thread(), before);
    }
}
