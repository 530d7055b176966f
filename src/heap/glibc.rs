//! Keeps what glibc's allocator holds close to what the memory budget counts.
//!
//! Left alone it does worst at both ends. It hands an upload's 256 KiB network buffers back to the
//! kernel and faults them in again, which is a quarter of a batch's CPU time. And it keeps freed
//! zstd windows and JSON trees, in up to eight arenas a core: 670 MB after a few rounds of uploads
//! that never held 350 MB at once.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc's allocator has only a C interface")]
mod gnu {
    /// A block of this size is mapped apart, and so given back as soon as it is freed. A usual
    /// Parquet page is smaller, since faulting each one in afresh takes longer than unpacking it.
    const LARGE_BLOCK: i32 = 3 << 20;
    /// Free memory that an arena keeps at its end, for the next request.
    const KEPT_BYTES: i32 = 16 << 20;
    /// Few enough that what they keep is bounded, whatever the number of cores.
    const ARENAS: i32 = 8;

    /// Call it before any thread is started.
    pub fn configure() {
        for (parameter, value) in [
            (libc::M_MMAP_THRESHOLD, LARGE_BLOCK),
            (libc::M_TRIM_THRESHOLD, KEPT_BYTES),
            (libc::M_ARENA_MAX, ARENAS),
        ] {
            // SAFETY: it takes two integers, and no other thread is allocating yet.
            unsafe { libc::mallopt(parameter, value) };
        }
    }

    /// Gives free pages back to the kernel. That takes milliseconds.
    pub fn trim() {
        // SAFETY: it locks each arena, and touches only memory that is free.
        unsafe { libc::malloc_trim(0) };
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use gnu::{configure, trim};

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn configure() {}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn trim() {}
