//! What the process and each of its threads hold in memory.

mod counting;
mod glibc;

use std::fs::File;
use std::os::unix::fs::FileExt;

pub use counting::held_by_this_thread;
pub use glibc::{configure, trim};

/// Reads how much of the process is in memory, apart from its code.
pub struct Resident(Option<File>);

impl Resident {
    pub fn new() -> Self {
        Self(File::open("/proc/self/statm").ok())
    }

    /// Nothing on a system that does not say.
    pub fn bytes(&self) -> Option<usize> {
        let mut text = [0; 128];
        let length = self.0.as_ref()?.read_at(&mut text, 0).ok()?;
        let mut pages = str::from_utf8(&text[..length]).ok()?.split(' ').map(str::parse::<usize>);
        let (resident, from_files) = (pages.nth(1)?.ok()?, pages.next()?.ok()?);
        Some(resident.saturating_sub(from_files) * rustix::param::page_size())
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_in_use_is_resident() {
    let block = std::hint::black_box(vec![1_u8; 64 << 20]);
    assert!(Resident::new().bytes().unwrap() >= block.len());
}
